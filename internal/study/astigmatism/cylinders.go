package astigmatism

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"iolbench/internal/rx"
	"iolbench/internal/say"
	"iolbench/loaders"
	"iolbench/stats/order"
	"iolbench/stats/vector"
)

// cylinder is one astigmatism as a file has it, row by row.
type cylinder struct {
	*loaders.Column
	sizes, axes, spheres []float64
	axisColumn           *loaders.Column // nil if the axes stand with the sizes

	name     string // by which --sign knows it
	isBefore bool   // surgery
	texts    []typedSign
	hasSign  bool // the cells, the header, the user or other columns have settled it
}

// typedSign is a row whose text has a cylinder with a plus sign, or with none.
type typedSign struct {
	row    int
	isPlus bool
}

// newCylinder reads a column of sizes with what its cells say besides.
func newCylinder(sheet *loaders.Sheet, column *loaders.Column) *cylinder {
	rows := sheet.Table.Rows()
	c := &cylinder{
		Column: column, name: column.Origin().Header, isBefore: column.Role == preopCylinder || isKeratometry(column),
		axes: loaders.MissingNumbers(rows), spheres: loaders.MissingNumbers(rows),
	}
	var plain, spherical []int // a number alone, and one that is marked as a sphere
	withSphere, without := 0, 0
	for row := range rows {
		if !math.IsNaN(column.Cells.Number(row)) {
			plain = append(plain, row)
			continue
		}
		switch r, ok := parseCell(column.Cells.Text(row)); {
		case !ok:
		case math.IsNaN(r.Sphere):
			c.take(sheet, row, r)
			without++
		case r.Cylinder != 0 || !math.IsNaN(r.Axis):
			c.take(sheet, row, r)
			withSphere++
		case strings.ContainsAny(column.Cells.Text(row), "sSpP"): // DS, sph or plano
			c.spheres[row] = r.Sphere
			spherical = append(spherical, row)
		default:
			plain = append(plain, row)
		}
	}
	c.sizes = sheet.ReadNumbers(column, column.Role.Name).Numbers
	for _, row := range spherical {
		c.sizes[row] = 0
	}
	for _, row := range plain {
		if withSphere > without && !math.IsNaN(c.sizes[row]) { // among whole refractions, a number is a sphere
			c.spheres[row], c.sizes[row] = c.sizes[row], 0
		}
	}
	return c
}

func (c *cylinder) take(sheet *loaders.Sheet, row int, r rx.Refraction) {
	c.spheres[row], c.axes[row] = r.Sphere, r.Axis
	if err := Axis.Check(r.Axis); err != nil {
		sheet.Reject(row, c.Column, c.Cells.Text(row), err)
		c.axes[row] = listedAxis
	}
	if r.Cylinder > 0 {
		c.texts = append(c.texts, typedSign{row: row, isPlus: !r.IsUnsigned})
	}
}

// listedAxis replaces an axis that is already listed as a bad cell, so that it is not listed again as missing.
const listedAxis = 999

// readAxes takes those of a column, where the cylinder's own cell has none.
func (c *cylinder) readAxes(sheet *loaders.Sheet, column *loaders.Column) {
	c.axisColumn = column
	listed := len(sheet.Data.Problems)
	for row, axis := range sheet.ReadNumbers(column, column.Role.Name).Numbers {
		if math.IsNaN(c.axes[row]) {
			c.axes[row] = axis
		}
	}
	for _, problem := range sheet.Data.Problems[listed:] {
		c.axes[problem.Row] = listedAxis
	}
	column.As = fmt.Sprintf("axis of %q", c.Header)
}

// readCylinder reads the cylinder of a refraction or a formula, with the columns of its axis and its sphere.
func readCylinder(sheet *loaders.Sheet, column *loaders.Column) *cylinder {
	isBlank := make([]bool, sheet.Table.Rows())
	for row := range isBlank {
		isBlank[row] = math.IsNaN(column.Cells.Number(row)) && strings.Trim(column.Cells.Text(row), "-\u2013\u2014") == ""
	}
	c := newCylinder(sheet, column)
	if axes := companion(sheet, column, isAxis); axes != nil {
		c.readAxes(sheet, axes)
	}
	spheres := companion(sheet, column, func(other *loaders.Column) bool { return other.Role == sphere })
	if spheres == nil {
		return c
	}
	spheres.As = fmt.Sprintf("sphere of %q", c.Header)
	c.spheres = sheet.ReadNumbers(spheres, sphere.Name).Numbers
	c.fillBlanks(sheet, isBlank)
	return c
}

// fillBlanks takes a blank beside a sphere for no cylinder, unless the row has an axis, or another spherical equivalent.
func (c *cylinder) fillBlanks(sheet *loaders.Sheet, isBlank []bool) {
	const reach, rounding = 3, 0.011
	equivalents := sheet.First(func(other *loaders.Column) bool {
		isNear := other.Position > c.Position && other.Position <= c.Position+reach
		return isNear && parseHeader(other.Header).rest.AreAll(loaders.WordList("se seq mrse spherical equivalent"))
	})
	filled := 0
	for row, x := range c.spheres {
		switch {
		case !isBlank[row] || math.IsNaN(x) || c.axes[row] > 0:
		case equivalents != nil && math.Abs(equivalents.Cells.Number(row)-x) > rounding:
			sheet.Reject(row, c.Column, "", errors.New("it is blank, though the spherical equivalent is not the sphere"))
		default:
			c.sizes[row] = 0
			filled++
		}
	}
	if filled > 0 {
		sheet.Data.Note("In %q, a blank beside a sphere is taken for no cylinder, in %s.",
			c.Header, say.Plural(filled, "row"))
	}
}

func (c *cylinder) at(row int) vector.Vector {
	if c.sizes[row] != 0 && !(c.axes[row] <= 180) {
		return noVector
	}
	return vector.Of(c.sizes[row], c.axes[row])
}

// vectors converts every row, and lists the cylinders that have no axis.
func (c *cylinder) vectors(sheet *loaders.Sheet) vectors {
	v := newVectors(len(c.sizes))
	for row, size := range c.sizes {
		v.set(int32(row), c.at(row))
		v.se.Numbers[row] = c.spheres[row] + size/2
		if math.Abs(size) > 0 && math.IsNaN(c.axes[row]) {
			fault := fmt.Errorf("a cylinder of %g D has no axis", order.Decimal(size))
			sheet.Reject(row, cmp.Or(c.axisColumn, c.Column), "", fault)
		}
	}
	return v
}
