package accuracy

import (
	"math"
	"sync"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
)

// Test is a comparison, with what Romano-Wolf needs if it was resampled.
type Test struct {
	infer.Comparison
	Resampled multitest.Resampled
}

func exact(c infer.Comparison) Test { return Test{c, multitest.Resampled{P: c.P}} }

// studentize is shift / se, where no shift is no evidence even without variance.
func studentize(shift, variance float64) float64 {
	if math.Abs(shift) < 1e-12 {
		return 0
	}
	return shift / math.Sqrt(max(0, variance))
}

// tailCount is how many resamples lie at or beyond the edge of a tail holding alpha.
func tailCount(alpha float64, resamples int) int {
	return int(order.Decimal(alpha * float64(resamples+1)))
}

// bootstrapT is the symmetric test of a difference, given the size of t in each
// resample. scale takes the difference to the metric's own units.
func bootstrapT(difference, variance, scale float64, null []float64) Test {
	t, hits := studentize(difference, variance), 0
	for _, size := range null {
		if size >= math.Abs(t)-order.Tolerance {
			hits++
		}
	}
	p, se := infer.Resampled(hits, len(null)), math.Sqrt(max(0, variance))
	sorted := sync.OnceValue(func() []float64 { return order.Sorted(null) })
	bounds := func(alpha float64) (float64, float64) {
		margin := math.Inf(1)
		if k := tailCount(alpha, len(null)); k > 0 {
			margin = sorted()[len(null)-k] * se
		}
		return scale * (difference - margin), scale * (difference + margin)
	}
	return Test{
		infer.Comparison{Difference: scale * difference, Statistic: t, P: p, Bounds: bounds},
		multitest.Resampled{P: p, Observed: math.Abs(t), Null: null},
	}
}

// percentile tests a difference of medians by where 0 falls among its resamples.
func percentile(difference float64, first, second []float64) Test {
	differences := make([]float64, len(first))
	var below, above int
	for b := range differences {
		differences[b] = order.Decimal(first[b] - second[b])
		if differences[b] <= 0 {
			below++
		}
		if differences[b] >= 0 {
			above++
		}
	}
	_, se := describe.MeanSD(differences)
	null := make([]float64, len(differences))
	for b, d := range differences {
		null[b] = math.Abs(studentize(d-difference, se*se))
	}
	t, p := studentize(difference, se*se), infer.Resampled(2*min(below, above), len(null))
	return Test{
		infer.Comparison{Difference: difference, Statistic: t, P: p, Bounds: percentileBounds(differences)},
		multitest.Resampled{P: p, Observed: math.Abs(t), Null: null},
	}
}

func percentileBounds(resampled []float64) func(alpha float64) (low, high float64) {
	sorted := sync.OnceValue(func() []float64 { return order.Sorted(resampled) })
	return func(alpha float64) (float64, float64) {
		k := (tailCount(alpha, len(resampled)) + 1) / 2
		if k == 0 {
			return math.Inf(-1), math.Inf(1)
		}
		return sorted()[k-1], sorted()[len(resampled)-k]
	}
}

// corrected is a normal test with a continuity correction, as a chi-square.
func corrected(difference, correction, se float64) Test {
	if se == 0 {
		return exact(infer.NoDifference())
	}
	z := max(0, math.Abs(difference)-correction) / se
	return exact(infer.Comparison{Difference: difference, Statistic: z * z, P: infer.Normal(z),
		Bounds: func(alpha float64) (float64, float64) {
			margin := infer.CriticalZ(alpha)*se + correction
			return difference - margin, difference + margin
		}})
}

func grid(rows, columns int) [][]float64 {
	cells := make([][]float64, rows)
	for i := range cells {
		cells[i] = make([]float64, columns)
	}
	return cells
}
