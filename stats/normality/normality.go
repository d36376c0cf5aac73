// Package normality tests whether a sample could be normal.
//
// Geary's ratio of mean absolute deviation to SD is sqrt(2/pi) = 0.798 for a
// normal and lower for heavy tails. Shapiro-Wilk correlates the ordered sample
// with the expected normal order statistics. Anderson-Darling measures the gap
// between the two distribution functions, with most weight on the tails.
package normality

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
)

// Result is a test's statistic and p-value.
type Result struct {
	Statistic float64
	P         infer.P
	IsBound   bool // the true p-value is below P, by how much is not known
}

var untested = Result{Statistic: math.NaN(), P: infer.Untested}

// Geary is the two-sided test of Geary's ratio, with divisor n in the SD as in
// Table 1 of Holladay et al. (2021).
func Geary(s describe.Summary) Result {
	if s.N < 6 || !(s.SD > 0) {
		return untested
	}
	ratio := s.Geary * math.Sqrt(float64(s.N)/float64(s.N-1))
	return Result{Statistic: ratio, P: infer.Normal(GearyDeviate(ratio, s.N))}
}

// GearyDeviate turns the ratio of n normal values into a standard normal
// deviate, from its exact mean and variance and its skewness of -1.76 / sqrt(n),
// by the Wilson-Hilferty cube root.
func GearyDeviate(ratio float64, size int) float64 {
	n := float64(size)
	mean := math.Sqrt(n-1) / math.Pi * math.Exp(mathext.Lbeta((n-1)/2, 0.5))
	square := (1 + 2/math.Pi*(math.Sqrt(n*(n-2))+math.Asin(1/(n-1)))) / n
	variance := square - mean*mean
	if n > 1e4 { // the difference above has lost its digits
		variance = (1 - 3/math.Pi) / n
	}
	z := (ratio - mean) / math.Sqrt(variance)
	skew := -1.7618 / math.Sqrt(n-1) * (1 - 2.3681/(n-1))
	return 6/skew*(math.Cbrt(1+skew*z/2)-1) + skew/6
}

// AndersonDarling tests sorted values, at least 8, with mean and SD estimated.
// The p-value is that of R's nortest, whose formula ends at 3.7e-24.
func AndersonDarling(sorted []float64) Result {
	n := float64(len(sorted))
	mean, sd := describe.MeanSD(sorted)
	if n < 8 || !(sd > 0) {
		return untested
	}
	var sum, below, above float64
	for i, x := range sorted {
		if i == 0 || x != sorted[i-1] {
			z := (x - mean) / sd
			below, above = float64(infer.NormalAbove(-z)), float64(infer.NormalAbove(z))
		}
		weight := float64(2*i + 1)
		sum += weight*below + (2*n-weight)*above
	}
	statistic := -n - sum/n
	var p float64
	switch a := statistic * (1 + 0.75/n + 2.25/(n*n)); {
	case a < 0.2:
		p = 1 - math.Exp(polynomial(a, -13.436, 101.14, -223.73))
	case a < 0.34:
		p = 1 - math.Exp(polynomial(a, -8.318, 42.796, -59.938))
	case a < 0.6:
		p = math.Exp(polynomial(a, 0.9177, -4.279, -1.38))
	case a < 10:
		p = math.Exp(polynomial(a, 1.2937, -5.709, 0.0186))
	default:
		return Result{Statistic: statistic, P: infer.FromValue(3.7e-24), IsBound: true}
	}
	return Result{Statistic: statistic, P: infer.FromValue(p)}
}

func polynomial(x float64, coefficients ...float64) float64 {
	sum, power := 0.0, 1.0
	for _, c := range coefficients {
		sum, power = sum+c*power, power*x
	}
	return sum
}

// Symmetry names a skewness by the paper's rule of thumb.
func Symmetry(skew float64) string {
	switch size := math.Abs(skew); {
	case size > 1:
		return "highly skewed"
	case size > 0.5:
		return "moderately skewed"
	case size >= 0:
		return "about symmetric"
	}
	return ""
}

// BandEdges are the distances from the mean, in SDs, at which Table 4's bands end.
var BandEdges = [6]float64{1, 1.5, 2, 3, 4, math.Inf(1)}

// Bands holds a percentage for each band.
type Bands [len(BandEdges)]float64

// NormalBands is the share of a normal distribution in each band.
func NormalBands() Bands { return bands(normalWithin) }

// normalWithin is the percentage of a normal distribution within so many SDs of its mean.
func normalWithin(edge float64) float64 { return 100 * math.Erf(edge/math.Sqrt2) }

// ExcessBands is the share of x in each band, less the normal's.
func ExcessBands(x []float64) Bands {
	mean, sd := describe.MeanSD(x)
	return bands(func(edge float64) float64 {
		if !(sd > 0) {
			return math.NaN()
		}
		return describe.ShareWithin(x, mean, edge*sd) - normalWithin(edge)
	})
}

func bands(within func(edge float64) float64) (shares Bands) {
	inner := 0.0
	for i, edge := range BandEdges {
		outer := within(edge)
		shares[i], inner = outer-inner, outer
	}
	return shares
}
