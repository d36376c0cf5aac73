package page

import (
	"fmt"
	"slices"

	"iolbench/stats/infer"
)

// Column is one column of a table.
type Column struct {
	Key    string // its name in data formats, which leave it out if this is empty
	Title  string // its name on display, which leaves it out if this is empty
	Digits int    // the decimals of a number on display
	Cell   func(row int) Cell
}

// Numbers is a column of numbers, displayed with the given decimals.
func Numbers(key, title string, digits int, value func(row int) float64) Column {
	cell := func(row int) Cell { return Num(value(row)) }
	return Column{Key: key, Title: title, Digits: digits, Cell: cell}
}

// Constant is a column for data formats that has one number in every row.
func Constant(key string, value float64) Column {
	return Numbers(key, "", 0, func(int) float64 { return value })
}

// Counts is a column of whole numbers.
func Counts(key, title string, value func(row int) int) Column {
	return Numbers(key, title, 0, func(row int) float64 { return float64(value(row)) })
}

// Texts is a column of text.
func Texts(key, title string, value func(row int) string) Column {
	cell := func(row int) Cell { return Str(value(row)) }
	return Column{Key: key, Title: title, Cell: cell}
}

// PValues is a column of p-values.
func PValues(key, title string, value func(row int) infer.P) Column {
	cell := func(row int) Cell { return Prob(value(row)) }
	return Column{Key: key, Title: title, Cell: cell}
}

// Verdicts is the column that says whether an adjusted p-value is significant.
func Verdicts(alpha float64, adjusted func(row int) infer.P) Column {
	level := infer.FromValue(alpha)
	cell := func(row int) Cell {
		p := adjusted(row)
		if !p.Tested() {
			return Cell{}
		}
		return Bool(p.AtMost(level))
	}
	return Column{Key: "significant", Title: "Sig.", Cell: cell}
}

// Intervals is an interval's two ends for data formats, then one range for display.
func Intervals(alpha float64, digits int, interval func(row int) (low, high float64)) []Column {
	lower := func(row int) float64 {
		low, _ := interval(row)
		return low
	}
	upper := func(row int) float64 {
		_, high := interval(row)
		return high
	}
	both := func(row int) string {
		low, high := interval(row)
		return Range(low, high, digits)
	}
	return []Column{
		Numbers("ci_low", "", digits, lower),
		Numbers("ci_high", "", digits, upper),
		Texts("", Confidence(alpha), both),
	}
}

// InData keeps some columns off the display, so that it and the data formats can each have their own order.
func InData(columns ...Column) []Column {
	columns = slices.Clone(columns)
	for i := range columns {
		columns[i].Title = ""
	}
	return columns
}

// OnDisplay keeps some columns out of the data formats.
func OnDisplay(columns ...Column) []Column {
	columns = slices.Clone(columns)
	for i := range columns {
		columns[i].Key = ""
	}
	return columns
}

// Name is what --sort calls the column.
func (c Column) Name() string {
	if c.Key == "" {
		return c.Title
	}
	return c.Key
}

// IsText reports whether the column's first filled cell, among so many rows, is text.
// An empty column counts as text.
func (c Column) IsText(rows int) bool {
	const mostRows = 50 // so that an empty column of millions costs no more
	for row := range min(rows, mostRows) {
		kind := c.Cell(row).Kind
		if kind != Empty {
			return kind == Text || kind == Flag
		}
	}
	return true
}

// Confidence names the interval at a significance level, as in "95% CI".
func Confidence(alpha float64) string {
	return fmt.Sprintf("%.6g%% CI", 100*(1-alpha))
}
