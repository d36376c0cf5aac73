package refraction

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/rx"
	"iolbench/loaders"
)

// widestOutcome is the spread, in D, beyond which refractions are more like those before surgery.
// Monovision in half of the eyes gives about 0.8.
const widestOutcome = 1.0

// quarterRounding is how far a spherical equivalent moves when it is rounded to a quarter of a dioptre.
const quarterRounding = 0.13

func isRefraction(c *loaders.Column) bool {
	return c.Role == SEQ || c.Role == Sphere || c.Role == Cylinder
}

func isUntimed(c *loaders.Column) bool { return !c.Assigned() && c.When.Phase == loaders.AnyTime }

func hasOutcome(sheet *loaders.Sheet) bool { return sheet.Has(SEQ) || sheet.Has(Sphere, Cylinder) }

// outcomeSample is the achieved spherical equivalent of the sampled rows, or nil.
func outcomeSample(sheet *loaders.Sheet) sample {
	if c := sheet.With(SEQ); c != nil {
		return sampleOf(c)
	}
	return composedSample(sheet)
}

// composedSample is the sphere plus half the cylinder, or nil if the sheet lacks either.
func composedSample(sheet *loaders.Sheet) sample {
	if !sheet.Has(Sphere, Cylinder) {
		return nil
	}
	return sampleOf(sheet.With(Sphere)).combined(sampleOf(sheet.With(Cylinder)), func(sphere, cylinder float64) float64 {
		if math.IsNaN(cylinder) {
			return sphere
		}
		return sphere + cylinder/2
	})
}

// settleOutcome finds the achieved refraction where its header is unusual, and doubts one that may be from before surgery.
func settleOutcome(sheet *loaders.Sheet, named []*loaders.Column, values bareValues) {
	checkSignColumn(sheet)
	chooseAmongOutcomes(sheet)
	has := func(role *loaders.Role) bool {
		return slices.ContainsFunc(named, func(c *loaders.Column) bool { return c.Role == role })
	}
	isNeeded := has(predictedRole) || has(formulaRole) && values == holdPredictions ||
		sheet.Has(IOLPower, AL) && len(named) < 2
	bearsOnNames := (has(formulaRole) || named == nil) && values == ""
	candidates := unnamedOutcomes(sheet, named)
	switch {
	case hasOutcome(sheet):
		if isNeeded || bearsOnNames || sheet.Has(IOLPower) {
			askAboutRival(sheet, candidates)
			doubtTime(sheet, named)
		}
	case sheet.Has(Sphere) && (isNeeded || bearsOnNames && named != nil):
		sphere := sheet.With(Sphere)
		askAboutSphere(sheet, sphere, "it has a sphere but no cylinder: "+sphere.Describe(), isNeeded)
	case len(candidates) == 1 && isPlainOutcome(candidates[0]):
		candidates[0].Become(SEQ)
	case candidates != nil && (isNeeded || bearsOnNames) && cylinderBeside(sheet, candidates[0]) != nil:
		askAboutSphere(sheet, candidates[0], candidates[0].Describe()+" looks like a measured refraction", isNeeded)
	case candidates != nil && isNeeded:
		sheet.AskWhich(SEQ, "no column is named as the achieved refraction", candidates...)
	case candidates != nil && bearsOnNames:
		sheet.AskRole(candidates[0], "looks like a measured refraction", SEQ, loaders.Ignore, formulaRole)
	}
	for _, c := range candidates {
		if c.Role == nil {
			ruleOutRefraction(sheet, c, named)
		}
	}
}

// ruleOutRefraction keeps a measured refraction from being taken for a formula.
// It asks whether that is the outcome, if there is no other and some formula's errors fall as it rises.
func ruleOutRefraction(sheet *loaders.Sheet, c *loaders.Column, named []*loaders.Column) {
	c.RuledOut = true
	c.As = "not used: it looks like a measured refraction, and so is no formula"
	falls := func(errors *loaders.Column) bool { return fallsWith(errors, c) }
	if !hasOutcome(sheet) && slices.ContainsFunc(named, falls) {
		sheet.AskRole(c, "may be the achieved refraction, and the errors would then be reversed", SEQ, loaders.Ignore)
	}
}

// unnamedOutcomes lists the columns with no role that hold refractions, the likeliest first.
func unnamedOutcomes(sheet *loaders.Sheet, named []*loaders.Column) []*loaders.Column {
	// Steps of an eighth mark a measured refraction, unless the formulas are all rounded to eighths too.
	isOffGrid := func(c *loaders.Column) bool { return !sampleOf(c).isMeasured() }
	gridTells := named == nil || slices.ContainsFunc(named, isOffGrid)
	found := sheet.All(func(c *loaders.Column) bool {
		if !isSmallAndOpen(c) {
			return c.IsOpen() && holdsPrescriptions(c)
		}
		return hasRefractionWord(c) || gridTells && sampleOf(c).isMeasured() && isSigned(c)
	})
	likelihood := func(c *loaders.Column) (points int) {
		isNarrow := sampleOf(c).spread() < widestOutcome
		for _, holds := range []bool{hasRefractionWord(c), c.When.Phase == loaders.AfterSurgery, isNarrow} {
			if holds {
				points++
			}
		}
		return points
	}
	slices.SortStableFunc(found, func(a, b *loaders.Column) int { return likelihood(b) - likelihood(a) })
	return found
}

func hasRefractionWord(c *loaders.Column) bool {
	return loaders.Split(c.Header).HasAny(refractionWords)
}

func holdsPrescriptions(c *loaders.Column) bool {
	labels := c.Labels()
	whole := slices.DeleteFunc(slices.Clone(labels), func(text string) bool {
		p, ok := rx.Parse(text)
		return !ok || p.IsUnsigned || !(p.Axis > 0)
	})
	return 3*len(whole) > len(labels)
}

// isPlainOutcome reports whether a header names a time after surgery, over what can only be refractions.
func isPlainOutcome(c *loaders.Column) bool {
	if c.When.Phase != loaders.AfterSurgery {
		return false
	}
	return holdsPrescriptions(c) || hasRefractionWord(c) && sampleOf(c).isMeasured()
}

// chooseAmongOutcomes settles a spherical equivalent beside a sphere and a cylinder that do not add up to it.
func chooseAmongOutcomes(sheet *loaders.Sheet) {
	seq, sphere := sheet.With(SEQ), sheet.With(Sphere)
	if seq == nil || seq.Assigned() || !sheet.Has(Sphere, Cylinder) {
		return
	}
	gaps := sampleOf(seq).minus(composedSample(sheet))
	addsUp := len(gaps.present()) == 0 || gaps.isNearZero(quarterRounding)
	isLater := seq.When.Label != "" && sphere.When.Days > seq.When.Days
	switch {
	case sphere.Assigned() || isLater || isUntimed(seq) && !isUntimed(sphere) && !addsUp:
		seq.Ignore("the sphere and the cylinder give the outcome")
	case isUntimed(seq) != isUntimed(sphere) || addsUp:
	default:
		sheet.Ask(loaders.Question{
			Text: seq.Describe() + " is not the sphere plus half the cylinder",
			Answers: []loaders.Answer{
				sheet.Assign(SEQ, "it is the achieved refraction", seq),
				sheet.Assign(loaders.Ignore, "the sphere and the cylinder are", seq),
			},
		})
	}
}

// doubtTime asks about a refraction with no time in its header, if the file suggests that it is from before surgery.
func doubtTime(sheet *loaders.Sheet, named []*loaders.Column) {
	c := cmp.Or(sheet.With(SEQ), sheet.With(Sphere))
	visits := sheet.With(loaders.Visit) // some of several may well be from before surgery
	if !isUntimed(c) || visits != nil && sheet.Has(loaders.Patient) && sheet.VariesWithinEyes(visits) {
		return
	}
	outcome := outcomeSample(sheet)
	spread := outcome.spread()
	for _, formula := range named {
		spread = min(spread, outcome.minus(sampleOf(formula)).spread())
	}
	switch {
	case spread > widestOutcome && c.Numbers >= 5:
		sheet.AskRole(c, "varies as refractions do before surgery", loaders.Ignore, c.Role)
	case sheet.Has(AL) && sheet.With(AL).Origin().File == c.Origin().File && hasBiometersHeaders(sheet, c.Origin().File):
		sheet.AskRole(c, "is in a biometer's export, where a refraction is from before surgery", c.Role, loaders.Ignore)
	}
}

// askAboutRival asks about a second column that could be the achieved refraction. If the
// first has no time, it may be the target. If the second has one, it may be the other eye's.
func askAboutRival(sheet *loaders.Sheet, candidates []*loaders.Column) {
	first := cmp.Or(sheet.With(SEQ), sheet.With(Sphere))
	at := slices.IndexFunc(candidates, func(c *loaders.Column) bool {
		own := sampleOf(c)
		spread := own.spread()
		isOutcome := isPlainOutcome(c) || isUntimed(first) && spread > 0 && spread < widestOutcome
		return isOutcome && !own.minus(outcomeSample(sheet)).isNearZero(quarterRounding)
	})
	if at < 0 || first.Assigned() && !isPlainOutcome(candidates[at]) {
		return
	}
	rival := candidates[at]
	sheet.Ask(loaders.Question{
		Text: fmt.Sprintf("%s looks like an achieved refraction, as %s does", rival.Describe(), first.Describe()),
		Answers: []loaders.Answer{
			sheet.Assign(loaders.Ignore, fmt.Sprintf("%q is the outcome", first.Header), rival),
			sheet.Assign(SEQ, fmt.Sprintf("%q is the outcome", rival.Header), rival),
		},
		Advice: "if it is the other eye's, head each eye's columns with OD or OS",
	})
}

// checkOutcome asks for the achieved refraction, where predictions need one.
func checkOutcome(sheet *loaders.Sheet, formulas []*loaders.Column) {
	at := slices.IndexFunc(formulas, func(c *loaders.Column) bool { return c.Role == predictedRole })
	if at >= 0 && !hasOutcome(sheet) {
		sheet.Ask(loaders.Question{
			Text: formulas[at].Describe() + " holds predictions, but no column is the achieved refraction",
			Advice: "give --col seq=HEADER, or --col sphere=HEADER and --col cylinder=HEADER, " +
				"or --join the file that has it",
		})
	}
}
