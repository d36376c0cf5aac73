package page

import (
	"maps"
	"math"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/order"
)

// Table is rows under named columns.
type Table struct {
	Columns []Column
	Rows    int

	// These may be nil.
	Detail func(row int) Detail
	Strong func(row int) bool               // whether the row stands out
	Eye    func(row int) string             // the row's eye, as --exclude names it
	Action func(row, column int) *Action    // nil for a cell where Enter does nothing
	RowOf  func(Pair) (row int, found bool) // where the rows are pairs

	// Foremost names the columns that come first on a screen too narrow for all, and
	// Redundant those that a screen leaves out. Both hold titles.
	Foremost, Redundant []string

	SortedBy   string // a column's [Column.Name]
	Descending bool
}

// Displayed returns the columns that are for reading.
func (t *Table) Displayed() []Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c Column) bool { return c.Title == "" })
}

// Exported returns the columns that are for data formats.
func (t *Table) Exported() []Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c Column) bool { return c.Key == "" })
}

// Sorted returns the table in the order of one column. Empty cells come last, and
// ties keep their order.
func (t *Table) Sorted(by Column, descending bool) *Table {
	keys := sortKeys(by, t.Rows)
	if descending {
		for row := range keys {
			keys[row] = -keys[row]
		}
	}
	rows := order.Ascending(keys)

	sorted := &Table{
		Rows:       t.Rows,
		Detail:     reordered(rows, t.Detail),
		Eye:        reordered(rows, t.Eye),
		Strong:     reordered(rows, t.Strong),
		Foremost:   t.Foremost,
		Redundant:  t.Redundant,
		SortedBy:   by.Name(),
		Descending: descending,
	}
	for _, c := range t.Columns {
		c.Cell = reordered(rows, c.Cell)
		sorted.Columns = append(sorted.Columns, c)
	}
	if t.Action != nil {
		sorted.Action = func(row, column int) *Action { return t.Action(int(rows[row]), column) }
	}
	if t.RowOf != nil {
		places := order.Inverse(rows)
		sorted.RowOf = func(pair Pair) (int, bool) {
			row, found := t.RowOf(pair)
			return int(places[row]), found
		}
	}
	return sorted
}

// sortKeys gives each row a number that orders as its cell does, or NaN if that is
// empty. Comparing labels is slow, so each distinct text is ranked only once.
func sortKeys(c Column, rows int) []float64 {
	keys := make([]float64, rows)
	rowsByText := map[string][]int{}
	for row := range keys {
		cell := c.Cell(row)
		switch cell.Kind {
		case Empty:
			keys[row] = math.NaN()
		case Text:
			rowsByText[cell.Text] = append(rowsByText[cell.Text], row)
		default:
			keys[row] = cell.Number
		}
	}
	texts := slices.SortedFunc(maps.Keys(rowsByText), loaders.CompareLabels)
	for rank, text := range texts {
		for _, row := range rowsByText[text] {
			keys[row] = float64(rank)
		}
	}
	return keys
}

// reordered is f on the rows in a new order. A nil f stays nil.
func reordered[T any](rows []int32, f func(row int) T) func(row int) T {
	if f == nil {
		return nil
	}
	return func(row int) T { return f(int(rows[row])) }
}
