package means_test

import (
	"math"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/stats/infer"
	"iolbench/stats/means"
)

func golden(t *testing.T) (testkit.Golden, func(name string) means.Sample) {
	g := testkit.ReadGolden(t, "testdata/golden.txt")
	return g, func(name string) means.Sample {
		return means.Sample{Values: g.Get(name), Patients: g.Indices(name + ".patient")}
	}
}

func whole(c infer.Comparison) []float64 {
	low, high := c.Interval(0.05)
	return []float64{c.Statistic, c.P.Value(), low, high}
}

func TestMeansMatchRsTTest(t *testing.T) {
	g, sample := golden(t)
	a := means.Of(sample("a"))
	g.Check("welch", 1e-8, whole(a.Minus(means.Of(sample("b"))))...)
	g.Check("paired", 1e-8, whole(a.Minus(means.Of(sample("e"))))...)
	g.Check("one", 1e-8, whole(a.Test())...)
}

func TestFellowEyesMatchRsSandwich(t *testing.T) {
	g, sample := golden(t)
	f := means.Of(sample("f"))
	g.Check("variance", 1e-8, f.Variance)
	for name, other := range map[string]string{"both": "g", "mixed": "h"} {
		c := f.Minus(means.Of(sample(other)))
		g.Check(name, 1e-8, c.Difference, c.Statistic)
	}
}

func TestRanksMatchRsWilcoxTest(t *testing.T) {
	g, sample := golden(t)
	g.Check("rank.ties", 1e-8, means.RankTest(sample("a"), sample("b")).Value())
	g.Check("rank.exact", 1e-8, means.RankTest(sample("c"), sample("d")).Value())
	g.Check("rank.exact", 1e-8, means.RankTest(sample("d"), sample("c")).Value())
}

func twice(s means.Sample) (doubled means.Sample) {
	for i, x := range s.Values {
		doubled.Add(x, s.Patients[i])
		doubled.Add(x, s.Patients[i])
	}
	return doubled
}

// A fellow eye that is a copy adds nothing, so R's results for one eye each must hold.
func TestACopiedEyeIsNoEvidence(t *testing.T) {
	g, sample := golden(t)
	a, b := twice(sample("a")), twice(sample("b"))
	g.Check("welch", 1e-8, whole(means.Of(a).Minus(means.Of(b)))...)
	g.Check("rank.ties", 0.15, means.RankTest(a, b).Value()) // the continuity correction is smaller
}

func TestWhatDoesNotVaryIsNotTested(t *testing.T) {
	a := means.Sample{Values: []float64{0.1, 0.1, 0.1}, Patients: []int32{0, 1, 2}}
	lone := means.Sample{Values: []float64{0.1, 0.3}, Patients: []int32{7, 7}}
	b := means.Sample{Values: []float64{0.1, 0.1}, Patients: []int32{3, 4}}
	for _, other := range []means.Sample{b, lone, {}} {
		if p := means.Of(a).Minus(means.Of(other)).P; p.Tested() {
			t.Errorf("%v has p = %v", other, p.Value())
		}
	}
}

func TestPatientsNeededMatchRsPowerTTest(t *testing.T) {
	g, _ := golden(t)
	var needed []float64
	for i, effect := range g.Get("effect") {
		needed = append(needed, means.PatientsNeeded(effect, g.Get("alpha")[i], g.Get("power")[i]))
	}
	g.Check("needed", 0, needed...)
}

// The depths are worked by hand.
func TestDepthOfFocus(t *testing.T) {
	gap, open := math.NaN(), math.Inf(1)
	steps := []float64{0.5, 0, -0.5, -1, -2}
	for _, c := range []struct {
		curve   []float64
		want    means.Reach
		isKnown bool
	}{
		{[]float64{0.5, 0, 0.1, 0.3, 0.1}, means.Reach{Low: 0.75, High: 0.75}, true}, // the first crossing counts
		{[]float64{0, 0, 0.1, 0.2, 0.4}, means.Reach{Low: 1, High: 1}, true},
		{[]float64{0, 0, 0.1, gap, 0.4}, means.Reach{Low: 1, High: 1}, true},
		{[]float64{0, 0, 0.1, 0.1, 0.2}, means.Reach{Low: 2, High: open}, true},
		{[]float64{0, 0.3, 0.1, 0.1, 0.5}, means.Reach{}, true},
		{[]float64{0, gap, 0.25, 0.3, 0.5}, means.Reach{Low: 0.3, High: 0.3}, true},
		{[]float64{gap, gap, 0.1, 0.3, 0.5}, means.Reach{High: open}, false},
		{[]float64{0.1, 0, gap, gap, gap}, means.Reach{High: open}, false},
	} {
		got, isKnown := means.DepthOfFocus(steps, c.curve, 0.2)
		testkit.Near(t, "low", got.Low, c.want.Low, 1e-12)
		testkit.Near(t, "high", got.High, c.want.High, 1e-12)
		if isKnown != c.isKnown {
			t.Errorf("%v: known is %t", c.curve, isKnown)
		}
	}
}

// On straight curves of slope 0.2 a dioptre, depth is 1 - 5 x the mean at 0 D, so its interval is nearly R's for that mean.
func TestADepthsIntervalIsNearThatOfItsMean(t *testing.T) {
	g, sample := golden(t)
	at0, at2 := sample("a"), means.Sample{}
	for i, x := range at0.Values {
		at2.Add(x+0.4, at0.Patients[i])
	}
	curves := means.Curves{Steps: []float64{0, -2}, Samples: [][]means.Sample{{at0, at2}}, Limit: 0.2}
	depths, err := curves.Depths(t.Context(), 9999, 1)
	testkit.Must(t, err)
	low, high := depths[0].Interval(0.05)
	testkit.Near(t, "low", low, 1-5*g.Get("one")[3], 0.03)
	testkit.Near(t, "high", high, 1-5*g.Get("one")[2], 0.03)
}
