package acuity

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"iolbench/loaders"
)

// settleAnswers makes sure that the columns say how many answers were right, and of how many.
// It reports whether they do, at least by a guess.
func settleAnswers(sheet *loaders.Sheet, guess *columnGuess) bool {
	correct := sheet.With(Correct)
	if correct != nil && !correct.Numeric() && !holdsFractions(correct) {
		correct.Ignore("it does not say whether answers were right")
		correct = nil
	}
	switch wrong := sheet.With(incorrect); {
	case correct != nil:
	case sheet.Has(shareRole):
		return settleTrials(sheet, sheet.With(shareRole), nil)
	case wrong != nil && wrong.Numeric():
		if holdsShares(sheet, wrong) {
			wrong.Become(shareRole)
		}
		return settleTrials(sheet, wrong, guess)
	case guess == nil:
		sheet.AskWhich(Correct, "no column says which answers were right, as 1 and 0, a count, or 17/20")
		return false
	default:
		if correct = askAboutAnswers(sheet, guess); correct.Role == incorrect {
			return settleTrials(sheet, correct, guess)
		}
	}
	if share := sheet.With(shareRole); share != nil {
		share.Ignore(fmt.Sprintf("%q has the right answers", correct.Header))
	}
	if holdsFractions(correct) {
		return true
	}
	checkTrials(sheet, correct)
	if correct.Role == shareRole || holdsShares(sheet, correct) {
		correct.Become(shareRole)
	} else if mostlyBinary(correct) || sheet.Has(incorrect) {
		return true
	}
	return settleTrials(sheet, correct, guess)
}

// askAboutAnswers offers a column as the right answers, or first as the wrong ones if it falls as the targets grow.
func askAboutAnswers(sheet *loaders.Sheet, guess *columnGuess) *loaders.Column {
	roles := []*loaders.Role{Correct, incorrect}
	if guess.level.Role == logMARRole && guess.t < 0 {
		slices.Reverse(roles)
	}
	sheet.AskRole(guess.correct, "may hold the answers, which no header names", roles...)
	return guess.correct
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

// isByTrial reports whether no row holds more than one trial.
func isByTrial(data *loaders.Dataset) bool {
	return !slices.ContainsFunc(data.Field(Trials).Numbers, func(n float64) bool { return n > 1 })
}

func mostlyBinary(c *loaders.Column) bool {
	others := slices.DeleteFunc(c.Present(), func(x float64) bool { return x == 0 || x == 1 })
	return 10*len(others) < c.Numbers
}

// fractionColumns returns the column of right answers if its cells are written as 17/20, or as 85%.
func fractionColumns(sheet *loaders.Sheet) []*loaders.Column {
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
		k, n, err := parseAnswerCell(text, trials[row], 0)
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
