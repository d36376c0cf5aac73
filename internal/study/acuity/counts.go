package acuity

import (
	"errors"
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
	"iolbench/loaders/table"
)

// holdsFractions reports whether a column begins with 17/20 or 85%, or with the date that a spreadsheet makes of 8/20.
func holdsFractions(c *loaders.Column) bool {
	return slices.ContainsFunc(c.Preview, func(text string) bool {
		_, _, isFraction := loaders.SplitFraction(text)
		return isFraction || strings.HasSuffix(text, "%") || loaders.WasMadeADate(text)
	})
}

// ParseCounts reads right answers out of trials, as in 17/20.
func ParseCounts(text string) (correct, trials float64, err error) {
	correct, trials, ok := loaders.SplitFraction(text)
	if !ok {
		return math.NaN(), math.NaN(), errors.New("write right/total, such as 17/20")
	}
	return correct, trials, checkCounts(correct, trials)
}

// checkCounts says why there cannot be so many right answers in so many trials.
func checkCounts(correct, trials float64) error {
	if err := errors.Join(Correct.Check(correct), Trials.Check(trials)); err != nil {
		return err
	}
	if !(correct <= trials) {
		return errors.New("more right answers than trials")
	}
	return nil
}

// parseAnswerCell reads a cell such as 17/20. Given the row's total, which is otherwise NaN, it also reads 85% or a plain
// number. That is a count if perShare is 0, and otherwise a share out of perShare.
func parseAnswerCell(text string, total, perShare float64) (correct, trials float64, err error) {
	x, isPlain := table.ParseNumber(text)
	if share, isPercentage := percentage(text); isPercentage {
		x, isPlain, perShare = share, true, 1
	}
	switch {
	case !isPlain || math.IsNaN(total):
		return ParseCounts(text)
	case perShare > 0:
		correct, err = countOfShare(x/perShare, total)
		return correct, total, err
	}
	return x, total, checkCounts(x, total)
}
