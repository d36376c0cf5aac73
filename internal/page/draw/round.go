package draw

import (
	"fmt"
	"math"

	"iolbench/internal/page"
)

// cellShape is how many times taller than wide a terminal's cell is.
const cellShape = 2

// roundPlot draws a caption, and then the rings with the legend beside them.
func roundPlot(p *page.Plot, o PlotOptions) []Line {
	const margin, leastLegend = len("90 "), 24
	radius := min((o.Height-2)/2, (o.Width-2*margin-leastLegend)/(2*cellShape)) // in rows
	if radius < 2 {
		return noRoom(o.Width)
	}
	outer := p.Rings[len(p.Rings)-1]
	across := outer * float64(cellShape*radius+margin) / float64(cellShape*radius)
	c := newCanvas(2*(cellShape*radius+margin)+1, 2*radius+1,
		page.Axis{Min: -across, Max: across}, page.Axis{Min: -outer, Max: outer}, o.Braille)

	rings, caption := p.Rings, fmt.Sprintf("rings %g %s apart, to %g", p.Rings[0], p.X.Label, outer)
	if radius < 2*len(rings) { // they would run together
		rings, caption = []float64{outer}, fmt.Sprintf("the ring is at %g %s", outer, p.X.Label)
	}
	for _, ring := range rings {
		const sides = 96
		line := page.Series{Style: page.Solid, Mark: ':'}
		for k := range sides + 1 {
			line.Add(page.OnRing(ring, k, sides))
		}
		c.drawSeries(line)
	}
	c.drawSpokes(p.Spokes, outer)
	c.drawData(p, o.Cursor)

	var legend []Line
	for _, entry := range legendEntries(p) {
		legend = append(legend, entry.Fit(min(entry.Width(), o.Width-c.width-1)))
	}
	lines := []Line{Text(Muted, caption)}
	for row := range c.height {
		line := c.line(row)
		if row < len(legend) {
			line = append(line.Add(Plain, " "), legend[row]...)
		}
		lines = append(lines, line)
	}
	return lines
}

// drawSpokes writes each label beside the ring, or at the top and the foot on it.
func (c *canvas) drawSpokes(labels []string, radius float64) {
	for k, label := range labels {
		x, y := page.OnRing(radius, k, len(labels))
		at, width := c.locate(x, y), float64(len(label))
		switch {
		case math.Abs(x) < radius/2:
			at.column -= math.Floor(width / 2)
		case x < 0:
			at.column -= width + 1
		default:
			at.column += 2
		}
		for i := range len(label) {
			c.put(position{column: at.column + float64(i), row: at.row}, pen{mark: label[i], tone: Muted})
		}
	}
}
