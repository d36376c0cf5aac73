package accuracy

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/parallel"
	"iolbench/stats/resample"
)

// Group is the errors of several formulas on one group's eyes.
type Group struct {
	Errors   [][]float64
	Patients []int32 // the patient of each row; one may have an eye in each group
}

// Independent compares two groups of eyes, formula by formula. Patients are
// resampled within their group, and those who are in both among themselves. The
// SD is tested as the root of the mean squared deviation.
func Independent(ctx context.Context, a, b Group, m Metric, o Options) ([]Test, error) {
	groups, strata := renumber(a, b)
	switch {
	case min(strata[0], strata[1])+strata[2] < 3:
		tests := make([]Test, len(a.Errors))
		for j := range tests {
			tests[j] = exact(infer.Untestable(m.Of(a.Errors[j]) - m.Of(b.Errors[j])))
		}
		return tests, nil
	case m.Kind == MedAE:
		return compareGroupMedians(ctx, groups, o.plan(strata...))
	}
	return compareGroupMeans(ctx, groups, m, strata, o)
}

func compareGroupMedians(ctx context.Context, groups [2]Group, plan resample.Plan) ([]Test, error) {
	var sets []resample.Observations
	var pairs [][2]int
	for j := range groups[0].Errors {
		pairs = append(pairs, [2]int{len(sets), len(sets) + 1})
		for _, g := range groups {
			sets = append(sets, resample.Observations{Values: g.Errors[j], Patients: g.Patients})
		}
	}
	medians, err := mediansOf(ctx, plan, sets)
	if err != nil {
		return nil, err
	}
	return percentileTests(ctx, medians, pairs)
}

// renumber numbers the patients from 0: those only in a, only in b, then in both.
// It also gives the sizes of those three strata.
func renumber(a, b Group) ([2]Group, []int) {
	groups, membership := [2]Group{a, b}, map[int32]int{}
	for side, g := range groups {
		for _, patient := range g.Patients {
			membership[patient] |= 1 << side
		}
	}
	strata := make([]int, 3)
	for _, sides := range membership {
		strata[sides-1]++
	}
	next, number := []int{0, strata[0], strata[0] + strata[1]}, map[int32]int32{}
	for side, g := range groups {
		groups[side].Patients = make([]int32, len(g.Patients))
		for i, patient := range g.Patients {
			if _, seen := number[patient]; !seen {
				number[patient] = int32(next[membership[patient]-1])
				next[membership[patient]-1]++
			}
			groups[side].Patients[i] = number[patient]
		}
	}
	return groups, strata
}

// A patient enters a comparison of two means through four numbers: the centred
// loss in each group, and the count of eyes in each.
type share [4]float64

// shareTerms are those four and their ten products.
const shareTerms = 14

func (s share) terms(into []float64) {
	k := copy(into, s[:])
	for i, x := range s {
		for _, y := range s[i:] {
			into[k] = x * y
			k++
		}
	}
}

// meanShift is the difference of the centred means, and its variance over patients.
func meanShift(sums []float64) (shift, variance float64) {
	na, nb := sums[2], sums[3]
	a, b := sums[0]/na, sums[1]/nb
	influence, k := share{1 / na, -1 / nb, -a / na, b / nb}, len(share{})
	for i, x := range influence {
		variance -= x * x * sums[k]
		for _, y := range influence[i:] {
			variance += 2 * x * y * sums[k]
			k++
		}
	}
	return a - b, variance
}

// poolingGain is how far the pooled variance of the difference exceeds the
// groups' own. A small group that missed the tail of a skewed loss has both a low
// mean and a low variance, and on its own variance the test rejects too often.
func poolingGain(sums []float64) float64 {
	na, nb, squaresA, squaresB := sums[2], sums[3], sums[4], sums[8]
	return max(0, (squaresA+squaresB)/(na*nb)-squaresA/(na*na)-squaresB/(nb*nb))
}

// sharesOf gives each patient's share under one formula, and the mean loss of each group.
func sharesOf(groups [2]Group, formula int, m Metric, patients int) (shares []share, means [2]float64) {
	shares = make([]share, patients)
	for side, g := range groups {
		losses := m.losses(g.Errors[formula])
		means[side] = describe.Mean(losses)
		for i, loss := range losses {
			shares[g.Patients[i]][side] += loss - means[side]
			shares[g.Patients[i]][2+side]++
		}
	}
	return shares, means
}

func compareGroupMeans(ctx context.Context, groups [2]Group, m Metric, strata []int, o Options) ([]Test, error) {
	formulas := len(groups[0].Errors)
	plan, blockOf := o.plan(strata...).Deal()
	tests, gaps, blocks := make([]Test, formulas), make([]meanGap, formulas), make([][]share, formulas)
	err := parallel.For(ctx, formulas, func(j int) {
		shares, means := sharesOf(groups, j, m, len(blockOf))
		blocks[j] = make([]share, plan.Units())
		var observed, terms [shareTerms]float64
		for patient, s := range shares {
			s.terms(terms[:])
			floats.Add(observed[:], terms[:])
			floats.Add(blocks[j][blockOf[patient]][:], s[:])
		}
		_, variance := meanShift(observed[:])
		a, b := means[0], means[1]
		if m.Kind == Within {
			tests[j] = yates(a, b, float64(len(groups[0].Patients)), float64(len(groups[1].Patients)), variance)
		}
		gaps[j] = meanGap{difference: a - b, variance: variance + poolingGain(observed[:]), scale: m.perLoss(a, b)}
	})
	if err != nil || m.Kind == Within {
		return tests, err
	}
	boot := newBootstrapT(gaps, o.Resamples, nil)
	err = plan.Sums(ctx, formulas*shareTerms, func(block int, into []float64) {
		for j := range formulas {
			blocks[j][block].terms(into[j*shareTerms:])
		}
	}, func(b int, sums []float64) {
		for j := range formulas { // each t takes the place of a sum that has been read
			sums[j] = math.Abs(studentize(meanShift(sums[j*shareTerms:])))
		}
		boot.add(b, sums[:formulas])
	})
	return boot.tests(), err
}

// yates compares two percentages, with the pooled variance scaled by the design
// effect: the variance over patients against that over eyes.
func yates(a, b, na, nb, variance float64) Test {
	pooled, designEffect := (a*na+b*nb)/(na+nb), 1.0
	if overEyes := a*(100-a)/na + b*(100-b)/nb; overEyes > 0 && variance > 0 {
		designEffect = variance / overEyes
	}
	return corrected(a-b, 50*(1/na+1/nb), math.Sqrt(designEffect*pooled*(100-pooled)*(1/na+1/nb)))
}
