// Package acuity compares visual acuities, after Mita et al. (2020).
//
// Patients are compared by the delta test: the squared difference of two
// thresholds over the sum of their variances is chi-square on one degree of
// freedom. Groups are compared by the Cochran-Mantel-Haenszel statistic of their
// psychometric functions. Its chi-square p-value treats the strata as
// independent though the same patients are in each, so [PermutationP] gives one
// that holds its level. A threshold that is only bounded has [Limits], which
// [GehanScores] and [GroupMean] honour.
package acuity

import (
	"math"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
)

// Threshold is a patient's estimate. NaN stands for a patient who has none.
type Threshold struct{ Value, Variance float64 }

// Deviate is the signed root of the delta statistic of a and b.
func Deviate(a, b Threshold) float64 { return (a.Value - b.Value) / math.Sqrt(a.Variance+b.Variance) }

// Delta is the test of two thresholds, the paper's equation 11.
func Delta(a, b Threshold) infer.Comparison {
	c := Difference(a, b)
	c.P = infer.Normal(Deviate(a, b))
	return c
}

// Difference is [Delta] without its p-value, which is most of the work.
func Difference(a, b Threshold) infer.Comparison {
	z, difference := Deviate(a, b), a.Value-b.Value
	if z != z {
		return infer.Untestable(difference)
	}
	variance := a.Variance + b.Variance
	bounds := func(alpha float64) (float64, float64) {
		margin := infer.CriticalZ(alpha) * math.Sqrt(variance)
		return difference - margin, difference + margin
	}
	return infer.Comparison{Difference: difference, Statistic: z * z, P: infer.Untested, Bounds: bounds}
}

// ChiSquare is a statistic with its degrees of freedom and p-value.
type ChiSquare struct {
	Statistic float64
	DF        int
	P         infer.P
}

func chiSquare(statistic float64, df int) ChiSquare {
	if df < 1 {
		return ChiSquare{math.NaN(), 0, infer.Untested}
	}
	return ChiSquare{statistic, df, infer.ChiSquare(statistic, float64(df))}
}

// AllEqual tests that all thresholds are the same, the paper's equation 9. Its
// quadratic form is the weighted sum of squares about the weighted mean.
func AllEqual(thresholds []Threshold) ChiSquare {
	var weight, mean, statistic float64
	for _, t := range thresholds {
		weight, mean = weight+1/t.Variance, mean+t.Value/t.Variance
	}
	mean /= weight
	for _, t := range thresholds {
		statistic += (t.Value - mean) * (t.Value - mean) / t.Variance
	}
	return chiSquare(statistic, len(thresholds)-1)
}

// MeanPower is the observed power of equations 16 to 18: the mean chance of
// rejecting rank k at its critical level, were its deviate the truth. The sizes
// of the deviates come in order of rank, greatest first.
//
// Neighbouring ranks of a large family differ so little that a run of them is
// evaluated once, at its mean. That moves the result by less than 1e-7.
func MeanPower(deviates []float64, critical func(rank int) infer.P) float64 {
	const narrow, certain = 5e-4, 8.5
	cut := func(rank int) float64 { return infer.CriticalZ(critical(rank).Value()) }
	// sum covers the ranks from up to but not including to, given the cuts at both.
	var sum func(from, to int, cutFrom, cutTo float64) float64
	sum = func(from, to int, cutFrom, cutTo float64) float64 {
		count := float64(to - from)
		switch {
		case deviates[to-1]-cutFrom > certain:
			return count
		case count > 1 && deviates[from]-deviates[to-1]+cutFrom-cutTo > narrow:
			middle := (from + to) / 2
			cutMiddle := cut(middle)
			return sum(from, middle, cutFrom, cutMiddle) + sum(middle, to, cutMiddle, cutTo)
		}
		z, c := describe.Mean(deviates[from:to]), cutFrom+(cutTo-cutFrom)*(count-1)/(2*count)
		return count * (infer.Phi(z-c) + infer.Phi(-z-c))
	}
	last := len(deviates) - 1
	if last < 0 {
		return math.NaN()
	}
	total := sum(last, last+1, cut(last), cut(last))
	if last > 0 {
		total += sum(0, last, cut(0), cut(last))
	}
	return total / float64(len(deviates))
}
