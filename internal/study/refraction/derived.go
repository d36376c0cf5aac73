package refraction

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
	"iolbench/stats/describe"
	"iolbench/stats/order"
)

// withoutDerived drops the columns that are worked out of the others, such as each row's mean.
// It begins with the last, since a difference could as well be taken for one of its terms.
func withoutDerived(sheet *loaders.Sheet, found []*loaders.Column) []*loaders.Column {
	outcome := outcomeSample(sheet)
	for i := len(found) - 1; i >= 0; i-- {
		c := found[i]
		others := slices.Delete(slices.Clone(found), i, i+1)
		what := zeroedTwin(c, others)
		if _, isKnown := identify(formulaName(c.Header)); !isKnown && what == "" {
			what = derivation(c, others, outcome)
		}
		if what != "" && !c.Assigned() {
			passOver(sheet, c, "it is "+what)
			found = others
		}
	}
	return found
}

var zeroedWords = loaders.WordList("zeroed zeroised zeroized centred centered demeaned")

// zeroedTwin says which column this one is a zeroed copy of, or is "". Its header may say so,
// or its values may be the other's, shifted to a mean of zero.
func zeroedTwin(c *loaders.Column, others []*loaders.Column) string {
	words := loaders.Split(c.Header)
	formula, isKnown := identify(formulaName(strings.Join(words.Without(zeroedWords), " ")))
	for _, other := range others {
		isSaid := other.Item == formula && words.HasAny(zeroedWords) && !loaders.Split(other.Header).HasAny(zeroedWords)
		isAnother := isKnown && !strings.HasPrefix(formula, other.Item) || other.Role == predictedRole
		if isSaid || !isAnother && isShiftedToZero(c, other) {
			return fmt.Sprintf("%q zeroed, as --%s does", other.Header, Zero.Flag)
		}
	}
	return ""
}

func isShiftedToZero(c, other *loaders.Column) bool {
	const fewest = 8
	gaps := fewRows(c).minus(fewRows(other)).present()
	if len(gaps) < fewest || slices.Max(gaps)-slices.Min(gaps) > 2*rounding || math.Abs(describe.Mean(gaps)) < rounding {
		return false
	}
	mean, sd := describe.MeanSD(sampleOf(c).present())
	limit := rounding
	if len(c.Sample) >= loaders.SampleRows { // the mean of a sample is not that of all
		limit = 3 * sd / math.Sqrt(loaders.SampleRows)
	}
	return math.Abs(mean) <= limit && math.Abs(mean) < math.Abs(describe.Mean(sampleOf(other).present()))
}

// derivation says how a column follows from others, or is "".
func derivation(c *loaders.Column, others []*loaders.Column, outcome sample) string {
	own := fewRows(c)
	equals := func(other sample) bool {
		gaps := own.minus(other)
		return len(gaps.present()) >= 5 && gaps.isNearZero(rounding)
	}
	// A row's mean may be of the errors alone, or of the formulas that are named.
	var tried []*loaders.Column
	for _, isTerm := range []func(*loaders.Column) bool{
		func(*loaders.Column) bool { return true }, holdsFormula, holdsErrors,
		func(other *loaders.Column) bool { return other.Role == predictedRole },
	} {
		terms := slices.DeleteFunc(slices.Clone(others), func(other *loaders.Column) bool { return !isTerm(other) })
		if len(terms) < 2 || slices.Equal(terms, tried) || equals(fewRows(terms[0])) {
			continue
		}
		tried = terms
		for _, statistic := range rowStatistics {
			if equals(acrossRows(terms, statistic.of)) {
				return "each row's " + statistic.name
			}
		}
	}
	const mostPaired = 20
	if c.Role != nil && !namesAFormula(formulaName(c.Header)) || len(others) > mostPaired {
		return ""
	}
	for _, a := range others {
		if c.Role == nil && (equals(outcome.minus(fewRows(a))) || equals(fewRows(a).minus(outcome))) {
			return fmt.Sprintf("the difference of the outcome and %q", a.Header)
		}
		for _, b := range others {
			if a != b && equals(fewRows(a).minus(fewRows(b))) {
				return fmt.Sprintf("the difference of %q and %q", a.Header, b.Header)
			}
		}
	}
	return ""
}

var rowStatistics = []struct {
	name string
	of   func([]float64) float64
}{
	{"mean", describe.Mean}, {"median", order.MedianInPlace},
	{"least value", slices.Min[[]float64]}, {"greatest value", slices.Max[[]float64]},
}

// acrossRows applies a statistic to the values that each row has in some columns.
func acrossRows(columns []*loaders.Column, statistic func([]float64) float64) sample {
	samples := make([]sample, len(columns))
	for i, c := range columns {
		samples[i] = fewRows(c)
	}
	result := sample(loaders.MissingNumbers(len(samples[0])))
	present := make([]float64, 0, len(columns))
	for row := range result {
		present = present[:0]
		for _, values := range samples {
			if value := values[row]; !math.IsNaN(value) {
				present = append(present, value)
			}
		}
		if len(present) > 0 {
			result[row] = statistic(present)
		}
	}
	return result
}

// fewRows is enough of a column's sample to show that it equals something. They come from all through it.
func fewRows(c *loaders.Column) sample {
	const most = 30
	all := c.Sample[:min(len(c.Sample), loaders.SampleRows)]
	few := make(sample, min(len(all), most))
	for i := range few {
		few[i] = all[i*len(all)/len(few)]
	}
	return few
}
