package accuracy_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/stats/accuracy"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
)

func ExampleMetric_Of() {
	errors := []float64{-0.5, 0.25, 0.75, 0}
	fmt.Println(accuracy.Metric{Kind: accuracy.MAE}.Of(errors), accuracy.Metric{Kind: accuracy.Within, Limit: 0.5}.Of(errors))
	// Output: 0.375 75
}

var (
	many   = accuracy.Options{Resamples: 19999, Seed: 1}
	within = accuracy.Metric{Kind: accuracy.Within, Limit: 0.5}
)

func golden(t *testing.T) (testkit.Golden, accuracy.Sample) {
	r := testkit.ReadGolden(t, "../testdata/golden.txt")
	return r, accuracy.Sample{Errors: r.Columns("e", 4), Starts: r.Indices("starts")}
}

func paired(t *testing.T, s accuracy.Sample, m accuracy.Metric, field func(accuracy.Test) float64) (got []float64) {
	result, err := s.Compare(t.Context(), m, testkit.Pairs(4), many)
	testkit.Must(t, err)
	for _, test := range result.Tests {
		if low, high := test.Interval(0.05); (low > 0 || high < 0) != (test.P.Value() <= 0.05) {
			t.Errorf("%s: interval %g to %g disagrees with p %g", m.Kind, low, high, test.P.Value())
		}
		got = append(got, field(test))
	}
	return got
}

func pValue(test accuracy.Test) float64 { return test.P.Value() }

// nearByChance allows four standard errors of the gap between two simulations.
func nearByChance(t *testing.T, what string, got, want float64) {
	t.Helper()
	testkit.Near(t, what, got, want, 4*math.Sqrt(2*want*(2-want)/20000)+1e-4)
}

func TestExactMethodsMatchR(t *testing.T) {
	r, s := golden(t)
	r.Check("mae.clustered.t", 1e-10, paired(t, s, accuracy.Metric{Kind: accuracy.MAE}, func(test accuracy.Test) float64 { return test.Statistic })...)
	s.Starts = order.Identity(121)
	r.Check("mcnemar.p", 1e-10, paired(t, s, within, pValue)...)
	shares, err := s.Compare(t.Context(), within, nil, many)
	testkit.Must(t, err)
	low, high := shares.Bounds[0](0.05)
	r.Check("wilson", 1e-10, low, high)
}

func TestBootstrapMatchesPlainR(t *testing.T) {
	r, s := golden(t)
	for _, kind := range []accuracy.Kind{accuracy.Mean, accuracy.MAE, accuracy.RMSE, accuracy.MedAE} {
		var resampled []multitest.Resampled
		got := paired(t, s, accuracy.Metric{Kind: kind}, func(test accuracy.Test) float64 {
			resampled = append(resampled, test.Resampled)
			return test.P.Value()
		})
		family, outcome := multitest.StepDownMaxT(resampled, 0.05)
		for i, adjusted := range family.ByHypothesis(outcome.Adjusted) {
			nearByChance(t, string(kind), got[i], r.Get(string(kind) + ".p")[i])
			if kind != accuracy.MedAE {
				nearByChance(t, string(kind)+" Romano-Wolf", adjusted.Value(), r.Get(string(kind) + ".rw")[i])
			}
		}
	}
}

func TestIndependentGroupsMatchR(t *testing.T) {
	r, s := golden(t)
	compare := func(second int, m accuracy.Metric) float64 {
		patients := order.Identity(120)
		tests, err := accuracy.Independent(t.Context(),
			accuracy.Group{Errors: [][]float64{s.Errors[0][:50]}, Patients: patients[:50]},
			accuracy.Group{Errors: [][]float64{s.Errors[second][50:]}, Patients: patients[50:]}, m, many)
		testkit.Must(t, err)
		return tests[0].P.Value()
	}
	r.Check("yates.p", 1e-10, compare(3, within))
	nearByChance(t, "MAE", compare(2, accuracy.Metric{Kind: accuracy.MAE}), r.Get("groups.mae.p")[0])
}

func TestCoresDoNotMatter(t *testing.T) {
	_, s := golden(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, kind := range []accuracy.Kind{accuracy.RMSE, accuracy.MedAE} {
		runtime.GOMAXPROCS(1)
		one := paired(t, s, accuracy.Metric{Kind: kind}, pValue)
		runtime.GOMAXPROCS(2)
		if two := paired(t, s, accuracy.Metric{Kind: kind}, pValue); !slices.Equal(one, two) {
			t.Errorf("%s: %v on one core, %v on two", kind, one, two)
		}
	}
}
