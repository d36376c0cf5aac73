package figure

import (
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

// keyEntry is a series' name beside a sample of it, or one text of the inset.
type keyEntry struct {
	text   string
	series *series  // nil for the inset
	offset vg.Point // rightwards and downwards from the top left of the key
}

func keyEntries(p *page.Plot, fontSize vg.Length) (entries []keyEntry) {
	for _, s := range p.Series {
		if s.Name != "" && len(s.X) > 0 {
			entry := keyEntry{text: say.Clean(s.Name), series: newSeries(s, fontSize)}
			entries = append(entries, entry)
		}
	}
	for _, line := range p.Inset {
		entries = append(entries, keyEntry{text: say.Clean(line)})
	}
	return entries
}

// drawKey puts the legend and the inset under the plot, where they hide nothing,
// and returns the room that is left.
func drawKey(c draw.Canvas, p *page.Plot, fontSize vg.Length) draw.Canvas {
	const gap = 3
	style := textStyle(fontSize-1, text.XLeft, text.YCenter)
	lineHeight := fontSize * 1.25
	sampleWidth := fontSize * 2

	// The key stands on the foot of the canvas, so its height is needed before any drawing.
	entries := keyEntries(p, fontSize)
	var next vg.Point
	for i, entry := range entries {
		width := style.Width(entry.text)
		if entry.series != nil {
			width += sampleWidth + gap
		}
		beginsInset := i > 0 && entry.series == nil && entries[i-1].series != nil
		if i == 0 || beginsInset || next.X+width > c.Size().X {
			next = vg.Point{X: fontSize, Y: next.Y + lineHeight}
		}
		entries[i].offset = next
		next.X = next.X + width + fontSize
	}
	height := next.Y

	for _, entry := range entries {
		at := vg.Point{
			X: c.Min.X + entry.offset.X,
			Y: c.Min.Y + height - entry.offset.Y + lineHeight/2,
		}
		if entry.series != nil {
			entry.series.drawSample(c, at, sampleWidth)
			at.X += sampleWidth + gap
		}
		c.FillText(style, at, entry.text)
	}
	return draw.Crop(c, 0, 0, height+gap, 0)
}
