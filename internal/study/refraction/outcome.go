package refraction

import (
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
)

// widestOutcome is the spread, in D, beyond which refractions are more like those before surgery.
// Monovision in half of the eyes gives about 0.8.
const widestOutcome = 1.0

func isRefraction(c *loaders.Column) bool {
	return c.Role == SEQ || c.Role == Sphere || c.Role == Cylinder
}

func isUntimed(c *loaders.Column) bool { return !c.Assigned() && c.When.Phase == loaders.AnyTime }

// timeRefractions gives a time to the refractions whose header has none, where their place shows it.
func timeRefractions(sheet *loaders.Sheet) {
	exports := biometerExports(sheet)
	for i, c := range sheet.Columns {
		switch {
		case !isUntimed(c):
		case exports[c.Origin().File] && (isRefraction(c) || c.Role == loaders.Visit || c.Role == bcva):
			c.Retime(loaders.When{Phase: loaders.BeforeSurgery})
			if c.Role == nil {
				c.As = "not used: in a biometer's export it is from before surgery"
			}
		case exports[c.Origin().File] && c.Role == nil:
			c.RuledOut = true // one of its many measurements
		case c.Role == Cylinder && i > 0 && loaders.Split(sheet.Columns[i-1].Header).HasAny(loaders.Words{"sph", "sphere"}):
			c.Retime(sheet.Columns[i-1].When)
		}
	}
}

// biometerExports finds the files that have biometry, and nothing from after surgery.
func biometerExports(sheet *loaders.Sheet) map[int]bool {
	exports := map[int]bool{}
	for _, c := range sheet.All(func(c *loaders.Column) bool { return c.Role == AL }) {
		file := c.Origin().File
		isFromSurgery := func(other *loaders.Column) bool {
			isLater := other.Role == IOLPower || holdsFormula(other) || other.When.Phase == loaders.AfterSurgery ||
				other.Assigned() && isRefraction(other)
			return other.Origin().File == file && isLater && other.Filled > 0
		}
		isOutcome := func(other *loaders.Column) bool { return other.Origin().File != file && isRefraction(other) }
		hasOtherOutcome := hasBiometersHeaders(sheet, file) && sheet.First(isOutcome) != nil
		exports[file] = hasOtherOutcome || sheet.First(isFromSurgery) == nil
	}
	return exports
}

// hasBiometersHeaders recognises the IOLMaster's names for the patient and the eye.
func hasBiometersHeaders(sheet *loaders.Sheet, file int) bool {
	return slices.ContainsFunc(sheet.FileHeaders(file), func(header string) bool {
		return header == "Pat_ID" || header == "Eye_Side"
	})
}

func hasOutcome(sheet *loaders.Sheet) bool { return sheet.Has(SEQ) || sheet.Has(Sphere, Cylinder) }

// outcomeSample is the achieved spherical equivalent of the first rows, or nil.
func outcomeSample(sheet *loaders.Sheet) sample {
	if c := sheet.With(SEQ); c != nil {
		return sampleOf(c)
	}
	return composedSample(sheet)
}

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
			doubtTime(sheet, named)
		}
	case sheet.Has(Sphere) && (isNeeded || bearsOnNames && named != nil):
		askAboutSphere(sheet, isNeeded)
	case len(candidates) == 1 && isPlainOutcome(candidates[0]):
		candidates[0].Become(SEQ)
	case candidates != nil && isNeeded:
		sheet.AskWhich(SEQ, "no column is named as the achieved refraction", candidates...)
	case candidates != nil && bearsOnNames:
		sheet.AskRole(candidates[0], "looks like a measured refraction", SEQ, loaders.Ignore, formulaRole)
	}
	for _, c := range candidates {
		if c.Role == nil {
			c.RuledOut = true
			c.As = "not used: it looks like a measured refraction, and so is no formula"
			if !hasOutcome(sheet) && slices.ContainsFunc(named, func(errors *loaders.Column) bool { return fallsWith(errors, c) }) {
				sheet.AskRole(c, "may be the achieved refraction, and the errors would then be reversed", SEQ, loaders.Ignore)
			}
		}
	}
}

// unnamedOutcomes lists the columns with no role that hold refractions, the likeliest first.
func unnamedOutcomes(sheet *loaders.Sheet, named []*loaders.Column) []*loaders.Column {
	// Where the formulas are rounded to eighths too, those say nothing.
	gridTells := named == nil || slices.ContainsFunc(named, func(c *loaders.Column) bool { return !sampleOf(c).isMeasured() })
	found := sheet.All(func(c *loaders.Column) bool {
		if !isSmallAndOpen(c) {
			return c.IsOpen() && holdsPrescriptions(c)
		}
		return hasRefractionWord(c) || gridTells && sampleOf(c).isMeasured() && isSigned(c)
	})
	likelihood := func(c *loaders.Column) (points int) {
		for _, holds := range []bool{hasRefractionWord(c), c.When.Phase == loaders.AfterSurgery, sampleOf(c).spread() < widestOutcome} {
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
		p, ok := parsePrescription(strings.ToLower(text))
		return !ok || p.axis == 0
	})
	return 3*len(whole) > len(labels)
}

// isPlainOutcome reports whether a header names a time after surgery, over what can only be refractions.
func isPlainOutcome(c *loaders.Column) bool {
	return c.When.Phase == loaders.AfterSurgery && (holdsPrescriptions(c) || hasRefractionWord(c) && sampleOf(c).isMeasured())
}

// chooseAmongOutcomes settles a spherical equivalent beside a sphere and a cylinder that do not add up to it.
func chooseAmongOutcomes(sheet *loaders.Sheet) {
	seq, sphere := sheet.With(SEQ), sheet.With(Sphere)
	if seq == nil || seq.Assigned() || !sheet.Has(Sphere, Cylinder) {
		return
	}
	gaps := sampleOf(seq).minus(composedSample(sheet))
	addsUp := len(gaps.present()) == 0 || gaps.isNearZero(0.13) // it may be rounded to a quarter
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
	c := sheet.With(SEQ)
	if c == nil {
		c = sheet.With(Sphere)
	}
	visits := sheet.With(loaders.Visit)
	if !isUntimed(c) || visits != nil && slices.ContainsFunc(visits.Labels(), loaders.IsBeforeSurgery) {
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

func askAboutSphere(sheet *loaders.Sheet, isNeeded bool) {
	sphere := sheet.With(Sphere)
	q := loaders.Question{
		Text:    "it has a sphere but no cylinder: " + sphere.Describe(),
		Answers: []loaders.Answer{sheet.Assign(SEQ, "it is the spherical equivalent", sphere)},
		Advice:  "or give --col cylinder=HEADER",
	}
	if !isNeeded {
		q.Answers = append(q.Answers, sheet.Assign(loaders.Ignore, loaders.Ignore.About, sphere))
	}
	sheet.Ask(q)
	sphere.Suppose(SEQ)
}

// checkOutcome asks for the achieved refraction, where predictions need one.
func checkOutcome(sheet *loaders.Sheet, formulas []*loaders.Column) {
	at := slices.IndexFunc(formulas, func(c *loaders.Column) bool { return c.Role == predictedRole })
	if at >= 0 && !hasOutcome(sheet) {
		sheet.Ask(loaders.Question{
			Text:   formulas[at].Describe() + " holds predictions, but no column is the achieved refraction",
			Advice: "give --col seq=HEADER, or --col sphere=HEADER and --col cylinder=HEADER, or --join the file that has it",
		})
	}
}

// sphericalRows finds the rows that have a sphere, and neither a cylinder nor an axis.
// A mark such as NA says that the cylinder is unknown, and a blank that there is none.
func sphericalRows(sheet *loaders.Sheet) []int32 {
	sphere, cylinder := sheet.With(Sphere), sheet.With(Cylinder)
	if sheet.Has(SEQ) || sphere == nil || cylinder == nil {
		return nil
	}
	axis := sheet.First(func(c *loaders.Column) bool {
		isAxis := loaders.Split(c.Header).HasAny(loaders.WordList("axis ax achse"))
		return isAxis && c.Position > cylinder.Position && c.Position <= cylinder.Position+2
	})
	var rows []int32
	for row := range sheet.Table.Rows() {
		isNone := math.IsNaN(cylinder.Cells.Number(row)) && strings.Trim(cylinder.Cells.Text(row), "-\u2013\u2014") == ""
		if isNone && !math.IsNaN(sheet.Number(sphere, row)) && (axis == nil || !(sheet.Number(axis, row) > 0)) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}
