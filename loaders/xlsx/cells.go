package xlsx

import (
	"errors"
	"iter"
	"slices"

	"github.com/xuri/excelize/v2"
)

// Cells is what a sheet holds.
type Cells struct {
	rows          []storedRow // those with a filled cell
	merges        []merge     // by their first line
	hiddenColumns []span
}

type storedRow struct {
	line   int
	hidden bool
	cells  []filledCell
}

type filledCell struct {
	column int // from 0
	text   string
}

// span includes both of its ends.
type span struct{ first, last int }

// merge is a range that shows the text of its first cell.
type merge struct {
	lines, columns span
	text           string
}

// Row is one row's cells, as far as its last filled one.
type Row struct {
	Line   int
	Hidden bool
	Cells  []string
}

// Len is the number of rows that have a filled cell.
func (c *Cells) Len() int { return len(c.rows) }

// IsHiddenColumn reports whether the column at a position, from 0, is hidden.
func (c *Cells) IsHiddenColumn(position int) bool {
	return slices.ContainsFunc(c.hiddenColumns, func(s span) bool { return s.first <= position && position <= s.last })
}

// settleMerges gives each range its text, and drops those that have none.
func (c *Cells) settleMerges() error {
	slices.SortFunc(c.merges, func(a, b merge) int { return a.lines.first - b.lines.first })
	takenUntil := make([]int, excelize.MaxColumns) // the last line that a range has in each column
	for i, m := range c.merges {
		for column := m.columns.first; column <= m.columns.last; column++ {
			if takenUntil[column] >= m.lines.first {
				return errors.New("its merged ranges overlap")
			}
			takenUntil[column] = m.lines.last
		}
		c.merges[i].text = c.textAt(m.lines.first, m.columns.first)
	}
	c.merges = slices.DeleteFunc(c.merges, func(m merge) bool { return m.text == "" })
	return nil
}

func (c *Cells) textAt(line, column int) string {
	i, found := slices.BinarySearchFunc(c.rows, line, func(r storedRow, line int) int { return r.line - line })
	if !found {
		return ""
	}
	for _, cell := range c.rows[i].cells {
		if cell.column == column {
			return cell.text
		}
	}
	return ""
}

// Rows gives the first columns of each row, with merged cells filling their range. The cells are reused.
func (c *Cells) Rows(width int) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		var cells []string
		put := func(column int, text string) {
			for len(cells) <= column && column < width {
				cells = append(cells, "")
			}
			if column < width {
				cells[column] = text
			}
		}
		var open []merge
		waiting := c.merges
		for _, row := range c.rows {
			cells = cells[:0]
			for _, cell := range row.cells {
				put(cell.column, cell.text)
			}
			for len(waiting) > 0 && waiting[0].lines.first <= row.line {
				open = append(open, waiting[0])
				waiting = waiting[1:]
			}
			open = slices.DeleteFunc(open, func(m merge) bool { return m.lines.last < row.line })
			for _, m := range open {
				for column := m.columns.first; column <= min(m.columns.last, width); column++ {
					put(column, m.text)
				}
			}
			if !yield(Row{Line: row.line, Hidden: row.hidden, Cells: cells}) {
				return
			}
		}
	}
}
