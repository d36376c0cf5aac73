package tui

import (
	"fmt"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/say"
)

const (
	measuredRows = 300
	widestColumn = 48
	mostJumps    = 10_000
)

// tableBody has a cell cursor. The header and the first column stay put.
type tableBody struct {
	*draw.Table
	whole  page.Part
	items  []string
	starts []int // where each column was last drawn; 0 if it was not
}

func newTableBody(part page.Part) *tableBody {
	b := &tableBody{Table: draw.NewTable(part.Table, measuredRows, widestColumn), whole: part}
	for row := 0; b.Rows <= mostJumps && row < b.Rows; row++ {
		b.items = append(b.items, b.Shown[0].Cell(row).Display(0))
	}
	return b
}

func (b *tableBody) part() page.Part           { return b.whole }
func (b *tableBody) names() []string           { return b.items }
func (b *tableBody) size() (width, height int) { return b.Width() + 2, b.Rows + 1 }
func (b *tableBody) settle(c *cursor)          { c.placed = true; b.move(c, 0, 0) }
func (b *tableBody) jump(c *cursor, item int)  { c.row = item }

func (b *tableBody) move(c *cursor, across, down int) {
	c.row, c.column = clamp(c.row+down, 0, b.Rows-1), clamp(c.column+across, 0, len(b.Shown)-1)
}

func (b *tableBody) click(c *cursor, x, y int) bool {
	for column, start := range b.starts {
		if start > 0 && x >= start-1 {
			c.column = column
		}
	}
	if y > 0 {
		c.row = c.top + y - 1
	}
	return y == 0
}

func (b *tableBody) detail(c *cursor) page.Detail {
	if b.Detail == nil || b.Rows == 0 {
		return page.Detail{}
	}
	return b.Detail(c.row)
}

// placeColumns scrolls sideways to the cursor, and returns the visible columns'
// widths. A text column may be cut to fit; a number is shown whole or not at all.
func (b *tableBody) placeColumns(c *cursor, width int) (widths []int, hidden bool) {
	const narrowestText = 8
	for c.left = clamp(c.left, 1, max(c.column, 1)); ; c.left++ {
		widths, b.starts = make([]int, len(b.Shown)), make([]int, len(b.Shown))
		widths[0], b.starts[0], hidden = min(b.Widths[0], width*3/5), 1, false
		for column, x := c.left, 1+widths[0]+draw.Gap; column < len(b.Shown) && !hidden; column++ {
			room := width - 1 - x
			if hidden = b.Widths[column] > room; !hidden || b.IsText(column) && (room >= 2*narrowestText || column == c.left && room >= narrowestText) {
				widths[column], b.starts[column] = min(b.Widths[column], room), x
			}
			x += b.Widths[column] + draw.Gap
		}
		if c.left >= c.column || widths[c.column] == b.Widths[c.column] {
			return widths, hidden
		}
	}
}

func (b *tableBody) draw(c *cursor, width, height int, _ bool) ([]draw.Line, string) {
	widths, hidden := b.placeColumns(c, width)
	line := func(mark string, cell func(column int) (string, draw.Tone)) draw.Line {
		line := draw.Text(draw.Accent, mark)
		for column, w := range widths {
			if w == 0 {
				continue
			}
			text, tone := cell(column)
			if draw.Width(text) > w && b.IsText(column) {
				text = draw.Text(tone, text).Fit(w).String()
			}
			line = append(line, draw.Span{Text: draw.Spaces(b.starts[column] - line.Width())}, draw.Span{Text: text, Tone: tone})
		}
		return line
	}
	header := line(" ", func(column int) (string, draw.Tone) {
		if column == c.column && c.placed {
			return b.Title(column), draw.Accent
		}
		return b.Title(column), draw.Heading
	})
	if hidden {
		header = header.Fit(width-1).Add(draw.Accent, ">")
	}
	lines, rows := []draw.Line{header}, max(1, height-1)
	c.top = scroll(c.top, c.row, rows, b.Rows)
	for row := c.top; row < min(c.top+rows, b.Rows); row++ {
		mark, tone := " ", draw.Plain
		if b.Strong != nil && b.Strong(row) {
			tone = draw.Series
		}
		if row == c.row && c.placed {
			mark = ">"
		}
		lines = append(lines, line(mark, func(column int) (string, draw.Tone) {
			if mark == ">" && column == c.column {
				return b.Cell(row, column), draw.Cursor
			}
			return b.Cell(row, column), tone
		}))
	}
	return lines, fmt.Sprintf("row %s of %s, column %d of %d", say.Count(min(c.row+1, b.Rows)), say.Count(b.Rows), c.column+1, len(b.Shown))
}
