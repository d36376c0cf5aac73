package page

import "iolbench/stats/order"

// Verdict is whether a pair differs.
type Verdict uint8

// The verdicts. None is that of the diagonal and of a pair that cannot be tested.
const (
	None Verdict = iota
	Same
	Differs
)

// Shade is how strongly a pair differs: positive where the row's item leads, negative
// where the column's does, and 0 unless the difference is significant. In a stratum, it is positive where A leads.
type Shade int8

// Strongest is the greatest shade.
const Strongest Shade = 4

// Band is a run of a matrix's items that are of one group.
type Band struct {
	Name  string
	First int
}

// Matrix is a cell for each pair of named items, or for each of some pairs in each of some strata.
type Matrix struct {
	Corner   string   // what the rows are
	Names    []string // of the rows: the items, which are the columns too, or else the strata
	Pairs    []Pair   // the columns, where the rows are strata; else nil
	Estimate Column   // each item's own value, printed beside its name
	Symbols  bool     // cells are one character
	Digits   int      // the decimals of a cell that is a number
	Cell     func(row, column int) Cell
	Verdict  func(row, column int) Verdict
	// Doubtful marks a symbol that looks significant and is not, once adjusted.
	Doubtful func(row, column int) bool
	Detail   func(row, column int) Detail
	Widest   int    // the longest cell, in characters
	Key      string // what the cells are
	Marks    string // what the printed marks mean

	Shade         func(row, column int) Shade
	Leads, Trails string // what a positive and a negative shade say of the row, as "better" and "worse" do
	Order         string // what the items are in order of
	Bands         []Band // nil unless they are in order of their groups
	HasGroups     bool   // so they can be put in that order
}

// IsSquare reports whether the columns are the same items as the rows.
func (m *Matrix) IsSquare() bool { return m.Pairs == nil }

// IsDiagonal reports whether a cell is that of an item with itself.
func (m *Matrix) IsDiagonal(row, column int) bool { return m.IsSquare() && row == column }

// Columns is the number of columns.
func (m *Matrix) Columns() int {
	if m.IsSquare() {
		return len(m.Names)
	}
	return len(m.Pairs)
}

// ColumnName is that of an item or a pair.
func (m *Matrix) ColumnName(column int) string {
	if m.IsSquare() {
		return m.Names[column]
	}
	return m.Pairs[column].A + " vs " + m.Pairs[column].B
}

// Printed is how many of a row's cells are printed: of a square, those below the diagonal.
func (m *Matrix) Printed(row int) int {
	if m.IsSquare() {
		return row
	}
	return len(m.Pairs)
}

// Reorder puts the items of a square in a new order.
func (m *Matrix) Reorder(items []int32) {
	m.Names = order.Gather(m.Names, items)
	m.Estimate.Cell = reordered(items, m.Estimate.Cell)
	m.Remap(func(row, column int) (int, int) { return int(items[row]), int(items[column]) })
}

// Remap has each cell show the one that stood at another place.
func (m *Matrix) Remap(from func(row, column int) (int, int)) {
	m.Cell = remapped(from, m.Cell)
	m.Verdict = remapped(from, m.Verdict)
	m.Doubtful = remapped(from, m.Doubtful)
	m.Detail = remapped(from, m.Detail)
	m.Shade = remapped(from, m.Shade)
}

func remapped[T any](from func(row, column int) (int, int), f func(row, column int) T) func(row, column int) T {
	return func(row, column int) T { return f(from(row, column)) }
}

// Table is the matrix as a table: whole for data formats, and for display the
// estimates and the printed cells, as the papers have it.
func (m *Matrix) Table(whole bool) *Table {
	names := Texts(m.Corner, m.Corner, func(row int) string { return m.Names[row] })
	columns := []Column{names}
	count := m.Columns()
	if !whole {
		columns = append(columns, m.Estimate)
		count = m.Printed(len(m.Names) - 1)
	}
	for column := range count {
		columns = append(columns, m.column(column, whole))
	}
	return &Table{Columns: columns, Rows: len(m.Names)}
}

func (m *Matrix) column(column int, whole bool) Column {
	cell := func(row int) Cell {
		if m.IsDiagonal(row, column) || !whole && column >= m.Printed(row) {
			return Cell{}
		}
		return m.Cell(row, column)
	}
	name := m.ColumnName(column)
	return Column{Key: name, Title: name, Digits: m.Digits, Cell: cell}
}
