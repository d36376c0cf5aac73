package study

import (
	"math"
	"slices"

	"iolbench/loaders"
)

// The weight of the numbers that two rows, or two runs of rows, must share for one to be a copy.
const (
	sharedByOneEye = 4  // of one patient, where no side is named
	sharedByARun   = 24 // where no patient is named
)

// DropCopiedEyes counts once each row that the files have twice.
func DropCopiedEyes(data *loaders.Dataset) {
	patients, sides := data.Field(loaders.Patient), data.Field(loaders.Eye)
	if patients != nil && len(patients.Labels) == data.Rows() {
		return
	}
	// A row number or a note may differ in a row that was entered again. With no patient, all must agree.
	fields := slices.DeleteFunc(slices.Clone(data.Fields), func(f *loaders.Field) bool {
		return patients != nil && (f.Name == loaders.FileName.Name || !f.HasRole && f != patients)
	})
	fields = append(fields, data.Items...)
	firsts := loaders.FirstAlike(fields, data.Rows())
	var copies []int32
	for row := int32(0); int(row) < len(firsts); row++ {
		switch {
		case firsts[row] == row:
		case patients.Code(row) == loaders.NoLabel:
			run := loaders.CopiedRun(firsts, row)
			if weight(fields, loaders.Originals(firsts, run)...) >= sharedByARun {
				copies = append(copies, run...)
			}
			row = run[len(run)-1]
		case sides.Code(row) != loaders.NoLabel || weight(fields, row) >= sharedByOneEye:
			copies = append(copies, row)
		}
	}
	data.DropCopies(copies, firsts)
}

// weight counts the numbers in some rows. One that is not a whole number of eighths
// counts double, since it is less likely to agree by chance.
func weight(fields []*loaders.Field, rows ...int32) (total int) {
	for _, f := range fields {
		for _, row := range rows {
			switch {
			case f.IsLabel() || f.IsMissing(row):
			case math.Abs(math.Remainder(f.Numbers[row], 0.125)) > 1e-9:
				total += 2
			default:
				total++
			}
		}
	}
	return total
}
