package refraction

import (
	"math"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/describe"
)

// bareValues says what the columns hold that are headed by a formula's name alone.
// The zero value leaves it to the file.
type bareValues string

const (
	holdErrors      bareValues = "errors"
	holdPredictions bareValues = "predicted"
	holdReversed    bareValues = "reversed" // and so do the columns that are headed as errors
)

var bareRoles = map[bareValues]*loaders.Role{
	holdErrors: errorRole, holdPredictions: predictedRole, holdReversed: reversedRole,
}

// settleValues decides whether each column holds errors or predictions, and
// leaves out the predictions of a formula whose errors are there too.
func settleValues(sheet *loaders.Sheet, found []*loaders.Column, values bareValues) []*loaders.Column {
	outcome := outcomeSample(sheet)
	marked := slices.DeleteFunc(slices.Clone(found), func(c *loaders.Column) bool { return c.Role == formulaRole })
	var open []*loaders.Column
	for _, c := range found {
		switch {
		case c.Role == errorRole && values == holdReversed && !c.Assigned():
			c.Role = reversedRole
		case c.Role != formulaRole:
		case values != "":
			c.Role = bareRoles[values]
		case slices.ContainsFunc(marked, func(m *loaders.Column) bool { return m.Item == c.Item && holdsErrors(m) }):
			c.Role = predictedRole
		case outcome == nil:
			c.Role = errorRole
		default:
			if c.Role = likeTheMarked(c, marked, outcome); c.Role == formulaRole {
				open = append(open, c)
			}
		}
	}
	if (values == holdErrors || values == holdPredictions) && len(marked) == len(found) && len(found) > 0 {
		sheet.Data.Note("--%s bears on no column, since each header says what it holds; --col changes that.", Values.Flag)
	}
	if open != nil {
		askValues(sheet, open, outcome)
	}
	return slices.DeleteFunc(found, func(c *loaders.Column) bool {
		isItsError := func(other *loaders.Column) bool { return holdsErrors(other) && other.Item == c.Item }
		if c.Role == predictedRole && !c.Assigned() && sheet.First(isItsError) != nil {
			c.Ignore(besideErrors)
		}
		return c.Role == loaders.Ignore
	})
}

const besideErrors = "the file has this formula's errors too"

// likeTheMarked gives a bare column the role of those that say what they hold, if it lies
// much nearer to their errors or to their predictions. Otherwise it gives [formulaRole].
func likeTheMarked(c *loaders.Column, marked []*loaders.Column, outcome sample) *loaders.Role {
	const fewest, muchNearer = 8, 1.5
	own := sampleOf(c)
	distance := func(other sample) float64 {
		gaps := own.minus(other).present()
		if len(gaps) < fewest {
			return math.Inf(1)
		}
		return describe.Summarise(gaps).RMSE
	}
	toErrors, toPredictions := math.Inf(1), math.Inf(1)
	for _, m := range marked {
		errors, predictions := sampleOf(m), outcome.minus(sampleOf(m))
		if m.Role == predictedRole {
			errors, predictions = predictions, errors
		}
		toErrors = min(toErrors, distance(errors))
		toPredictions = min(toPredictions, distance(predictions))
	}
	switch {
	case toErrors*muchNearer < toPredictions && !math.IsInf(toPredictions, 1):
		return errorRole
	case toPredictions*muchNearer < toErrors && !math.IsInf(toErrors, 1):
		return predictedRole
	}
	return formulaRole
}

func askValues(sheet *loaders.Sheet, open []*loaders.Column, outcome sample) {
	q := loaders.Question{
		Text: "it has an achieved refraction, so " + describeAll(open) +
			" could hold prediction errors or predicted refractions",
		Answers: []loaders.Answer{
			loaders.Give(Values.Flag, string(holdPredictions), "they are predicted refractions"),
			loaders.Give(Values.Flag, string(holdErrors), "they are prediction errors"),
		},
	}
	guess := predictedRole
	if looksLikeErrors(sampleOf(open[0]), outcome) {
		slices.Reverse(q.Answers)
		guess = errorRole
	}
	sheet.Ask(q)
	for _, c := range open {
		c.Suppose(guess)
	}
}

// looksLikeErrors guesses whether a column or its gap from the outcome is the
// error. Errors are the smaller, or else centre on zero where predictions are myopic.
func looksLikeErrors(values, outcome sample) bool {
	own, gap := describe.Summarise(values.present()), describe.Summarise(outcome.minus(values).present())
	return own.RMSE < gap.RMSE || math.Abs(own.Mean) < 0.1 && gap.Mean < -0.15
}
