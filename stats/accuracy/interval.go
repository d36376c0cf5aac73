package accuracy

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"iolbench/stats/infer"
)

// expandedBounds are percentiles at the level of [infer.Expanded], as far as there are resamples for it.
func expandedBounds(resampled []float64, patients int) func(alpha float64) (low, high float64) {
	bounds := percentileBounds(func() []float64 { return resampled })
	least := 2 / float64(len(resampled)+1)
	return func(alpha float64) (float64, float64) {
		return bounds(max(infer.Expanded(alpha, patients), min(alpha, least)))
	}
}

// wilson is the score interval on as many independent eyes as the patients are worth.
func (t totals) wilson(j int) func(alpha float64) (low, high float64) {
	share, n := t.means[j]/100, t.eyeCount
	squares := floats.Dot(t.losses[j], t.losses[j]) / 1e4
	if designEffect := squares / (n * share * (1 - share)); designEffect > 1 {
		n /= designEffect
	}
	return func(alpha float64) (float64, float64) {
		z := infer.CriticalZ(alpha)
		centre, margin := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
		return 100 * (centre - margin) / (1 + z*z/n), 100 * (centre + margin) / (1 + z*z/n)
	}
}
