package describe

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"iolbench/stats/order"
)

// Line is a least-squares line with the correlation behind it.
type Line struct{ Intercept, Slope, R float64 }

// At is the line's height at x.
func (l Line) At(x float64) float64 { return l.Intercept + l.Slope*x }

// FitLine regresses y on x. It is NaN where either is constant.
func FitLine(x, y []float64) Line {
	meanX, sdX := MeanSD(x)
	meanY, sdY := MeanSD(y)
	if !(sdX > 0 && sdY > 0) {
		return Line{math.NaN(), math.NaN(), math.NaN()}
	}
	r := stat.Correlation(x, y, nil)
	slope := r * sdY / sdX
	return Line{meanY - slope*meanX, slope, r}
}

// Density estimates the density of sorted values at evenly spaced points from
// low to high, by a normal kernel with Silverman's bandwidth. With folded set,
// the values are sizes and the kernel is reflected at zero.
func Density(sorted []float64, low, high float64, points int, folded bool) (x, density []float64) {
	_, spread := MeanSD(sorted)
	if quartiles := (order.Quantile(sorted, 0.75) - order.Quantile(sorted, 0.25)) / 1.34; quartiles > 0 {
		spread = min(spread, quartiles)
	}
	step := (high - low) / float64(points-1)
	n := float64(len(sorted))
	width := max(0.9*spread*math.Pow(n, -0.2), step, commonStep(sorted)/2)
	// Near values are pooled first, so that the cost does not grow with n.
	var centres, weights []float64
	for from := 0; from < len(sorted); {
		to := from + 1
		for to < len(sorted) && sorted[to]-sorted[from] < width/8 {
			to++
		}
		centres, weights = append(centres, Mean(sorted[from:to])), append(weights, float64(to-from))
		from = to
	}
	kernel := func(d float64) float64 { return math.Exp(-d*d/(2*width*width)) / (n * width * math.Sqrt(2*math.Pi)) }
	x, density = make([]float64, points), make([]float64, points)
	for i := range x {
		x[i] = low + float64(i)*step
		for j, centre := range centres {
			if math.Abs(x[i]-centre) > 6*width {
				continue
			}
			density[i] += weights[j] * kernel(x[i]-centre)
			if folded {
				density[i] += weights[j] * kernel(x[i]+centre)
			}
		}
	}
	return x, density
}

// commonStep is the least gap between distinct values. Refractions come in steps
// of 0.125 or 0.25 D, and a narrower kernel would draw a comb.
func commonStep(sorted []float64) float64 {
	least := 0.0
	for i := 1; i < len(sorted); i++ {
		if gap := sorted[i] - sorted[i-1]; gap > order.Tolerance && (least == 0 || gap < least) {
			least = gap
		}
	}
	return least
}
