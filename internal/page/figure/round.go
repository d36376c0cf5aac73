package figure

import (
	"fmt"
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/page"
)

var gridLine = draw.LineStyle{Color: color.Gray{Y: 180}, Width: 0.4}

func ringScale(p *page.Plot) string { return fmt.Sprintf("each ring %g %s", p.Rings[0], p.X.Label) }

// drawRound draws a plot that has rings, as large as it can be while it is round.
func (p *panel) drawRound(frame draw.Canvas) {
	const labelWidth, labelHeight = 17, 11
	rings, spokes := p.plot.Rings, p.plot.Spokes
	centre, outer := frame.Center(), rings[len(rings)-1]
	radius := min(frame.Size().X/2-labelWidth, frame.Size().Y/2-labelHeight)
	corner := vg.Point{X: radius, Y: radius}
	square := frame
	square.Rectangle = vg.Rectangle{Min: centre.Sub(corner), Max: centre.Add(corner)}
	across := page.Axis{Min: -outer, Max: outer}
	at := placer(square, across, across)

	for _, ring := range rings {
		const sides = 180
		var points []vg.Point
		for k := range sides {
			points = append(points, at(page.OnRing(ring, k, sides)))
		}
		outline(frame, gridLine, points)
	}
	for k, spoke := range spokes {
		end := at(page.OnRing(outer, k, len(spokes)))
		frame.StrokeLines(gridLine, []vg.Point{centre, end})
		label := spoke + "\u00b0"
		x, y := page.OnRing(1, k, len(spokes))
		beyond := vg.Point{X: vg.Length(x) * (widthOf(label, smallSize)/2 + gap), Y: vg.Length(y) * smallSize}
		frame.FillText(textStyle(smallSize, text.XCenter, text.YCenter), end.Add(beyond), label)
	}
	for _, s := range p.series {
		s.draw(square, at)
	}
}
