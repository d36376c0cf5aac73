package table

import (
	"errors"
	"slices"
	"strings"
)

// headRecords is how far down a file its header may lie.
const headRecords = 60

// AboveHeader is the reason given for a title.
const AboveHeader = "above the header"

// record is one line's cells.
type record struct {
	line  int
	cells []string
}

var errEmpty = errors.New("it is empty")

func filled(cells []string) (count int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			count++
		}
	}
	return count
}

// wording counts what a record holds. A cell that repeats its neighbour, as a merged one does, counts once.
type wording struct{ names, known, numbers int }

func (r record) wording(o Options) (w wording) {
	for i, cell := range r.cells[:min(len(r.cells), MaxColumns)] {
		cell = strings.TrimSpace(cell)
		if isNumeral(cell) {
			w.numbers++
			continue
		}
		if strings.Trim(cell, "0123456789.,;|+- \t") == "" || IsMissing(cell) || i > 0 && r.cells[i-1] == r.cells[i] {
			continue
		}
		w.names++
		if known, _ := o.Classify(cell, -1); known {
			w.known++
		}
	}
	return w
}

// findHeader returns the record most like a header, or -1, and how many of its names are known.
func findHeader(head []record, o Options) (index, known int) {
	index = -1
	best, rowsAbove := 0, 0
	for i, r := range head {
		w := r.wording(o)
		// A data row may hold a known word too, as the long layout does, but it has numbers.
		mayBe := w.numbers == 0 || index < 0 && w.known > 0 || w.known > known+1
		// In a file with no header, a row of missing values is none either.
		mayBe = mayBe && (rowsAbove < 3 || w.known > 0 || w.names > 2) && !r.isLikeThoseBelow(head[i+1:], w)
		if score := w.names + 2*w.known; mayBe && score > best && w.known >= known && !r.isKeysAndValues(head[i+1:]) {
			index, best, known = i, score, w.known
		}
		if w.numbers > 0 && index < 0 {
			rowsAbove++
		}
		if w.numbers > 1 && known > 0 && i > index+3 {
			break
		}
	}
	return index, known
}

// isLikeThoseBelow reports whether a record with numbers is a data row, since its words come again below.
func (r record) isLikeThoseBelow(below []record, w wording) bool {
	if w.numbers == 0 {
		return false
	}
	for column, cell := range r.cells {
		recurs := func(other record) bool {
			return column < len(other.cells) && other.cells[column] == cell && !slices.Equal(other.cells, r.cells)
		}
		if !isNumeral(cell) && !IsMissing(strings.TrimSpace(cell)) && slices.ContainsFunc(below, recurs) {
			return true
		}
	}
	return false
}

// isKeysAndValues reports whether a record is far wider than the table below it, as an instrument's settings are.
func (r record) isKeysAndValues(below []record) bool {
	if len(below) < 2 || filled(below[0].cells) < 3 || 2*filled(below[0].cells) > filled(r.cells) {
		return false
	}
	return !hasNumbers(below[0].cells) && hasNumbers(r.cells)
}

func hasNumbers(cells []string) bool { return slices.ContainsFunc(cells, isNumeral) }

// newTable finds the header in the first records, and returns the last line that is above the data.
func newTable(head []record, o Options) (t *Table, lastAbove int, err error) {
	head = slices.DeleteFunc(slices.Clone(head), func(r record) bool { return filled(r.cells) == 0 })
	if len(head) == 0 {
		return nil, 0, errEmpty
	}
	t = &Table{File: o.File}
	names := make([]string, usualWidth(head))
	if index, _ := findHeader(head, o); index >= 0 {
		first, last := headerRows(head, index, o)
		names = stackedNames(head[first:last+1], o)
		if hasRowNames(names, head[last+1:]) {
			names = slices.Insert(names, 0, "")
		}
		for _, above := range head[:first] {
			t.Skipped = append(t.Skipped, Skip{Line: above.line, Reason: AboveHeader, Cells: above.cells})
		}
		lastAbove = head[last].line
	}
	if err := CheckSize(0, len(names)); err != nil {
		return nil, 0, err
	}
	t.Headless = lastAbove == 0
	t.Columns = make([]Column, len(names))
	for i, name := range names {
		header := strings.Join(strings.Fields(name), " ")
		known, label := o.Classify(header, i)
		origin := Origin{File: o.File, Position: i, Header: header}
		t.Columns[i] = Column{Header: header, Origins: []Origin{origin}, label: label, unknown: !known}
	}
	return t, lastAbove, nil
}

// usualWidth is the number of cells that most records have.
func usualWidth(records []record) int {
	widths := make([]int, len(records))
	for i, r := range records {
		widths[i] = len(r.cells)
	}
	slices.Sort(widths)
	return widths[len(widths)*3/4]
}

// hasRowNames recognises R's write.table, which numbers the rows in a column with no header.
func hasRowNames(names []string, rows []record) bool {
	seen := map[string]bool{}
	for _, r := range rows {
		if len(r.cells) != len(names)+1 || r.cells[len(names)] == "" {
			return false
		}
		if seen[r.cells[0]] || strings.Trim(r.cells[0], "0123456789") != "" {
			return false
		}
		seen[r.cells[0]] = true
	}
	return len(rows) > 1 && seen["1"] && seen["2"]
}
