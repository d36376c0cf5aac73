package chart

import (
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
)

// interpretHeader knows the headers that surely name a measure. The others need their values, and their neighbours.
func interpretHeader(header loaders.Header) loaders.Heading {
	if isSureMeasure(header.Text) {
		return loaders.Heading{Role: acuityRole}
	}
	return loaders.Heading{}
}

// qualifies reports whether a text can head several columns of acuities, or stand under a measure's heading.
func qualifies(text string) bool {
	words := loaders.Split(plainly(text))
	isOfScale := func(word string) bool { return len(word) > 1 && scaleWords[word] != "" }
	isPlace := len(words) == 1 && slices.Contains(places, words[0])
	isCurve := words.HasAny(loaders.Words{"defocus"}) && !strings.ContainsAny(text, "0123456789") && len(words) < 5
	isScale := len(words) > 0 && len(words) < 3 && isOfScale(words[0]) && isOfScale(words[len(words)-1])
	return isScale || isPlace || isCurve ||
		words.AreAll(binocularWords, uncorrectedWords, correctedWords, loaders.Words{"monocular", "eyes"})
}

func recognise(sheet *loaders.Sheet) loaders.Evidence {
	if c := sheet.LensOfNumbers(); c != nil && !areCodes(c) {
		c.Role = nil // powers
	}
	isLong := findMeasureLabels(sheet)
	evidence := findAcuities(sheet, isLong)
	if evidence > loaders.NoEvidence {
		settleTimes(sheet)
	} else if sheet.First(isPlainLookalike) != nil {
		evidence = loaders.Possible
	}
	findGroup(sheet)
	return evidence
}

// areCodes reports whether each of a column's labels is a single character, as the codes 1 and 2 are.
func areCodes(c *loaders.Column) bool {
	return c.AllLabels(func(label string) bool { return len(label) == 1 })
}

var (
	groupWords = loaders.WordList("group groupe grupo gruppo arm allocation randomization randomisation " +
		"randomized randomised lens iol lio lente")
	groupFillers = loaders.WordList("study treatment trial type of implanted design name model assigned to")
)

// findGroup takes a column with a few labels under a header such as "Study group", where none is the group or the lens.
func findGroup(sheet *loaders.Sheet) {
	const most = 12
	candidates := sheet.All(func(c *loaders.Column) bool {
		words := loaders.Split(c.Header)
		return isUnclaimed(c) && words.HasAny(groupWords) && words.AreAll(groupWords, groupFillers) &&
			(c.Numbers == 0 || areCodes(c)) && len(c.Labels()) > 1 && len(c.Labels()) <= most
	})
	if len(candidates) == 1 && !sheet.Has(loaders.Group) && !sheet.Has(loaders.Lens) {
		candidates[0].Become(loaders.Group)
	}
}

var measureWords = loaders.WordList("measure measurement test parameter param variable outcome name")

func isSureMeasure(text string) bool {
	p, isMeasure := parseName(text)
	return isMeasure && p.isSure
}

// findMeasureLabels reports whether some column says which measure each row has.
func findMeasureLabels(sheet *loaders.Sheet) bool {
	if c := sheet.With(defocusRole); c != nil && !c.Assigned() && len(c.Labels()) < 2 {
		c.Role = nil
	}
	for _, c := range sheet.Columns {
		isOpen := c.Role == nil || c.Role == loaders.Group && c.Named("condition") || c.Role == acuityRole
		if !isOpen || c.Assigned() || c.Numbers > 0 {
			continue
		}
		// Such a column may name other things too, as a refraction.
		isHeaded := loaders.Split(c.Header).AreAll(measureWords) && slices.ContainsFunc(c.Labels(), isSureMeasure)
		if isHeaded || c.AllLabels(namesAMeasure) && len(c.Labels()) > 1 {
			c.Become(measureRole)
		}
	}
	return sheet.Has(measureRole) || sheet.Has(defocusRole)
}

// findAcuities gives each column of acuities its role, and weighs the evidence that there is one.
func findAcuities(sheet *loaders.Sheet, isLong bool) loaders.Evidence {
	var sure, steps, plain []*loaders.Column
	for _, c := range sheet.Columns {
		if c.Role != acuityRole && !isUnclaimed(c) {
			continue
		}
		p, isMeasure := parseName(c.Header)
		isValue := isLong && headsValues(c.Header)
		if isValue {
			p = parseHeader(c.Header)
		}
		c.Role = nil
		switch {
		case c.Assigned():
			sure = append(sure, c)
		case !isMeasure && !isValue || !holdsAcuities(c):
		case p.isSure:
			sure = append(sure, c)
		case p.isStep():
			steps = append(steps, c)
		default:
			plain = append(plain, c)
		}
	}
	if areACurve(steps) {
		sure = append(sure, steps...)
	}
	plain = plainAcuities(plain, sure != nil)
	for _, c := range slices.Concat(sure, plain) {
		c.RuledOut = false
		c.Become(acuityRole)
		c.Item = parseHeader(c.Header).String()
	}
	switch {
	case sure != nil || plain != nil && (isLong || slices.ContainsFunc(plain, saysAcuity)):
		return loaders.Likely
	case plain != nil:
		return loaders.Possible
	}
	return loaders.NoEvidence
}

// parseHeader is [parseName] for a column that holds acuities, whatever its header.
func parseHeader(header string) parsed {
	p, isMeasure := parseName(header)
	if !isMeasure {
		p.measureName = measureName{base: header, step: math.NaN()}
		if headsValues(header) {
			p.base, p.isBinocular = plainMeasure, loaders.Split(header).HasAny(binocularWords)
		}
	}
	return p
}

// headsValues reports whether a header says no more than whose or when the values are, as "Result" or "3 months" does.
func headsValues(header string) bool {
	parts := loaders.ParseHeader(header)
	saysNothing := len(parts.Quantity) == 0 && parts.When.Phase != loaders.AnyTime
	return saysNothing || loaders.Split(header).AreAll(idleWords, binocularWords)
}

func saysAcuity(c *loaders.Column) bool { return loaders.Split(c.Header).HasAny(acuityWords) }

// holdsAcuities reports whether most of a column's cells could be, and are no codes for something about them.
func holdsAcuities(c *loaders.Column) bool {
	c.Become(acuityRole)
	defer c.Become(nil)
	p := parseHeader(c.Header)
	isAboutThem := p.detail != "" && p.scale == "" && !p.isStep() && areCodes(c)
	return c.Numeric() && !isAboutThem || slices.ContainsFunc(c.Preview, isDayOfAFraction)
}

// isDayOfAFraction reports whether a cell is a date that a spreadsheet could have made of 6/9 or 6/24.
func isDayOfAFraction(text string) bool {
	return loaders.WasMadeADate(text) && (strings.Contains(text, "6") || strings.Contains(strings.ToLower(text), "jun"))
}

// areACurve reports whether some columns that are headed by numbers hold a defocus curve, and not counts of letters.
func areACurve(columns []*loaders.Column) bool {
	var steps []float64
	areCounts := true
	for _, c := range columns {
		steps = append(steps, parseHeader(c.Header).step)
		areCounts = areCounts && c.AllLabels(isCount)
	}
	return len(steps) >= 3 && slices.Min(steps) <= -1 && !areCounts
}

// isCount reports whether a cell is a small whole number, or so many out of a few.
func isCount(text string) bool {
	if _, total, isFraction := loaders.SplitFraction(text); isFraction {
		return total <= 5
	}
	return len(text) == 1
}

// plainAcuities keeps those of some columns with headers such as VA, logMAR or Near that can be nothing else.
// A lone place could be an addition, or the distance of the chart.
func plainAcuities(columns []*loaders.Column, besideOthers bool) []*loaders.Column {
	isBare := func(c *loaders.Column) bool { return !saysAcuity(c) && parseHeader(c.Header).scale == "" }
	isPlace := func(c *loaders.Column) bool { return isBare(c) && parseHeader(c.Header).base != plainMeasure }
	places := len(slices.DeleteFunc(slices.Clone(columns), func(c *loaders.Column) bool { return !isPlace(c) }))
	kept := slices.DeleteFunc(columns, func(c *loaders.Column) bool {
		return isPlace(c) && (places < 2 || besideOthers) || !saysAcuity(c) && !isPlace(c) && besideOthers
	})
	if len(kept) == 0 {
		return nil
	}
	return kept
}

// settleTimes lets the times in the headers become visits, where one measure has several and the rows have none.
// Otherwise a time that tells one measure from the others stays in its name.
func settleTimes(sheet *loaders.Sheet) {
	columns := sheet.All(isAcuity)
	latest := loaders.When{Phase: loaders.AfterSurgery}
	for _, c := range columns {
		c.Retime(parseHeader(c.Header).when)
		if c.When.Days > latest.Days {
			latest = c.When
		}
	}
	isVisitOfRows := func(c *loaders.Column) bool { return c.Role == loaders.Visit && sheet.VariesWithinEyes(c) }
	hasVisitRows := sheet.First(isVisitOfRows) != nil
	timeOf := func(c *loaders.Column) float64 {
		if c.When.Phase == loaders.AnyTime {
			return max(latest.Days, 0.5)
		}
		return c.When.Days
	}
	hasTwins, timesAfter := false, map[float64]bool{}
	for _, c := range columns {
		isTwin := func(other *loaders.Column) bool { return other.Item == c.Item && timeOf(other) != timeOf(c) }
		hasTwins = hasTwins || slices.ContainsFunc(columns, isTwin)
		if c.When.Phase == loaders.AfterSurgery {
			timesAfter[c.When.Days] = true
		}
	}
	for _, c := range columns {
		switch isTimed := c.When.Phase != loaders.AnyTime; {
		case hasTwins && !hasVisitRows && !isTimed:
			c.Retime(latest)
		case hasTwins && !hasVisitRows:
		case isTimed && (c.When.Phase == loaders.BeforeSurgery || hasTwins || len(timesAfter) > 1):
			c.Item += " " + timeText(c.When)
			c.When = loaders.When{}
		}
	}
}

func isAcuity(c *loaders.Column) bool { return c.Role == acuityRole }

// namesAMeasure reports whether a row's label could be a measure's name, or a part of one.
func namesAMeasure(label string) bool {
	p, isMeasure := parseName(label)
	isQualifier := loaders.Split(label).AreAll(binocularWords, loaders.WordList("monocular photopic mesopic"))
	return isMeasure && p.scale == "" && (!p.isStep() || p.isSure) || isQualifier
}
