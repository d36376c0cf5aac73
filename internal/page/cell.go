package page

import (
	"math"
	"strconv"

	"iolbench/internal/say"
	"iolbench/stats/infer"
)

// Kind is what a cell holds.
type Kind uint8

// The kinds of cell.
const (
	Empty Kind = iota
	Number
	Probability // its Number is the natural log
	Text
	Flag
)

// Cell is one value. Text cells hold no control characters.
type Cell struct {
	Kind   Kind
	Number float64 // the number, the natural log of a p-value, or 1 for yes and 0 for no
	Text   string  // the text, or a flag's "yes" or "no"
}

// Num is a number. One that is not finite is an empty cell, so none ever prints as NaN.
func Num(x float64) Cell {
	if !isFinite(x) {
		return Cell{}
	}
	return Cell{Kind: Number, Number: x + 0} // adding 0 turns -0 into 0
}

// Prob is a p-value. One that was not tested is an empty cell.
func Prob(p infer.P) Cell {
	if !p.Tested() {
		return Cell{}
	}
	return Cell{Kind: Probability, Number: float64(p)}
}

// Str is a text, made safe to print.
func Str(text string) Cell {
	if text == "" {
		return Cell{}
	}
	return Cell{Kind: Text, Text: say.Clean(text)}
}

// Bool is a yes or a no.
func Bool(yes bool) Cell {
	if yes {
		return Cell{Kind: Flag, Number: 1, Text: "yes"}
	}
	return Cell{Kind: Flag, Number: 0, Text: "no"}
}

// Display is the cell for reading, with a number rounded to the given decimals.
func (c Cell) Display(digits int) string {
	switch c.Kind {
	case Number:
		return Fixed(c.Number, digits)
	case Probability:
		return P(infer.P(c.Number))
	}
	return c.Text
}

// Rough is a p-value with one digit, as in 3e-12.
func (c Cell) Rough() string { return Scientific(infer.P(c.Number), 0) }

// leastLog is the natural log of the least p-value that a float holds with all its digits.
const leastLog = -700

// Float is a number or a p-value as a float, if one can hold it.
func (c Cell) Float() (float64, bool) {
	if c.Kind != Probability {
		return c.Number, c.Kind == Number
	}
	// Going through the text drops the logarithm's rounding error, so 0.05 stays 0.05.
	p, err := strconv.ParseFloat(c.Exact(), 64)
	return p, err == nil && c.Number > leastLog
}

// Exact is the cell at full precision.
func (c Cell) Exact() string { return string(c.AppendExact(nil)) }

// AppendExact appends [Cell.Exact] to a text.
func (c Cell) AppendExact(text []byte) []byte {
	x := c.Number
	switch {
	case c.Kind == Number && x == math.Trunc(x) && math.Abs(x) < 1e15: // no exponent, so that a count reads as one
		return strconv.AppendInt(text, int64(x), 10)
	case c.Kind == Number:
		return strconv.AppendFloat(text, x, 'g', -1, 64)
	case c.Kind == Probability && x > leastLog: // the digits that survive the way back from a logarithm
		return strconv.AppendFloat(text, infer.P(x).Value(), 'g', 15, 64)
	case c.Kind == Probability:
		return append(text, Scientific(infer.P(x), 10)...)
	case c.Kind == Flag:
		return strconv.AppendBool(text, x == 1)
	}
	return append(text, c.Text...)
}
