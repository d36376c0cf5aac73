package loaders

// Histories are the rows of each eye that has several, one for each of its visits.
type Histories [][]int32

// Histories finds the eyes that were seen more than once. A blank side is that of the
// patient's other rows, if those name only one.
func (d *Dataset) Histories() Histories {
	patients, sides, visits := d.Field(Patient), d.Field(Eye), d.Field(Visit)
	if patients == nil || visits == nil || len(visits.Labels) < 2 || len(patients.Labels) == d.Rows() {
		return nil
	}
	// With no side, two dates may as well be those of two eyes.
	if sides == nil && IsDate(visits.Labels[0]) {
		return nil
	}
	var histories Histories
	for _, rows := range patients.Repeated() {
		if sides != nil && areApart(visits, rows) {
			Histories{rows}.Share(sides, nil)
		}
		for _, eye := range sides.Divide(rows) {
			if len(eye) > 1 && areApart(visits, eye) {
				histories = append(histories, eye)
			}
		}
	}
	return histories
}

func areApart(f *Field, rows []int32) bool { return len(f.Divide(rows)) == len(rows) }

// Share fills a field's blanks from the eye's other rows, where those agree. A file with a
// row for each visit often has the biometry only once. With a test, only rows that pass it give.
func (h Histories) Share(f *Field, gives func(row int32) bool) {
	for _, rows := range h {
		giver, agree := int32(NoRow), true
		for _, row := range rows {
			if !f.IsMissing(row) && (gives == nil || gives(row)) {
				agree = agree && (giver == NoRow || areAlike([]*Field{f}, giver, row))
				giver = row
			}
		}
		for _, row := range rows {
			if giver != NoRow && agree && f.IsMissing(row) {
				f.copyCell(row, giver)
			}
		}
	}
}
