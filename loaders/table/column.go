package table

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
)

// Column stores a number as itself and any other cell as a NaN whose payload
// locates its text, so that a million rows cost no more than their floats.
type Column struct {
	Header  string
	Origins []Origin // the files' columns whose cells it holds

	places  []place // nil unless its cells were moved
	label   bool    // every cell stays as typed
	unknown bool    // it may turn out to hold labels, so 1.10 must not become 1.1
	cells   []float64
	text    []byte // each text after its length
	texts   int    // how many cells are not numbers, empty ones included
}

const (
	quietNaN = 0x7FF8 << 48
	payload  = 1<<48 - 1 // 0 for an empty cell, else 1 + the offset in text
)

// Number returns the cell if it is a plain number, else NaN.
func (c *Column) Number(row int) float64 { return c.cells[row] }

// Bytes returns the text of a cell that is not a plain number.
func (c *Column) Bytes(row int) []byte {
	offset := math.Float64bits(c.cells[row]) & payload
	if c.cells[row] == c.cells[row] || offset == 0 {
		return nil
	}
	length, size := binary.Uvarint(c.text[offset-1:])
	return c.text[int(offset)-1+size:][:length]
}

// Text returns any cell as text.
func (c *Column) Text(row int) string {
	if x := c.cells[row]; x == x {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return string(c.Bytes(row))
}

// IsEmpty reports whether a cell has nothing in it.
func (c *Column) IsEmpty(row int) bool { return math.Float64bits(c.cells[row]) == quietNaN }

// HasEmptyLabel reports whether the column is one of labels, and some cell has nothing in it.
func (c *Column) HasEmptyLabel() bool {
	return c.label && slices.ContainsFunc(c.cells, func(x float64) bool { return math.Float64bits(x) == quietNaN })
}

// HasPadded reports whether some cell is a whole number with a leading zero, as only a code is.
func (c *Column) HasPadded() bool {
	for row := 0; c.texts > 0 && row < len(c.cells); row++ {
		text := c.Bytes(row)
		if len(text) > 1 && text[0] == '0' && len(bytes.Trim(text, "0123456789")) == 0 {
			return true
		}
	}
	return false
}

// Numbers turns the column into numbers, in place: parse reads each cell that is
// not a plain one. The column's texts are gone afterwards.
func (c *Column) Numbers(parse func(row int, text string) float64) []float64 {
	for row := 0; c.texts > 0 && row < len(c.cells); row++ {
		if x := c.cells[row]; x != x {
			c.cells[row] = parse(row, c.Text(row))
		}
	}
	c.text, c.texts = nil, 0
	return c.cells
}

func (c *Column) addText(text string) {
	c.texts++
	if text == "" {
		c.cells = append(c.cells, math.Float64frombits(quietNaN))
		return
	}
	c.cells = append(c.cells, math.Float64frombits(quietNaN|uint64(len(c.text)+1)))
	c.text = append(binary.AppendUvarint(c.text, uint64(len(text))), text...)
}

// IsBlank reports whether a cell holds nothing, or a mark for a missing value.
func (c *Column) IsBlank(row int) bool {
	return math.IsNaN(c.cells[row]) && IsMissing(string(c.Bytes(row)))
}

// addTexts appends the texts of cells that were just added. A column of labels
// gets room for all its rows at once, since growing by steps copies it many times.
func (c *Column) addTexts(from *Column) {
	c.texts += from.texts
	if need := len(c.text) + len(from.text); need > cap(c.text) && 2*c.texts > len(c.cells) {
		const mostForACell = 16 // a few long notes at the top say little of the rest
		perCell := min(need/len(c.cells)+2, mostForACell)
		c.text = slices.Grow(c.text, perCell*(cap(c.cells)-len(c.cells))+len(from.text))
	}
	c.text = append(c.text, from.text...)
}
