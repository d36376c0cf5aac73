package refraction

import (
	"slices"

	"iolbench/loaders"
)

var (
	errorWords      = loaders.WordList("pe error errors err rpe")
	predictedWords  = loaders.WordList("predicted pred prediction predictions expected exp pr")
	targetWords     = loaders.WordList("target aim")
	refractionWords = loaders.WordList("refraction refractive ref se seq mrse rx mrx")
	fillerWords     = slices.Concat(refractionWords, loaders.WordList("op operative of minus"))

	// otherWords name things that are certainly not a formula's error.
	otherWords = loaders.WordList("ae ape abs absolute mae medae squared within rank " +
		"power constant const aconstant aconst elp a0 a1 a2 sf lf pacd factor " +
		"age alter sex gender geschlecht nr no index row unnamed date dob " +
		"cct wtw w2w pupil iop axis sia astigmatism astig cyl cylinder sph sphere kappa add defocus " +
		"logmar snellen etdrs letters acuity va ucva bcva udva cdva uiva civa dciva unva cnva dcnva")

	// summaryWords name a statistic of a row's formulas.
	summaryWords = loaders.WordList("mean average avg median min max sd best worst range")
)

// subtraction matches a header that says which way round its error is.
var subtraction = loaders.Pattern(
	`(?i)(` + predictedTerm + minusSign + achievedTerm + `)|` + achievedTerm + minusSign + predictedTerm)

const (
	predictedTerm = `(?:pred[a-z]*|expected)\.?`
	achievedTerm  = `(?:actual|achieved)`
	minusSign     = `(?: seq?)? ?(?:[-\x{2013}\x{2212}]|minus) ?`
)

// interpretHeader reads a header that names no measurement.
func interpretHeader(header loaders.Header) loaders.Heading {
	words := loaders.Split(header.Text)
	if namesTheOutcome(header, words) {
		return loaders.Heading{Role: SEQ, When: header.When}
	}
	formula := parseFormulaHeader(header.Text)
	heading := loaders.Heading{When: formula.when}
	if formula.when.Label == "" {
		heading.When.Phase = header.When.Phase
	}
	heading.Item, _ = identify(formula.name)
	isNamed := namesAFormula(formula.name)
	difference := subtraction().FindStringSubmatch(header.Text)
	switch {
	case len(words) == 0 || words.HasAny(otherWords) || words.HasAny(summaryWords) && !isNamed:
		heading.RuledOut = true
	case difference != nil && difference[1] != "":
		heading.Role = reversedRole
	case difference != nil:
		heading.Role = errorRole
	case words.HasAny(errorWords) && words.HasAny(loaders.Words{"predicted", "expected"}):
		heading.Role = formulaRole // a predicted refractive error is a refraction, and a predicted error may be either
	case words.HasAny(predictedWords) && !words.HasAny(errorWords), isNamed && words.HasAny(targetWords):
		heading.Role = predictedRole
	case isNamed && words.HasAny(loaders.BeforeWords) && !words.HasAny(errorWords):
		heading.Role = predictedRole
	case words.HasAny(loaders.BeforeWords, targetWords):
		heading.RuledOut = true
	case formula.name == "" && words.HasAny(loaders.Words{"refractive"}) && !words.HasAny(predictedWords):
		// A refractive error with no formula's name is more likely the refraction.
	case words.HasAny(errorWords):
		heading.Role = errorRole
	case isNamed && words.HasAny(refractionWords):
		heading.Role = predictedRole
	case isNamed:
		heading.Role = formulaRole
	}
	return heading
}

// namesTheOutcome reports whether a header is just "Actual" or "Achieved", or a manifest refraction.
func namesTheOutcome(header loaders.Header, words loaders.Words) bool {
	return len(header.Quantity) == 0 && header.When.Phase != loaders.BeforeSurgery &&
		words.HasAny(loaders.Words{"actual", "achieved"}, loaders.MethodWords)
}

// qualifies reports whether a text only says what sort of value the columns of other headers hold.
func qualifies(text string) bool {
	const longest = 4 // more words make a title
	words := loaders.Split(text)
	quantity := loaders.ParseHeader(text).Quantity
	sorts := slices.Concat(errorWords, predictedWords, loaders.WordList("ae ape abs absolute"))
	if len(words) > longest || !quantity.AreAll(sorts, fillerWords) {
		return false
	}
	return quantity.HasAny(sorts) || len(quantity) < len(words.Without(loaders.UnitWords))
}
