package draw

import (
	"math"

	"iolbench/internal/page"
)

// canvas is the inside of a plot's axes.
type canvas struct {
	width, height int
	x, y          page.Axis
	braille       bool   // whether Braille dots may be used
	cells         []rune // row by row from the top; 0 is blank
	tones         []Tone // one for each cell
}

// pen is how to mark a cell.
type pen struct {
	mark    byte
	tone    Tone
	braille bool // set one dot of the cell in place of the mark
}

// A Braille character is brailleBlank plus a bit for each dot of a small grid.
const (
	brailleBlank   = 0x2800
	brailleRows    = 4
	brailleColumns = 2
)

var brailleDots = [brailleRows][brailleColumns]rune{
	{0x01, 0x08},
	{0x02, 0x10},
	{0x04, 0x20},
	{0x40, 0x80},
}

func newCanvas(width, height int, x, y page.Axis, braille bool) *canvas {
	return &canvas{
		width:   width,
		height:  height,
		x:       x,
		y:       y,
		braille: braille,
		cells:   make([]rune, width*height),
		tones:   make([]Tone, width*height),
	}
}

// share is how far along an axis a value lies.
func share(a page.Axis, value float64) float64 {
	if a.Max == a.Min {
		return value - a.Min
	}
	if a.Reversed {
		return (a.Max - value) / (a.Max - a.Min)
	}
	return (value - a.Min) / (a.Max - a.Min)
}

// position is in cells from the top left, with a cell's centre at whole numbers.
type position struct{ column, row float64 }

func (c *canvas) locate(x, y float64) position {
	column := share(c.x, x) * float64(c.width-1)
	if c.height == 1 { // scaling by 0 would bring every other name's points into this row
		return position{column: column, row: share(c.y, y)}
	}
	return position{column: column, row: (1 - share(c.y, y)) * float64(c.height-1)}
}

// holds is false for a NaN.
func (c *canvas) holds(at position) bool {
	return at.column > -0.5 && at.column < float64(c.width)-0.5 &&
		at.row > -0.5 && at.row < float64(c.height)-0.5
}

func (c *canvas) put(at position, p pen) {
	if !c.holds(at) {
		return
	}
	fromTop := at.row + 0.5
	fromLeft := at.column + 0.5
	i := int(fromTop)*c.width + int(fromLeft)
	c.tones[i] = p.tone
	if !p.braille {
		c.cells[i] = rune(p.mark)
		return
	}
	dotRow := int(fromTop*brailleRows) % brailleRows
	dotColumn := int(fromLeft*brailleColumns) % brailleColumns
	// The dots already there stay, and a mark gives way.
	c.cells[i] = max(c.cells[i], brailleBlank) | brailleDots[dotRow][dotColumn]
}

// join marks the way between two positions, so many times for each cell.
func (c *canvas) join(from, to position, p pen, perCell float64) {
	const longest = 1e4 // a line to a point far outside would take too long
	across := to.column - from.column
	down := to.row - from.row
	length := max(math.Abs(across), math.Abs(down))
	if math.IsNaN(length) || length >= longest {
		return
	}
	steps := math.Ceil(length * perCell)
	for k := 1.0; k < steps; k++ {
		c.put(position{column: from.column + across*k/steps, row: from.row + down*k/steps}, p)
	}
}

// drawSpans fills each bar, and shows a ribbon by its extent at each of its points.
func (c *canvas) drawSpans(s page.Series) {
	p := pen{mark: s.Mark, tone: toneOf(s)}
	halfWidth := s.Width / 2 / (c.x.Max - c.x.Min) * float64(c.width-1)
	for i, x := range s.X {
		base, top := c.locate(x, s.Base[i]), c.locate(x, s.Y[i])
		if s.Style == page.Bars && s.Y[i] == s.Base[i] {
			continue
		}
		first := math.Round(base.column - halfWidth)
		for cell := range max(1, int(2*halfWidth)) {
			base.column, top.column = first+float64(cell), first+float64(cell)
			c.put(base, p)
			c.put(top, p)
			c.join(base, top, p, 1)
		}
	}
}

func (c *canvas) drawSeries(s page.Series) {
	if s.Base != nil {
		c.drawSpans(s)
		return
	}
	isLine := s.Style != page.Points
	// Marks tell points apart, so only lines and clouds of dots turn to Braille.
	p := pen{mark: s.Mark, tone: toneOf(s), braille: c.braille && (isLine || s.Mark == '.')}
	perCell := 1.0
	if p.braille && s.Style == page.Solid {
		perCell = brailleRows
	}
	var previous position
	for i := range s.X {
		at := c.locate(s.X[i], s.Y[i])
		c.put(at, p)
		if isLine && i > 0 {
			c.join(previous, at, p, perCell)
		}
		previous = at
	}
}

// drawData draws a plot's series, and over them the cursor, unless that is -1.
func (c *canvas) drawData(p *page.Plot, cursor int) {
	for _, s := range p.Series {
		c.drawSeries(s)
	}
	if p.Cursor != nil && cursor >= 0 {
		c.drawCursor(p.Cursor.At(cursor))
	}
}

// drawCursor marks a point, at the edge if it lies outside.
func (c *canvas) drawCursor(x, y float64) {
	at := c.locate(x, y)
	at.column = min(max(at.column, 0), float64(c.width-1))
	at.row = min(max(at.row, 0), float64(c.height-1))
	c.put(at, pen{mark: '@', tone: Cursor})
}

// line is one row, with a span for each run of one tone.
func (c *canvas) line(row int) (line Line) {
	start := row * c.width
	cells := c.cells[start : start+c.width]
	tones := c.tones[start : start+c.width]
	for i, cell := range cells {
		cells[i] = max(cell, ' ')
	}
	for from := 0; from < len(cells); {
		to := from + 1
		for to < len(cells) && tones[to] == tones[from] {
			to++
		}
		line = append(line, Span{Text: string(cells[from:to]), Tone: tones[from]})
		from = to
	}
	return line
}
