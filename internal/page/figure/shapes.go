package figure

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const upwards, leftwards, downwards, rightwards = math.Pi / 2, math.Pi, -math.Pi / 2, 0

// shapes are those of points.
var shapes = []draw.GlyphDrawer{
	draw.CircleGlyph{},
	draw.RingGlyph{},
	draw.BoxGlyph{},
	cross{towards: math.Pi / 4},
	cross{towards: upwards},
	polygon{corners: 3, towards: downwards, isFilled: true},
	polygon{corners: 4, towards: upwards},
	polygon{corners: 3, towards: upwards, isFilled: true},
	draw.SquareGlyph{},
	polygon{corners: 4, towards: upwards, isFilled: true},
	polygon{corners: 3, towards: upwards},
	polygon{corners: 3, towards: leftwards},
	polygon{corners: 3, towards: rightwards},
}

// shapeOfMark is the shape that stands for a terminal's mark. Any other is a disc.
var shapeOfMark = map[byte]int{'o': 1, '#': 2, 'x': 3, '+': 4, 'v': 5, '^': 7, '<': 11, '>': 12}

// cross is heavier than gonum's, which is lost among other points.
type cross struct{ towards float64 }

// DrawGlyph implements [draw.GlyphDrawer].
func (x cross) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	line := draw.LineStyle{Color: style.Color, Width: style.Radius * 0.45}
	for _, angle := range []float64{x.towards, x.towards + math.Pi/2} {
		arm := turned(vg.Point{X: style.Radius * 1.3}, angle)
		c.StrokeLines(line, []vg.Point{at.Sub(arm), at.Add(arm)})
	}
}

// polygon is a regular one, with a corner towards some angle.
type polygon struct {
	corners  int
	towards  float64
	isFilled bool
}

// DrawGlyph implements [draw.GlyphDrawer].
func (p polygon) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	reach := vg.Point{X: style.Radius * 1.25} // so that it looks as large as a disc
	var points []vg.Point
	for k := range p.corners {
		angle := p.towards + 2*math.Pi*float64(k)/float64(p.corners)
		points = append(points, at.Add(turned(reach, angle)))
	}
	if p.isFilled {
		c.FillPolygon(style.Color, points)
	} else {
		outline(*c, draw.LineStyle{Color: style.Color, Width: 0.5}, points)
	}
}
