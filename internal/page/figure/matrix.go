package figure

import (
	"fmt"
	"image/color"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/page"
)

const (
	mostItems  = 80
	rowHeight  = 12
	widestCell = 80
	leastScale = 5.0 / smallSize // journals take no type under 5 pt
)

var (
	lightShade = color.RGBA{R: 176, G: 212, B: 238, A: 255}
	darkShade  = color.RGBA{R: 160, G: 65, B: 0, A: 255}
)

// triangle is a matrix measured for drawing.
type triangle struct {
	*page.Matrix
	caption   block
	foot      labelRow  // the columns' names
	cellsLeft vg.Length // where the cells begin, after the names and estimates
	cellWidth vg.Length
}

// matrixPicture is the lower triangle, as in Table 6 of Holladay 2021, with the pairs that differ shaded.
// One that is too wide shrinks for as long as it can be read, and only then outgrows the width.
func matrixPicture(m *page.Matrix, width vg.Length) (picture, error) {
	items := max(len(m.Names), m.Columns())
	if items > mostItems {
		return picture{}, fmt.Errorf("a picture of a matrix holds %d items at most, "+
			"and this has %d; pick fewer, or write it as CSV", mostItems, items)
	}
	t := triangle{Matrix: m}
	t.measureText()
	var names []string
	for column := range m.Printed(len(m.Names) - 1) {
		names = append(names, m.ColumnName(column))
	}
	columns := vg.Length(max(1, len(names)))
	needed := t.cellsLeft + t.cellWidth*columns
	scale := min(1, max(leastScale, width/needed))
	full := max(needed, width/scale)
	t.cellWidth = max(t.cellWidth, min(widestCell, (full-t.cellsLeft)/columns))
	t.foot = newLabelRow(names, t.cellWidth, t.cellsLeft)
	t.caption = wrap(matrixCaption(m), smallSize, full)

	height := rowHeight*vg.Length(len(m.Names)+1) + t.foot.height + t.caption.height() + 3*gap
	return picture{width: full * scale, height: height * scale, draw: func(c draw.Canvas) {
		c.Push()
		c.Translate(c.Min)
		c.Scale(float64(scale), float64(scale))
		c.Rectangle = vg.Rectangle{Max: vg.Point{X: full, Y: height}}
		t.draw(c)
		c.Pop()
	}}, nil
}

func matrixCaption(m *page.Matrix) string {
	cells := "Cells: " + strings.ReplaceAll(m.Key, "  ", "; ") // wrapping would close the wider spaces
	if m.IsSquare() {
		return cells + ". Shaded: significant."
	}
	// No order of the rows says which is better.
	return cells + ". Shaded: significant; light where the first is " + m.Leads + ", dark where it is " + m.Trails + "."
}

func (t *triangle) measureText() {
	var names vg.Length
	estimates := widthOf(typeset(t.Estimate.Title), smallSize)
	t.cellWidth = smallLine
	for row, name := range t.Names {
		names = max(names, widthOf(typeset(name), smallSize))
		estimates = max(estimates, widthOf(cellText(t.Estimate.Cell(row), t.Estimate.Digits), smallSize))
		for column := range t.Printed(row) {
			t.cellWidth = max(t.cellWidth, widthOf(cellText(t.Cell(row, column), t.Digits), smallSize)+gap)
		}
	}
	t.cellsLeft = names + estimates + 4*gap
}

func cellText(cell page.Cell, digits int) string {
	if cell.Kind == page.Probability {
		return cell.Journal(0)
	}
	return typeset(cell.Display(digits))
}

// inRow is the point x from the left, half way up a row. The heading is row -1.
func inRow(c draw.Canvas, x vg.Length, row int) vg.Point {
	return vg.Point{X: c.Min.X + x, Y: c.Max.Y - rowHeight*(vg.Length(row)+1.5)}
}

func (t triangle) cellCentre(c draw.Canvas, row, column int) vg.Point {
	return inRow(c, t.cellsLeft+t.cellWidth*(vg.Length(column)+0.5), row)
}

func (t triangle) draw(c draw.Canvas) {
	ofName := textStyle(smallSize, text.XLeft, text.YCenter)
	ofEstimate := textStyle(smallSize, text.XRight, text.YCenter)
	estimatesRight := t.cellsLeft - 2*gap

	c.FillText(ofEstimate, inRow(c, estimatesRight, -1), typeset(t.Estimate.Title))
	for row, name := range t.Names {
		c.FillText(ofName, inRow(c, 0, row), typeset(name))
		c.FillText(ofEstimate, inRow(c, estimatesRight, row), cellText(t.Estimate.Cell(row), t.Estimate.Digits))
		for column := range t.Printed(row) {
			t.drawCell(c, row, column)
		}
	}
	t.foot.draw(c, func(column int) vg.Point {
		return t.cellCentre(c, len(t.Names), column).Add(vg.Point{Y: rowHeight/2 - 2})
	})
	t.caption.draw(c, c.Min.Add(vg.Point{Y: t.caption.height()}), text.XLeft)
}

func (t triangle) drawCell(c draw.Canvas, row, column int) {
	centre := t.cellCentre(c, row, column)
	half := vg.Point{X: t.cellWidth / 2, Y: rowHeight / 2.0}
	box := corners(vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)})
	style := textStyle(smallSize, text.XCenter, text.YCenter)
	if t.Verdict(row, column) == page.Differs {
		shade := lightShade
		if !t.IsSquare() && t.Shade(row, column) < 0 {
			shade = darkShade
		}
		c.FillPolygon(shade, box)
		style.Color = inkOn(shade)
	}
	outline(c, gridLine, box)
	c.FillText(style, centre, cellText(t.Cell(row, column), t.Digits))
}
