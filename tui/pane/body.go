// Package pane is the workbench's panes: a view's page with its matrix, tables
// and plots, the detail under the cursor, and the list to pick from.
// Each draws only what is in sight.
package pane

import (
	"context"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/tui/ui"
)

// cursor is the place in a body, and how far it is scrolled. It outlives the
// body, so that a change of settings leaves the user where they were.
type cursor struct {
	row, column, top, left int
	start                  int  // the Start of a plot's cursor when last seen, to notice when that moves
	zoom                   zoom // of a matrix
	isPlaced               bool
	isHidden               bool // as in a body that only fills spare room
}

// room is where and how a body is drawn.
type room struct {
	width, height int
	theme         *ui.Theme
	braille       bool
	isBrief       bool // it stands beside the view on show
}

// body is one part of a page.
type body interface {
	part() page.Part
	// size is the room that it would like.
	size() (width, height int)
	// settle brings a cursor within the body, placing a new one where it best starts.
	settle(c *cursor)
	move(c *cursor, across, down int)
	click(c *cursor, x, y int) (isOnHeader bool)
	// names are the items that jump can go to, or nil.
	names() []string
	jump(c *cursor, item int)
	// choose puts the cursor on a pair, and reports whether the body has it.
	choose(c *cursor, pair page.Pair) bool
	detail(c *cursor) page.Detail

	// layout scrolls to the cursor, and settles what lines will draw.
	layout(c *cursor, r room)
	lines(c *cursor) []draw.Line
	// place is that of the cursor, in words.
	place(c *cursor) string
}

// Page is a page measured for drawing.
type Page struct {
	*page.Page
	bodies []body
}

// Measure does the work that grows with the data, and so runs off the UI loop.
func Measure(ctx context.Context, p *page.Page) (*Page, error) {
	measured := &Page{Page: p}
	for _, part := range p.Shown() {
		var b body
		switch {
		case part.Table != nil:
			b = newTableBody(part)
		case part.Matrix != nil:
			var err error
			if b, err = newMatrixBody(ctx, part); err != nil {
				return nil, err
			}
		default:
			b = &plotBody{whole: part, panel: -1}
		}
		measured.bodies = append(measured.bodies, b)
	}
	return measured, nil
}

// TableLines draws a small table whole, with no cursor.
func TableLines(part page.Part, width int) []draw.Line {
	b, c := newTableBody(part), &cursor{isHidden: true}
	b.layout(c, room{width: width + 2, height: b.Rows + 1})
	lines := b.lines(c)
	for i, line := range lines {
		lines[i] = line.From(1)
	}
	return lines
}
