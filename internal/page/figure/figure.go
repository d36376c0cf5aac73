// Package figure draws plots and matrices as SVG, PNG or PDF, at the size at which a journal prints them.
// Lengths are in points, and y runs upwards.
package figure

import (
	"image/color"
	"io"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"iolbench/internal/page"
)

const (
	oneColumn  = 84 * vg.Millimeter
	twoColumns = 174 * vg.Millimeter
	margin     = 3 // within those widths
	gap        = 3 // between things that belong together
)

// picture is a size, and what to draw at that size.
type picture struct {
	width, height vg.Length
	draw          func(c draw.Canvas)
	note          string // what it leaves out, or ""
}

// Write draws a part that is a figure or a matrix. The kind is svg, png or pdf.
func Write(w io.Writer, part page.Part, kind string, synthetic bool) error {
	content, err := layOut(part)
	if err != nil {
		return err
	}
	notes := content.note
	if synthetic {
		notes = strings.TrimSpace(notes + " Synthetic data")
	}
	foot := wrap(notes, smallSize, content.width)
	width := content.width + 2*margin
	height := content.height + foot.height() + 2*margin

	file := newCanvas(kind, width, height)
	whole := draw.New(file)
	whole.FillPolygon(color.White, corners(whole.Rectangle))
	inner := draw.Crop(whole, margin, -margin, margin+foot.height(), -margin)
	foot.draw(whole, vg.Point{X: inner.Max.X, Y: inner.Min.Y}, text.XRight)
	content.draw(inner)
	_, err = file.WriteTo(w)
	return err
}

func layOut(part page.Part) (picture, error) {
	width := twoColumns - 2*margin
	if part.IsNarrow {
		width = oneColumn - 2*margin
	}
	if part.Matrix != nil {
		return matrixPicture(part.Matrix, width)
	}
	return figurePicture(part.Figure, width), nil
}

func newCanvas(kind string, width, height vg.Length) vg.CanvasWriterTo {
	switch kind {
	case "png":
		return newPNG(width, height)
	case "pdf":
		return newPDF(width, height)
	}
	return vgsvg.New(width, height)
}

func corners(r vg.Rectangle) []vg.Point {
	return []vg.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
}

func outline(c draw.Canvas, style draw.LineStyle, points []vg.Point) {
	c.SetLineStyle(style)
	c.Stroke(closedPath(points))
}

func closedPath(points []vg.Point) (path vg.Path) {
	path.Move(points[0])
	for _, point := range points[1:] {
		path.Line(point)
	}
	path.Close()
	return path
}
