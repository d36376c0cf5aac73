package refraction

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"iolbench/internal/say"
	"iolbench/loaders"
	"iolbench/stats/describe"
)

// An error, as achieved minus predicted, rises with the achieved refraction.
// These are t statistics of a column that falls with it instead.
const (
	leansReversed   = -1
	perhapsReversed = -2.5
	surelyReversed  = -5
)

// looseRounding allows for errors that are written to one decimal.
const looseRounding = 0.0651

// settleSigns checks that the errors are achieved minus predicted, wherever the file can show it.
func settleSigns(sheet *loaders.Sheet, formulas []*loaders.Column) []*loaders.Column {
	outcome := outcomeSample(sheet)
	var unchecked, reversed []*loaders.Column
	var references []sample // errors whose sign is known
	for _, c := range formulas {
		predictions := predictionsOf(sheet, c)
		switch {
		case c.Role == predictedRole && outcome != nil:
			references = append(references, outcome.minus(sampleOf(c)))
		case !holdsErrors(c) || c.Assigned():
		case predictions != nil && outcome != nil:
			implied := outcome.minus(sampleOf(predictions))
			references = append(references, implied)
			if checkAgainst(sheet, c, implied) {
				reversed = append(reversed, c)
			}
		case isFolded(c):
			sheet.AskRole(c, "has no negative value, as if its errors were absolute", loaders.Ignore, c.Role)
		case c.Role == errorRole:
			unchecked = append(unchecked, c)
		}
	}
	if outcome != nil {
		references = append(references, outcome)
	}
	reversed = append(reversed, checkByCorrelation(sheet, unchecked, references, reversed != nil)...)
	noteReversed(sheet, reversed)
	return slices.DeleteFunc(formulas, func(c *loaders.Column) bool { return !holdsFormula(c) })
}

// predictionsOf finds the predictions that stand beside a column of errors, or nil.
func predictionsOf(sheet *loaders.Sheet, c *loaders.Column) *loaders.Column {
	if !holdsErrors(c) {
		return nil
	}
	return sheet.First(func(other *loaders.Column) bool { return other.IsIgnoredAs(besideErrors) && other.Item == c.Item })
}

func haveOneSize(errors, implied sample) bool {
	sizes := errors.combined(implied, func(x, y float64) float64 { return math.Abs(x) - math.Abs(y) })
	return sizes.isNearZero(looseRounding)
}

// predictionsBehind is [predictionsOf] where the errors are just their differences from the outcome.
func predictionsBehind(sheet *loaders.Sheet, c *loaders.Column) *loaders.Column {
	predictions, outcome := predictionsOf(sheet, c), outcomeSample(sheet)
	if predictions == nil || c.Assigned() || !haveOneSize(sampleOf(c), outcome.minus(sampleOf(predictions))) {
		return nil
	}
	return predictions
}

// checkAgainst holds a column to the errors that its predictions imply, and reports whether it turned it.
// The two may differ by a shift, if the errors have been zeroed.
func checkAgainst(sheet *loaders.Sheet, c *loaders.Column, implied sample) (turned bool) {
	own, before := sampleOf(c), c.Role
	r, _ := own.correlation(implied)
	product := own.combined(implied, func(x, y float64) float64 { return x * y })
	switch {
	case len(product.present()) == 0:
	case haveOneSize(own, implied) && isSigned(c) == implied.hasNegative() || math.Abs(r) >= 0.8:
		c.Role = errorRole
		if product.share(func(x float64) bool { return x < 0 }) > 0.5 && r <= 0 || r <= -0.8 {
			c.Role = reversedRole
		}
	case haveOneSize(own, implied): // absolute errors, which get their signs row by row
		c.Role = errorRole
	default:
		sheet.AskRole(c, "is not the achieved refraction minus this formula's prediction", loaders.Ignore, c.Role)
	}
	return c.Role == reversedRole && before != reversedRole
}

func (s sample) hasNegative() bool {
	return slices.ContainsFunc(s, func(x float64) bool { return x < 0 })
}

// checkByCorrelation turns the columns that clearly fall as true errors rise, and asks about those that may.
// Where another column has proved reversed, each must show that it is not.
func checkByCorrelation(
	sheet *loaders.Sheet, columns []*loaders.Column, references []sample, isSuspect bool,
) []*loaders.Column {
	if references == nil {
		checkAgreement(sheet, columns)
		return nil
	}
	evidence := map[*loaders.Column]float64{}
	for _, c := range columns {
		for _, reference := range references {
			if t := sampleOf(c).trend(reference); math.Abs(t) > math.Abs(evidence[c]) {
				evidence[c] = t
			}
		}
		isSuspect = isSuspect || evidence[c] < perhapsReversed
	}
	isSuspect = isSuspect || !slices.ContainsFunc(columns, func(c *loaders.Column) bool {
		return slices.ContainsFunc(references, func(reference sample) bool { return !mayBeReversed(sampleOf(c), reference) })
	})
	var turned, doubtful []*loaders.Column
	for _, c := range columns {
		isLikeASureOne := slices.ContainsFunc(columns, func(other *loaders.Column) bool {
			return evidence[other] < surelyReversed && sampleOf(c).movesWith(sampleOf(other))
		})
		switch {
		case isLikeASureOne:
			c.Role = reversedRole
			turned = append(turned, c)
		case isSuspect && evidence[c] < -perhapsReversed:
			doubtful = append(doubtful, c)
		}
	}
	askAboutSign(sheet, doubtful, "may be predicted minus achieved, the other way round from a prediction error")
	return turned
}

// mayBeReversed reports whether errors do not rise with a reference, where reversed ones could have come out so.
// An outcome is a prediction plus an error, so their sizes say how steeply reversed errors would fall.
func mayBeReversed(errors, reference sample) bool {
	const fewest, leansRight, ruledOut = 5, 2, 3.5
	rows := len(errors.minus(reference).present())
	if rows < fewest {
		return false // so few can show nothing, and the header stands
	}
	share := describe.Summarise(errors.present()).SD / describe.Summarise(reference.present()).SD
	expected := -math.Sqrt(float64(rows)) * min(share, 0.9)
	t := errors.trend(reference)
	return t < leansReversed || t < leansRight && t-expected < ruledOut
}

// fallsWith reports whether a column of errors may fall as what may be the achieved refraction rises.
func fallsWith(errors, refractions *loaders.Column) bool {
	own, theirs := sampleOf(errors), sampleOf(refractions)
	falls := own.trend(theirs) < perhapsReversed || theirs.spread() <= widestOutcome && mayBeReversed(own, theirs)
	return errors.Role == errorRole && !errors.Assigned() && falls
}

// checkAgreement asks about errors that fall as those of the first formula rise.
func checkAgreement(sheet *loaders.Sheet, columns []*loaders.Column) {
	if len(columns) < 2 {
		return
	}
	first := sampleOf(columns[0])
	contrary := slices.DeleteFunc(slices.Clone(columns), func(c *loaders.Column) bool {
		r, t := sampleOf(c).correlation(first)
		return r > -0.5 || t > -3.5
	})
	askAboutSign(sheet, contrary, fmt.Sprintf("may have the opposite sign to %q", columns[0].Header))
}

func askAboutSign(sheet *loaders.Sheet, columns []*loaders.Column, text string) {
	if len(columns) == 0 {
		return
	}
	sheet.Ask(loaders.Question{Text: describeAll(columns) + " " + text, Answers: []loaders.Answer{
		sheet.Assign(reversedRole, "predicted minus achieved", columns...),
		sheet.Assign(errorRole, "achieved minus predicted", columns...),
	}})
}

func noteReversed(sheet *loaders.Sheet, columns []*loaders.Column) {
	var headers []string
	for _, c := range columns {
		headers = append(headers, strconv.Quote(c.Header))
	}
	if headers != nil {
		sheet.Data.Note("The values show that %s %s predicted minus achieved, so the sign is turned.",
			say.And(headers), say.Agreeing(len(headers), "is", "are"))
	}
}
