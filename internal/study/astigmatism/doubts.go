package astigmatism

import (
	"fmt"
	"math"
	"slices"

	"iolbench/internal/rx"
	"iolbench/loaders"
	"iolbench/loaders/table"
	"iolbench/stats/describe"
	"iolbench/stats/order"
)

// This file is about the columns whose headers leave open what they hold.

// mayBeAFormula reports whether an unused column holds cylinders that are not all quarters of a dioptre.
// A measured refraction has only those, so these may have been calculated.
func mayBeAFormula(sheet *loaders.Sheet, c *loaders.Column) bool {
	if !isUnusedCylinder(sheet, c) {
		return false
	}
	isOffAStep := func(label string) bool {
		size, isRead := table.ParseNumber(label)
		if !isRead {
			size, _ = cylinderIn(label)
		}
		return math.Abs(math.Remainder(size, 0.25)) > order.Tolerance
	}
	return slices.ContainsFunc(c.Labels(), isOffAStep)
}

func isUnusedCylinder(sheet *loaders.Sheet, c *loaders.Column) bool {
	if c.Role != nil || c.Assigned() {
		return false
	}
	isHeaded := loaders.Split(c.Header).HasAny(cylinderWords) && !loaders.Split(c.Header).HasAny(axisWords) && c.Numeric()
	return (isHeaded || holdsAxes(c) || slices.Contains(rx.NamedByAxes(sheet), c)) &&
		!parseHeader(c.Header).isOfOthers()
}

func askAboutColumns(sheet *loaders.Sheet) {
	for _, c := range sheet.All(func(c *loaders.Column) bool { return isUnusedCylinder(sheet, c) }) {
		if mayBeAFormula(sheet, c) {
			sheet.AskRole(c, "may be a formula's", Predicted, errorRole, loaders.Ignore)
		} else if !sheet.Has(Cylinder) && sheet.Has(Predicted) {
			sheet.AskRole(c, "may be what was achieved", Cylinder, loaders.Ignore)
		} else {
			sheet.Data.Note("%q holds a cylinder, and is not used. "+
				"--col ROLE=HEADER takes it, as cylinder or preop_cylinder.", c.Header)
		}
	}
	for _, pair := range rx.Components(sheet) {
		if pair[0].Role == nil {
			askAboutComponents(sheet, pair)
		}
	}
	askAboutSizes(sheet)
	askIfPosterior(sheet)
	askIfAlignment(sheet)
	askAboutLongLayout(sheet)
}

// askAboutComponents asks about an x and a y whose header does not make them a formula's error.
func askAboutComponents(sheet *loaders.Sheet, pair [2]*loaders.Column) {
	areErrors := sheet.Assign(errorX, "they are a formula's error", pair[0])
	areErrors.Flags = append(areErrors.Flags, sheet.Assign(errorY, "", pair[1]).Flags...)
	both := fmt.Sprintf("%q and %q", pair[0].Header, pair[1].Header)
	if parseHeader(pair[0].Header).words.HasAny(predictedWords) {
		sheet.Ask(loaders.Question{
			Text:    both + " may be an error or a prediction, and only an error is read as x and y",
			Answers: []loaders.Answer{areErrors, sheet.Assign(loaders.Ignore, loaders.Ignore.About, pair[:]...)},
			NoGuess: true,
		})
		return
	}
	sheet.Data.Note("%s are not used. If they are a formula's error, give %s.", both, areErrors.Command())
}

// askAboutSizes asks about a cylinder that is too large to be what a toric lens leaves,
// where its header allows another meaning.
func askAboutSizes(sheet *loaders.Sheet) {
	const largestUsual = 1.25
	for _, c := range sheet.All(func(c *loaders.Column) bool { return isSize(c) && !c.Assigned() }) {
		isUntimedOutcome := c.Role == Cylinder && c.When.Phase == loaders.AnyTime
		switch isLarge := order.MedianInPlace(describe.Abs(c.Present())) > largestUsual; {
		case !isLarge:
		case c.Role == targetCylinder || c.Role == Predicted && c.Item == "":
			sheet.AskRole(c, "is large for what is meant to remain, and may be the lens's cylinder", loaders.Ignore, c.Role)
		case isUntimedOutcome && c.Numbers >= 5 && !hasRowsBefore(sheet) && !sheet.Has(preopCylinder):
			const doubt = "is large for a cylinder after surgery, and may be the lens's or from before"
			sheet.AskRole(c, doubt, Cylinder, preopCylinder, loaders.Ignore)
		}
	}
}

// askIfPosterior asks about a header such as "Post corneal astigmatism".
func askIfPosterior(sheet *loaders.Sheet) {
	c := sheet.With(postopKCylinder)
	if c == nil || c.Assigned() {
		return
	}
	if words := loaders.Split(c.Origin().Header); slices.Contains(words, "post") && !words.HasAny(loaders.LinkWords) {
		sheet.AskRole(c, "may be from after surgery, or of the posterior cornea", postopKCylinder, loaders.Ignore)
	}
}

// askIfAlignment asks about an axis that neither follows the achieved cylinder nor is headed like it.
// One such as "Achieved axis" may be the lens's.
func askIfAlignment(sheet *loaders.Sheet) {
	c := sheet.With(Cylinder)
	if c == nil {
		return
	}
	stem := func(c *loaders.Column) string {
		return loaders.Split(c.Header).Without(cylinderWords, axisWords, loaders.UnitWords).Key()
	}
	axis := companion(sheet, c, isAxis)
	isLeading := axis != nil && axis.Position == c.Position-1 && stem(axis) == ""
	if axis != nil && !axis.Assigned() && axis.Position != c.Position+1 && stem(axis) != stem(c) && !isLeading {
		sheet.AskRole(axis, fmt.Sprintf("may be the axis of %q, or of the lens", c.Header), Axis, loaders.Ignore)
	}
}

// askAboutLongLayout keeps an eye that has a row for each formula from counting so many times.
func askAboutLongLayout(sheet *loaders.Sheet) {
	names := sheet.First(func(c *loaders.Column) bool {
		isHeaded := loaders.Split(c.Header).AreAll(loaders.WordList("formula calculator method name toric")) &&
			!c.Named("toric") && !c.Named("name")
		return c.Role == nil && !c.Assigned() && isHeaded && c.Numbers == 0 && len(c.Labels()) > 1
	})
	unnamed := sheet.First(func(c *loaders.Column) bool { return (isOfAFormula(c) || c.Role == errorX) && c.Item == "" })
	if names != nil && unnamed != nil {
		sheet.Ask(loaders.Question{
			Text:    names.Describe() + " may give each eye a row for each formula",
			Answers: []loaders.Answer{sheet.Assign(loaders.Group, "each row is another eye, and that is its group", names)},
			NoGuess: true,
			Advice:  "or give each formula its own columns, as in Kane predicted cyl and Kane predicted axis",
		})
	}
}

// askAboutLack says what keeps a file from having an outcome.
func askAboutLack(sheet *loaders.Sheet) {
	sheet.Ask(loaders.Question{
		Text:   "no column is the cylinder that was achieved",
		Advice: "name it with --col cylinder=HEADER and --col axis=HEADER",
	})
}

// askForAxis asks about a cylinder that cannot be used without one.
func askForAxis(sheet *loaders.Sheet, c *loaders.Column) {
	sheet.Ask(loaders.Question{
		Text:    "no column is the axis of " + c.Describe(),
		Answers: []loaders.Answer{sheet.Assign(loaders.Ignore, loaders.Ignore.About, c)},
		NoGuess: true,
		Advice:  "or give --col axis=HEADER, for a column that follows it",
	})
}
