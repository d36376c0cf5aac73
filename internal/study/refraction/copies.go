package refraction

import (
	"math"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/order"
)

// How many numbers two rows, or two runs of rows, must share for one to be a copy.
// A number in hundredths counts double, since it is less likely to agree by chance.
const (
	sharedByOneEye = 4  // of one patient, where no side is named
	sharedByARun   = 24 // where no patient is named
)

// dropCopies counts once each row that the files have twice.
func dropCopies(data *loaders.Dataset) {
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
			run := copiedRun(firsts, row)
			distinct := slices.Compact(slices.Sorted(slices.Values(order.Gather(firsts, run))))
			if weight(fields, distinct...) >= sharedByARun {
				copies = append(copies, run...)
			}
			row = run[len(run)-1]
		case sides.Code(row) != loaders.NoLabel || weight(fields, row) >= sharedByOneEye:
			copies = append(copies, row)
		}
	}
	data.DropCopies(copies, firsts)
}

// copiedRun is the rows from one on that repeat an earlier stretch, in its order.
func copiedRun(firsts []int32, from int32) []int32 {
	run := []int32{from}
	back := from - firsts[from]
	for row := from + 1; int(row) < len(firsts) && firsts[row] == firsts[row-back]; row++ {
		run = append(run, row)
	}
	return run
}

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
