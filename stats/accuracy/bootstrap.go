package accuracy

import (
	"math"
	"sync"

	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
)

// Test is a comparison, with what Romano-Wolf needs if it was resampled.
type Test struct {
	infer.Comparison
	Resampled multitest.Resampled
}

// exact is the Test of a comparison that was not resampled.
func exact(c infer.Comparison) Test {
	return Test{Comparison: c, Resampled: multitest.Resampled{P: c.P}}
}

// studentize is shift / se, where no shift is no evidence even without variance.
func studentize(shift, variance float64) float64 {
	if math.Abs(shift) < 1e-12 {
		return 0
	}
	if variance < 0 { // by rounding
		variance = 0
	}
	return shift / math.Sqrt(variance)
}

// tailCount is how many resamples lie at or beyond the edge of a tail holding alpha.
func tailCount(alpha float64, resamples int) int {
	return int(order.Decimal(alpha * float64(resamples+1)))
}

// meanGap is a difference of two mean losses.
type meanGap struct {
	difference, variance float64
	scale                float64 // takes the difference to the metric's own units
}

func (g meanGap) t() float64 { return studentize(g.difference, g.variance) }

// bootstrapT is the symmetric test of some differences, while their resamples come in.
type bootstrapT struct {
	gaps  []meanGap
	tally *multitest.Tally
	null  [][]float64           // the size of each t in each resample, if those are kept
	again func(i int) []float64 // gives one row of null, if they are not
}

// newBootstrapT keeps the resamples, unless it is given a way to draw them again.
func newBootstrapT(gaps []meanGap, resamples int, again func(i int) []float64) bootstrapT {
	observed := make([]float64, len(gaps))
	for i, gap := range gaps {
		observed[i] = math.Abs(gap.t())
	}
	boot := bootstrapT{gaps: gaps, tally: multitest.NewTally(observed), again: again}
	if again == nil {
		boot.null = grid(len(gaps), resamples)
	}
	return boot
}

// add takes the size of each t in resample b.
func (boot bootstrapT) add(b int, sizes []float64) {
	boot.tally.Add(sizes)
	for i, null := range boot.null {
		null[b] = sizes[i]
	}
}

func (boot bootstrapT) tests() []Test {
	tests := make([]Test, len(boot.gaps))
	for i, resampled := range boot.tally.Results() {
		gap := boot.gaps[i]
		c := infer.Comparison{Difference: gap.scale * gap.difference, Statistic: gap.t(), P: resampled.P}
		c.Bounds = gap.bounds(sync.OnceValue(func() []float64 { return boot.sorted(i) }))
		tests[i] = Test{Comparison: c, Resampled: resampled}
	}
	return tests
}

// sorted gives the sizes of one t in order. It sorts kept ones in place, since they may be many.
func (boot bootstrapT) sorted(i int) []float64 {
	if boot.again != nil {
		return order.Sorted(boot.again(i))
	}
	copy(boot.null[i], order.Sorted(boot.null[i]))
	return boot.null[i]
}

func (g meanGap) bounds(sorted func() []float64) func(alpha float64) (low, high float64) {
	return func(alpha float64) (float64, float64) {
		margin, null := math.Inf(1), sorted()
		if k := tailCount(alpha, len(null)); k > 0 {
			margin = null[len(null)-k] * math.Sqrt(max(0, g.variance))
		}
		return g.scale * (g.difference - margin), g.scale * (g.difference + margin)
	}
}

// percentileBounds asks for the resampled values only when an interval is first wanted.
func percentileBounds(resampled func() []float64) func(alpha float64) (low, high float64) {
	inOrder := sync.OnceValue(func() []float64 { return order.Sorted(resampled()) })
	return func(alpha float64) (float64, float64) {
		sorted := inOrder()
		k := (tailCount(alpha, len(sorted)) + 1) / 2
		if k == 0 {
			return math.Inf(-1), math.Inf(1)
		}
		return sorted[k-1], sorted[len(sorted)-k]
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
