package pane

import (
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/tui/ui"
)

// overview shows a whole matrix, with a block for so many of its rows and columns.
type overview struct {
	*draw.Matrix
	sums *shadeSums

	room          room
	height        int // without the legend
	rows, columns []stretch
	labelWidth    int
	blockWidth    int
}

// stretch is the items of one row or column of blocks. An empty one is the border before a group.
type stretch struct{ first, end int }

func (s stretch) isBorder() bool      { return s.first == s.end }
func (s stretch) holds(item int) bool { return item >= s.first && item < s.end }

// halves divides the stretch, unless it is one item.
func (s stretch) halves() (upper, lower stretch) {
	middle := (s.first + s.end + 1) / 2
	return stretch{s.first, middle}, stretch{min(middle, s.end-1), s.end}
}

// divide deals the items evenly into at most so many stretches. It draws no borders if they would take too many.
func divide(items int, bands []page.Band, most int) []stretch {
	most = max(most, 1)
	if bands == nil || 2*len(bands) > most {
		bands = []page.Band{{}}
	}
	// Each group has one stretch, and a share of the rest.
	spare := min(items-len(bands), most-(2*len(bands)-1))
	shareUpTo := func(item, band int) int { return spare * (item - band) / max(1, items-len(bands)) }
	var all []stretch
	for i, band := range bands {
		end := items
		if i+1 < len(bands) {
			end = bands[i+1].First
		}
		if i > 0 {
			all = append(all, stretch{band.First, band.First})
		}
		size, count := end-band.First, 1+shareUpTo(end, i+1)-shareUpTo(band.First, i)
		for k := range count {
			all = append(all, stretch{band.First + size*k/count, band.First + size*(k+1)/count})
		}
	}
	return all
}

func (o *overview) layout(r room, height int) {
	const widestBlock = 6
	o.room, o.height = r, height
	items := len(o.Names)
	o.rows = divide(items, o.Bands, height-1)
	o.labelWidth = o.EstimateWidth + 2
	if o.namesRows() {
		o.labelWidth = min(o.NameWidth, usualName, r.width/3) + 3
	}
	for _, band := range o.Bands {
		o.labelWidth = max(o.labelWidth, min(draw.Width(band.Name)+2, r.width/4))
	}
	width := r.width - o.labelWidth - 1
	o.columns = divide(items, o.Bands, width)
	o.blockWidth = ui.Clamp(width/len(o.columns), 1, widestBlock)
}

// namesRows reports whether the rows are labelled by a name, and not by an estimate that stands for them all.
func (o *overview) namesRows() bool {
	isSingle := !slices.ContainsFunc(o.rows, func(s stretch) bool { return s.end-s.first > 1 })
	return isSingle || o.Order != o.Estimate.Title && o.Bands == nil
}

func (o *overview) legendEntries(theme *ui.Theme) []string {
	entries := []string{"grey: not significant"}
	if marksDirection(theme) {
		entries[0] = ". not significant"
	}
	return append(entries, "a block is the mean of its pairs")
}

// step goes so many stretches on from an item's, over any border.
func step(all []stretch, item, by int) int {
	if by == 0 {
		return item
	}
	blocks := slices.DeleteFunc(slices.Clone(all), stretch.isBorder)
	at := slices.IndexFunc(blocks, func(s stretch) bool { return s.holds(item) })
	if at+by >= len(blocks) {
		return blocks[len(blocks)-1].end - 1
	}
	return blocks[max(at+by, 0)].first
}

func (o *overview) move(c *cursor, across, down int) {
	c.row = step(o.rows, c.row, down)
	c.column = step(o.columns, c.column, across)
}

func (o *overview) click(c *cursor, x, y int) {
	if y > 0 {
		c.row = o.rows[min(y-1, len(o.rows)-1)].first
	}
	x -= o.labelWidth
	for _, columns := range o.columns {
		if x >= 0 {
			c.column = columns.first
		}
		x -= o.widthOf(columns)
	}
}

func (o *overview) widthOf(columns stretch) int {
	if columns.isBorder() {
		return 1
	}
	return o.blockWidth
}

func (o *overview) lines(c *cursor) []draw.Line {
	lines := []draw.Line{o.header()}
	for i, rows := range o.rows {
		line := o.label(rows, c)
		hasArm := isOnArm(i, len(o.rows)) || rows.holds(c.row)
		for _, columns := range o.columns {
			line = append(line, o.block(rows, columns, c, hasArm))
		}
		lines = append(lines, line)
	}
	return lines
}

// header names the groups or numbers some columns.
func (o *overview) header() draw.Line {
	corner := ""
	if !o.namesRows() {
		corner = o.Estimate.Title + " "
	}
	line := draw.Text(draw.Muted, draw.Right(corner, o.labelWidth))
	x := o.labelWidth
	items := ruler{bands: o.Bands}
	width := o.labelWidth
	for _, columns := range o.columns {
		width += o.widthOf(columns)
	}
	for i, columns := range o.columns {
		heading := draw.Text(draw.Muted, say.Count(columns.first+1))
		isDue := i == 0 || x-line.Width() >= 5
		if o.Bands != nil {
			heading = draw.Text(draw.Heading, o.Bands[items.bandOf(columns.first)].Name)
			isDue = i == 0 || o.columns[i-1].isBorder()
		}
		if isDue && (o.Bands != nil || x+heading.Width() <= width) {
			line = append(line.Until(max(x-1, 0)).Add(draw.Plain, " "), heading...)
		}
		x += o.widthOf(columns)
	}
	return line.Fit(width)
}

func (o *overview) label(rows stretch, c *cursor) draw.Line {
	if rows.isBorder() {
		return bandLabel(o.room.theme, o.Bands[ruler{bands: o.Bands}.bandOf(rows.first)], o.labelWidth)
	}
	text := draw.Right(o.EstimateOf(rows.first), o.labelWidth-2)
	if o.namesRows() {
		text = draw.Left(draw.Shorten(o.Labels[rows.first], o.labelWidth-2), o.labelWidth-2)
	}
	if rows.holds(c.row) && !c.isHidden {
		return draw.Text(draw.Accent, ">"+text+" ")
	}
	return draw.Text(draw.Muted, " "+text+" ")
}

// block is two pixels where the terminal can paint half a cell. The crosshair runs from the cursor to the edges' labels.
func (o *overview) block(rows, columns stretch, c *cursor, hasArm bool) draw.Span {
	theme, width := o.room.theme, o.widthOf(columns)
	fill := func(mark string, tone draw.Tone) draw.Span {
		return draw.Span{Text: strings.Repeat(mark, width), Tone: tone}
	}
	switch {
	case rows.isBorder() && columns.isBorder():
		return fill(theme.Border.Middle, draw.Muted)
	case rows.isBorder():
		return fill(theme.Border.Top, draw.Muted)
	case columns.isBorder():
		return fill(theme.Border.Left, draw.Muted)
	}
	shade := o.sums.mean(rows, columns)
	inRow := !c.isHidden && rows.holds(c.row) && columns.first <= c.column
	inColumn := !c.isHidden && hasArm && columns.holds(c.column) && rows.first <= c.row
	switch {
	case inRow && inColumn:
		return draw.Span{Text: centre("@", width), Tone: draw.Cursor}
	case inRow:
		return fill(theme.Border.Top, ui.ShadeTone(shade, true))
	case inColumn:
		return draw.Span{Text: centre(theme.Border.Left, width), Tone: ui.ShadeTone(shade, true)}
	case marksDirection(theme) && shade == 0:
		return fill(".", ui.ShadeTone(shade, false))
	case marksDirection(theme):
		return fill(directionMark(shade), ui.ShadeTone(shade, false))
	}
	upperRows, lowerRows := rows.halves()
	upper, lower := o.sums.mean(upperRows, columns), o.sums.mean(lowerRows, columns)
	if theme.ASCII || upper == lower {
		return fill(" ", ui.ShadeTone(shade, false))
	}
	return fill("▀", ui.BlockTone(upper, lower))
}
