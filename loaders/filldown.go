package loaders

// FillDown copies labels into the blanks below them, where a sheet gives each
// only on its first row, as merged cells do once they are saved as text.
func (s *Sheet) FillDown(roles ...*Role) {
	for _, role := range roles {
		field := s.Data.Field(role)
		if field == nil || !looksMerged(field.Codes) && !(role == Patient && s.blanksAreOtherEyes(field)) {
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

// looksMerged reports whether the first row has a label, and a blank follows every label.
func looksMerged(codes []int32) bool {
	blanks := 0
	for row, code := range codes {
		if code == NoLabel {
			blanks++
		} else if row > 0 && codes[row-1] != NoLabel {
			return false
		}
	}
	return len(codes) > 0 && codes[0] != NoLabel && blanks > 0
}

// blanksAreOtherEyes reports whether each patient is named once, and every row
// that names none is another eye or visit than the rows above it.
func (s *Sheet) blanksAreOtherEyes(patients *Field) bool {
	const fewest = 3 // so many labels that were merely left out would hardly all fit
	sides, visits := s.Data.Field(Eye), s.Data.Field(Visit)
	blanks := len(patients.Codes) - len(patients.Labels)
	if blanks < fewest || patients.IsMissing(0) || sides == nil && (visits == nil || IsDate(visits.Label(0))) {
		return false
	}
	taken := map[[2]int32]bool{}
	side := int32(NoLabel)
	for row := range int32(len(patients.Codes)) {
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
			return false
		}
		taken[occasion] = true
	}
	return blanks == 0
}
