package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/page"
)

// series is a page's series with its ink.
type series struct {
	page.Series
	colour color.NRGBA
	dashes []vg.Length      // of a line
	shape  draw.GlyphDrawer // of points
	fill   fill             // of bars
}

// isJoinedBy reports whether another series is the line through this one's points.
func (s *series) isJoinedBy(line *series) bool {
	return s.Style == page.Points && line.Name == "" && line.Colour == s.Colour && isCurve(line.Series)
}

func (s *series) glyphStyle() draw.GlyphStyle {
	const crowd = 80 // more points than this would hide each other at full size
	style := draw.GlyphStyle{Color: s.colour, Radius: 2.1, Shape: s.shape}
	if s.Mark == '.' {
		style.Radius = 0.9
	} else if len(s.X) > crowd {
		style.Radius = 1.3
	}
	if len(s.X) > crowd { // so that what is drawn over them shows in grey
		style.Color = s.faded(120)
	}
	return style
}

func (s *series) lineStyle() draw.LineStyle {
	style := draw.LineStyle{Color: s.colour, Width: 1, Dashes: s.dashes}
	if s.IsThin {
		style.Width = 0.3
		if len(s.runs()) > 1 { // so that their mean shows over them in grey
			style.Color = s.faded(150)
		}
	} else if s.Colour == 0 { // in grey, only its weight tells it from a coloured line
		style.Width = 0.65
	}
	return style
}

// faded is the series' colour, with an opacity out of 255.
func (s *series) faded(opacity uint8) color.Color {
	faint := s.colour
	faint.A = opacity
	return faint
}

// ribbonColour lets the other series show through.
func (s *series) ribbonColour() color.Color { return s.faded(50) }

func (s *series) draw(frame draw.Canvas, at place) {
	for _, run := range s.runs() {
		switch s.Style {
		case page.Points:
			s.drawPoints(frame, s.along(run, s.Y, at))
		case page.Bars:
			s.drawBars(frame, run, at)
		case page.Ribbon:
			lower := s.along(run, s.Base, at)
			slices.Reverse(lower)
			frame.FillPolygon(s.ribbonColour(), frame.ClipPolygonXY(append(s.along(run, s.Y, at), lower...)))
		default:
			if len(run) > 1 {
				frame.StrokeLines(s.lineStyle(), frame.ClipLinesXY(s.along(run, s.Y, at))...)
			}
		}
	}
}

// runs lists the points by index, split wherever one is not finite.
func (s *series) runs() (runs [][]int) {
	var run []int
	for i := range s.X {
		sum := s.X[i] + s.Y[i] // finite only if all are
		if s.Base != nil {
			sum += s.Base[i]
		}
		if math.IsNaN(sum) || math.IsInf(sum, 0) {
			runs = append(runs, run)
			run = nil
			continue
		}
		run = append(run, i)
	}
	return slices.DeleteFunc(append(runs, run), func(run []int) bool { return run == nil })
}

func (s *series) along(run []int, heights []float64, at place) (points []vg.Point) {
	for _, i := range run {
		points = append(points, at(s.X[i], heights[i]))
	}
	return points
}

func (s *series) drawPoints(frame draw.Canvas, points []vg.Point) {
	style := s.glyphStyle()
	wider := draw.Crop(frame, -0.5, 0.5, -0.5, 0.5) // keeps a point that is on the edge
	for _, at := range points {
		if wider.Contains(at) {
			frame.DrawGlyphNoClip(style, at)
		}
	}
}

func (s *series) drawBars(frame draw.Canvas, run []int, at place) {
	for _, i := range run {
		a, b := at(s.X[i]-s.Width/2, s.Base[i]), at(s.X[i]+s.Width/2, s.Y[i])
		box := vg.Rectangle{
			Min: vg.Point{X: max(min(a.X, b.X), frame.Min.X), Y: max(min(a.Y, b.Y), frame.Min.Y)},
			Max: vg.Point{X: min(max(a.X, b.X), frame.Max.X), Y: min(max(a.Y, b.Y), frame.Max.Y)},
		}
		if size := box.Size(); size.X > 0 && size.Y > 0 {
			s.fill.draw(frame, box)
		}
	}
}

// drawSample draws one point, a short line or a patch for the legend, rightwards from a place.
func (s *series) drawSample(c draw.Canvas, at vg.Point, width vg.Length) {
	const half = 3.2
	patch := vg.Rectangle{Min: at.Sub(vg.Point{Y: half}), Max: at.Add(vg.Point{X: width, Y: half})}
	switch s.Style {
	case page.Points:
		c.DrawGlyphNoClip(s.glyphStyle(), vg.Point{X: at.X + width/2, Y: at.Y})
	case page.Bars:
		s.fill.draw(c, patch)
	case page.Ribbon:
		c.FillPolygon(s.ribbonColour(), corners(patch))
	default:
		c.StrokeLine2(s.lineStyle(), at.X, at.Y, at.X+width, at.Y)
	}
}
