package accuracy_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"iolbench/internal/testkit"
	"iolbench/stats/accuracy"
	"iolbench/stats/order"
)

const manyEyes = 12000

// coarseErrors are in quarter dioptres and sorted, so equal eyes are neighbours, as in a sorted file.
func coarseErrors(seed uint64) []float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	errors := make([]float64, manyEyes)
	for i := range errors {
		errors[i] = math.Round(2*random.NormFloat64()) / 4
	}
	slices.Sort(errors)
	return errors
}

// With so many eyes the bootstrap must agree with the normal theory, here from gonum's mean and SD.
func TestBlocksOfPatientsGiveTheLargeSampleAnswer(t *testing.T) {
	x := coarseErrors(1)
	mean, sd := stat.MeanStdDev(x, nil)
	se := sd / math.Sqrt(manyEyes)
	shifted := slices.Repeat([]float64{mean - 1.96*se}, manyEyes)
	sample := accuracy.Sample{Errors: [][]float64{x, shifted}, Starts: order.Identity(manyEyes + 1)}
	byMean := accuracy.Metric{Kind: accuracy.Mean}
	result, err := sample.Compare(t.Context(), byMean, [][2]int{{0, 1}}, many)
	testkit.Must(t, err)
	testkit.Near(t, "t", result.Tests[0].Statistic, 1.96, 1e-9)
	nearByChance(t, "p", result.Tests[0].P.Value(), 0.05)
	low, high := result.Bounds[0](0.05)
	testkit.Near(t, "the interval's width in standard errors", (high-low)/se, 2*1.96, 0.1)

	everyone := order.Identity(2 * manyEyes)
	y := slices.Clone(x)
	for i := range y {
		y[i] -= 1.96 * math.Sqrt2 * se
	}
	tests, err := accuracy.Independent(t.Context(),
		accuracy.Group{Errors: [][]float64{x}, Patients: everyone[:manyEyes]},
		accuracy.Group{Errors: [][]float64{y}, Patients: everyone[manyEyes:]}, byMean, many)
	testkit.Must(t, err)
	nearByChance(t, "p of two groups", tests[0].P.Value(), 0.05)
}

// The median of n values spread evenly from 0 to 1 has a standard error of 1 / (2 root n).
func TestBlocksOfPatientsGiveAMedianItsInterval(t *testing.T) {
	x := make([]float64, manyEyes)
	for i := range x {
		x[i] = (float64(i) + 0.5) / manyEyes
	}
	sample := accuracy.Sample{Errors: [][]float64{x}, Starts: order.Identity(manyEyes + 1)}
	result, err := sample.Compare(t.Context(), accuracy.Metric{Kind: accuracy.MedAE}, nil, many)
	testkit.Must(t, err)
	low, high := result.Bounds[0](0.05)
	margin := 1.96 / (2 * math.Sqrt(manyEyes))
	testkit.Near(t, "low", low, 0.5-margin, margin/10)
	testkit.Near(t, "high", high, 0.5+margin, margin/10)
}

func TestAnIntervalIsTheSameWhenItsResamplesAreDrawnAgain(t *testing.T) {
	_, s := golden(t)
	intervals := func(o accuracy.Options) (ends []float64) {
		result, err := s.Compare(t.Context(), accuracy.Metric{Kind: accuracy.MAE}, testkit.Pairs(4), o)
		testkit.Must(t, err)
		for _, test := range result.Tests {
			low, high := test.Interval(0.05)
			ends = append(ends, low, high)
		}
		return ends
	}
	kept := intervals(accuracy.Options{Resamples: 199})
	if again := intervals(accuracy.Options{Resamples: 199, FewIntervals: true}); !slices.Equal(kept, again) {
		t.Errorf("kept %v, drawn again %v", kept, again)
	}
}
