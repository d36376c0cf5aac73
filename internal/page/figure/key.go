package figure

import (
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"iolbench/internal/page"
)

// keyEntry is a series' name beside a sample of it, or one text of the inset.
type keyEntry struct {
	text   string
	series *series // nil for the inset
	line   *series // which joins the series' points, or nil
}

func (e keyEntry) looksLike(other keyEntry) bool {
	return e.series != nil && other.series != nil && lookOf(e.series.Series) == lookOf(other.series.Series)
}

func (e keyEntry) equals(other keyEntry) bool {
	return e.text == other.text && (e.series == nil && other.series == nil || e.looksLike(other))
}

func (e keyEntry) resembles(other keyEntry) bool { return e.text == other.text || e.looksLike(other) }

// sampleWidth is long enough, for a line, to show its dashes.
func (e keyEntry) sampleWidth() vg.Length {
	switch {
	case e.series == nil:
		return 0
	case e.line != nil || e.series.Style == page.Solid || e.series.Style == page.Dashed:
		return 20
	case e.series.Style == page.Points:
		return 6
	}
	return 12
}

// indent is where the text begins.
func (e keyEntry) indent() vg.Length {
	if e.series == nil {
		return 0
	}
	return e.sampleWidth() + gap
}

func keyEntries(all []*series, inset []string) (entries []keyEntry) {
	for _, s := range all {
		if s.Name == "" || len(s.X) == 0 {
			continue
		}
		entry := keyEntry{text: s.Name, series: s}
		if i := slices.IndexFunc(all, s.isJoinedBy); i >= 0 {
			entry.line = all[i]
		}
		entries = append(entries, entry)
	}
	for _, line := range inset {
		entries = append(entries, keyEntry{text: line})
	}
	return entries
}

// key is a legend and an inset, set in lines. It goes under a plot, where it hides nothing.
type key struct {
	entries []keyEntry
	texts   []block
	offsets []vg.Point // from the middle of the top
	height  vg.Length
}

func newKey(entries []keyEntry, width vg.Length) key {
	const space = 9
	k := key{entries: entries}
	var left, top vg.Length
	first := 0 // of the line
	for i, entry := range entries {
		words := fit(entry.text, smallSize, width-entry.indent())
		own := entry.indent() + words.width()
		beginsInset := i > 0 && entry.series == nil && entries[i-1].series != nil
		if i == 0 || beginsInset || left+own > width {
			k.centre(first, left-space)
			first, left, top = i, 0, k.height+1
		}
		k.texts = append(k.texts, words)
		k.offsets = append(k.offsets, vg.Point{X: left, Y: -top})
		k.height = max(k.height, top+words.height())
		left += own + space
	}
	k.centre(first, left-space)
	return k
}

// centre moves the last line, which begins at some entry, left by half its width.
func (k key) centre(first int, width vg.Length) {
	for i := first; i < len(k.offsets); i++ {
		k.offsets[i].X -= width / 2
	}
}

// draw centres the key under a point.
func (k key) draw(c draw.Canvas, top vg.Point) {
	for i, entry := range k.entries {
		at := top.Add(k.offsets[i])
		for _, s := range []*series{entry.line, entry.series} {
			if s != nil {
				s.drawSample(c, at.Sub(vg.Point{Y: smallLine / 2}), entry.sampleWidth())
			}
		}
		k.texts[i].draw(c, at.Add(vg.Point{X: entry.indent()}), text.XLeft)
	}
}
