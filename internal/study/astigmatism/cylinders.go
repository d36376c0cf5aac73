package astigmatism

import (
	"cmp"
	"fmt"
	"math"
	"slices"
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

	hasPlus   bool    // some cell has a plus sign
	unsigned  []int32 // the rows whose text has a cylinder with no sign
	spherical []int32 // and those that have a sphere alone
	hasSign   bool    // the cells, the header, the user or other columns have settled it
}

// companion finds the column with one of some roles that belongs to a cylinder, the nearest if several do.
func companion(sheet *loaders.Sheet, size *loaders.Column, isWanted func(*loaders.Column) bool) *loaders.Column {
	all := sheet.All(func(c *loaders.Column) bool { return isWanted(c) && belongsTo(c, size) })
	if all == nil {
		return nil
	}
	distance := func(c *loaders.Column) int { return max(c.Position-size.Position, size.Position-c.Position+1) }
	return slices.MinFunc(all, func(a, b *loaders.Column) int { return distance(a) - distance(b) })
}

// newCylinder reads a column of sizes with what its cells say besides.
func newCylinder(sheet *loaders.Sheet, column *loaders.Column) *cylinder {
	rows := sheet.Table.Rows()
	c := &cylinder{Column: column, axes: loaders.MissingNumbers(rows), spheres: loaders.MissingNumbers(rows)}
	var plain []int32
	withSphere, without := 0, 0
	for row := range rows {
		if !math.IsNaN(column.Cells.Number(row)) {
			plain = append(plain, int32(row))
		} else if r, ok := parseCell(column.Cells.Text(row)); ok {
			c.take(sheet, row, r)
			if math.IsNaN(r.Sphere) {
				without++
			} else if r.Cylinder != 0 {
				withSphere++
			}
		}
	}
	c.sizes = sheet.ReadNumbers(column, column.Role.Name).Numbers
	for i := 0; withSphere > without && i < len(plain); i++ { // among whole refractions, a number is a sphere
		if row := plain[i]; !math.IsNaN(c.sizes[row]) {
			c.spheres[row], c.sizes[row] = c.sizes[row], 0
		}
	}
	return c
}

func (c *cylinder) take(sheet *loaders.Sheet, row int, r rx.Refraction) {
	c.spheres[row], c.axes[row] = r.Sphere, r.Axis
	if err := Axis.Check(r.Axis); err != nil {
		sheet.Reject(row, c.Column, c.Cells.Text(row), err)
		c.axes[row] = math.Inf(1) // listed, so it is not listed again as missing
	}
	if r.IsUnsigned {
		c.unsigned = append(c.unsigned, int32(row))
	}
	c.hasPlus = c.hasPlus || r.Cylinder > 0 && !r.IsUnsigned
}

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
		c.axes[problem.Row] = math.Inf(1)
	}
	column.As = fmt.Sprintf("axis of %q", c.Header)
}

// readCylinder reads a refraction's, or a formula's.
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
	for row, x := range c.spheres {
		if isBlank[row] && !math.IsNaN(x) && !(c.axes[row] > 0) {
			c.sizes[row] = 0
			c.spherical = append(c.spherical, int32(row))
		}
	}
	if c.spherical != nil {
		sheet.Data.Note("In %q, a blank beside a sphere is taken for no cylinder, in %s.", c.Header, say.Plural(len(c.spherical), "row"))
	}
	return c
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
			sheet.Reject(row, cmp.Or(c.axisColumn, c.Column), "", fmt.Errorf("a cylinder of %g D has no axis", order.Decimal(size)))
		}
	}
	return v
}
