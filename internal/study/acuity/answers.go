package acuity

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"iolbench/loaders"
	"iolbench/loaders/table"
)

// settleAnswers makes sure that the columns say how many answers were right, and of how many.
// It reports whether they do, at least by a guess.
func settleAnswers(sheet *loaders.Sheet, guess *columnGuess) bool {
	correct := sheet.With(Correct)
	switch {
	case correct != nil && holdsFractions(correct):
		return true
	case correct != nil && correct.Numeric():
	case sheet.Has(incorrect, Trials) || sheet.Has(shareRole):
		if correct != nil {
			correct.Ignore("it does not say whether answers were right")
		}
		return !sheet.Has(shareRole) || settleTrials(sheet, sheet.With(shareRole), nil)
	case guess == nil:
		sheet.AskWhich(Correct, "no column says which answers were right")
		return false
	default:
		if correct != nil {
			correct.Ignore("it does not say whether answers were right")
		}
		correct = guess.correct
		sheet.AskWhich(Correct, "no column is named as the right answers", correct)
	}
	if share := sheet.With(shareRole); share != nil {
		share.Ignore(fmt.Sprintf("%q has the right answers", correct.Header))
	}
	values := correct.Present()
	if trials := sheet.With(Trials); trials != nil && slices.Max(values) <= 1 && areCounts(values) && countsRows(trials) {
		trials.Ignore("it numbers the trials")
	}
	if holdsShares(sheet, correct) {
		correct.Become(shareRole)
	} else if mostlyBinary(correct) || sheet.Has(incorrect) {
		return true
	}
	return settleTrials(sheet, correct, guess)
}

// settleTrials asks of how many trials some counts or shares are, if no column says.
func settleTrials(sheet *loaders.Sheet, answers *loaders.Column, guess *columnGuess) bool {
	if sheet.Has(Trials) {
		return true
	}
	text := answers.Describe() + " holds counts or shares, but no column says of how many trials"
	if guess == nil || guess.trials == nil {
		sheet.Ask(loaders.Question{Text: text, Advice: "give --col trials=HEADER or --col incorrect=HEADER"})
		return false
	}
	sheet.AskWhich(Trials, text, guess.trials)
	return true
}

func mostlyBinary(c *loaders.Column) bool {
	others := slices.DeleteFunc(c.Present(), func(x float64) bool { return x == 0 || x == 1 })
	return 10*len(others) < c.Numbers
}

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

// takeFractions returns the column of right answers if its cells are written as 17/20, or as 85%.
func takeFractions(sheet *loaders.Sheet) []*loaders.Column {
	return sheet.All(func(c *loaders.Column) bool { return c.Role == Correct && holdsFractions(c) })
}

func readFractions(sheet *loaders.Sheet, c *loaders.Column) {
	data := sheet.Data
	if !data.Has(Trials) {
		data.Derive(Trials, loaders.MissingNumbers(data.Rows()))
	}
	correct, trials := data.Derive(Correct, loaders.MissingNumbers(data.Rows())).Numbers, data.Field(Trials).Numbers
	for row := range correct {
		if c.Cells.IsBlank(row) {
			continue
		}
		text := c.Cells.Text(row)
		k, n, err := parseWideCell(text, trials[row], 0)
		if err != nil {
			sheet.Reject(row, c, text, err)
			continue
		}
		correct[row], trials[row] = k, n
	}
	c.As = "right answers out of trials"
}

// completeCounts derives whichever of correct and trials the file leaves out, and checks them.
func completeCounts(sheet *loaders.Sheet) {
	data := sheet.Data
	numbers := func(role *loaders.Role) []float64 { return data.Field(role).Numbers }
	switch {
	case data.Has(shareRole):
		deriveFromShares(sheet)
		return
	case !data.Has(Correct):
		data.Derive(Correct, floats.SubTo(make([]float64, data.Rows()), numbers(Trials), numbers(incorrect)))
	case data.Has(Trials):
	case data.Has(incorrect):
		data.Derive(Trials, floats.AddTo(make([]float64, data.Rows()), numbers(Correct), numbers(incorrect)))
	default:
		data.Derive(Trials, slices.Repeat([]float64{1}, data.Rows()))
		sheet.With(Correct).As = "right or wrong, a row per trial"
	}
	blamed := cmp.Or(sheet.With(Correct), sheet.With(incorrect))
	correct, trials := numbers(Correct), numbers(Trials)
	for row, k := range correct {
		if k > trials[row] || k < 0 {
			reason := fmt.Errorf("more answers than trials (%g)", trials[row])
			sheet.Reject(row, blamed, blamed.Cells.Text(row), reason)
			correct[row] = math.NaN()
		}
	}
}

func deriveFromShares(sheet *loaders.Sheet) {
	data, c := sheet.Data, sheet.With(shareRole)
	shares, trials := data.Field(shareRole).Numbers, data.Field(Trials).Numbers
	unit := max(1, unitOfShares(c.Present(), 1))
	correct := data.Derive(Correct, make([]float64, data.Rows())).Numbers
	for row, share := range shares {
		var err error
		if correct[row], err = countOfShare(share/unit, trials[row]); err != nil {
			sheet.Reject(row, c, c.Cells.Text(row), err)
		}
	}
	c.As = "share of right answers, turned into counts"
}
