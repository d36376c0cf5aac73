// Package infer holds what every test returns: a p-value that cannot underflow,
// the tail areas that give one, and the comparison of two estimates.
//
// With a million eyes p falls below 1e-308, the least float64. A [P] is
// therefore the logarithm of p, and the tails are computed as logarithms.
package infer

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// P is the natural logarithm of a p-value. It orders as the p-value does.
type P float64

// One is the p-value 1.
const One P = 0

// Untested marks a hypothesis that the data cannot test.
var Untested = P(math.NaN())

// FromValue returns the P of an ordinary probability.
func FromValue(p float64) P { return P(math.Log(min(p, 1))) }

// Resampled is the p-value (1 + hits) / (1 + resamples).
func Resampled(hits, resamples int) P { return FromValue(float64(1+hits) / float64(1+resamples)) }

// Value is p itself, which is 0 where float64 cannot hold it.
func (p P) Value() float64 { return math.Exp(float64(p)) }

// Log10 is the decimal logarithm of p.
func (p P) Log10() float64 { return float64(p) / math.Ln10 }

// Tested reports whether p is a p-value at all.
func (p P) Tested() bool { return p == p }

// AtMost reports whether p <= level, where values equal as decimals are equal.
func (p P) AtMost(level P) bool { return p <= level+1e-12 }

// Comparison is the test of a difference between two estimates.
type Comparison struct {
	Difference float64 // the first estimate minus the second
	Statistic  float64
	P          P
	// Bounds gives the interval that excludes 0 exactly when P <= alpha. It is
	// nil for a test that has none.
	Bounds func(alpha float64) (low, high float64)
}

// Untestable is the comparison of estimates whose difference cannot be tested.
func Untestable(difference float64) Comparison {
	return Comparison{Difference: difference, Statistic: math.NaN(), P: Untested}
}

// NoDifference is the comparison of estimates that are equal by construction.
func NoDifference() Comparison {
	return Comparison{P: One, Bounds: func(float64) (float64, float64) { return 0, 0 }}
}

// Reversed is the comparison of the second estimate with the first.
func (c Comparison) Reversed() Comparison {
	reversed := c
	reversed.Difference = 0 - c.Difference
	reversed.Bounds = func(alpha float64) (float64, float64) {
		low, high := c.Interval(alpha)
		return -high, -low
	}
	return reversed
}

// Interval is the 1 - alpha interval of the difference, or NaN if there is none.
func (c Comparison) Interval(alpha float64) (low, high float64) {
	if c.Bounds == nil {
		return math.NaN(), math.NaN()
	}
	return c.Bounds(alpha)
}

// TTest compares by Student's t, given the standard error of the difference.
func TTest(difference, se, df float64) Comparison {
	if !(se > 0 && df > 0) || math.IsInf(se, 0) {
		return Untestable(difference)
	}
	t := difference / se
	return Comparison{difference, t, StudentT(t, df), func(alpha float64) (float64, float64) {
		margin := se * CriticalT(alpha, df)
		return difference - margin, difference + margin
	}}
}

// Spread is the variance of a mean of so many patients, with its degrees of freedom.
type Spread struct{ Variance, DF, Size float64 }

// WelchDF is the degrees of freedom of a difference of two means: Welch and Satterthwaite's for separate
// patients, the paired test's for the same ones, and between the two by the share of those who are in both.
func WelchDF(a, b Spread, inBoth float64) float64 {
	sum := a.Variance + b.Variance
	df := sum * sum / (a.Variance*a.Variance/a.DF + b.Variance*b.Variance/b.DF)
	if inBoth > 1 {
		paired := min(inBoth-1, a.DF, b.DF)
		df += (paired - df) * 2 * inBoth / (a.Size + b.Size)
	}
	return df
}

// CriticalZ is the normal deviate whose two tails hold alpha.
func CriticalZ(alpha float64) float64 {
	if alpha == usualAlpha {
		return usualZ
	}
	return -distuv.UnitNormal.Quantile(alpha / 2)
}

// A table of millions of intervals asks for this in every row.
const usualAlpha = 0.05

var usualZ = -distuv.UnitNormal.Quantile(usualAlpha / 2)

// CriticalT is the t on df degrees of freedom whose two tails hold alpha.
func CriticalT(alpha, df float64) float64 {
	z := CriticalZ(alpha)
	if df < 200*z*z {
		return -distuv.StudentsT{Sigma: 1, Nu: df}.Quantile(alpha / 2)
	}
	// Fisher's expansion is exact to 1e-11 here, where inverting the beta function is slow.
	s := z * z
	return z * (1 + ((s+1)/4+((5*s*s+16*s+3)/96+(((3*s+19)*s+17)*s-15)/(384*df))/df)/df)
}

// Expanded is the level at which to take a bootstrap's percentiles. A small sample shows the bootstrap too
// little of its spread, so the tails are narrowed as Student's t would (Hesterberg 2015, Am Stat 69:371).
func Expanded(alpha float64, patients int) float64 {
	n := float64(patients)
	return Normal(CriticalT(alpha, n-1) * math.Sqrt(n/(n-1))).Value()
}
