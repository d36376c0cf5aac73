package table

import (
	"math"
	"slices"
	"strings"
)

// Origin is a column as its file has it.
type Origin struct {
	File     int // as the options numbered it
	Position int // from 0
	Header   string
}

// place is where a cell stood before it was moved.
type place struct {
	line   int32
	origin int32 // among its column's
}

// NoRow stands for a row that has no counterpart.
const NoRow = -1

// Pick gives each row of a new column a row of some table's column, or [NoRow].
type Pick struct {
	Table  *Table
	Column *Column
	Rows   []int32
}

// PlaceOf says where a cell stands in the files. A column that was made up has the position -1.
func (t *Table) PlaceOf(c *Column, row int) (origin Origin, line int) {
	switch {
	case len(c.Origins) == 0:
		return Origin{File: t.File, Position: -1, Header: c.Header}, int(t.Lines[row])
	case c.places == nil:
		return c.Origins[0], int(t.Lines[row])
	}
	return c.Origins[c.places[row].origin], int(c.places[row].line)
}

// Gather makes a column of other columns' cells. Each row takes the first of its picks that is not blank.
func Gather(header string, picks ...Pick) Column {
	first := picks[0]
	c := Column{Header: header, label: first.Column.label, unknown: first.Column.unknown}
	firstOrigins := make([]int32, len(picks))
	for i, pick := range picks {
		firstOrigins[i] = int32(len(c.Origins))
		c.Origins = append(c.Origins, pick.Column.Origins...)
	}
	c.cells = make([]float64, 0, len(first.Rows))
	c.places = make([]place, len(first.Rows))
	for row := range c.places {
		i := fullest(picks, row)
		if i < 0 {
			c.addText("")
			continue
		}
		pick, from := picks[i], int(picks[i].Rows[row])
		c.places[row] = place{line: pick.Table.Lines[from]}
		if pick.Column.places != nil {
			c.places[row] = pick.Column.places[from]
		}
		if len(pick.Column.Origins) > 0 {
			c.places[row].origin += firstOrigins[i]
		}
		c.copyCell(pick, from)
	}
	return c
}

// fullest is the first pick with a value for a row, or else the first with a cell, or -1.
func fullest(picks []Pick, row int) int {
	withCell := -1
	for i, pick := range picks {
		switch from := pick.Rows[row]; {
		case from == NoRow:
		case !pick.Column.IsBlank(int(from)):
			return i
		case withCell < 0:
			withCell = i
		}
	}
	return withCell
}

func (c *Column) copyCell(pick Pick, from int) {
	x := pick.Column.cells[from]
	if !math.IsNaN(x) {
		c.cells = append(c.cells, x)
		return
	}
	text := string(pick.Column.Bytes(from))
	// Whether 7,654 has a decimal comma is for its own file to say.
	if !c.label && strings.Contains(text, ",") {
		if x, isNumber := pick.Table.ParseNumber(text); isNumber {
			c.cells = append(c.cells, x)
			return
		}
	}
	c.addText(text)
}

// Labels makes a column that no file has.
func Labels(header string, rows int, label func(row int) string) Column {
	c := Column{Header: header, label: true}
	for row := range rows {
		c.addText(label(row))
	}
	return c
}

// Reshaped returns a table of the same file with other rows and columns.
func (t *Table) Reshaped(lines []int32, columns []Column) *Table {
	reshaped := *t
	reshaped.Lines = lines
	reshaped.Columns = columns
	reshaped.Skipped = slices.Clone(t.Skipped)
	return &reshaped
}
