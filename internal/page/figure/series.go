package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/page"
)

var muted = color.RGBA{R: 110, G: 110, B: 110, A: 255}

// palette is Okabe and Ito's, which colour-blind readers can tell apart.
var palette = []color.RGBA{
	{R: 0, G: 114, B: 178, A: 255},   // blue
	{R: 213, G: 94, B: 0, A: 255},    // vermilion
	{R: 0, G: 158, B: 115, A: 255},   // bluish green
	{R: 204, G: 121, B: 167, A: 255}, // reddish purple
	{R: 230, G: 159, B: 0, A: 255},   // orange
	{R: 86, G: 180, B: 233, A: 255},  // sky blue
	{R: 0, G: 0, B: 0, A: 255},       // black
}

// glyphs stand for the terminal's marks, so that series differ in black and white too.
// Any other mark is a disc.
var glyphs = map[byte]draw.GlyphDrawer{
	'o': draw.RingGlyph{},
	'+': draw.PlusGlyph{},
	'x': draw.CrossGlyph{},
	'#': draw.BoxGlyph{},
	'v': draw.PyramidGlyph{},
	'<': draw.TriangleGlyph{},
	'>': draw.TriangleGlyph{},
}

// dashes do the same for dashed lines, as lengths of ink and gap in turn. Any other is dotted.
var dashes = map[byte][]vg.Length{
	'-': {5, 2.5},
	'=': {7, 2, 1.5, 2},
	'~': {3, 3},
}

var dotted = []vg.Length{1.2, 2}

// series draws a page's series on a plot.
type series struct {
	page.Series
	scale vg.Length // of marks and lines, which shrink with the font
}

func newSeries(s page.Series, fontSize vg.Length) *series {
	return &series{Series: s, scale: fontSize / fullFontSize}
}

func (s *series) colour() color.Color {
	if s.Colour == 0 {
		return muted
	}
	return palette[(s.Colour-1)%len(palette)]
}

func (s *series) glyphStyle() draw.GlyphStyle {
	const crowd = 80 // more points than this would hide each other at full size
	style := draw.GlyphStyle{Color: s.colour(), Radius: 2.4 * s.scale, Shape: glyphs[s.Mark]}
	if style.Shape == nil {
		style.Shape = draw.CircleGlyph{}
	}
	if s.Mark == '.' {
		style.Radius = 1.2 * s.scale
	} else if len(s.X) > crowd {
		style.Radius *= 0.7
	}
	return style
}

func (s *series) lineStyle() draw.LineStyle {
	style := draw.LineStyle{Color: s.colour(), Width: 1.1 * s.scale}
	if s.IsThin {
		style.Width /= 3
	}
	if s.Style == page.Dashed {
		style.Dashes = dashes[s.Mark]
		if style.Dashes == nil {
			style.Dashes = dotted
		}
	}
	return style
}

// Plot implements [plot.Plotter].
func (s *series) Plot(c draw.Canvas, graph *plot.Plot) {
	if s.Base != nil {
		toX, toY := graph.Transforms(&c)
		s.drawSpans(c, func(x, y float64) vg.Point { return vg.Point{X: toX(x), Y: toY(y)} })
		return
	}
	for _, run := range s.runs(graph.Transforms(&c)) {
		if s.Style == page.Points {
			s.drawPoints(c, run)
		} else if len(run) > 1 {
			c.StrokeLines(s.lineStyle(), c.ClipLinesXY(run)...)
		}
	}
}

// fill is a band's colour, through which the others show, or a bar's.
func (s *series) fill() color.Color {
	if s.Style == page.Bars {
		return s.colour()
	}
	faint := color.NRGBAModel.Convert(s.colour()).(color.NRGBA)
	faint.A = 50
	return faint
}

func (s *series) drawSpans(c draw.Canvas, at func(x, y float64) vg.Point) {
	var upper, lower []vg.Point
	flush := func() {
		slices.Reverse(lower)
		c.FillPolygon(s.fill(), c.ClipPolygonXY(append(upper, lower...)))
		upper, lower = nil, nil
	}
	for i, x := range s.X {
		if sum := x + s.Y[i] + s.Base[i]; math.IsNaN(sum) || math.IsInf(sum, 0) {
			flush()
			continue
		}
		left, right := x-s.Width/2, x+s.Width/2
		upper = append(upper, at(left, s.Y[i]), at(right, s.Y[i]))
		lower = append(lower, at(left, s.Base[i]), at(right, s.Base[i]))
		if s.Style == page.Bars {
			flush()
		}
	}
	flush()
}

// runs places the points on the canvas, and splits them wherever one is not finite.
func (s *series) runs(toX, toY func(float64) vg.Length) (runs [][]vg.Point) {
	var run []vg.Point
	for i := range s.X {
		sum := s.X[i] + s.Y[i] // finite only if both are
		if math.IsNaN(sum) || math.IsInf(sum, 0) {
			runs = append(runs, run)
			run = nil
			continue
		}
		run = append(run, vg.Point{X: toX(s.X[i]), Y: toY(s.Y[i])})
	}
	return append(runs, run)
}

func (s *series) drawPoints(c draw.Canvas, points []vg.Point) {
	style := s.glyphStyle()
	wider := draw.Crop(c, -0.5, 0.5, -0.5, 0.5) // keeps a point that is on the edge
	for _, at := range points {
		if wider.Contains(at) {
			c.DrawGlyphNoClip(style, at)
		}
	}
}

// drawSample draws one point or a short line for the legend, rightwards from a place.
func (s *series) drawSample(c draw.Canvas, at vg.Point, width vg.Length) {
	switch half := width / 6; s.Style {
	case page.Points:
		c.DrawGlyph(s.glyphStyle(), vg.Point{X: at.X + width/2, Y: at.Y})
	case page.Ribbon, page.Bars:
		c.FillPolygon(s.fill(), corners(vg.Rectangle{Min: at.Sub(vg.Point{Y: half}), Max: at.Add(vg.Point{X: width, Y: half})}))
	default:
		c.StrokeLine2(s.lineStyle(), at.X, at.Y, at.X+width, at.Y)
	}
}
