package astigmatism

import (
	"slices"
	"strings"

	"iolbench/loaders"
)

// This file finds the cylinder to which each axis and each sphere belongs.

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

// ownerOf goes by the neighbour where the header is bare, and else by the header. It may be nil.
func ownerOf(sheet *loaders.Sheet, c *loaders.Column) *loaders.Column {
	p, neighbour := parseHeader(c.Header), beside(sheet, c, -1)
	if c.Role == sphere || axesComeFirst(sheet) {
		neighbour = beside(sheet, c, 1)
	}
	canOwn := c.Role == Axis && canHaveAnAxis(neighbour) && !hasNamedAxis(sheet, neighbour) ||
		c.Role == sphere && neighbour != nil && isRefraction(neighbour)
	if canOwn && p.isBare() && (p.when.Phase == loaders.AnyTime || p.when == neighbour.When) {
		return neighbour
	}
	named := nearest(c, sheet.All(func(size *loaders.Column) bool { return isSize(size) && p.names(size, c.Role) }))
	if named == nil && c.Assigned() {
		return neighbour
	}
	return named
}

// beside is the column so many places on, or nil.
func beside(sheet *loaders.Sheet, c *loaders.Column, step int) *loaders.Column {
	if at := c.Position + step; at >= 0 && at < len(sheet.Columns) {
		return sheet.Columns[at]
	}
	return nil
}

// nearest is that of some columns to one, or nil. Of two as near it is the earlier.
func nearest(to *loaders.Column, columns []*loaders.Column) *loaders.Column {
	if columns == nil {
		return nil
	}
	distance := func(c *loaders.Column) int { return max(to.Position-c.Position, c.Position-to.Position) }
	return slices.MinFunc(columns, func(a, b *loaders.Column) int { return distance(a) - distance(b) })
}

// canHaveAnAxis is true of what is not analysed too, such as the lens's cylinder.
func canHaveAnAxis(c *loaders.Column) bool {
	return c != nil && (isSize(c) || loaders.Split(c.Header).HasAny(cylinderWords, otherWords, namingWords, corneaWords))
}

// hasNamedAxis reports whether the header of some axis names a column of sizes, which then needs no bare one.
func hasNamedAxis(sheet *loaders.Sheet, size *loaders.Column) bool {
	return isSize(size) && sheet.First(func(c *loaders.Column) bool {
		p := parseHeader(c.Header)
		return isAxis(c) && !p.isBare() && p.names(size, c.Role)
	}) != nil
}

// axesComeFirst reports whether every bare axis stands before a cylinder, and the first stands after none.
func axesComeFirst(sheet *loaders.Sheet) bool {
	bare := sheet.All(func(c *loaders.Column) bool {
		return loaders.Split(c.Header).HasAny(axisWords) && parseHeader(c.Header).isBare()
	})
	isLast := func(c *loaders.Column) bool { return !canHaveAnAxis(beside(sheet, c, 1)) }
	return bare != nil && !canHaveAnAxis(beside(sheet, bare[0], -1)) && !slices.ContainsFunc(bare, isLast)
}

// names reports whether the header of an axis or a sphere is about a column of sizes.
func (p parsed) names(size *loaders.Column, own *loaders.Role) bool {
	theirs, role := parseHeader(size.Header), p.sizeRole()
	if own == steepAxis || own == flatAxis {
		role = p.corneaRole()
	}
	switch {
	case theirs.when.Days != p.when.Days:
		return false
	case role == nil || size.Assigned() && len(p.rest) > 0 && !isKeratometry(size): // only the rest of the words can tell
		return slices.Equal(theirs.rest, p.rest) && theirs.when.Phase == p.when.Phase
	case p.namesAMeridian():
		return size.Role == role
	}
	return quantityOf(size) == quantityOfRole(role, loaders.Key(p.name))
}

// meridianOf names the role of the column that a cornea's plain axis is that of, or is "" if the file leaves it open.
func meridianOf(sheet *loaders.Sheet, axis, owner *loaders.Column) string {
	isOfK := func(c *loaders.Column) bool {
		return c != nil && isKeratometry(c) && quantityOf(c) == quantityOf(owner)
	}
	p, before := parseHeader(axis.Header), beside(sheet, axis, -1)
	switch followsBoth := isOfK(before) && isOfK(beside(sheet, axis, -2)); {
	case p.namesAMeridian() || !isMeridian(owner):
		return owner.Role.Name
	case isOfK(before) && !isMeridian(before):
		return before.Role.Name
	case p.isBare() && !followsBoth:
		return owner.Role.Name
	}
	return ""
}

func hasAxis(sheet *loaders.Sheet, size *loaders.Column) bool {
	return companion(sheet, size, isAxis) != nil || holdsAxes(size)
}

// companion finds the column that passes a test and belongs to a cylinder, the nearest if several do.
func companion(sheet *loaders.Sheet, size *loaders.Column, isWanted func(*loaders.Column) bool) *loaders.Column {
	own := string(quantityOf(size))
	all := sheet.All(func(c *loaders.Column) bool {
		return isWanted(c) && (c.Item == own || isKeratometry(size) && strings.HasPrefix(c.Item, own+" "))
	})
	if next := beside(sheet, size, 1); slices.Contains(all, next) && isAxis(next) && !axesComeFirst(sheet) {
		return next
	}
	return nearest(size, all)
}
