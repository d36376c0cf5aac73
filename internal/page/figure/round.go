package figure

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

// drawRound draws a plot that has rings, as large as it can be while it is round.
func drawRound(c draw.Canvas, p *page.Plot, fontSize vg.Length) {
	c.FillText(textStyle(fontSize+1, text.XCenter, text.YTop), vg.Point{X: c.Center().X, Y: c.Max.Y}, say.Clean(p.Title))
	c = draw.Crop(c, 0, 0, 0, -1.4*fontSize)
	centre, outer := c.Center(), p.Rings[len(p.Rings)-1]
	radius := min(c.Size().X/2-2*fontSize, c.Size().Y/2-1.4*fontSize)
	place := func(distance vg.Length, k, directions int) vg.Point {
		x, y := page.OnRing(float64(distance), k, directions)
		return centre.Add(vg.Point{X: vg.Length(x), Y: vg.Length(y)})
	}

	grid := draw.LineStyle{Color: color.Gray{Y: 190}, Width: 0.4}
	for _, ring := range p.Rings {
		var points []vg.Point
		for k := range 181 {
			points = append(points, place(radius*vg.Length(ring/outer), k, 180))
		}
		c.StrokeLines(grid, points)
	}
	label := textStyle(fontSize-1, text.XCenter, text.YCenter)
	for k, spoke := range p.Spokes {
		c.StrokeLines(grid, []vg.Point{centre, place(radius, k, len(p.Spokes))})
		c.FillText(label, place(radius+0.9*fontSize, k, len(p.Spokes)), spoke+"\u00b0")
	}

	graph := plot.New()
	graph.X.Min, graph.X.Max, graph.Y.Min, graph.Y.Max = -outer, outer, -outer, outer
	corner := vg.Point{X: radius, Y: radius}
	square := draw.Canvas{Canvas: c.Canvas, Rectangle: vg.Rectangle{Min: centre.Sub(corner), Max: centre.Add(corner)}}
	for _, s := range p.Series {
		newSeries(s, fontSize).Plot(square, graph)
	}
	scale := fmt.Sprintf("each ring\n%g %s", p.Rings[0], p.X.Label)
	c.FillText(
		textStyle(fontSize-1.5, text.XRight, text.YBottom),
		centre.Add(vg.Point{X: radius + 2*fontSize, Y: -radius - fontSize}),
		scale,
	)
}
