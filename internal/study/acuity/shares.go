package acuity

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"iolbench/loaders"
	"iolbench/loaders/table"
)

func holdsShares(sheet *loaders.Sheet, c *loaders.Column) bool {
	mostTrials := math.Inf(1)
	if trials := sheet.With(Trials); trials != nil && trials.Numeric() {
		mostTrials = slices.Max(trials.Present())
	}
	return strings.Contains(c.Header, "%") || unitOfShares(c.Present(), mostTrials) > 0
}

// unitOfShares is 1 for proportions, 100 for percentages, and 0 for counts of at most so many trials.
// A few values that are none of these are slips, and change nothing.
func unitOfShares(values []float64, mostTrials float64) float64 {
	share := func(holds func(x float64) bool) float64 {
		return 1 - float64(len(slices.DeleteFunc(slices.Clone(values), holds)))/float64(len(values))
	}
	switch {
	case share(func(x float64) bool { return x > 0 && x < 1 }) > share(func(x float64) bool { return x > 1 }):
		return 1
	case share(func(x float64) bool { return x > mostTrials && x <= 100 }) > 0.5:
		return 100
	}
	return 0
}

// fullShare is what a column of shares writes for all of the trials: 1 or 100.
func fullShare(c *loaders.Column) float64 { return max(1, unitOfShares(c.Present(), 1)) }

// percentage reads 85% as 0.85.
func percentage(text string) (float64, bool) {
	digits, has := strings.CutSuffix(text, "%")
	x, ok := table.ParseNumber(strings.TrimSpace(digits))
	return x / 100, ok && has
}

// countOfShare allows for a share that is rounded to two decimals.
func countOfShare(share, trials float64) (float64, error) {
	count := math.Round(share * trials)
	if math.Abs(count-share*trials) > 0.0051*trials || share > 1 {
		return math.NaN(), fmt.Errorf("no number of right answers is that share of %g trials", trials)
	}
	return count, nil
}

// countsWrong reports whether a column of shares is that of the wrong answers.
func countsWrong(c *loaders.Column) bool {
	return loaders.Split(c.Header).HasAny(loaders.WordList("incorrect wrong error errors missed misses not"))
}

func deriveFromShares(sheet *loaders.Sheet) {
	data, c := sheet.Data, sheet.With(shareRole)
	shares, trials := data.Field(shareRole).Numbers, data.Field(Trials).Numbers
	unit := fullShare(c)
	correct := data.Derive(Correct, make([]float64, data.Rows())).Numbers
	for row, share := range shares {
		var err error
		if correct[row], err = countOfShare(share/unit, trials[row]); err != nil {
			sheet.Reject(row, c, c.Cells.Text(row), err)
		}
	}
	c.As = "share of right answers, turned into counts"
	if countsWrong(c) {
		floats.SubTo(correct, trials, correct)
		c.As = "share of wrong answers, turned into counts"
	}
}
