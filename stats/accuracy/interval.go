package accuracy

import (
	"math"

	"iolbench/stats/infer"
)

// expandedBounds are percentiles whose tails are narrowed as Student's t would
// narrow them, because a small sample shows the bootstrap too little of its spread.
func expandedBounds(resampled []float64, patients int) func(alpha float64) (low, high float64) {
	bounds, n := percentileBounds(resampled), float64(patients)
	return func(alpha float64) (float64, float64) {
		narrowed := infer.Normal(infer.CriticalT(alpha, n-1) * math.Sqrt(n/(n-1))).Value()
		return bounds(max(narrowed, min(alpha, 2/float64(len(resampled)+1))))
	}
}

// wilson is the score interval on as many independent eyes as the patients are worth.
func (t totals) wilson(j int) func(alpha float64) (low, high float64) {
	share, n := t.means[j]/100, float64(len(t.Errors[j]))
	squares := 0.0
	for g := range t.patients() {
		squares += t.of(g)[j] * t.of(g)[j] / 1e4
	}
	if designEffect := squares / (n * share * (1 - share)); designEffect > 1 {
		n /= designEffect
	}
	return func(alpha float64) (float64, float64) {
		z := infer.CriticalZ(alpha)
		centre, margin := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
		return 100 * (centre - margin) / (1 + z*z/n), 100 * (centre + margin) / (1 + z*z/n)
	}
}
