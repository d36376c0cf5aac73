package pane

import (
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/tui/ui"
)

const (
	measuredRows = 300
	widestColumn = 80
	mostJumps    = 10_000
)

// tableBody has a cell cursor. The header and the first column stay put.
type tableBody struct {
	*draw.Table
	whole page.Part
	items []string

	columns []int // into Shown, in the order of the screen; the cursor's column is a place in this
	placed  []placedColumn
	hasMore bool // to the right
	room    room
}

// placedColumn is a column that is in sight.
type placedColumn struct{ place, x, width int }

func newTableBody(part page.Part) *tableBody {
	b := &tableBody{Table: draw.NewTable(part.Table, measuredRows, widestColumn), whole: part}
	for row := 0; b.Rows <= mostJumps && row < b.Rows; row++ {
		b.items = append(b.items, b.Shown[0].Cell(row).Display(0))
	}
	b.orderColumns(false)
	return b
}

// orderColumns puts the foremost first if not all are in sight.
func (b *tableBody) orderColumns(isNarrow bool) {
	b.columns = b.columns[:0]
	for i, column := range b.Shown {
		if !slices.Contains(b.Redundant, column.Title) {
			b.columns = append(b.columns, i)
		}
	}
	rank := func(column int) int {
		if at := slices.Index(b.Foremost, b.Shown[column].Title); at >= 0 {
			return at
		}
		return len(b.Foremost)
	}
	if isNarrow {
		slices.SortStableFunc(b.columns, func(x, y int) int { return rank(x) - rank(y) })
	}
}

func (b *tableBody) part() page.Part           { return b.whole }
func (b *tableBody) names() []string           { return b.items }
func (b *tableBody) size() (width, height int) { return b.Width() + 2, b.Rows + 1 }
func (b *tableBody) jump(c *cursor, item int)  { c.row = item }
func (b *tableBody) settle(c *cursor)          { b.move(c, 0, 0) }

func (b *tableBody) move(c *cursor, across, down int) {
	c.row = ui.Clamp(c.row+down, 0, b.Rows-1)
	c.column = ui.Clamp(c.column+across, 0, len(b.columns)-1)
}

func (b *tableBody) choose(c *cursor, pair page.Pair) bool {
	if b.RowOf == nil {
		return false
	}
	row, found := b.RowOf(pair)
	if found {
		c.row = row
	}
	return found
}

func (b *tableBody) click(c *cursor, x, y int) bool {
	for _, column := range b.placed {
		if x >= column.x-1 {
			c.column = column.place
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

// action is what Enter does on the cursor's cell, or nil.
func (b *tableBody) action(c *cursor) *page.Action {
	if b.Action == nil || b.Rows == 0 {
		return nil
	}
	return b.Action(c.row, b.columns[c.column])
}

func (b *tableBody) layout(c *cursor, r room) {
	b.room = r
	b.orderColumns(b.Width()+2 > r.width)
	c.top = ui.Scroll(c.top, c.row, max(1, r.height-1), b.Rows)
	if r.isBrief {
		c.top = 0
	}
	for c.left = ui.Clamp(c.left, 1, max(c.column, 1)); ; c.left++ {
		b.placeColumns(c.left)
		isWhole := func(p placedColumn) bool { return p.place == c.column && p.width == b.Widths[b.columns[p.place]] }
		if c.left >= c.column || slices.ContainsFunc(b.placed, isWhole) {
			return
		}
	}
}

// placeColumns puts the first column, and then those from some place on. A text
// column may be cut to fit; a number is shown whole or not at all.
func (b *tableBody) placeColumns(left int) {
	const narrowestText = 8
	first := placedColumn{x: 1, width: min(b.Widths[b.columns[0]], b.room.width*3/5)}
	b.placed, b.hasMore = []placedColumn{first}, false
	x := first.x + first.width + draw.Gap
	for place := left; place < len(b.columns) && !b.hasMore; place++ {
		column, spare := b.columns[place], b.room.width-1-x
		b.hasMore = b.Widths[column] > spare
		isWorthCutting := spare >= 2*narrowestText || place == left && spare >= narrowestText
		if !b.hasMore || b.IsText(column) && isWorthCutting {
			b.placed = append(b.placed, placedColumn{place: place, x: x, width: min(b.Widths[column], spare)})
		}
		x += b.Widths[column] + draw.Gap
	}
}

func (b *tableBody) lines(c *cursor) []draw.Line {
	header := b.line(" ", func(place int) draw.Span {
		title := draw.Span{Text: b.Title(b.columns[place]), Tone: draw.Heading}
		if place == c.column && !c.isHidden && !b.room.isBrief {
			title.Tone = draw.Accent
		}
		return title
	})
	if b.hasMore {
		header = header.Fit(b.room.width-1).Add(draw.Accent, ">")
	}
	lines := []draw.Line{header}
	end := c.top + b.rowsInSight(c)
	for row := c.top; row < end; row++ {
		lines = append(lines, b.row(row, c))
	}
	// Beside another view the first rows stay put, and a later one that has the cursor is pinned below them.
	if last := len(lines) - 1; b.room.isBrief && c.row >= end && !c.isHidden && last > 1 {
		lines[last-1] = draw.Text(draw.Muted, " ...")
		lines[last] = b.row(c.row, c)
	}
	return lines
}

func (b *tableBody) rowsInSight(c *cursor) int { return min(max(1, b.room.height-1), b.Rows-c.top) }

func (b *tableBody) row(row int, c *cursor) draw.Line {
	mark, tone := " ", draw.Plain
	if b.Strong != nil && b.Strong(row) {
		tone = draw.Series
	}
	hasCursor := row == c.row && !c.isHidden
	if hasCursor {
		mark = ">"
	}
	return b.line(mark, func(place int) draw.Span {
		cell := draw.Span{Text: b.Cell(row, b.columns[place]), Tone: tone}
		if hasCursor && place == c.column {
			cell.Tone = draw.Cursor
		}
		return cell
	})
}

func (b *tableBody) line(mark string, cell func(place int) draw.Span) draw.Line {
	line := draw.Text(draw.Accent, mark)
	for _, column := range b.placed {
		span := cell(column.place)
		if draw.Width(span.Text) > column.width && b.IsText(b.columns[column.place]) {
			span.Text = strings.TrimRight(span.Text, " ")
			span.Text = draw.Line{span}.Fit(column.width).String()
		}
		gap := draw.Span{Text: draw.Spaces(column.x - line.Width())}
		if line[len(line)-1].Tone == span.Tone { // one run of colour is less to send
			gap.Tone = span.Tone
		}
		line = append(line, gap, span)
	}
	return line
}

func (b *tableBody) place(c *cursor) string {
	place := fmt.Sprintf("row %s of %s", say.Count(min(c.row+1, b.Rows)), say.Count(b.Rows))
	if b.room.isBrief {
		return place
	}
	return place + fmt.Sprintf(", column %d of %d", c.column+1, len(b.columns))
}
