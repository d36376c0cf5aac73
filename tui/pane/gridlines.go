package pane

import (
	"strconv"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/tui/ui"
)

func (g *grid) lines(c *cursor) []draw.Line {
	lines := g.header(c)
	end := g.rows.end(c.top, g.cells.Height)
	for row := c.top; row < end; row++ {
		if row > c.top && g.rows.beginsBand(row) {
			lines = append(lines, g.border(c, row))
		}
		for line := range g.rows.size {
			lines = append(lines, g.rowLine(c, row, line == (g.rows.size-1)/2))
		}
	}
	if g.isWhole {
		return lines
	}
	return g.withScrollBars(lines, c, end)
}

// across appends a span for each column in sight, with another at each border.
func (g *grid) across(line draw.Line, c *cursor, border draw.Span, span func(column int) draw.Span) draw.Line {
	for column := c.left; column < g.columns.end(c.left, g.cells.Width); column++ {
		if column > c.left && g.columns.beginsBand(column) {
			line = append(line, border)
		}
		line = append(line, span(column))
	}
	return line
}

func (g *grid) sideBorder() draw.Span {
	return draw.Span{Text: g.room.theme.Border.Left, Tone: draw.Muted}
}

func (g *grid) header(c *cursor) (lines []draw.Line) {
	if g.Bands != nil {
		lines = append(lines, g.bandNames(c))
	}
	count := max(1, g.nameLines)
	for line := range count {
		corner := ""
		if line == count-1 && g.estimateWidth > 0 {
			corner = g.Estimate.Title + " "
		}
		start := draw.Text(draw.Muted, draw.Right(corner, g.cells.X))
		lines = append(lines, g.across(start, c, g.sideBorder(), func(column int) draw.Span {
			heading := draw.Span{Text: centre(g.heading(column, line), g.columns.size), Tone: draw.Muted}
			if column == c.column && !c.isHidden {
				heading.Tone = ui.Brand
			}
			return heading
		}))
	}
	return lines
}

// heading is one line of a column's name, or its number.
func (g *grid) heading(column, line int) string {
	if !g.IsSquare() {
		return draw.Shorten(g.PairHeading(column)[line], g.columns.size-1)
	}
	name, width := g.Labels[column], g.columns.size-1
	switch first, rest, hasTwo := strings.Cut(name, " "); {
	case g.nameLines == 0:
		return strconv.Itoa(column + 1)
	case g.nameLines == 1:
	case hasTwo && draw.Width(name) > width:
		name = []string{first, rest}[line]
	case line == 0:
		name = ""
	}
	return draw.Abbreviate(name, width)
}

func centre(text string, width int) string {
	return draw.Left(draw.Spaces((width-draw.Width(text))/2)+text, width)
}

func (g *grid) bandNames(c *cursor) draw.Line {
	line := draw.Text(draw.Plain, draw.Spaces(g.cells.X))
	end := g.columns.end(c.left, g.cells.Width)
	for band := g.columns.bandOf(c.left); band <= g.columns.bandOf(end-1); band++ {
		first, last := max(c.left, g.Bands[band].First), end-1
		if band+1 < len(g.Bands) {
			last = min(last, g.Bands[band+1].First-1)
		}
		if first > c.left {
			line = append(line, g.sideBorder())
		}
		line = append(line, draw.Text(draw.Heading, " "+g.Bands[band].Name).Fit(g.columns.span(first, last))...)
	}
	return line
}

// border is the rule above a group's first row, with its name.
func (g *grid) border(c *cursor, row int) draw.Line {
	edges := g.room.theme.Border
	label := bandLabel(g.room.theme, g.Bands[g.rows.bandOf(row)], g.cells.X)
	rule := draw.Span{Text: strings.Repeat(edges.Top, g.columns.size), Tone: draw.Muted}
	return g.across(label, c, draw.Span{Text: edges.Middle, Tone: draw.Muted}, func(int) draw.Span { return rule })
}

func bandLabel(theme *ui.Theme, band page.Band, width int) draw.Line {
	label := draw.Text(draw.Heading, " "+band.Name+" ")
	return label.Add(draw.Muted, strings.Repeat(theme.Border.Top, max(0, width-label.Width()))).Fit(width)
}

// rowLine is one line of a row. Only one of a tall row's has text.
func (g *grid) rowLine(c *cursor, row int, hasText bool) draw.Line {
	label := draw.Text(draw.Plain, draw.Spaces(g.cells.X))
	if hasText {
		label = g.label(row, row == c.row && !c.isHidden)
	}
	return g.across(label, c, g.sideBorder(), func(column int) draw.Span { return g.cell(c, row, column, hasText) })
}

func (g *grid) label(row int, hasCursor bool) draw.Line {
	name := draw.Span{Text: draw.Left(draw.Shorten(g.Labels[row], g.nameWidth), g.nameWidth)}
	if hasCursor {
		name.Tone = ui.Brand
	}
	line := draw.Line{{Text: " " + g.Number(row), Tone: draw.Muted}, name}
	if g.estimateWidth > 0 {
		line = line.Add(draw.Muted, draw.Right(g.EstimateOf(row), g.estimateWidth))
	}
	return line.Add(draw.Plain, " ")
}

// isOnArm reports whether a row shows the crosshair's upright arm. Among many rows
// only some do, since every move sends the arm to the terminal again.
func isOnArm(row, rowsInSight int) bool {
	const mostMarks = 16
	return row%(1+(rowsInSight-1)/mostMarks) == 0
}

// cell is a value on its shade. The crosshair runs from the cursor to its two names.
func (g *grid) cell(c *cursor, row, column int, hasText bool) draw.Span {
	shade := g.Shade(row, column)
	inRow := !c.isHidden && row == c.row && column <= c.column
	isMarked := hasText && isOnArm(row, min(g.rows.count, g.cells.Height/g.rows.size))
	inColumn := !c.isHidden && column == c.column && (row == c.row || row < c.row && isMarked)
	span := draw.Span{Tone: ui.ShadeTone(shade, inRow)}
	before, value, after := " ", "", " "
	if hasText {
		before, value, after = g.Marked(row, column, g.text(row, column))
	}
	if hasText && shade != 0 && marksDirection(g.room.theme) {
		after = directionMark(shade)
	}
	edges := g.room.theme.Border
	fill := " "
	switch {
	case inRow && inColumn:
		span.Tone = draw.Cursor
		if hasText {
			before, after = "[", "]"
		}
	case inRow && hasText && g.Symbols:
		fill = edges.Top
		before = strings.ReplaceAll(before, " ", fill)
		after = strings.ReplaceAll(after, " ", fill)
	case inColumn && hasText && before == " ":
		before = edges.Left
	}
	if g.Symbols {
		spare := g.columns.size - 3
		if value == "" {
			value = " "
		}
		span.Text = strings.Repeat(fill, spare/2) + before + value + after + strings.Repeat(fill, spare-spare/2)
	} else {
		span.Text = centre(before+draw.Right(value, g.narrowestCell()-2)+after, g.columns.size)
	}
	return span
}

// text gives a very small p-value one digit.
func (g *grid) text(row, column int) string {
	cell := g.Value(row, column)
	text := cell.Display(g.Digits)
	if cell.Kind == page.Probability && len(text) > draw.ShortCell {
		return cell.Rough()
	}
	return text
}

// withScrollBars marks which part of the whole is in sight, along the right and the bottom.
func (g *grid) withScrollBars(lines []draw.Line, c *cursor, endRow int) []draw.Line {
	edges := g.room.theme.Border
	tall, wide := "┃", "━"
	if g.room.theme.ASCII {
		tall, wide = "#", "#"
	}
	bar := func(isThumb bool, thumb, track string) draw.Span {
		if isThumb {
			return draw.Span{Text: thumb, Tone: draw.Accent}
		}
		return draw.Span{Text: track, Tone: ui.Frame}
	}
	endColumn := g.columns.end(c.left, g.cells.Width)
	width := min(g.columns.span(c.left, endColumn-1), g.cells.Width)
	rows := lines[g.cells.Y:]
	for i, line := range rows {
		if c.top == 0 && endRow == g.rows.count {
			break // every row is in sight
		}
		rows[i] = append(line.Until(g.cells.X+width), bar(g.rows.thumb(c.top, endRow, i, len(rows)), tall, edges.Left))
	}
	if !g.scrollsAcross() {
		return lines
	}
	bottom := draw.Text(draw.Plain, draw.Spaces(g.cells.X))
	for i := range width {
		bottom = append(bottom, bar(g.columns.thumb(c.left, endColumn, i, width), wide, edges.Top))
	}
	return append(lines, bottom)
}
