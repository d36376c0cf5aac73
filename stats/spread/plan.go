package spread

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
)

// Pair is what the power of the HC test depends on.
type Pair struct {
	SD          float64 // of the better formula
	Correlation float64
	Kurtosis    float64 // excess, of errors whose tails are heavy together
}

// Measure takes a pair's properties from its errors. The kurtosis is the one
// that gives the HC test the variance that it has in these data.
func Measure(x, y []float64) Pair {
	r := regress(x, y)
	slope, joint := r.uv/r.uu, 0.0
	for i := range x {
		u := x[i] - y[i] - r.meanU
		e := x[i] + y[i] - r.meanV - slope*u
		joint += u * u * e * e
	}
	_, sdX := describe.MeanSD(x)
	_, sdY := describe.MeanSD(y)
	kurtosis := 3 * (r.n*joint/(r.uu*r.residual()) - 1)
	return Pair{SD: min(sdX, sdY), Correlation: describe.FitLine(x, y).R, Kurtosis: kurtosis}
}

// EyesNeeded is the number of eyes with which the HC test at level alpha finds
// the given difference of SDs with the given power. With SDs s1 and s2,
//
//	n = (z(alpha/2) + z(power))^2 (1 + kurtosis/3) 4 s1^2 s2^2 (1 - r^2) / (s2^2 - s1^2)^2
//
// plus a few eyes, since HC4 is cautious in small samples. It is NaN for a pair
// that cannot exist.
func (p Pair) EyesNeeded(difference, alpha, power float64) float64 {
	other, tails := p.SD+difference, 1+p.Kurtosis/3
	if !(p.SD > 0 && difference > 0 && tails > 0 && math.Abs(p.Correlation) < 1-1e-12) {
		return math.NaN()
	}
	critical := infer.CriticalZ(alpha)
	z := max(0, critical+distuv.UnitNormal.Quantile(power))
	effect := (other*other - p.SD*p.SD) / (2 * p.SD * other * math.Sqrt(1-p.Correlation*p.Correlation))
	return math.Ceil(z*z*tails/(effect*effect) + 2 + critical*critical)
}
