package pane

import (
	"fmt"
	"math"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// plotBody shows one panel of a figure. The cursor's row is the panel, and its column the point.
type plotBody struct {
	whole page.Part
	panel int
	plot  *page.Plot // of that panel
	room  room
}

func (b *plotBody) part() page.Part { return b.whole }

func (b *plotBody) size() (width, height int) {
	const usualWidth, usualHeight, axesAndLegend = 66, 14, 5
	if b.plot != nil && b.runsDown() {
		return usualWidth, len(b.plot.Y.Names) + axesAndLegend
	}
	if b.plot != nil && b.plot.Rings != nil {
		return usualWidth, 2 * usualHeight
	}
	return usualWidth, usualHeight
}

// runsDown reports whether the points are one to a row.
func (b *plotBody) runsDown() bool { return b.plot.Y.Names != nil }

func (b *plotBody) names() []string {
	if names := b.whole.Figure.Names; names != nil || b.plot == nil {
		return names
	}
	return b.plot.Y.Names
}

func (b *plotBody) jump(c *cursor, item int) {
	if b.whole.Figure.Names != nil {
		c.row = item
	} else {
		c.column = item
	}
}

func (b *plotBody) settle(c *cursor) {
	c.row = ui.Clamp(c.row, 0, b.whole.Figure.Panels()-1)
	if c.row != b.panel {
		b.panel, b.plot = c.row, b.whole.Figure.Plot(c.row)
	}
	if points := b.plot.Cursor; points != nil {
		// The cursor follows the plot's point of interest, such as the cut-off, when that moves.
		if !c.isPlaced || c.start != points.Start {
			c.column, c.start = points.Start, points.Start
		}
		c.column = ui.Clamp(c.column, points.First, points.Last)
	}
	c.isPlaced = true
}

// move steps through the points along the way that they run, and through the panels across it.
func (b *plotBody) move(c *cursor, across, down int) {
	switch points := b.plot.Cursor; {
	case points == nil:
		c.row += across + down
	case b.runsDown():
		c.row += across
		c.column += down
	case b.whole.Figure.Panels() > 1:
		c.row += down
		c.column += across
	default: // up and down take larger steps
		stride := max(1, (points.Last-points.First)/50)
		c.column += across - ui.Clamp(down, -100, 100)*stride
	}
}

func (b *plotBody) choose(c *cursor, pair page.Pair) bool {
	points := b.plot.Cursor
	if points == nil || points.PointOf == nil {
		return false
	}
	point, found := points.PointOf(pair)
	found = found && point >= points.First && point <= points.Last
	if found {
		c.column = point
	}
	return found
}

func (b *plotBody) click(c *cursor, x, _ int) bool {
	const labels = 8 // about the width of the vertical axis
	if points := b.plot.Cursor; points != nil && !b.runsDown() {
		share := float64(x-labels) / float64(max(1, b.room.width-labels))
		c.column = points.First + int(math.Round(share*float64(points.Last-points.First)))
	}
	return false
}

func (b *plotBody) detail(c *cursor) page.Detail {
	if b.plot.Cursor != nil {
		return b.plot.Cursor.Detail(c.column)
	}
	if b.plot.Inset == nil {
		return page.Detail{}
	}
	return page.Detail{Title: b.plot.Title, Lines: b.plot.Inset}
}

func (b *plotBody) layout(_ *cursor, r room) { b.room = r }

func (b *plotBody) lines(c *cursor) []draw.Line {
	options := draw.PlotOptions{Width: b.room.width - 2, Height: b.room.height, Cursor: c.column, Braille: b.room.braille}
	if c.isHidden {
		options.Cursor = -1
	}
	lines := draw.Plot(b.plot, options)
	if panels := b.whole.Figure.Panels(); panels > 1 {
		turns := keys.Up.Name() + "/" + keys.Down.Name()
		if b.runsDown() {
			turns = keys.Left.Name() + "/" + keys.Right.Name()
		}
		lead := draw.Text(draw.Accent, b.plot.Title).Add(draw.Muted, fmt.Sprintf(" (%d/%d %s) ", b.panel+1, panels, turns))
		lines[0] = lead.Add(draw.Muted, strings.TrimSpace(lines[0].String()))
	}
	return ui.Indented(lines)
}

func (b *plotBody) place(c *cursor) string {
	if b.plot.Cursor == nil || c.isHidden {
		return ""
	}
	return "@ is the cursor"
}
