package draw

import (
	"strconv"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

// Matrix is a matrix measured for drawing. Its lines are the lower triangle, as plain output prints it.
type Matrix struct {
	*page.Matrix
	Labels []string // the names, made safe to print

	NumberWidth   int
	NameWidth     int
	EstimateWidth int // with the space before it
	CellWidth     int // the least that holds a cell with its marks
}

// ShortCell is the width of a p-value that needs no exponent.
const ShortCell = len("0.0035")

// NewMatrix measures a matrix.
func NewMatrix(m *page.Matrix) *Matrix {
	const widestName = 60
	d := &Matrix{Matrix: m, NumberWidth: len(strconv.Itoa(len(m.Names)))}
	for row, name := range m.Names {
		name = say.Clean(name)
		d.Labels = append(d.Labels, name)
		d.NameWidth = max(d.NameWidth, min(Width(name), widestName))
		d.EstimateWidth = max(d.EstimateWidth, 1+Width(m.Estimate.Title), 1+Width(d.EstimateOf(row)))
	}
	d.CellWidth = max(m.Widest, ShortCell) + len(" * ")
	if m.Symbols {
		d.CellWidth = max(len("(1)"), d.NumberWidth+1)
	}
	if !m.IsSquare() { // no column has the number of a row
		const widestHeading = 20
		d.NumberWidth = 0
		for column := range m.Pairs {
			d.CellWidth = max(d.CellWidth, min(d.PairWidth(column), widestHeading)+Gap)
		}
	}
	return d
}

// PairHeading is the two lines over the column of a pair.
func (m *Matrix) PairHeading(column int) [2]string {
	return [2]string{say.Clean(m.Pairs[column].A), "vs " + say.Clean(m.Pairs[column].B)}
}

// PairWidth is that of the longer of those lines.
func (m *Matrix) PairWidth(column int) int {
	heading := m.PairHeading(column)
	return max(Width(heading[0]), Width(heading[1]))
}

// Number is a row's number with a space after it, or "" if the rows have none.
func (m *Matrix) Number(row int) string {
	if !m.IsSquare() {
		return ""
	}
	return Right(strconv.Itoa(row+1), m.NumberWidth) + " "
}

// EstimateOf is an item's own value.
func (m *Matrix) EstimateOf(row int) string { return m.Estimate.Cell(row).Display(m.Estimate.Digits) }

func (m *Matrix) labelWidth() int { return len(m.Number(0)) + m.NameWidth + m.EstimateWidth + 1 }

// Header is the lines above the cells: the columns' numbers, and their names where they fit.
func (m *Matrix) Header() []Line {
	corner := Right(m.Estimate.Title+" ", m.labelWidth())
	if !m.IsSquare() {
		line := func(corner string, i int) Line {
			name := func(column int) string { return Shorten(m.PairHeading(column)[i], m.CellWidth-Gap) + " " }
			return m.headings(corner, name)
		}
		return []Line{line(Spaces(m.labelWidth()), 0), line(corner, 1)}
	}
	if m.Symbols {
		return []Line{m.headings(corner, func(column int) string { return strconv.Itoa(column+1) + " " })}
	}
	numbers := m.headings(Spaces(m.labelWidth()), func(column int) string {
		return strconv.Itoa(column+1) + "  " // over the last digit, and not the mark
	})
	names := m.headings(corner, func(column int) string {
		return Shorten(m.Labels[column], m.CellWidth-1) + " "
	})
	return []Line{numbers, names}
}

func (m *Matrix) headings(corner string, text func(column int) string) Line {
	line := Line{{Text: corner}}
	for column := range m.Columns() {
		line = append(line, Span{Text: Right(text(column), m.CellWidth)})
	}
	return line
}

// Row is one item's label, and its cells up to the diagonal.
func (m *Matrix) Row(row int) string {
	var line strings.Builder
	line.WriteString(m.Number(row))
	line.WriteString(Left(Shorten(m.Labels[row], m.NameWidth), m.NameWidth))
	line.WriteString(Right(m.EstimateOf(row), m.EstimateWidth) + " ")
	for column := range min(m.Printed(row)+1, m.Columns()) {
		before, value, after := m.Marked(row, column, m.Value(row, column).Display(m.Digits))
		line.WriteString(Spaces(m.CellWidth - len(before) - len(value) - len(after)))
		line.WriteString(before)
		line.WriteString(value)
		line.WriteString(after)
	}
	return line.String()
}

// Value is a cell, or a dot on the diagonal.
func (m *Matrix) Value(row, column int) page.Cell {
	if m.IsDiagonal(row, column) {
		return page.Cell{Kind: page.Text, Text: "."}
	}
	return m.Cell(row, column)
}

// Marked gives a cell's text the marks that say in print whether it is significant.
// One character comes before the value, and one after.
func (m *Matrix) Marked(row, column int, text string) (before, value, after string) {
	switch {
	case m.Symbols && !m.IsDiagonal(row, column) && m.Doubtful(row, column):
		return "(", text, ")"
	case m.Symbols:
		return " ", text, " "
	case m.Verdict(row, column) == page.Differs:
		return " ", text + "*", " "
	}
	return " ", text + " ", " "
}

// LegendGap stands between a legend's entries, where a line may break.
const LegendGap = "  "

// LegendEntries say what the cells and their marks mean.
func (m *Matrix) LegendEntries() []string {
	return strings.Split(strings.TrimSpace(m.Key+LegendGap+m.Marks), LegendGap)
}
