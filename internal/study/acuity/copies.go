package acuity

import (
	"slices"

	"iolbench/loaders"
	"iolbench/stats/order"
)

// dropCopies counts once the counts that a file has twice. A level that was tested again can give the
// same count by chance, so a sitting's repeats must all be copies, and be several unless the file has no others.
func dropCopies(data *loaders.Dataset) {
	const several = 3
	rows, trials := data.Rows(), data.Field(Trials)
	if isByTrial(data) {
		dropCopiedTrials(data)
		return
	}
	fields := append(identityFields(data), data.Field(stimulusRole))
	levels := loaders.FirstAlike(fields, rows)
	if slices.Equal(levels, order.Identity(rows)) {
		return
	}
	sittings := loaders.FirstAlike(identityFields(data), rows)
	firsts := loaders.FirstAlike(append(fields, data.Field(Correct), trials), rows)
	copied, retested := map[int32]int{}, map[int32]bool{} // by sitting
	for i, sitting := range sittings {
		switch row := int32(i); {
		case levels[row] == row:
		case firsts[row] == row || trials.Numbers[row] < 2:
			retested[sitting] = true
		case data.Field(Correct).Numbers[row] < trials.Numbers[row]:
			copied[sitting]++
		}
	}
	hasOnlyCopies := func(sitting int32) bool {
		return !retested[sitting] && (len(retested) == 0 || copied[sitting] >= several)
	}
	var copies []int32
	for i, sitting := range sittings {
		if row := int32(i); firsts[row] != row && hasOnlyCopies(sitting) {
			copies = append(copies, row)
		}
	}
	data.DropCopies(copies, firsts)
}

// dropCopiedTrials counts once the trials that were pasted twice. Single trials are often alike, so it takes
// a run of them with the same reaction times or the like, or a whole long test that comes exactly twice.
func dropCopiedTrials(data *loaders.Dataset) {
	const fewestTimed, fewestUntimed = 5, 20
	rows := data.Rows()
	firsts, sittings := loaders.FirstAlike(data.Fields, rows), loaders.FirstAlike(identityFields(data), rows)
	sizes := make([]int, rows)
	for _, sitting := range sittings {
		sizes[sitting]++
	}
	var copies []int32
	for row := int32(0); int(row) < rows; row++ {
		if firsts[row] == row {
			continue
		}
		run := loaders.CopiedRun(firsts, row)
		originals := loaders.Originals(firsts, run)
		isElsewhere := func(other int32) bool { return sittings[other] != sittings[row] }
		own := len(slices.DeleteFunc(slices.Clone(run), isElsewhere))
		isWholeTest := len(originals) == len(run) && own >= fewestUntimed && 2*own == sizes[sittings[row]]
		if isWholeTest || len(originals) >= fewestTimed && hasOwnTimings(data, originals) {
			copies = append(copies, run...)
		}
		row = run[len(run)-1]
	}
	data.DropCopies(copies, firsts)
}

var timingWords = loaders.WordList("rt time reaction started onset latency")

// hasOwnTimings reports whether some column of timings, with no role, has mostly different numbers in some rows.
func hasOwnTimings(data *loaders.Dataset, rows []int32) bool {
	return slices.ContainsFunc(data.Fields, func(f *loaders.Field) bool {
		if f.HasRole || f.IsLabel() || !loaders.Split(f.Header).HasAny(timingWords) {
			return false
		}
		return 2*len(slices.Compact(order.Sorted(order.Gather(f.Numbers, rows)))) > len(rows)
	})
}
