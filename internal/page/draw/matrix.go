package draw

import (
	"strconv"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/infer"
)

// Matrix is a matrix measured for drawing.
type Matrix struct {
	*page.Matrix
	LabelWidth int // all that is left of the cells: an item's number, name and estimate
	CellWidth  int

	names         []string // made safe to print
	numberWidth   int
	nameWidth     int
	estimateWidth int // with the space before it; 0 if estimates are left out
	compact       bool
}

const (
	shortCell         = len("0.0035")
	cellTrim          = len("[*]") // the cursor's brackets, and the mark of significance
	widestName        = 60
	widestCompactName = 16
)

// Window is the part of a matrix to draw, and the cell that has the cursor.
type Window struct {
	Left, Columns int  // the first column, and how many
	Row, Column   int  // the cursor; -1 for none
	Triangle      bool // leave out the cells above the diagonal
}

// NewMatrix measures a matrix. A compact one, for a screen, has short names, no
// estimates, and one digit for a very small p-value.
func NewMatrix(m *page.Matrix, compact bool) *Matrix {
	d := &Matrix{Matrix: m, compact: compact}
	d.numberWidth = len(strconv.Itoa(len(m.Names)))
	for _, name := range m.Names {
		name = say.Clean(name)
		d.names = append(d.names, name)
		d.nameWidth = max(d.nameWidth, min(Width(name), widestName))
	}
	widestCell := m.Widest
	if compact {
		d.nameWidth = min(d.nameWidth, widestCompactName)
		widestCell -= len(".0") // 1.2e-10 becomes 1e-10
	} else {
		for row := range m.Names {
			widest := max(Width(m.Estimate.Title), Width(d.estimate(row)))
			d.estimateWidth = max(d.estimateWidth, 1+widest)
		}
	}
	d.LabelWidth = d.numberWidth + 1 + d.nameWidth + d.estimateWidth + 1
	d.CellWidth = max(widestCell, shortCell) + cellTrim
	if m.Symbols {
		d.CellWidth = max(len("[+]"), d.numberWidth+1)
	}
	return d
}

func (m *Matrix) estimate(row int) string {
	return m.Estimate.Cell(row).Display(m.Estimate.Digits)
}

// end is one past the last column in the window.
func (m *Matrix) end(w Window) int { return min(w.Left+w.Columns, len(m.Names)) }

// Header is the lines above the cells: the columns' numbers, and their names where they fit.
func (m *Matrix) Header(w Window) []Line {
	corner := Span{Text: Spaces(m.LabelWidth), Tone: Heading}
	if m.estimateWidth > 0 {
		corner.Text = Right(m.Estimate.Title+" ", m.LabelWidth)
	}
	if m.Symbols {
		return []Line{m.headings(corner, w, Muted, func(column int) string {
			return strconv.Itoa(column+1) + " "
		})}
	}
	blank := Span{Text: Spaces(m.LabelWidth)}
	numbers := m.headings(blank, w, Muted, func(column int) string {
		return strconv.Itoa(column+1) + "  " // over the last digit, not the mark or bracket
	})
	names := m.headings(corner, w, Heading, func(column int) string {
		return Shorten(m.names[column], m.CellWidth-1) + " "
	})
	return []Line{numbers, names}
}

// headings is a line with a text over each column. That of the cursor stands out.
func (m *Matrix) headings(corner Span, w Window, tone Tone, text func(column int) string) Line {
	line := Line{corner}
	for column := w.Left; column < m.end(w); column++ {
		heading := Span{Text: Right(text(column), m.CellWidth), Tone: tone}
		if column == w.Column {
			heading.Tone = Accent
		}
		line = append(line, heading)
	}
	return line
}

// Row is one item's label and cells.
func (m *Matrix) Row(row int, w Window) Line {
	end := m.end(w)
	if w.Triangle {
		end = min(end, row+1)
	}
	line := m.label(row, row == w.Row)
	for column := w.Left; column < end; column++ {
		cell := m.cell(row, column, row == w.Row && column == w.Column)
		padding := Span{Text: Spaces(m.CellWidth - len(cell.Text))}
		line = append(line, padding, cell)
	}
	return line
}

func (m *Matrix) label(row int, hasCursor bool) Line {
	number := Span{Text: Right(strconv.Itoa(row+1), m.numberWidth) + " ", Tone: Muted}
	name := Span{Text: Left(Shorten(m.names[row], m.nameWidth), m.nameWidth)}
	if hasCursor {
		name.Tone = Accent
	}
	line := Line{number, name}
	if m.estimateWidth > 0 {
		line = append(line, Span{Text: Right(m.estimate(row), m.estimateWidth)})
	}
	return append(line, Span{Text: " "})
}

// cell is a value with its marks, which say in print all that the tone says in colour.
func (m *Matrix) cell(row, column int, hasCursor bool) Span {
	value := m.value(row, column)
	tone := Muted
	mark := " "
	if m.Verdict(row, column) == page.Differs {
		tone = Significant
		mark = "*"
	}
	if m.Symbols {
		mark = ""
	}
	switch {
	case hasCursor:
		return Span{Text: "[" + value + mark + "]", Tone: Cursor}
	case m.Symbols && row != column && m.Doubtful(row, column):
		return Span{Text: "(" + value + ")", Tone: tone}
	}
	return Span{Text: " " + value + mark + " ", Tone: tone}
}

func (m *Matrix) value(row, column int) string {
	if row == column {
		return "."
	}
	cell := m.Cell(row, column)
	text := cell.Display(m.Digits)
	if m.compact && cell.Kind == page.Probability && len(text) > shortCell {
		return page.Scientific(infer.P(cell.Number), 0)
	}
	return text
}

// Legend says what the cells and their marks mean.
func (m *Matrix) Legend(width int) []Line {
	const gap = "  " // between entries, where a line may break
	entries := strings.Split(strings.TrimSpace(m.Key+gap+m.Marks), gap)
	return Flow(Muted, entries, gap, width)
}
