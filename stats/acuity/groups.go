package acuity

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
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
	slices.SortFunc(patients, func(a, b []block) int {
		return slices.CompareFunc(a, b, func(x, y block) int {
			return cmp.Or(cmp.Compare(order.Decimal(x.sum), order.Decimal(y.sum)), cmp.Compare(x.count, y.count), x.group-y.group)
		})
	})
	return patients
}

// PermutationP is the p-value of the CMH statistic under permutation of patients,
// where a member's value is its function summed over the strata.
//
// Patients in one group change groups with each other, their eyes together. A
// patient in several groups has those labels permuted among their own eyes.
// Every member is in every stratum, so the statistic is a fixed multiple of the
// between-groups sum of squares of the values, and only that is recomputed.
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
		shuffled, totals := make([]block, len(blocks)), make([]block, groups)
		return func(b int) {
			random, from := rand.New(rand.NewPCG(seed, uint64(b))), 0
			copy(shuffled, blocks)
			for _, to := range ends {
				run := shuffled[from:to]
				random.Shuffle(len(run), func(i, j int) { run[i].group, run[j].group = run[j].group, run[i].group })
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

// MeanDifference compares the mean value of groups a and b, each patient counted
// once a group. It is Welch's test for separate patients and the paired t test
// for the same ones; in between, those in both groups supply the covariance.
func MeanDifference(members []Member, a, b int) infer.Comparison {
	var inA, inB, pairedA, pairedB []float64
	for _, patient := range blocksByPatient(members) {
		found := 0
		for _, own := range patient {
			switch own.group {
			case a:
				inA, found = append(inA, own.sum/own.count), found+1
			case b:
				inB, found = append(inB, own.sum/own.count), found+1
			}
		}
		if found == 2 {
			pairedA, pairedB = append(pairedA, inA[len(inA)-1]), append(pairedB, inB[len(inB)-1])
		}
	}
	meanA, sdA := describe.MeanSD(inA)
	meanB, sdB := describe.MeanSD(inB)
	na, nb, both := float64(len(inA)), float64(len(inB)), float64(len(pairedA))
	va, vb := sdA*sdA/na, sdB*sdB/nb
	variance, df := va+vb, (va+vb)*(va+vb)/(va*va/(na-1)+vb*vb/(nb-1))
	if both > 1 {
		if r := stat.Correlation(pairedA, pairedB, nil); r == r {
			variance -= 2 * both * r * sdA * sdB / (na * nb)
		}
		df += (both - 1 - df) * 2 * both / (na + nb)
	}
	return infer.TTest(meanA-meanB, math.Sqrt(variance), df)
}
