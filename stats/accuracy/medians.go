package accuracy

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
	"iolbench/stats/resample"
)

// mediansOf resamples the median size of each set of errors.
func mediansOf(ctx context.Context, plan resample.Plan, errors []resample.Observations) ([]resample.Median, error) {
	sizes, err := parallel.Map(ctx, len(errors), func(j int) resample.Observations {
		return resample.Observations{Values: describe.Abs(errors[j].Values), Patients: errors[j].Patients}
	})
	if err != nil {
		return nil, err
	}
	return plan.Medians(ctx, sizes)
}

// percentileTests test differences of medians by where 0 falls among their resamples.
// For Romano-Wolf, each difference is studentized by the SD of those.
func percentileTests(ctx context.Context, medians []resample.Median, pairs [][2]int) ([]Test, error) {
	if len(pairs) == 0 {
		return nil, nil
	}
	resamples := len(medians[0].Resampled)
	tests := make([]Test, len(pairs))
	variances, observed := make([]float64, len(pairs)), make([]float64, len(pairs))
	err := parallel.WithScratch(ctx, len(pairs), func() func(int) {
		differences := make([]float64, resamples)
		return func(i int) {
			a, b := medians[pairs[i][0]], medians[pairs[i][1]]
			_, se := describe.MeanSD(floats.SubTo(differences, a.Resampled, b.Resampled))
			t := studentize(a.Observed-b.Observed, se*se)
			variances[i], observed[i] = se*se, math.Abs(t)
			tests[i].Comparison = infer.Comparison{
				Difference: a.Observed - b.Observed,
				Statistic:  t,
				P:          infer.Resampled(2*lesserSide(differences), resamples),
				Bounds:     percentileBounds(func() []float64 { return decimalDifferences(a, b) }),
			}
		}
	})
	if err != nil {
		return nil, err
	}
	tally := multitest.NewTally(observed)
	err = parallel.WithScratch(ctx, resamples, func() func(int) {
		shifts, null := make([]float64, len(medians)), make([]float64, len(pairs))
		return func(b int) {
			for j, median := range medians {
				shifts[j] = median.Resampled[b] - median.Observed
			}
			for i, pair := range pairs {
				null[i] = math.Abs(studentize(shifts[pair[0]]-shifts[pair[1]], variances[i]))
			}
			tally.Add(null)
		}
	})
	for i, resampled := range tally.Results() {
		resampled.P = tests[i].P
		tests[i].Resampled = resampled
	}
	return tests, err
}

// lesserSide counts the values at or below 0, or those at or above it if they are fewer.
func lesserSide(values []float64) int {
	const zero = order.Tolerance / 2 // anything smaller is 0 as a decimal
	var below, above int
	for _, value := range values {
		if value <= zero {
			below++
		}
		if value >= -zero {
			above++
		}
	}
	return min(below, above)
}

func decimalDifferences(a, b resample.Median) []float64 {
	differences := make([]float64, len(a.Resampled))
	for i := range differences {
		differences[i] = order.Decimal(a.Resampled[i] - b.Resampled[i])
	}
	return differences
}
