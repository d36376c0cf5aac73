package refraction

import (
	"math"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/describe"
	"iolbench/stats/order"
)

// This file is what a sample of a column's values shows, whatever its header says.

const (
	// A column of errors or predictions has a median size under this, in dioptres.
	// Ages, lengths and lens powers do not.
	largestTypicalValue = 3.5
	// A value beyond this is more likely a code for "missing" than a refraction.
	largestValue = 9
	// So many values with no negative one among them are not errors.
	manyValues = 12
	// rounding is how far a value of two decimals can be from one that was worked out of others.
	rounding = 0.0151
)

// sample is some of a column's values, from the same rows in every column. NaN is missing.
type sample []float64

func sampleOf(c *loaders.Column) sample {
	values := slices.Clone(c.Sample[:min(len(c.Sample), loaders.SampleRows)])
	for i, x := range values {
		if math.Abs(x) >= largestValue {
			values[i] = math.NaN()
		}
	}
	return values
}

// combined applies a function to two samples, row by row.
func (s sample) combined(other sample, f func(x, y float64) float64) sample {
	result := make(sample, min(len(s), len(other)))
	for i := range result {
		result[i] = f(s[i], other[i])
	}
	return result
}

func (s sample) minus(other sample) sample {
	return s.combined(other, func(x, y float64) float64 { return x - y })
}

func (s sample) present() []float64 { return slices.DeleteFunc(slices.Clone(s), math.IsNaN) }

// share is that of the present values which pass a test, or NaN.
func (s sample) share(passes func(x float64) bool) float64 {
	present := s.present()
	all := len(present)
	return 1 - float64(len(slices.DeleteFunc(present, passes)))/float64(all)
}

// isNearZero reports whether nearly all of the values are within a limit.
func (s sample) isNearZero(limit float64) bool {
	return s.share(func(x float64) bool { return math.Abs(x) <= limit }) >= 0.9
}

// spread is the median distance from the median.
func (s sample) spread() float64 {
	values := s.present()
	median := order.MedianInPlace(values)
	for i, x := range values {
		values[i] = math.Abs(x - median)
	}
	return order.MedianInPlace(values)
}

// correlation is Pearson's r of two samples with its t statistic, or zeros if they have too few rows.
func (s sample) correlation(other sample) (r, t float64) {
	rows := min(len(s), len(other))
	x, y := make([]float64, 0, rows), make([]float64, 0, rows)
	firsts := loaders.FirstAlike([]*loaders.Field{{Numbers: s[:rows]}, {Numbers: other[:rows]}}, rows)
	for i, first := range firsts {
		if int(first) == i && !math.IsNaN(s[i]+other[i]) { // a copy of a row is no more evidence
			x = append(x, s[i])
			y = append(y, other[i])
		}
	}
	if len(x) < 5 {
		return 0, 0
	}
	if r = describe.FitLine(x, y).R; math.IsNaN(r) {
		return 0, 0
	}
	return r, r * math.Sqrt(float64(len(x)-2)/max(1-r*r, 1e-12))
}

// trend is the t statistic of two samples' rank correlation, which a few eyes with another target do not upset.
func (s sample) trend(other sample) float64 {
	_, t := s.ranks().correlation(other.ranks())
	return t
}

func (s sample) ranks() sample {
	ranks, _ := order.Ranks(s.present())
	ranked := slices.Clone(s)
	for i, x := range ranked {
		if !math.IsNaN(x) {
			ranked[i], ranks = ranks[0], ranks[1:]
		}
	}
	return ranked
}

// movesWith reports whether two samples rise and fall together, as formulas do.
func (s sample) movesWith(other sample) bool {
	r, t := s.correlation(other)
	return r >= 0.5 && t >= 2.5
}

// isOnGrid reports whether the values are multiples of a step, in so many that it is no chance.
func (s sample) isOnGrid(step, tolerance float64) bool {
	const fewest = 6
	isMultiple := func(x float64) bool { return math.Abs(math.Remainder(x, step)) <= tolerance }
	return len(s.present()) >= fewest && s.share(isMultiple) >= 0.9
}

// isMeasured reports whether the values are eighths of a dioptre, as those of a refraction are.
// Predictions and errors are not. An eighth may be rounded to 0.12 or 0.13.
func (s sample) isMeasured() bool { return s.isOnGrid(0.125, 0.0051) }

// isInLetters reports whether the values are fiftieths, as a chart's acuities in logMAR are.
func (s sample) isInLetters() bool { return s.isOnGrid(0.02, 1e-9) }

func isSmall(c *loaders.Column) bool {
	return order.MedianInPlace(describe.Abs(c.Present())) <= largestTypicalValue
}

func isSigned(c *loaders.Column) bool {
	return slices.ContainsFunc(c.Sample, func(x float64) bool { return x < 0 && x > -largestValue })
}

// isSmallAndOpen reports whether a column has no role, and numbers of the size of a refraction.
func isSmallAndOpen(c *loaders.Column) bool {
	return c.IsOpen() && c.Numeric() && isSmall(c) && c.HasDecimals()
}

// couldBeErrors reports whether a column with no role has signed values, and more of them than a stimulus has levels.
func couldBeErrors(c *loaders.Column) bool {
	if !isSmallAndOpen(c) || !isSigned(c) {
		return false
	}
	return len(slices.Compact(order.Sorted(c.Present()))) >= min(c.Numbers/2, 20)
}

// isFolded reports whether a column looks like absolute errors: many values, none negative, and some near zero.
func isFolded(c *loaders.Column) bool {
	mean, sd := describe.MeanSD(sampleOf(c).present())
	return c.Numbers > manyValues && !isSigned(c) && mean < 1.7*sd
}
