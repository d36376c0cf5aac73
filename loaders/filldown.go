package loaders

import (
	"slices"
	"strings"

	"iolbench/internal/say"
	"iolbench/loaders/table"
	"iolbench/stats/order"
)

// FillDown copies labels into the blanks below them, where a sheet gives each
// only on its first row, as merged cells do once they are saved as text.
func (s *Sheet) FillDown(roles ...*Role) {
	for _, role := range roles {
		field := s.Data.Field(role)
		if field == nil || s.With(role) != nil && s.With(role).IsSided() { // a blank under OS is not a cell merged with OD's
			continue
		}
		patients := s.Data.Field(Patient)
		for row, from := range mergedRows(field.Codes) {
			// A group or a visit may be given once for many patients, but a side is each patient's own.
			if int(from) != row && (role != Eye || patients.Code(from) == patients.Code(int32(row))) {
				field.Codes[row] = field.Codes[from]
				s.With(role).As = role.About + ", copied into the blank cells below each"
			}
		}
	}
}

// mergedRows gives each row the one whose label it has, if the labels look merged, and else is nil.
// They do if each stands once above some blanks, or on all of its rows, as in an entry that was added later.
func mergedRows(codes []int32) []int32 {
	if len(codes) == 0 || codes[0] == NoLabel || !slices.Contains(codes, NoLabel) {
		return nil
	}
	from := order.Identity(len(codes))
	for row := 1; row < len(codes); row++ {
		isOnce := row == 1 || codes[row-2] != codes[row-1]
		switch above := codes[row-1]; {
		case codes[row] == NoLabel && (above == NoLabel || isOnce):
			from[row] = from[row-1]
		case above != NoLabel && codes[row] != above && isOnce:
			return nil
		}
	}
	return from
}

// fillPatients is [Sheet.FillDown] for the patient, which must be done before a row is folded or joined.
func (l *loading) fillPatients(t *table.Table) *table.Table {
	hasBlankPatient := func(c table.Column) bool { return c.HasEmptyLabel() && l.roleOfColumn(&c) == Patient }
	if !slices.ContainsFunc(t.Columns, hasBlankPatient) {
		return t
	}
	sheet := l.identify(t)
	sheet.readIdentity()
	patients := sheet.Data.Field(Patient)
	if patients == nil {
		return t
	}
	from := mergedRows(patients.Codes)
	if from == nil {
		from = order.Identity(t.Rows())
		rows := sheet.Data.rowsOfMergedEyes()
		for row := 1; row < rows; row++ {
			if patients.Codes[row] == NoLabel {
				from[row] = from[row-1]
			}
		}
	}
	filled := 0
	for row, own := range from {
		if int(own) != row && patients.Codes[own] != NoLabel {
			filled++
		}
	}
	if filled == 0 {
		return t
	}
	l.notes = append(l.notes, "A blank patient is taken for the one above, as under a merged cell, in "+
		say.Plural(filled, "row")+".")
	c, columns := sheet.best(Patient), slices.Clone(t.Columns)
	columns[c.Position] = table.Gather(c.Header, table.Pick{Table: t, Column: c.Cells, Rows: from})
	return t.Reshaped(t.Lines, columns)
}

// rowsOfMergedEyes counts the rows down to the last that names an eye or a visit, if each patient is
// named once, and every row that names none is another eye or visit than those above it. Otherwise it is 0.
func (d *Dataset) rowsOfMergedEyes() int {
	const fewest = 2 // one label may merely have been left out
	patients, sides, visits := d.Field(Patient), d.Field(Eye), d.Field(Visit)
	rows := int32(d.Rows())
	for rows > 0 && patients.IsMissing(rows-1) && sides.Code(rows-1) == NoLabel && visits.Code(rows-1) == NoLabel {
		rows--
	}
	blanks := int(rows) - len(patients.Labels)
	if blanks < fewest || patients.IsMissing(0) {
		return 0
	}
	taken := map[[2]int32]bool{}
	side := int32(NoLabel)
	for row := range rows {
		if !patients.IsMissing(row) {
			clear(taken)
		} else {
			blanks--
		}
		if sides.Code(row) != NoLabel || !patients.IsMissing(row) {
			side = sides.Code(row)
		}
		occasion := [2]int32{side, visits.Code(row)}
		if taken[occasion] {
			return 0
		}
		taken[occasion] = true
	}
	if blanks != 0 { // some patient is named twice
		return 0
	}
	return int(rows)
}

// joinNames gives a table that has first and last names, and no other patient column, one made of the two.
func (l *loading) joinNames(t *table.Table) *table.Table {
	positionOf := func(keys string) int {
		hasKey := func(c table.Column) bool { return slices.Contains(WordList(keys), Key(c.Header)) }
		return slices.IndexFunc(t.Columns, hasKey)
	}
	first := positionOf("firstname forename givenname vorname prenom")
	last := positionOf("lastname surname familyname nachname nom")
	isPatient := func(c table.Column) bool { return l.roleOfColumn(&c) == Patient }
	if first < 0 || last < 0 || slices.ContainsFunc(t.Columns, isPatient) {
		return t
	}
	names := table.Labels(Patient.Name, t.Rows(), func(row int) string {
		return strings.TrimSpace(t.Columns[first].Text(row) + " " + t.Columns[last].Text(row))
	})
	names.Origins = slices.Concat(t.Columns[first].Origins, t.Columns[last].Origins)
	columns := slices.Clone(t.Columns)
	columns[last] = names
	return t.Reshaped(t.Lines, slices.Delete(columns, first, first+1))
}
