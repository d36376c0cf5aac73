package loaders

import (
	"slices"

	"iolbench/internal/say"
	"iolbench/loaders/table"
	"iolbench/stats/order"
)

// FillDown copies labels into the blanks below them, where a sheet gives each
// only on its first row, as merged cells do once they are saved as text.
func (s *Sheet) FillDown(roles ...*Role) {
	for _, role := range roles {
		field := s.Data.Field(role)
		if field == nil || !looksMerged(field.Codes) {
			continue
		}
		for row, code := range field.Codes {
			if code == NoLabel {
				field.Codes[row] = field.Codes[row-1]
			}
		}
		s.With(role).As = role.About + ", copied into the blank cells below each"
	}
}

// looksMerged reports whether the first row has a label, and a blank follows every label but perhaps the last.
func looksMerged(codes []int32) bool {
	for row := 1; row < len(codes); row++ {
		if codes[row] != NoLabel && codes[row-1] != NoLabel {
			return false
		}
	}
	return len(codes) > 0 && codes[0] != NoLabel && slices.Contains(codes, NoLabel)
}

// fillPatients is [Sheet.FillDown] for the patient, which must be done before a row is folded or joined.
func (l *loading) fillPatients(t *table.Table) *table.Table {
	hasBlankPatient := func(c table.Column) bool {
		return c.HasEmptyLabel() && l.roleOf(c.Header, addressesOf(&c, l.files)...) == Patient
	}
	if !slices.ContainsFunc(t.Columns, hasBlankPatient) {
		return t
	}
	sheet := l.identify(t)
	sheet.readIdentity()
	patients := sheet.Data.Field(Patient)
	if patients == nil {
		return t
	}
	rows := t.Rows()
	if !looksMerged(patients.Codes) {
		rows = sheet.Data.rowsOfMergedEyes()
	}
	from, filled := order.Identity(t.Rows()), 0
	for row := 1; row < rows; row++ {
		if patients.Codes[row] == NoLabel {
			from[row] = from[row-1]
			filled++
		}
	}
	if filled == 0 {
		return t
	}
	l.notes = append(l.notes, "A blank patient is taken for the one above, as under a merged cell, in "+say.Plural(filled, "row")+".")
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
