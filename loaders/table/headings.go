package table

import (
	"slices"
	"strings"
)

// A header may have this many rows, as with a side over a formula over "predicted".
const mostHeaderRows = 3

// headerRows returns the first and the last row of a header, given one of them.
func headerRows(head []record, index int, o Options) (first, last int) {
	first, last = index, index
	for last-first+1 < mostHeaderRows {
		switch {
		case last+2 < len(head) && head[last+1].continues(head[first:last+1], o):
			last++
		case first > 0 && head[first-1].heads(head[first], o):
			first--
		default:
			return first, last
		}
	}
	return first, last
}

func (r record) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

// continues reports whether a record names the columns under the wider headings of a header's rows so far.
func (r record) continues(rows []record, o Options) bool {
	above, names := rows[len(rows)-1], record{cells: stackedNames(rows, o)}
	named, spanned := 0, 0
	// A data row begins with something of its own.
	hasNoStart := r.cell(0) == "" || r.cell(0) == above.cell(0) && !isNumeral(r.cell(0))
	for column := range r.cells {
		cell, heading := r.cell(column), above.cell(column)
		if cell == "" {
			continue
		}
		known, _ := o.Classify(cell, -1)
		_, isUnderLabel := o.Classify(names.cell(column), -1)
		switch {
		case known || o.Qualifies(cell) && !isUnderLabel:
			named++
		case hasNoStart && isNumeral(cell) && o.Qualifies(above.headingOver(column)): // as the steps under "Defocus"
			named++
		case isNumeral(cell) || isUnderLabel:
			return false
		}
		if hasNoStart && o.Qualifies(cell) { // as "logMAR" in a row of units
			spanned++
		}
		if column > 0 && (heading == "" || heading == above.cell(column-1) || r.repeats(column) || o.Qualifies(heading)) {
			spanned++
		}
	}
	return r.line == above.line+1 && spanned > 0 && named > 0 && (2*named >= filled(r.cells) || r.cell(0) == "")
}

// headingOver is the heading that spans a column and a neighbour, or "".
func (r record) headingOver(column int) string {
	first := column
	for first > 0 && (r.cell(first) == "" || r.cell(first) == r.cell(first-1)) {
		first--
	}
	if next := r.cell(column + 1); first == column && next != "" && next != r.cell(column) {
		return ""
	}
	return r.cell(first)
}

// heads reports whether a record holds headings for the one below, and is no title.
func (r record) heads(below record, o Options) bool {
	if r.line != below.line-1 {
		return false
	}
	w := r.wording(o)
	if w.names+w.numbers == 1 && r.cell(0) != "" || filled(r.cells) > 2*len(below.cells) {
		return false
	}
	bears := false
	for column := range r.cells {
		heading, name := r.cell(column), below.cell(column)
		known, isLabel := o.Classify(heading, -1)
		isName, _ := o.Classify(name, -1)
		switch {
		case heading == "":
		case isLabel && name != "" && !isName:
			return false // as in "Patient, P01, Eye, OD"
		case name == "":
			bears = bears || known || column < len(below.cells)
		default:
			bears = bears || o.Qualifies(heading) || below.repeats(column) || o.Qualifies(name)
		}
	}
	return bears
}

// repeats reports whether another cell of the record is like this one, so that only a heading tells them apart.
func (r record) repeats(column int) bool {
	for other := range r.cells {
		if other != column && r.cell(column) != "" && strings.EqualFold(r.cell(other), r.cell(column)) {
			return true
		}
	}
	return false
}

// stackedNames joins the rows of a header into one name for each column.
func stackedNames(rows []record, o Options) []string {
	names := rows[len(rows)-1]
	for _, above := range slices.Backward(rows[:len(rows)-1]) {
		names = record{cells: above.qualify(names, o)}
	}
	return names.cells
}

// qualify puts the record's headings before the names whose meaning they change.
func (r record) qualify(below record, o Options) []string {
	names := make([]string, max(len(r.cells), len(below.cells)))
	// Text files leave the rest of a merged cell blank. A workbook's is filled in.
	blanksSpan := !r.hasMergedCells()
	heading := ""
	for column := range names {
		name, own := below.cell(column), r.cell(column)
		if own != "" || !blanksSpan || name == "" {
			heading = own
		}
		switch _, isLabel := o.Classify(name, -1); {
		case name == "":
			names[column] = own
			heading = ""
		case heading == "" || heading == name || isLabel && !below.repeats(column):
			names[column] = name
		case own != "" && !o.Qualifies(name) && isUnit(name):
			names[column] = heading + " (" + strings.Trim(name, "()[]") + ")"
		case below.repeats(column) || o.Qualifies(name) || o.Qualifies(heading) && o.Admits(heading, name):
			names[column] = heading + " " + name
		default:
			names[column] = name
		}
	}
	return names
}

func (r record) hasMergedCells() bool {
	for column := 1; column < len(r.cells); column++ {
		if r.cell(column) != "" && r.cell(column) == r.cell(column-1) {
			return true
		}
	}
	return false
}
