package astigmatism

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"iolbench/internal/rx"
	"iolbench/loaders"
)

func recognise(sheet *loaders.Sheet) loaders.Evidence {
	if c := sheet.LensOfNumbers(); c != nil {
		c.Role = nil // powers
	}
	for _, c := range sheet.Columns {
		readHeader(c)
	}
	for _, c := range rx.NamedByAxes(sheet) {
		if p := parseHeader(c.Header); c.Role == nil && !c.Assigned() && p.sizeRole() != nil {
			c.Become(p.sizeRole())
			c.When, c.Item = p.when, loaders.Key(p.name)
		}
	}
	for _, pair := range rx.Components(sheet) {
		takeComponents(pair)
	}
	for _, c := range sheet.Columns {
		if isAxis(c) || c.Role == sphere {
			attach(sheet, c)
		}
	}
	isWhole := func(role *loaders.Role) bool {
		return sheet.First(func(c *loaders.Column) bool { return c.Role == role && hasAxis(sheet, c) }) != nil
	}
	hasCornea := slices.ContainsFunc([]*loaders.Role{k1, k2, kCylinder}, isWhole)
	hasCorneaAfter := slices.ContainsFunc([]*loaders.Role{postopK1, postopK2, postopKCylinder}, isWhole)
	switch hasOutcome := isWhole(Cylinder); {
	case sheet.Has(errorX) || isWhole(errorRole) || hasOutcome && isWhole(Predicted):
		return loaders.Certain
	case hasOutcome && (hasCornea || isWhole(preopCylinder) || hasRowsBefore(sheet)),
		hasOutcome && sheet.First(func(c *loaders.Column) bool { return mayBeAFormula(sheet, c) }) != nil,
		hasCornea && hasCorneaAfter:
		return loaders.Likely
	case isWhole(Predicted):
		return loaders.Possible
	case sheet.First(isRefraction) != nil:
		return loaders.Faint
	}
	return loaders.NoEvidence
}

func hasRowsBefore(sheet *loaders.Sheet) bool {
	return sheet.Has(loaders.Visit) && slices.ContainsFunc(sheet.With(loaders.Visit).Labels(), loaders.IsBeforeSurgery)
}

// readHeader gives a column its role, its time and its formula.
func readHeader(c *loaders.Column) {
	isOwn := c.Role != nil && (isSize(c) || isAxis(c) || c.Role == sphere || c.Role == errorX || c.Role == errorY)
	if !isOwn && (c.Role != nil || c.Assigned() || !mayConcern(c.Header) && !holdsAxes(c)) {
		return
	}
	p := parseHeader(c.Header)
	switch {
	case c.Assigned():
	case p.rest.AreAll(corneaWords) && holdsAxes(c) && strings.Contains(c.Preview[0], "/"): // both meridians
		c.Become(p.corneaRoles()[2])
	case holdsAxes(c):
		c.Become(p.sizeRole())
	case p.words.HasAny(axisWords) && !p.isOfOthers(): // it loses the role if it belongs to nothing
		c.Become(cmp.Or(p.role(), Axis))
	default:
		c.Become(p.role())
	}
	// Such are "Astigmatism type", and Haigis's constant a1.
	if c.Used() && !c.Assigned() && (c.Numbers == 0 || numberedAxis().MatchString(c.Header) && c.HasDecimals()) {
		c.Become(nil)
	}
	c.When = p.when
	if c.Used() && c.Role.Repeats {
		c.Item = loaders.Key(p.name)
	}
}

// holdsAxes reports whether a column's cells are such as -0.75x90.
func holdsAxes(c *loaders.Column) bool {
	hasMark := func(text string) bool {
		return strings.ContainsAny(text, "xX\u00d7@*/") || strings.Count(text, " ") > 1
	}
	if c.Role == nil && c.Numbers == c.Filled || !slices.ContainsFunc(c.Labels(), hasMark) {
		return false
	}
	withAxis, others := 0, 0
	for _, text := range c.Labels() {
		if r, ok := parseCell(text); ok && !math.IsNaN(r.Axis) && !loaders.IsDate(text) {
			withAxis++
		} else if !ok || r.Cylinder != 0 { // a sphere says nothing either way
			others++
		}
	}
	return 2*withAxis > others
}

// takeComponents takes an x and a y for a formula's error, unless their header says that they are something else.
func takeComponents(pair [2]*loaders.Column) {
	stem, _ := rx.CutComponent(pair[0].Header)
	p := parseHeader(strings.Join(stem, " "))
	if role := p.sizeRole(); role != errorRole && (role != nil || p.isOfOthers()) && !pair[0].Assigned() {
		return
	}
	for i, role := range []*loaders.Role{errorX, errorY} {
		if c := pair[i]; !c.Assigned() && (c.Role == nil || c.Role == errorRole) {
			c.Become(role)
			c.When = p.when
			c.Item = loaders.Key(parseHeader(c.Header).name)
		}
	}
}
