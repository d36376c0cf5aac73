package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// records hands each record to use, until it returns false. The cells are reused.
func (c chunk) records(separator rune, use func(line int, cells []string) bool) error {
	if c.isPlain(separator) {
		c.split(byte(separator), nil, use)
		return nil
	}
	open := func(data []byte) *csv.Reader {
		reader := csv.NewReader(bytes.NewReader(data))
		reader.Comma = separator
		reader.FieldsPerRecord = -1 // any number
		reader.ReuseRecord = true
		reader.TrimLeadingSpace = separator != '\t'
		return reader
	}
	reader := open(c.data)
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if err == nil {
			line, _ := reader.FieldPos(0)
			line += c.firstLine - 1
			if column := swallower(cells, string(separator)); column >= 0 {
				return fmt.Errorf("line %d, column %d: a quote opens there and takes in the rows below; "+
					"if it is a ditto mark, write the value instead", line, column+1)
			}
			if !use(line, cells) {
				return nil
			}
			continue
		}
		syntax, ok := errors.AsType[*csv.ParseError](err)
		if !ok {
			return nil // the end of the chunk
		}
		line := c.firstLine + syntax.StartLine - 1
		if !errors.Is(err, csv.ErrBareQuote) {
			return fmt.Errorf("line %d, column %d: a quote opens there and is not closed at the end of the cell",
				line, len(cells)+1)
		}
		// A quote inside a cell, as in 5" chart, is text. Leniency stops at this
		// record, since elsewhere it would let an open quote swallow rows.
		lenient := open(c.data[start:reader.InputOffset()])
		lenient.LazyQuotes = true
		cells, _ = lenient.Read() // it cannot fail, with lazy quotes and any number of cells
		if !use(line, cells) {
			return nil
		}
	}
}

// swallower returns the position of a quoted cell that holds rows, and not a note of several lines, or -1.
func swallower(cells []string, separator string) int {
	position := slices.IndexFunc(cells, func(cell string) bool {
		return strings.Contains(cell, "\n") && strings.Contains(cell, separator)
	})
	if position < 0 {
		return -1
	}
	rows := 0
	for line := range strings.Lines(strings.Join(cells, separator)) {
		if own := strings.Split(strings.TrimSuffix(line, "\n"), separator); len(own) >= len(cells) && hasNumbers(own) {
			rows++
		}
	}
	isLoneQuote := strings.HasPrefix(cells[position], separator) || cells[position][0] == '\n'
	if rows >= 2 || isLoneQuote && separator != " " && hasNumbers(strings.Split(cells[position], separator)) {
		return position
	}
	return -1
}

func (c chunk) isPlain(separator rune) bool {
	return separator != ' ' && bytes.IndexByte(c.data, '"') < 0
}

// addTo adds the records below a line to a table.
func (c chunk) addTo(t *Table, separator rune, lastAbove int) error {
	add := func(line int, cells []string) bool {
		if line > lastAbove {
			t.add(line, cells)
		}
		return true
	}
	if !c.isPlain(separator) {
		return c.records(separator, add)
	}
	takeWhole := func(line int, text []byte) bool { return line > lastAbove && t.addLine(line, text, byte(separator)) }
	c.split(byte(separator), takeWhole, add)
	return nil
}

// split is records for a chunk with no quote, where CSV has no syntax to parse.
// It spares encoding/csv's copy of each record, and a fuzz test holds the two equal.
// A line is first offered to takeWhole, unless that is nil.
func (c chunk) split(separator byte, takeWhole func(line int, text []byte) bool, use func(line int, cells []string) bool) {
	var cells []string
	line := c.firstLine - 1
	for raw := range bytes.Lines(c.data) {
		line++
		raw = bytes.TrimSuffix(bytes.TrimSuffix(raw, []byte("\n")), []byte("\r"))
		if len(raw) == 0 || takeWhole != nil && takeWhole(line, raw) {
			continue
		}
		text := string(raw)
		start := 0
		cells = cells[:0]
		for i := range len(text) {
			if text[i] == separator {
				cells, start = append(cells, text[start:i]), i+1
			}
		}
		if cells = append(cells, text[start:]); !use(line, cells) {
			return
		}
	}
}
