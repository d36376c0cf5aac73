package loaders

import "iolbench/loaders/table"

// classify says whether some layout knows a header, and whether its column holds labels.
func (l *loading) classify(header string, addresses ...address) (known, label bool) {
	role := l.roleOf(header, addresses...)
	return role != nil && role != Ignore, role != nil && role.Label
}

// roleOf is the role that the first layout which knows a header gives it, or nil.
func (l *loading) roleOf(header string, addresses ...address) *Role {
	role, seen := l.roles[header]
	if seen && addresses == nil {
		return role
	}
	for _, v := range l.vocabularies {
		if role = v.read(header, addresses...).Role; role != nil {
			break
		}
	}
	if addresses == nil {
		l.roles[header] = role
	}
	return role
}

// roleOfColumn is roleOf for a column's own header, and for whatever --col can know it by.
func (l *loading) roleOfColumn(c *table.Column) *Role {
	return l.roleOf(c.Header, addressesOf(c, l.files)...)
}

// tableOptions lets every layout help to find the header of one of the files.
func (l *loading) tableOptions(file int) table.Options {
	classify := func(header string, position int) (known, label bool) {
		if position < 0 {
			return l.classify(header)
		}
		return l.classify(header, address{file: &l.files[file], position: position, header: header})
	}
	qualifies := func(text string) bool {
		for _, v := range l.vocabularies {
			if v.Qualifies != nil && v.Qualifies(text) {
				return true
			}
		}
		return OnlyQualifies(text)
	}
	// A heading such as "Predicted" may run on over columns that it is not meant for.
	admits := func(heading, header string) bool {
		role := l.roleOf(header)
		return OnlyQualifies(heading) || role == nil || role.Repeats || role.Outcome
	}
	return table.Options{File: file, Encoding: l.Encoding, Classify: classify, Qualifies: qualifies, Admits: admits}
}
