package figure

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"io"
	"math"
	"strings"
	"unicode"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdfCanvas is a [vg.Canvas] that embeds its fonts in Unicode. Gonum's own has only the letters of Windows-1252.
type pdfCanvas struct {
	doc           *fpdf.Fpdf // it keeps its first error until the output
	width, height vg.Length
	fonts         map[string]bool
}

func newPDF(width, height vg.Length) *pdfCanvas {
	size := fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size})
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	return &pdfCanvas{doc: doc, width: width, height: height, fonts: map[string]bool{}}
}

// place is a point as fpdf takes it, with y downwards.
func (c *pdfCanvas) place(p vg.Point) (x, y float64) { return p.X.Points(), (c.height - p.Y).Points() }

func (c *pdfCanvas) Size() (width, height vg.Length) { return c.width, c.height }

func (c *pdfCanvas) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(width.Points()) }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	var lengths []float64
	for _, length := range pattern {
		lengths = append(lengths, length.Points())
	}
	c.doc.SetDashPattern(lengths, offset.Points())
}

func (c *pdfCanvas) SetColor(colour color.Color) {
	plain := color.NRGBAModel.Convert(colour).(color.NRGBA)
	r, g, b := int(plain.R), int(plain.G), int(plain.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(plain.A)/255, "Normal")
}

func (c *pdfCanvas) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (c *pdfCanvas) Translate(by vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: by.X.Points(), F: by.Y.Points()})
}

func (c *pdfCanvas) Scale(x, y float64) { c.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }

func (c *pdfCanvas) Push() { c.doc.TransformBegin() }

func (c *pdfCanvas) Pop() { c.doc.TransformEnd() }

func (c *pdfCanvas) Stroke(path vg.Path) { c.paint(path, "D") }

func (c *pdfCanvas) Fill(path vg.Path) { c.paint(path, "F") }

func (c *pdfCanvas) paint(path vg.Path, operator string) {
	for _, step := range path {
		switch step.Type {
		case vg.MoveComp:
			c.doc.MoveTo(c.place(step.Pos))
		case vg.LineComp:
			c.doc.LineTo(c.place(step.Pos))
		case vg.ArcComp:
			c.arc(step)
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.SetError(errors.New("a PDF figure cannot hold a Bezier curve"))
		}
	}
	c.doc.DrawPath(operator)
}

// arc continues a path with a cubic curve for each quarter turn.
func (c *pdfCanvas) arc(arc vg.PathComp) {
	pieces := int(math.Ceil(math.Abs(arc.Angle) / (math.Pi / 2)))
	turn := arc.Angle / float64(pieces)
	reach := arc.Radius * vg.Length(4*math.Tan(turn/4)/3)
	along := func(angle float64, tangent vg.Length) (x, y float64) {
		return c.place(arc.Pos.Add(turned(vg.Point{X: arc.Radius, Y: tangent}, angle)))
	}
	for piece := range pieces {
		from := arc.Start + turn*float64(piece)
		x1, y1 := along(from, reach)
		x2, y2 := along(from+turn, -reach)
		x, y := along(from+turn, 0)
		c.doc.CurveBezierCubicTo(x1, y1, x2, y2, x, y)
	}
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, words string) {
	if !c.fonts[face.Name()] {
		var file bytes.Buffer
		if _, err := face.Face.WriteSourceTo(nil, &file); err != nil {
			c.doc.SetError(err)
			return
		}
		c.doc.AddUTF8FontFromBytes(face.Name(), "", file.Bytes())
		c.fonts[face.Name()] = true
	}
	c.doc.SetFont(face.Name(), "", face.Font.Size.Points())
	x, y := c.place(at)
	c.doc.Text(x, y, strings.Map(inTwoBytes, words))
}

// inTwoBytes replaces a character, such as an emoji, that fpdf cannot encode.
func inTwoBytes(r rune) rune {
	if r > math.MaxUint16 {
		return unicode.ReplacementChar
	}
	return r
}

func (c *pdfCanvas) DrawImage(vg.Rectangle, image.Image) {
	c.doc.SetError(errors.New("a PDF figure cannot hold a bitmap"))
}

func (c *pdfCanvas) WriteTo(w io.Writer) (int64, error) {
	var file bytes.Buffer
	if err := c.doc.Output(&file); err != nil {
		return 0, err
	}
	return file.WriteTo(w)
}
