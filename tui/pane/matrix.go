package pane

import (
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/tui/ui"
)

// zoom is how the user wants a matrix that is larger than its pane.
type zoom uint8

const (
	notChosen zoom = iota
	zoomedIn
	zoomedOut
)

// mostNamed is the most items with which a matrix that does not fit still opens on its
// cells, and not as an overview. With so few, their names matter more than the whole.
const mostNamed = 16

// matrixBody shows a matrix's cells, or an overview of the whole.
type matrixBody struct {
	*draw.Matrix
	whole page.Part
	items map[string]int // by name

	grid       *grid
	overview   *overview
	isOverview bool
	legend     []draw.Line
}

func newMatrixBody(ctx context.Context, part page.Part) (*matrixBody, error) {
	b := &matrixBody{Matrix: draw.NewMatrix(part.Matrix), whole: part, items: map[string]int{}}
	for i, name := range b.Names {
		b.items[name] = i
	}
	b.grid = newGrid(b.Matrix)
	if !b.IsSquare() { // it has few rows, and so no overview
		return b, nil
	}
	sums, err := sumShades(ctx, part.Matrix)
	b.overview = &overview{Matrix: b.Matrix, sums: sums}
	return b, err
}

func (b *matrixBody) part() page.Part { return b.whole }
func (b *matrixBody) names() []string { return b.Labels }

func (b *matrixBody) size() (width, height int) {
	const headerAndLegend = 4
	return b.NameWidth + b.CellWidth*b.Columns(), len(b.Names) + len(b.Bands) + headerAndLegend
}

func (b *matrixBody) settle(c *cursor) {
	if !c.isPlaced && b.IsSquare() {
		c.row = 1
	}
	c.isPlaced = true
	c.row = ui.Clamp(c.row, 0, len(b.Names)-1)
	c.column = ui.Clamp(c.column, 0, b.Columns()-1)
}

func (b *matrixBody) move(c *cursor, across, down int) {
	if b.isOverview {
		b.overview.move(c, across, down)
		return
	}
	c.row += down
	c.column += across
}

// jump goes to the item's row, beside the diagonal, where its nearest neighbours are.
func (b *matrixBody) jump(c *cursor, item int) {
	c.row = item
	if !b.IsSquare() {
		return
	}
	c.column = item - 1
	if item == 0 {
		c.column = 1
	}
}

func (b *matrixBody) choose(c *cursor, pair page.Pair) bool {
	row, hasRow := b.items[pair.A]
	column, hasColumn := b.items[pair.B]
	if !b.IsSquare() {
		row, hasRow = b.items[pair.Stratum]
		column = slices.Index(b.Pairs, page.Pair{A: pair.A, B: pair.B})
		hasColumn = column >= 0
	}
	if hasRow && hasColumn {
		c.row, c.column = row, column
	}
	return hasRow && hasColumn
}

func (b *matrixBody) click(c *cursor, x, y int) bool {
	if b.isOverview {
		b.overview.click(c, x, y)
	} else {
		b.grid.click(c, x, y)
	}
	return false
}

func (b *matrixBody) detail(c *cursor) page.Detail { return b.Detail(c.row, c.column) }

// canZoom reports whether the cells do not all fit.
func (b *matrixBody) canZoom() bool { return !b.grid.isWhole && b.IsSquare() }

func (b *matrixBody) layout(c *cursor, r room) {
	b.legend = legendOf(r, b.LegendEntries())
	b.grid.layout(c, r, r.height-len(b.legend))
	switch {
	case !b.canZoom():
		b.isOverview = false
	case r.isBrief || c.zoom == zoomedOut:
		b.isOverview = true
	default:
		b.isOverview = c.zoom == notChosen && b.Symbols && len(b.Names) > mostNamed
	}
	if b.isOverview {
		b.legend = legendOf(r, b.overview.legendEntries(r.theme))
		b.overview.layout(r, r.height-len(b.legend))
	}
}

func legendOf(r room, entries []string) []draw.Line {
	if r.isBrief {
		return nil
	}
	return ui.Indented(draw.Flow(draw.Muted, entries, draw.LegendGap, r.width-1))
}

// shadeKey says what the hues mean. It goes in the frame, where it costs no row.
func (b *matrixBody) shadeKey(theme *ui.Theme, width int) draw.Line {
	swatch := func(sign page.Shade, words string) draw.Line {
		line := draw.Text(draw.Plain, "  ")
		if marksDirection(theme) {
			return line.Add(ui.ShadeTone(sign*page.Strongest, false), directionMark(sign)).Add(draw.Plain, " "+words)
		}
		for shade := range page.Strongest {
			line = line.Add(ui.ShadeTone(sign*(shade+1), false), " ")
		}
		return line.Add(draw.Plain, " "+words)
	}
	subject := "row"
	if !b.IsSquare() {
		subject = "first"
	}
	key := append(swatch(1, subject+" is "+b.Leads), swatch(-1, subject+" is "+b.Trails)...)
	if key.Width() > width {
		return append(swatch(1, subject+" "+b.Leads), swatch(-1, b.Trails)...)
	}
	return key
}

// marksDirection reports whether a terminal has too few colours to show it by hue alone.
func marksDirection(theme *ui.Theme) bool { return theme.Colours < ui.ManyColours }

// directionMark points at the name of the item that leads.
func directionMark(shade page.Shade) string {
	if shade > 0 {
		return "<"
	}
	return "^"
}

func (b *matrixBody) lines(c *cursor) []draw.Line {
	lines, height := b.grid.lines, b.grid.height
	if b.isOverview {
		lines, height = b.overview.lines, b.overview.height
	}
	drawn := lines(c)
	if len(drawn) < height {
		drawn = append(drawn, nil)
	}
	return append(drawn, b.legend...)
}

func (b *matrixBody) place(c *cursor) string {
	place := fmt.Sprintf("row %s, column %s of %s", say.Count(c.row+1), say.Count(c.column+1), say.Count(b.Columns()))
	if b.grid.room.isBrief || !b.IsSquare() {
		return place
	}
	return "by " + b.Order + "; " + place
}
