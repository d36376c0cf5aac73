// Package describe summarises a sample as Holladay et al. (2021) do.
//
// MAD is the mean absolute deviation about the mean (their equation 5), not the
// median one. Skew is the adjusted Fisher-Pearson coefficient (equation 6), and
// kurtosis is m4 / m2^2 - 3 (equation 7), which is not Excel's KURT.
package describe

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"iolbench/stats/order"
)

// Limits are the errors, in dioptres, within which studies report shares.
var Limits = [4]float64{0.25, 0.5, 0.75, 1}

// Summary is a row of the paper's Tables 2 and 3. Shares are in percent.
type Summary struct {
	N                     int
	Mean, SD, MAD         float64
	MAE, MedAE, RMSE      float64 // about zero
	Within                [len(Limits)]float64
	WithinSD              float64 // the share within one SD of the mean
	Geary, Skew, Kurtosis float64
}

// Mean is the arithmetic mean.
func Mean(x []float64) float64 { return floats.Sum(x) / float64(len(x)) }

// MeanSD returns the mean, and the SD with divisor n - 1.
func MeanSD(x []float64) (mean, sd float64) {
	mean = Mean(x)
	squares := 0.0
	for _, v := range x {
		squares += (v - mean) * (v - mean)
	}
	if len(x) < 2 {
		return mean, math.NaN()
	}
	if sd = math.Sqrt(squares / float64(len(x)-1)); sd < order.Tolerance/1000 {
		sd = 0 // a constant, but for the rounding of its mean
	}
	return mean, sd
}

// Abs returns the absolute values of x.
func Abs(x []float64) []float64 {
	sizes := make([]float64, len(x))
	for i, v := range x {
		sizes[i] = math.Abs(v)
	}
	return sizes
}

// IsWithin reports whether an error is no larger than limit, as decimals.
func IsWithin(x, limit float64) bool { return math.Abs(x) <= limit+order.Tolerance }

// ShareWithin is the percentage of x no further than limit from centre.
func ShareWithin(x []float64, centre, limit float64) float64 {
	count := 0
	for _, v := range x {
		if IsWithin(v-centre, limit) {
			count++
		}
	}
	return 100 * float64(count) / float64(len(x))
}

// Summarise describes x. The shape of a constant or of too few values is NaN.
func Summarise(x []float64) Summary {
	n := float64(len(x))
	s := Summary{N: len(x), Geary: math.NaN(), Skew: math.NaN(), Kurtosis: math.NaN()}
	s.Mean, s.SD = MeanSD(x)
	var m1, m2, m3, m4 float64
	for _, v := range x {
		d := v - s.Mean
		m1, m2, m3, m4 = m1+math.Abs(d), m2+d*d, m3+d*d*d, m4+d*d*d*d
	}
	s.MAD, s.RMSE = m1/n, math.Sqrt(m2/n+s.Mean*s.Mean)
	sizes := Abs(x)
	s.MAE, s.MedAE = Mean(sizes), order.MedianInPlace(sizes)
	for i, limit := range Limits {
		s.Within[i] = ShareWithin(x, 0, limit)
	}
	s.WithinSD = math.NaN()
	if s.SD > 0 {
		s.WithinSD = ShareWithin(x, s.Mean, s.SD)
		s.Geary, s.Kurtosis = s.MAD/s.SD, n*m4/(m2*m2)-3
		if n > 2 {
			s.Skew = n / ((n - 1) * (n - 2)) * m3 / (s.SD * s.SD * s.SD)
		}
	}
	return s
}
