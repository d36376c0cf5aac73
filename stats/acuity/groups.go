package acuity

import (
	"cmp"
	"context"
	"slices"

	"iolbench/stats/infer"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
	"iolbench/stats/resample"
)

// Member is one fitted eye in a comparison of groups.
type Member struct {
	Patient, Group int
	Value          float64
}

// block is one patient's eyes within one group.
type block struct {
	group      int
	sum, count float64
}

// blocksByPatient gathers members, in an order that depends on their values alone.
func blocksByPatient(members []Member) [][]block {
	sorted := slices.SortedFunc(slices.Values(members), func(a, b Member) int {
		return cmp.Or(a.Patient-b.Patient, a.Group-b.Group, cmp.Compare(a.Value, b.Value))
	})
	var patients [][]block
	for i, m := range sorted {
		if i == 0 || m.Patient != sorted[i-1].Patient {
			patients = append(patients, nil)
		}
		blocks := &patients[len(patients)-1]
		if len(*blocks) == 0 || m.Group != sorted[i-1].Group {
			*blocks = append(*blocks, block{group: m.Group})
		}
		last := &(*blocks)[len(*blocks)-1]
		last.sum, last.count = last.sum+m.Value, last.count+1
	}
	slices.SortFunc(patients, func(a, b []block) int { return slices.CompareFunc(a, b, compareBlocks) })
	return patients
}

func compareBlocks(a, b block) int {
	bySum := cmp.Compare(order.Decimal(a.sum), order.Decimal(b.sum))
	return cmp.Or(bySum, cmp.Compare(a.count, b.count), a.group-b.group)
}

// PermutationP is the p-value of the between-groups sum of squares under
// permutation of patients. With each member's function summed over the strata as
// its value, that is the p-value of the CMH statistic.
//
// Patients in one group change groups with each other, their eyes together. A
// patient in several groups has those labels permuted among their own eyes.
// Every member is in every stratum, so the CMH statistic is a fixed multiple of that sum.
func PermutationP(ctx context.Context, members []Member, groups, permutations int, seed uint64) (infer.P, error) {
	var blocks, alone []block
	var ends []int // of the runs of blocks that exchange labels
	for _, patient := range blocksByPatient(members) {
		if len(patient) == 1 {
			alone = append(alone, patient[0])
		} else {
			blocks = append(blocks, patient...)
			ends = append(ends, len(blocks))
		}
	}
	blocks = append(blocks, alone...)
	ends = append(ends, len(blocks))
	observed := betweenGroups(blocks, make([]block, groups))

	permuted := make([]float64, permutations)
	err := parallel.WithScratch(ctx, permutations, func() func(int) {
		shuffled, totals := slices.Clone(blocks), make([]block, groups)
		places := make([]int32, len(blocks))
		return func(b int) {
			from := 0
			for run, to := range ends {
				resample.Shuffle(places[from:to], seed, b*len(ends)+run)
				for i := from; i < to; i++ {
					shuffled[i].group = blocks[from+int(places[i])].group
				}
				from = to
			}
			permuted[b] = betweenGroups(shuffled, totals)
		}
	})
	hits := 0
	for _, statistic := range permuted {
		if statistic >= observed*(1-1e-12) {
			hits++
		}
	}
	return infer.Resampled(hits, permutations), err
}

// betweenGroups is the between-groups sum of squares, plus a constant.
func betweenGroups(blocks, totals []block) float64 {
	clear(totals)
	for _, b := range blocks {
		totals[b.group].sum += b.sum
		totals[b.group].count += b.count
	}
	squares := 0.0
	for _, total := range totals {
		if total.count > 0 {
			squares += total.sum * total.sum / total.count
		}
	}
	return squares
}
