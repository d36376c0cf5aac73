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
// where the column's does, and 0 unless the difference is significant.
type Shade int8

// Strongest is the greatest shade.
const Strongest Shade = 4

// Band is a run of a matrix's items that are of one group.
type Band struct {
	Name  string
	First int
}

// Matrix is a cell for each pair of named items.
type Matrix struct {
	Corner   string   // what the items are
	Names    []string // the items, which label both rows and columns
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
	Bands         []Band // nil unless that is their group
	HasGroups     bool   // so that it could be
}

// Reorder puts the items in a new order.
func (m *Matrix) Reorder(items []int32) {
	m.Names = order.Gather(m.Names, items)
	m.Estimate.Cell = reordered(items, m.Estimate.Cell)
	m.Cell = bothReordered(items, m.Cell)
	m.Verdict = bothReordered(items, m.Verdict)
	m.Doubtful = bothReordered(items, m.Doubtful)
	m.Detail = bothReordered(items, m.Detail)
	m.Shade = bothReordered(items, m.Shade)
}

func bothReordered[T any](items []int32, f func(row, column int) T) func(row, column int) T {
	return func(row, column int) T { return f(int(items[row]), int(items[column])) }
}

// Table is the matrix as a table: the square for data formats, and for display the
// estimates and the lower triangle, as the papers print it.
func (m *Matrix) Table(square bool) *Table {
	names := Texts(m.Corner, m.Corner, func(row int) string { return m.Names[row] })
	columns := []Column{names}
	items := len(m.Names)
	if !square {
		columns = append(columns, m.Estimate)
		items-- // the last item has no cell below the diagonal
	}
	for item := range items {
		columns = append(columns, m.column(item, square))
	}
	return &Table{Columns: columns, Rows: len(m.Names)}
}

func (m *Matrix) column(item int, square bool) Column {
	cell := func(row int) Cell {
		if row == item || !square && row < item {
			return Cell{}
		}
		return m.Cell(row, item)
	}
	name := m.Names[item]
	return Column{Key: name, Title: name, Digits: m.Digits, Cell: cell}
}
