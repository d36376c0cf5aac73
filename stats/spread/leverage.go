package spread

import (
	"math"
	"slices"
	"sync"

	"github.com/tphakala/simd/f64"
)

// leverageWeight is 1 / (1 - h)^d.
func leverageWeight(h, n float64) float64 {
	switch {
	case h > 1-1e-10: // one eye alone decides the slope
		return math.NaN()
	case n*h >= 8:
		return 1 / ((1 - h) * (1 - h) * (1 - h) * (1 - h))
	}
	return math.Exp(-n * h / 2 * math.Log(1-h))
}

// A logarithm and an exponential for each row would be nearly all of the test's time. So for the usual
// rows the weight is its power series in h, whose terms are vector products. It is exact to 1e-9.
const (
	mostSeriesLeverage = 0.02
	powersAtOnce       = 4
	seriesTerms        = 3 * powersAtOnce
)

// weightSeries gives the coefficients of exp(g), where g = -(n h / 2) log(1 - h) = (n / 2) (h^2 + h^3 / 2 + ...).
// They follow one from another, since the derivative of exp(g) is g' exp(g).
func weightSeries(n float64) (c [seriesTerms]float64) {
	c[0] = 1
	for k := 2; k < seriesTerms; k++ {
		for j := 2; j <= k; j++ {
			c[k] += float64(j) / float64(j-1) * c[k-j]
		}
		c[k] *= n / 2 / float64(k)
	}
	return c
}

// scratch is the vectors of one block of rows.
type scratch struct {
	u, terms []float64
	powers   [][]float64 // of h, from 0 to powersAtOnce
	moments  []float64

	n      float64 // that the series is for
	series [seriesTerms]float64
}

var scratches = sync.Pool{New: func() any {
	s := &scratch{
		u:       make([]float64, blockRows),
		terms:   make([]float64, blockRows),
		moments: make([]float64, powersAtOnce),
	}
	for range powersAtOnce + 1 {
		s.powers = append(s.powers, slices.Repeat([]float64{1}, blockRows))
	}
	return s
}}

// hc4 sums u^2 e^2 / (1 - h)^d over some or all of the rows.
func (r *regression) hc4(x, y []float64) (sum float64) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	if s.n != r.n {
		s.n, s.series = r.n, weightSeries(r.n)
	}
	for from := 0; from < len(x); from += blockRows {
		to := min(from+blockRows, len(x))
		terms, h := r.termsAndLeverages(x[from:to], y[from:to], s)
		sum += r.takeHighLeverages(terms, h)
		sum += s.sumBySeries(terms, h)
	}
	return sum
}

// termsAndLeverages gives each row of a block its u^2 e^2 and its h.
func (r *regression) termsAndLeverages(x, y []float64, s *scratch) (terms, h []float64) {
	u, terms, h := s.u[:len(x)], s.terms[:len(x)], s.powers[1][:len(x)]
	f64.Sub(u, x, y)
	f64.AddScalar(u, u, -r.meanU)
	f64.Add(terms, x, y)
	f64.AddScalar(terms, terms, -r.meanV)
	f64.AddScaled(terms, -r.uv/r.uu, u) // now e
	f64.Mul(terms, terms, u)
	f64.Mul(terms, terms, terms)
	f64.Mul(h, u, u)
	f64.Affine(h, h, 1/r.uu, 1/r.n)
	return terms, h
}

// takeHighLeverages sums the rows for which the series does not hold, and zeroes their terms.
func (r *regression) takeHighLeverages(terms, h []float64) (sum float64) {
	limit := min(8/r.n, mostSeriesLeverage)
	for i := 0; ; i++ {
		i += leadingUnder(limit, h[i:])
		if i == len(h) {
			return sum
		}
		sum += terms[i] * leverageWeight(h[i], r.n)
		terms[i] = 0
	}
}

func leadingUnder(limit float64, values []float64) int {
	for i, value := range values {
		if !(value < limit) {
			return i
		}
	}
	return len(values)
}

// sumBySeries sums the terms times their weights. It changes the terms.
func (s *scratch) sumBySeries(terms, h []float64) (sum float64) {
	for k := 2; k <= powersAtOnce; k++ {
		f64.Mul(s.powers[k], s.powers[k-1], h)
	}
	for first := 0; first < seriesTerms; first += powersAtOnce {
		if first > 0 {
			f64.Mul(terms, terms, s.powers[powersAtOnce])
		}
		f64.DotProductBatch(s.moments, s.powers, terms)
		for k, moment := range s.moments {
			sum += s.series[first+k] * moment
		}
	}
	return sum
}
