package acuity

import (
	"math"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/describe"
	"iolbench/stats/order"
)

// columnGuess is the columns that would make a psychometric function, whatever their headers.
type columnGuess struct {
	level, correct *loaders.Column
	trials         *loaders.Column // nil for a row per trial
	t              float64         // of the answers' trend with the level
}

// guessColumns finds the answers that depend most clearly on some level, or nil.
// A column that has one of these roles already keeps it.
func guessColumns(sheet *loaders.Sheet) *columnGuess {
	const mostTried, clearTrend = 60, 3
	open := sheet.All(func(c *loaders.Column) bool { return c.Role == nil && !c.Assigned() && c.Filled > 0 })
	open = open[:min(len(open), mostTried)]
	answers := open
	levels := slices.DeleteFunc(slices.Clone(open), func(c *loaders.Column) bool { return !hasSeveralLevels(c) })
	if c := sheet.With(Correct); c != nil && c.Numeric() {
		answers = []*loaders.Column{c}
	}
	if c, _ := namedStimulus(sheet); c != nil && hasSeveralLevels(c) {
		levels = []*loaders.Column{c}
	}
	var best *columnGuess
	for _, correct := range answers {
		trials, shares := sharesOf(sheet, correct, open)
		for _, level := range levels {
			t := trend(level.Sample, shares)
			isClearest := math.Abs(t) > clearTrend && (best == nil || math.Abs(t) > math.Abs(best.t))
			if level != correct && level != trials && isClearest {
				best = &columnGuess{level: level, correct: correct, trials: trials, t: t}
			}
		}
	}
	return best
}

// hasSeveralLevels reports whether a column has at least three different numbers, and does not count the rows.
func hasSeveralLevels(c *loaders.Column) bool {
	return c.Numeric() && len(slices.Compact(order.Sorted(c.Present()))) >= 3 && !countsRows(c)
}

// sharesOf reads a column as right answers, out of 1 or of the least column that can be their trials.
// The shares are nil if it cannot hold answers.
func sharesOf(sheet *loaders.Sheet, c *loaders.Column, open []*loaders.Column) (trials *loaders.Column, shares []float64) {
	asAnswers := *c
	asAnswers.Become(Correct)
	right := asAnswers.Sample
	if holdsFractions(c) {
		return nil, fractionsOf(c)
	}
	switch {
	case !asAnswers.Numeric() || !areCounts(right):
		return nil, nil
	case slices.Max(asAnswers.Present()) <= 1:
		return nil, right
	case sheet.Has(Trials):
		open = []*loaders.Column{sheet.With(Trials)}
	}
	for _, other := range open {
		own := make([]float64, min(len(right), len(other.Sample)))
		for i := range own {
			own[i] = right[i] / other.Sample[i]
		}
		// Somebody gets nearly all of them right at some level, and nobody more than all.
		nearsAll := slices.ContainsFunc(own, func(x float64) bool { return x >= 0.9 })
		passesAll := slices.ContainsFunc(own, func(x float64) bool { return x > 1 })
		fits := other != c && areCounts(other.Sample) && nearsAll && !passesAll
		if fits && (trials == nil || describe.Mean(other.Present()) < describe.Mean(trials.Present())) {
			trials, shares = other, own
		}
	}
	return trials, shares
}

func fractionsOf(c *loaders.Column) []float64 {
	shares := loaders.MissingNumbers(min(len(c.Sample), loaders.SampleRows))
	for i := range shares {
		if correct, trials, err := ParseCounts(c.Cells.Text(c.Rows[i])); err == nil {
			shares[i] = correct / trials
		}
	}
	return shares
}

func areCounts(values []float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return x < 0 || math.Abs(x-math.Round(x)) > 0 })
}

// trend is the t statistic of the slope of y on x, or 0.
func trend(x, y []float64) float64 {
	var xs, ys []float64
	for i := range min(len(x), len(y)) {
		if !math.IsNaN(x[i] + y[i]) {
			xs = append(xs, x[i])
			ys = append(ys, y[i])
		}
	}
	if len(xs) < 4 {
		return 0
	}
	r := describe.FitLine(xs, ys).R
	if !(math.Abs(r) < 1-1e-9) { // one is worked out of the other
		return 0
	}
	return r * math.Sqrt(float64(len(xs)-2)/(1-r*r))
}
