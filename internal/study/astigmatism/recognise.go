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
	switch {
	case sheet.Has(errorX) || isWhole(errorRole) || isWhole(Cylinder) && isWhole(Predicted):
		return loaders.Certain
	case isWhole(Cylinder) && (hasCornea || isWhole(preopCylinder) || sheet.First(mayBeAFormula) != nil || sheet.Has(loaders.Visit) && hasRowsBefore(sheet)),
		hasCornea && slices.ContainsFunc([]*loaders.Role{postopK1, postopK2, postopKCylinder}, isWhole):
		return loaders.Likely
	case isWhole(Predicted):
		return loaders.Possible
	case sheet.First(isRefraction) != nil:
		return loaders.Faint
	}
	return loaders.NoEvidence
}

func hasRowsBefore(sheet *loaders.Sheet) bool {
	return slices.ContainsFunc(sheet.With(loaders.Visit).Labels(), loaders.IsBeforeSurgery)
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
	case holdsAxes(c):
		c.Become(p.sizeRole())
	case p.words.HasAny(axisWords) && !p.isOfOthers(): // it loses the role if it belongs to nothing
		c.Become(cmp.Or(p.role(), Axis))
	default:
		c.Become(p.role())
	}
	if c.Used() && !c.Assigned() && c.Numbers == 0 { // such as "Astigmatism type"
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
	if c.Role == nil && c.Numbers > 0 && c.Numbers == c.Filled || !slices.ContainsFunc(c.Labels(), hasMark) {
		return false
	}
	labels := c.Labels()
	lacksAxis := func(text string) bool {
		r, ok := parseCell(text)
		return !ok || math.IsNaN(r.Axis) || loaders.IsDate(text)
	}
	return 3*len(slices.DeleteFunc(slices.Clone(labels), lacksAxis)) > len(labels)
}

// takeComponents takes an x and a y for a formula's error, unless their header says that they are something else.
func takeComponents(pair [2]*loaders.Column) {
	stem, _ := rx.CutComponent(pair[0].Header)
	p := parseHeader(strings.Join(stem, " "))
	if role := p.sizeRole(); role != errorRole && (role != nil || p.isOfOthers()) {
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

// attach gives an axis or a sphere, as its item, the quantity to which it belongs.
func attach(sheet *loaders.Sheet, c *loaders.Column) {
	owner := ownerOf(sheet, c)
	if owner == nil || !isSize(owner) {
		c.Role, c.Item = nil, ""
		return
	}
	c.When, c.Item = owner.When, string(quantityOf(owner))
	if c.Role == Axis && isKeratometry(owner) {
		c.Item += " " + meridianOf(sheet, c, owner)
	}
}

// meridianOf names the role of the column that a cornea's plain axis is that of, or is "" if the file leaves it open.
func meridianOf(sheet *loaders.Sheet, axis, owner *loaders.Column) string {
	p := parseHeader(axis.Header)
	isOfK := func(c *loaders.Column) bool { return isKeratometry(c) && quantityOf(c) == quantityOf(owner) }
	if cylinder := sheet.First(func(c *loaders.Column) bool { return isOfK(c) && !isMeridian(c) }); !isMeridian(owner) ||
		cylinder != nil && cylinder.Position == axis.Position-1 {
		return cylinder.Role.Name
	}
	followsBoth := axis.Position > 1 && isOfK(sheet.Columns[axis.Position-1]) && isOfK(sheet.Columns[axis.Position-2])
	if p.rest.HasAny(loaders.WordList("k1 k2")) || p.isBare() && !followsBoth {
		return owner.Role.Name
	}
	return ""
}

func isMeridian(c *loaders.Column) bool {
	return isKeratometry(c) && c.Role != kCylinder && c.Role != postopKCylinder
}

// ownerOf finds the cylinder that a header names, the nearest if there are several.
// An axis with a bare header is that of the column before it, if that can have one.
func ownerOf(sheet *loaders.Sheet, c *loaders.Column) *loaders.Column {
	p := parseHeader(c.Header)
	role, step := p.sizeRole(), -1
	if c.Role == sphere {
		step = 1
	}
	var neighbour *loaders.Column
	if at := c.Position + step; at >= 0 && at < len(sheet.Columns) {
		neighbour = sheet.Columns[at]
		canOwn := isSize(neighbour) || loaders.Split(neighbour.Header).HasAny(cylinderWords, otherWords, corneaWords) && c.Role == Axis
		isInTime := p.when.Phase == loaders.AnyTime || p.when == neighbour.When
		if canOwn && p.isBare() && isInTime && (c.Role == Axis || isRefraction(neighbour)) {
			return neighbour
		}
	}
	if c.Role == steepAxis || c.Role == flatAxis {
		role = p.corneaRole()
	}
	var nearest *loaders.Column
	distance := func(other *loaders.Column) int { return max(c.Position-other.Position, other.Position-c.Position+1) }
	named := &loaders.Column{Heading: loaders.Heading{Role: role, Item: loaders.Key(p.name)}}
	for _, other := range sheet.All(isSize) {
		own := parseHeader(other.Header)
		isNamed := role != nil && quantityOf(other) == quantityOf(named) && (other.Role == role || !p.rest.HasAny(loaders.WordList("k1 k2")))
		isNamesake := c.Role == Axis && len(p.rest) > 0 && slices.Equal(own.rest, p.rest) && own.when.Phase == p.when.Phase && isOfAFormula(other) && (role == nil || own.sizeRole() == nil)
		if (isNamed || isNamesake) && own.when.Days == p.when.Days && (nearest == nil || distance(other) < distance(nearest)) {
			nearest = other
		}
	}
	if nearest == nil && c.Assigned() && neighbour != nil {
		return neighbour
	}
	return nearest
}

func hasAxis(sheet *loaders.Sheet, size *loaders.Column) bool {
	isOwn := func(c *loaders.Column) bool { return isAxis(c) && belongsTo(c, size) }
	return sheet.First(isOwn) != nil || holdsAxes(size)
}

func belongsTo(c, size *loaders.Column) bool {
	own := string(quantityOf(size))
	return c.Item == own || isKeratometry(size) && strings.HasPrefix(c.Item, own+" ")
}
