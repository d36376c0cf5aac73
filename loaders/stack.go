package loaders

import (
	"fmt"
	"slices"
)

// Stack joins files of one kind, row under row, with a field that names each
// row's file. It keeps only the items that every file has.
func Stack(parts []*Dataset) *Dataset {
	all := &Dataset{Kind: parts[0].Kind, Joined: parts[0].Joined, vocabulary: parts[0].vocabulary}
	files := &Field{Name: FileName.Name}
	for i, part := range parts {
		file := part.Files[0]
		file.FirstRow = all.Rows()
		file.Name = distinctFileName(parts, i)
		for _, problem := range part.Problems {
			if problem.Row != NoRow {
				problem.Row += file.FirstRow
			}
			all.Problems = append(all.Problems, problem)
		}
		files.Labels = append(files.Labels, file.Name)
		files.Codes = append(files.Codes, slices.Repeat([]int32{int32(i)}, part.Rows())...)
		all.Files = append(all.Files, file)
		all.Lines = append(all.Lines, part.Lines...)
		for _, note := range part.Notes {
			all.Note("%s", note)
		}
	}
	all.Fields = append(joinFields(parts, func(d *Dataset) []*Field { return d.Fields }), files)
	for _, item := range joinFields(parts, func(d *Dataset) []*Field { return d.Items }) {
		lacking := slices.IndexFunc(parts, func(d *Dataset) bool { return d.Item(item.Name) == nil })
		if lacking >= 0 {
			all.Note("%s is left out, because file %d does not have it. "+
				"If it goes by another name there, --rename OLD=NEW makes the two one.", item.Name, lacking+1)
			continue
		}
		all.Items = append(all.Items, item)
	}
	return all
}

// distinctFileName numbers a file whose name another has too, as a filter would match it.
func distinctFileName(parts []*Dataset, i int) string {
	name := parts[i].Files[0].Name
	for j, other := range parts {
		if j != i && Identity(other.Files[0].Name) == Identity(name) {
			return fmt.Sprintf("%s (%d)", name, i+1)
		}
	}
	return name
}

// joinFields concatenates fields by name. A file that lacks one has it missing.
// If one file has labels in it, so that site 10 follows site A, all have.
func joinFields(parts []*Dataset, fieldsOf func(*Dataset) []*Field) []*Field {
	var joined []*Field
	for _, part := range parts {
		for _, first := range fieldsOf(part) {
			if named(joined, first.Name) != nil {
				continue
			}
			l := NewLabeller(first.Name, first.Header)
			l.Field.Unit = first.Unit
			l.Field.HasRole = first.HasRole
			fields := make([]*Field, len(parts))
			for i, other := range parts {
				fields[i] = named(fieldsOf(other), first.Name)
			}
			labels := slices.ContainsFunc(fields, func(f *Field) bool { return f != nil && f.IsLabel() })
			l.Field.IsPrivate = slices.ContainsFunc(fields, func(f *Field) bool { return f != nil && f.IsPrivate })
			for i, other := range parts {
				l.extend(fields[i], labels, other.Rows())
			}
			joined = append(joined, l.Field)
		}
	}
	return joined
}

// extend adds one file's rows of a field, which is nil if the file lacks it.
func (l Labeller) extend(f *Field, labels bool, rows int) {
	joined := l.Field
	switch {
	case f == nil && labels:
		joined.Codes = append(joined.Codes, slices.Repeat([]int32{NoLabel}, rows)...)
	case f == nil:
		joined.Numbers = append(joined.Numbers, MissingNumbers(rows)...)
	case labels:
		joined.Undecodable = joined.Undecodable || f.Undecodable
		for row := range int32(rows) {
			joined.Codes = append(joined.Codes, l.Code(f.text(row)))
		}
	default:
		joined.Numbers = append(joined.Numbers, f.Numbers...)
	}
}

// stackAlike has the files' layout stack them, if they all have the same one.
func stackAlike(parts []*Dataset) (*Dataset, error) {
	first := parts[0]
	for _, part := range parts {
		if part.Kind != first.Kind {
			return nil, fmt.Errorf("%s is a study of %s and %s one of %s, so they cannot be stacked",
				first.Files[0].Path, first.Kind, part.Files[0].Path, part.Kind)
		}
	}
	switch {
	case len(parts) == 1:
		return first, nil
	case first.vocabulary.Stack != nil:
		return first.vocabulary.Stack(parts)
	}
	return Stack(parts), nil
}
