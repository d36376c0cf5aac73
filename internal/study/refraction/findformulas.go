package refraction

import (
	"fmt"
	"math"
	"slices"

	"iolbench/internal/say"
	"iolbench/loaders"
	"iolbench/stats/describe"
)

// MaxFormulas is the limit on the formulas of a file.
const MaxFormulas = 200

func checkFormulaCount(n int) error {
	if n > MaxFormulas {
		return fmt.Errorf("it has %d formulas, and the limit is %d", n, MaxFormulas)
	}
	return nil
}

// namedFormulas lists the columns whose header makes them a formula's, and whose values allow it.
func namedFormulas(sheet *loaders.Sheet) []*loaders.Column {
	var found []*loaders.Column
	for _, c := range sheet.All(holdsFormula) {
		switch {
		case !c.Assigned() && c.Numbers > manyValues && !c.HasDecimals() && isSmall(c) && !isSigned(c):
			passOver(sheet, c, "it holds marks or ranks, not dioptres")
		case c.Assigned() || c.Numeric() && isSmall(c):
			found = append(found, c)
		case !c.Numeric() && c.Numbers > 0:
			found = append(found, c) // its bad cells will be listed
		case !c.Numeric():
			c.Ignore("it holds no numbers")
		default:
			passOver(sheet, c, "its values are too large for errors or refractions")
		}
	}
	return found
}

// passOver leaves out a column that a user might take for a formula, and says so.
func passOver(sheet *loaders.Sheet, c *loaders.Column, why string) {
	c.Ignore(why)
	sheet.Data.Note("%q is not taken for a formula: %s. %s takes it.",
		c.Header, why, sheet.Assign(formulaRole, "", c).Command())
}

// findFormulas adds to the named formulas those whose values leave no doubt, and asks about the rest.
func findFormulas(sheet *loaders.Sheet, named []*loaders.Column, isLong bool) ([]*loaders.Column, error) {
	candidates := sheet.All(isSmallAndOpen)
	signsMatter := named != nil || sheet.Has(AL, IOLPower) || slices.ContainsFunc(candidates, isSigned)
	candidates = slices.DeleteFunc(candidates, func(c *loaders.Column) bool {
		isUnsigned := !isSigned(c) && (signsMatter || c.Numbers > manyValues)
		if isUnsigned {
			passOver(sheet, c, "it has no negative value")
		}
		return isUnsigned
	})
	found := slices.Concat(named, candidates)
	if err := checkFormulaCount(len(found)); err != nil {
		return nil, err
	}
	slices.SortFunc(found, func(a, b *loaders.Column) int { return a.Position - b.Position })
	found = withoutDerived(sheet, found)
	var doubtful []*loaders.Column
	for _, c := range found {
		isOnlyValue := isLong && len(found) == 1
		if c.Role == nil && !isOnlyValue && !isPlainlyFormula(sheet, c, found) {
			doubtful = append(doubtful, c)
		}
	}
	for _, c := range found {
		if c.Role == nil {
			c.Role = formulaRole
		}
	}
	return askAboutFormulas(sheet, found, doubtful), nil
}

// isPlainlyFormula reports whether a column with an unknown name rises and falls with a named formula.
// Where none is named, all the columns must do so with one another, and lie about zero.
func isPlainlyFormula(sheet *loaders.Sheet, c *loaders.Column, found []*loaders.Column) bool {
	own, outcome := sampleOf(c), outcomeSample(sheet)
	if slices.ContainsFunc(found, holdsFormula) {
		return slices.ContainsFunc(found, func(named *loaders.Column) bool {
			theirs := sampleOf(named)
			isAcuity := own.isInLetters() && !theirs.isInLetters()
			return holdsFormula(named) && !isAcuity && (own.movesWith(theirs) || own.movesWith(outcome.minus(theirs)))
		})
	}
	mean, sd := describe.MeanSD(own.present())
	movesWith := func(other *loaders.Column) bool { return other != c && own.movesWith(sampleOf(other)) }
	return sd > 0.15 && sd < 1.5 && (math.Abs(mean) < sd || outcome != nil) && !own.isInLetters() &&
		slices.ContainsFunc(found, movesWith)
}

// askAboutFormulas asks about the doubtful columns, and returns the formulas as they are by the best guess.
func askAboutFormulas(sheet *loaders.Sheet, found, doubtful []*loaders.Column) []*loaders.Column {
	if len(doubtful) == len(found) && len(found) > 1 {
		sheet.Ask(loaders.Question{
			Text:    "no header names a formula, and the values do not show that these are: " + describeAll(doubtful),
			Answers: []loaders.Answer{sheet.Assign(formulaRole, "each is a formula", doubtful...)},
			Advice:  "or name the columns of another kind of study with --col ROLE=HEADER",
		})
		return found
	}
	for _, c := range doubtful {
		if len(found) == 1 && !sheet.Has(AL, IOLPower) {
			sheet.AskRole(c, "may or may not be a formula", formulaRole, loaders.Ignore)
		} else {
			sheet.AskRole(c, "may or may not be a formula", loaders.Ignore, formulaRole)
		}
	}
	return slices.DeleteFunc(found, func(c *loaders.Column) bool { return !holdsFormula(c) })
}

// describeAll names some columns, the first few with their values.
func describeAll(columns []*loaders.Column) string {
	const mostDescribed = 3
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = fmt.Sprintf("%q", c.Header)
		if i < mostDescribed {
			names[i] = c.Describe()
		}
	}
	return say.And(names)
}
