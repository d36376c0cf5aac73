package page

import (
	"math"
	"strconv"
	"strings"

	"iolbench/stats/infer"
)

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// mostDecimals is how many decimals Fixed will write out.
const mostDecimals = 29

// Signed is [Fixed] with a plus sign too.
func Signed(x float64, digits int) string {
	text := Fixed(x, digits)
	if strings.HasPrefix(text, "-") {
		return text
	}
	return "+" + text
}

// Fixed rounds a number for reading, with halves away from zero. What is not finite
// is a dash, and what is too long to write out has an exponent.
func Fixed(x float64, digits int) string {
	if !isFinite(x) {
		return "-"
	}
	scaled := math.Abs(x) * math.Pow10(digits)
	if math.Abs(x) >= 1e9 || scaled >= 1e18 || digits > mostDecimals {
		return strconv.FormatFloat(x+0, 'e', 2, 64) // adding 0 turns -0 into 0
	}

	// Whole-number arithmetic is several times as fast as FormatFloat, which shows in a
	// table of millions. The text is filled from its end.
	rest := int64(math.Round(scaled))
	negative := x < 0 && rest > 0 // never "-0.00"
	var text [len("-0.") + mostDecimals]byte
	start := len(text)
	for place := 0; rest > 0 || place <= digits; place++ {
		if place == digits && digits > 0 {
			start--
			text[start] = '.'
		}
		start--
		text[start] = byte('0' + rest%10)
		rest /= 10
	}
	if negative {
		start--
		text[start] = '-'
	}
	return string(text[start:])
}

// P writes a p-value for reading. It is never 0.
func P(p infer.P) string {
	value := p.Value()
	switch {
	case !p.Tested():
		return "?"
	case value >= 0.09995: // from here four decimals would round to 0.1000
		return Fixed(value, 3)
	case value >= 0.001:
		return Fixed(value, 4)
	}
	return Scientific(p, 1)
}

// Scientific writes a p-value of any size with an exponent.
func Scientific(p infer.P, digits int) string {
	exponent := math.Floor(p.Log10())
	fraction := p.Log10() - exponent
	mantissa := Fixed(math.Exp(math.Ln10*fraction), digits)
	if strings.HasPrefix(mantissa, "10") { // rounding carried
		mantissa = Fixed(1, digits)
		exponent++
	}
	return mantissa + "e" + strconv.Itoa(int(exponent))
}

// Range writes an interval, or nothing if an end is NaN.
func Range(low, high float64, digits int) string {
	switch {
	case math.IsNaN(low) || math.IsNaN(high):
		return ""
	case math.IsInf(low, 0) && math.IsInf(high, 0):
		return "unbounded"
	case math.IsInf(low, 0):
		return Fixed(high, digits) + " or less"
	case math.IsInf(high, 0):
		return Fixed(low, digits) + " or more"
	}
	return Fixed(low, digits) + " to " + Fixed(high, digits)
}
