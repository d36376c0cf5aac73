package pane

import (
	"iolbench/internal/page/draw"
	"iolbench/tui/ui"
)

// grid lays out a matrix's cells under headers that stay put. It spends spare
// room on whole names, then the estimates, then cells wide enough for the columns' names.
type grid struct {
	*draw.Matrix
	room   room
	height int // without the legend

	nameWidth, estimateWidth int // the latter is 0 where there is no room for estimates
	nameLines                int // over the columns; with 0 they are numbered
	rows, columns            ruler
	cells                    ui.Area // within the body
	isWhole                  bool
}

const (
	narrowestNamedCell = 6
	narrowestPair      = 10
	widestCell         = 11
	usualName          = 16
	tallestRow         = 3
)

func newGrid(m *draw.Matrix) *grid {
	return &grid{
		Matrix:  m,
		rows:    ruler{count: len(m.Names), size: 1, bands: m.Bands},
		columns: ruler{count: m.Columns(), size: 1, bands: m.Bands},
	}
}

func (g *grid) layout(c *cursor, r room, height int) {
	g.room, g.height = r, height
	g.shareWidth()
	g.shareHeight()
	g.isWhole = g.rows.length() <= g.cells.Height && g.columns.length() <= g.cells.Width
	if !g.isWhole { // the scroll bars mark the place
		g.cells.Width--
	}
	if g.scrollsAcross() {
		g.cells.Height--
	}
	c.top = g.rows.scroll(c.top, c.row, g.cells.Height)
	c.left = g.columns.scroll(c.left, c.column, g.cells.Width)
}

func (g *grid) scrollsAcross() bool { return g.columns.length() > g.cells.Width }

// narrowestCell allows for a very small p-value having one digit, and for a mark of direction.
func (g *grid) narrowestCell() int {
	if g.Symbols {
		return max(len("(1)"), g.NumberWidth+1)
	}
	return max(g.Widest-len(".0"), draw.ShortCell) + len("[*]")
}

// cellWidths are the least and the most that a column takes. A pair has no number, so it needs room for its names.
func (g *grid) cellWidths() (least, most int) {
	if g.IsSquare() {
		return g.narrowestCell(), widestCell
	}
	return max(g.narrowestCell(), min(g.CellWidth, narrowestPair)), max(g.CellWidth, widestCell)
}

func (g *grid) shareWidth() {
	var widest int
	g.columns.size, widest = g.cellWidths()
	margins := len(g.Number(0)) + 2
	spare := g.room.width - margins - g.columns.length()
	least := min(usualName, g.room.width/3)
	if g.room.isBrief {
		least = narrowestNamedCell
	}
	g.nameWidth = min(g.NameWidth, max(least, spare))
	spare -= g.nameWidth

	g.estimateWidth = 0
	if spare >= g.EstimateWidth || spare < 0 && g.room.width >= 80 {
		g.estimateWidth = g.EstimateWidth
		spare -= g.estimateWidth
	}
	g.columns.size += ui.Clamp((spare-1)/g.columns.count, 0, widest-g.columns.size)
	g.cells.X = margins + g.nameWidth + g.estimateWidth
	g.cells.Width = g.room.width - g.cells.X
}

func (g *grid) shareHeight() {
	g.rows.size = 1
	above := 1
	if g.Bands != nil {
		above++
	}
	spare := g.height - above - g.rows.length()
	g.nameLines = 0
	if g.columns.size >= narrowestNamedCell {
		g.nameLines = 1
		if g.NameWidth >= g.columns.size && spare != 0 || !g.IsSquare() {
			g.nameLines++
			above++
			spare--
		}
	}
	// A tall cell has its value in the middle, and is never taller than it looks wide.
	g.rows.size += ui.Clamp((spare-1)/g.rows.count, 0, min(tallestRow, g.columns.size/2)-1)
	g.cells.Y = above
	g.cells.Height = g.height - above
}

func (g *grid) click(c *cursor, x, y int) {
	if y >= g.cells.Y {
		c.row = g.rows.at(c.top, y-g.cells.Y)
	}
	if x >= g.cells.X {
		c.column = g.columns.at(c.left, x-g.cells.X)
	}
}
