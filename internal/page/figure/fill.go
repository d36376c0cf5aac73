package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// fill is the inside of a bar.
type fill struct {
	colour   color.NRGBA
	hatching []float64 // the slope of each set of lines across it
}

var hatchings = [][]float64{nil, {1}, {-1}, {1, -1}, {0}}

// barFill gives each of some bars its own lightness, or a hatching too where there are too many for that.
// The parts of a stack are in order, so they are tints of one colour.
func barFill(colour color.NRGBA, rank, count int, isStacked bool) fill {
	const darkest, lightest = 0.25, 0.92
	levels := count
	switch {
	case count == 1:
		return fill{colour: withLightness(colour, 0.6)}
	case isStacked && count <= 6:
		colour = palette[0]
	case count > 4:
		levels = 3
	}
	lightness := darkest + (lightest-darkest)*float64(rank%levels)/float64(levels-1)
	return fill{colour: withLightness(colour, lightness), hatching: hatchings[rank/levels%len(hatchings)]}
}

// lightnessOf is the grey that a colour prints as, from 0 to 1.
func lightnessOf(c color.Color) float64 {
	return float64(color.GrayModel.Convert(c).(color.Gray).Y) / 255
}

// withLightness mixes a colour with black or with white.
func withLightness(c color.NRGBA, wanted float64) color.NRGBA {
	own := lightnessOf(c)
	mixed := func(channel uint8) uint8 {
		if wanted < own {
			return uint8(math.Round(float64(channel) * wanted / own))
		}
		return 255 - uint8(math.Round(float64(255-channel)*(1-wanted)/(1-own)))
	}
	return color.NRGBA{R: mixed(c.R), G: mixed(c.G), B: mixed(c.B), A: 255}
}

// inkOn is black or white, whichever shows on a colour.
func inkOn(ground color.Color) color.Color {
	if lightnessOf(ground) < 0.45 {
		return color.White
	}
	return color.Black
}

// draw fills a box, hatches it and outlines it.
func (f fill) draw(c draw.Canvas, box vg.Rectangle) {
	const spacing = 3.2
	c.FillPolygon(f.colour, corners(box))
	c.Rectangle = box
	hatch := draw.LineStyle{Color: inkOn(f.colour), Width: 0.4}
	width := box.Size().X
	for _, slope := range f.hatching {
		for y := box.Min.Y - width; y < box.Max.Y+width; y += spacing {
			line := []vg.Point{{X: box.Min.X, Y: y}, {X: box.Max.X, Y: y + width*vg.Length(slope)}}
			c.StrokeLines(hatch, c.ClipLinesY(line)...)
		}
	}
	outline(c, draw.LineStyle{Color: color.Black, Width: 0.35}, corners(box))
}
