// Package table turns the bytes of a CSV, TSV or XLSX file into columns. It
// finds the separator, the sheet and the header, and sets aside the rows that
// are not data. It does not know what the columns mean.
package table

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/loaders/xlsx"
)

// Limits on one file.
const (
	MaxRows     = 10_000_000
	MaxColumns  = 2_000
	MaxCells    = 500_000_000
	MaxUnpacked = 512 << 20 // bytes of a workbook, once unzipped
)

// Options say how to read a file.
type Options struct {
	File            int // its number, for the columns' origins
	Encoding, Sheet string
	OtherThan       string // a sheet that is not to be taken unless it is named
	MayBeEmpty      bool   // a header with no rows below it is no error

	Shelf *xlsx.Shelf // where a workbook is kept for the next reading; may be nil
	Name  string      // under which it is kept

	// Classify says whether a header is one the caller knows, and whether its
	// column holds labels, which stay as typed even if they look like numbers.
	// The position is -1 for a cell that may be no header at all.
	Classify func(header string, position int) (known, label bool)
	// Qualifies says whether a text, such as "OD" or "Predicted", only qualifies some other header.
	Qualifies func(text string) bool
	// Admits says whether such a heading can bear on a header below it.
	Admits func(heading, header string) bool
}

// Table is the data rows of a file.
type Table struct {
	File     int
	Columns  []Column
	Lines    []int32 // the line of each row
	Skipped  []Skip
	Headless bool // the file begins with its data

	Separator rune   // of a text file
	Sheet     string // of a workbook
	Hidden    Hidden

	commas, points bool // the decimal marks seen
	summaries      []summaryRow
}

// Hidden counts what a workbook does not show. The rows and columns are in the table, and the sheets are not.
type Hidden struct{ Rows, Columns, Sheets int }

// Skip is a line that holds something other than a data row.
type Skip struct {
	Line   int
	Reason string
	Cells  []string // nil for a row that was set aside later
}

// Rows is the number of data rows.
func (t *Table) Rows() int { return len(t.Lines) }

// HasDecimalCommas reports whether the file's numbers are written as in 0,25.
func (t *Table) HasDecimalCommas() bool { return t.commas && !t.points }

// HasDecimalPoints reports whether some of the file's numbers are written as in 0.25.
func (t *Table) HasDecimalPoints() bool { return t.points }

// add takes one record from below the header.
func (t *Table) add(line int, record []string) {
	if reason, isData := t.screen(record); !isData {
		if reason != "" {
			t.Skipped = append(t.Skipped, Skip{Line: line, Reason: reason, Cells: slices.Clone(record)})
		}
		return
	}
	t.Lines = append(t.Lines, int32(line))
	for i := range t.Columns {
		if i < len(record) {
			t.addCell(&t.Columns[i], record[i])
		} else {
			t.Columns[i].addText("")
		}
	}
}

func (t *Table) addCell(c *Column, cell string) {
	if !c.label {
		x, mark, ok := parsePlain(cell)
		t.points = t.points || ok && mark == '.'
		t.commas = t.commas || ok && mark == ','
		if ok && !(c.unknown && mark == '.' && losesSpelling(cell)) {
			c.cells = append(c.cells, x)
			return
		}
	}
	c.addText(strings.TrimSpace(cell))
}

// addLine is [Table.add] for a line with no quote, if it is data at a glance. It reports whether it is.
// Reading a decimal finds its end too, which spares a pass over the line.
func (t *Table) addLine(line int, text []byte, separator byte) bool {
	first, _, _ := bytes.Cut(text, []byte{separator})
	isWhole := bytes.Count(text, []byte{separator}) == len(t.Columns)-1
	if !isWhole || !t.isPlainlyData(0, string(first)) {
		return false
	}
	t.Lines = append(t.Lines, int32(line))
	for i := range t.Columns {
		c := &t.Columns[i]
		x, mark, end := scanDecimal(text, '.')
		isNumber := end > 0 && !math.IsNaN(x)
		for end < len(text) && text[end] != separator {
			isNumber = false
			end++
		}
		switch {
		case end == 0:
			c.addText("")
		case c.label:
			c.addText(strings.TrimSpace(string(text[:end])))
		case isNumber && !c.unknown:
			t.points = t.points || mark == '.'
			c.cells = append(c.cells, x)
		default:
			t.addCell(c, string(text[:end]))
		}
		text = text[min(end+1, len(text)):]
	}
	return true
}

// losesSpelling reports whether a decimal could be a code, and would not be written back as it is.
func losesSpelling(decimal string) bool { return decimal[0] != '-' && decimal[len(decimal)-1] == '0' }

// blankLike returns an empty table with the same columns.
func (t *Table) blankLike() *Table {
	blank := &Table{Columns: make([]Column, len(t.Columns))}
	for i, c := range t.Columns {
		blank.Columns[i] = Column{Header: c.Header, label: c.label, unknown: c.unknown}
	}
	return blank
}

func (t *Table) reserve(rows int) {
	t.Lines = append(make([]int32, 0, rows), t.Lines...)
	for i := range t.Columns {
		t.Columns[i].cells = append(make([]float64, 0, rows), t.Columns[i].cells...)
	}
}

// absorb moves the rows of part to the end of t, and leaves part empty for reuse.
func (t *Table) absorb(part *Table) error {
	for _, summary := range part.summaries {
		summary.row += t.Rows()
		t.summaries = append(t.summaries, summary)
	}
	t.Lines = append(t.Lines, part.Lines...)
	t.Skipped = append(t.Skipped, part.Skipped...)
	t.points, t.commas = t.points || part.points, t.commas || part.commas
	for i := range t.Columns {
		to, from := &t.Columns[i], &part.Columns[i]
		for row := 0; len(from.text) > 0 && row < len(from.cells); row++ {
			if bits := math.Float64bits(from.cells[row]); from.cells[row] != from.cells[row] && bits&payload != 0 {
				from.cells[row] = math.Float64frombits(bits + uint64(len(to.text)))
			}
		}
		to.cells = append(to.cells, from.cells...)
		to.addTexts(from)
		from.cells, from.text, from.texts = from.cells[:0], from.text[:0], 0
	}
	part.Lines, part.Skipped, part.summaries = part.Lines[:0], nil, nil
	return CheckSize(t.Rows(), len(t.Columns))
}

// CheckSize refuses a table past the limits.
func CheckSize(rows, columns int) error {
	switch {
	case columns > MaxColumns:
		return fmt.Errorf("it has %d columns, and the limit is %d", columns, MaxColumns)
	case rows > MaxRows:
		return fmt.Errorf("it has more than %d million rows, which is the limit", MaxRows/1_000_000)
	case rows*columns > MaxCells:
		return fmt.Errorf("it has more than %d million cells, which is the limit; save only the columns you need",
			MaxCells/1_000_000)
	}
	return nil
}

// SetAside moves rows, given in ascending order, to the skipped lines.
func (t *Table) SetAside(rows []int, reason string) {
	if len(rows) == 0 {
		return
	}
	for _, row := range rows {
		t.Skipped = append(t.Skipped, Skip{Line: int(t.Lines[row]), Reason: reason})
	}
	t.Lines = Without(t.Lines, rows)
	for i := range t.Columns {
		c := &t.Columns[i]
		c.cells = Without(c.cells, rows)
		c.places = Without(c.places, rows)
	}
}

// Without removes the values at ascending positions, in place.
func Without[T any](values []T, positions []int) []T {
	position := -1
	return slices.DeleteFunc(values, func(T) bool {
		position++
		found := len(positions) > 0 && positions[0] == position
		if found {
			positions = positions[1:]
		}
		return found
	})
}
