package figure

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

const (
	mostItems      = 80
	matrixFontSize = 8
	rowHeight      = 13
	estimateWidth  = 40
	estimateGap    = 8 // between the estimates and the cells
)

var (
	shading  = color.RGBA{R: 248, G: 215, B: 219, A: 255}
	leading  = color.RGBA{R: 166, G: 206, B: 235, A: 255}
	trailing = color.RGBA{R: 250, G: 200, B: 140, A: 255}
	gridLine = draw.LineStyle{Color: color.Gray{Y: 190}, Width: 0.4}
)

// triangle is a matrix measured for drawing.
type triangle struct {
	*page.Matrix
	caption   string
	cellsLeft vg.Length // where the cells begin, after the names and estimates
	cellWidth vg.Length
}

// matrixPicture is the lower triangle with the pairs that do not differ shaded, as in
// Table 6 of Holladay 2021.
func matrixPicture(m *page.Matrix) (picture, error) {
	items := max(len(m.Names), m.Columns())
	if items > mostItems {
		return picture{}, fmt.Errorf("a picture of a matrix holds %d items at most, "+
			"and this has %d; pick fewer, or write it as CSV", mostItems, items)
	}
	style := matrixText(text.XLeft)
	var nameWidth, footWidth vg.Length
	for _, name := range m.Names {
		nameWidth = max(nameWidth, style.Width(say.Clean(name)))
	}
	for column := range m.Columns() {
		footWidth = max(footWidth, style.Width(say.Clean(m.ColumnName(column))))
	}
	const digitWidth = 5
	const padding = 6
	t := triangle{
		Matrix:    m,
		caption:   "Cells: " + m.Key + ". Shaded: not significant.",
		cellsLeft: nameWidth + estimateWidth + estimateGap,
		cellWidth: vg.Length(max(rowHeight, m.Widest*digitWidth+padding)),
	}
	if !m.IsSquare() { // no order of the rows says which is better
		t.caption = "Cells: " + m.Key + ". Blue: the first is " + m.Leads + ". Orange: " + m.Trails + "."
	}
	foot := footWidth + 2*rowHeight // the columns' names stand upright above the caption
	return picture{
		width:  max(t.cellsLeft+t.cellWidth*vg.Length(m.Columns()), style.Width(t.caption)),
		height: foot + rowHeight*vg.Length(len(m.Names)+1),
		draw:   t.draw,
	}, nil
}

func matrixText(align text.XAlignment) text.Style {
	return textStyle(matrixFontSize, align, text.YCenter)
}

// inRow is the point x from the left, half way up a row. The heading is row -1.
func inRow(c draw.Canvas, x vg.Length, row int) vg.Point {
	return vg.Point{X: c.Min.X + x, Y: c.Max.Y - rowHeight*(vg.Length(row)+1.5)}
}

func (t triangle) cellCentre(c draw.Canvas, row, column int) vg.Point {
	return inRow(c, t.cellsLeft+t.cellWidth*(vg.Length(column)+0.5), row)
}

func (t triangle) draw(c draw.Canvas) {
	left := matrixText(text.XLeft)
	right := matrixText(text.XRight)
	upright := right
	upright.Rotation = math.Pi / 2
	estimatesRight := t.cellsLeft - estimateGap
	items := len(t.Names)

	c.FillText(right, inRow(c, estimatesRight, -1), t.Estimate.Title)
	for item, name := range t.Names {
		name = say.Clean(name)
		estimate := t.Estimate.Cell(item).Display(t.Estimate.Digits)
		c.FillText(left, inRow(c, 0, item), name)
		c.FillText(right, inRow(c, estimatesRight, item), estimate)
		for column := range t.Printed(item) {
			t.drawCell(c, item, column)
		}
	}
	for column := range t.Printed(items - 1) {
		underColumn := t.cellCentre(c, items, column).Add(vg.Point{Y: 3})
		c.FillText(upright, underColumn, say.Clean(t.ColumnName(column)))
	}
	c.FillText(left, vg.Point{X: c.Min.X, Y: c.Min.Y + rowHeight/2.0}, t.caption)
}

func (t triangle) drawCell(c draw.Canvas, row, column int) {
	centre := t.cellCentre(c, row, column)
	half := vg.Point{X: t.cellWidth / 2, Y: rowHeight / 2.0}
	box := corners(vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)})
	switch {
	case t.IsSquare() && t.Verdict(row, column) == page.Same:
		c.FillPolygon(shading, box)
	case t.IsSquare():
	case t.Shade(row, column) > 0:
		c.FillPolygon(leading, box)
	case t.Shade(row, column) < 0:
		c.FillPolygon(trailing, box)
	}
	c.StrokeLines(gridLine, append(box, box[0]))
	c.FillText(matrixText(text.XCenter), centre, t.Cell(row, column).Display(t.Digits))
}
