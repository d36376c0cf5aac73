package export

import (
	"iolbench/internal/page"
	"iolbench/internal/say"
)

// sampledRows is how many rows are measured to find the width of a column.
const sampledRows = 2000

// labelColumns come before the cells of a matrix: the names and the estimates.
const labelColumns = 2

// printedTable is a table, or a matrix as the table of its lower triangle.
type printedTable struct {
	*page.Table
	matrix *page.Matrix // nil for a plain table
}

// printed takes a part that is not a figure.
func printed(part page.Part) printedTable {
	if part.Matrix != nil {
		table := part.Matrix.Table(false)
		table.Columns[0].Title = say.Capitalised(part.Matrix.Corner)
		return printedTable{Table: table, matrix: part.Matrix}
	}
	return printedTable{Table: part.Table}
}

// verdict is that of the pair in a cell, if the cell holds a pair.
func (t printedTable) verdict(row, column int) page.Verdict {
	item := column - labelColumns
	if t.matrix == nil || item < 0 || item >= t.matrix.Printed(row) {
		return page.None
	}
	return t.matrix.Verdict(row, item)
}

// alignsLeft reports whether a column is of words. A matrix's symbols align as numbers do.
func (t printedTable) alignsLeft(position int, c page.Column) bool {
	return c.IsText(t.Rows) && (t.matrix == nil || position == 0)
}
