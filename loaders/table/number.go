package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// parsePlain reads a number with nothing around it, and says which decimal mark
// it had. It declines 1,234 and 007, which may be thousands and a label.
func parsePlain(s string) (x float64, mark byte, ok bool) {
	x, mark, length := scanDecimal(s, ',')
	switch {
	case length == 0, length < len(s) && s[length]|0x20 != 'e':
		return 0, 0, false
	case mark == ',' && looksGrouped(strings.TrimLeft(s, "+-")):
		return 0, 0, false
	case length < len(s) || math.IsNaN(x):
		x, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
		return x, mark, err == nil && math.Abs(x) < 1e100
	}
	return x, mark, true
}

// scanDecimal reads the sign, digits and decimals that a text begins with, after a point or one other mark.
// The length is 0 if there are none, or if they are a code. The number is NaN if it has too many digits.
func scanDecimal[Text string | []byte](s Text, otherMark byte) (x float64, mark byte, length int) {
	if len(s) == 0 {
		return 0, 0, 0
	}
	// Signs come at random, so they are taken without a branch.
	negative := oneIf(s[0] == '-')
	first := int(negative | oneIf(s[0] == '+'))
	i, digits, decimals := first, int64(0), 0
	for ; i < len(s) && s[i]-'0' < 10; i++ {
		digits = digits*10 + int64(s[i]-'0')
	}
	whole := i - first
	if i < len(s) && (s[i] == '.' || s[i] == otherMark) {
		mark = s[i]
		for i++; i < len(s) && s[i]-'0' < 10; i++ {
			digits, decimals = digits*10+int64(s[i]-'0'), decimals+1
		}
	}
	switch {
	case whole+decimals == 0, mark == 0 && whole > 1 && (s[first] == '0' || whole > 15):
		return 0, 0, 0
	case whole+decimals >= len(powersOfTen):
		return math.NaN(), mark, i
	}
	// Both operands are exact, so the quotient is the nearest float.
	return math.Float64frombits(math.Float64bits(float64(digits)/powersOfTen[decimals]) | negative<<63), mark, i
}

func oneIf(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

// looksGrouped reports whether unsigned digits with one comma could be thousands.
func looksGrouped(s string) bool {
	comma := strings.IndexByte(s, ',')
	return comma >= 1 && comma <= 3 && len(s) == comma+4 && s[0] != '0'
}

var (
	dashes = strings.NewReplacer(
		"\u2212", "-", "\u2010", "-", "\u2011", "-",
		"\u2012", "-", "\u2013", "-", "\u2014", "-",
	)
	typedNumber = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?i)^'?(\()?([+-]?) ?([0-9.,]+(?:e[+-]?\d+)?)(-?)(\))? ?(?:d|ds|dc|dpt|dpt\.|diopt\w+|mm|days?)?$`,
		)
	})
)

// ParseNumber reads a number as people type it: +.25, -0,25 D, (0.25), 23.5 mm.
// A comma is a decimal mark.
func ParseNumber(text string) (float64, bool) { return parseTyped(text, false) }

// ParseNumber is the function of that name, except that 1,234 is thousands in a
// file whose other numbers all have decimal points.
func (t *Table) ParseNumber(text string) (float64, bool) {
	return parseTyped(text, t.points && !t.commas)
}

func isNumeral(cell string) bool {
	_, isNumber := ParseNumber(cell)
	return isNumber
}

func parseTyped(text string, grouped bool) (float64, bool) {
	if x, _, ok := parsePlain(text); ok {
		return x, true
	}
	if first, _ := utf8.DecodeRuneInString(text); text == "" || unicode.IsLetter(first) {
		return math.NaN(), false
	}
	parts := typedNumber().FindStringSubmatch(strings.TrimSpace(dashes.Replace(norm.NFKC.String(text))))
	if parts == nil {
		return math.NaN(), false
	}
	opened, sign, digits, trailing, closed := parts[1], parts[2], parts[3], parts[4], parts[5]
	if len(opened) != len(closed) || sign != "" && trailing != "" {
		return math.NaN(), false
	}
	mark := "."
	if grouped && looksGrouped(digits) {
		mark = ""
	}
	x, err := strconv.ParseFloat(strings.Replace(digits, ",", mark, 1), 64)
	if err != nil || x > 1e100 {
		return math.NaN(), false
	}
	if sign == "-" || trailing == "-" || opened != "" && sign == "" {
		x = -x
	}
	return x, true
}

// IsMissing reports whether text is how R, Excel, SPSS, Stata or a typist marks no value.
func IsMissing(text string) bool {
	if len(text) > 8 || text != "" && text[len(text)-1]-'0' < 10 {
		return false
	}
	switch lower := strings.ToLower(text); lower {
	case "", "na", "n/a", "n.a.", "<na>", "nan", "null", "missing", ".", "-", "--", "\u2013", "\u2014", "?",
		"#n/a", "#na", "#nv", "#null!", "#div/0!", "#value!", "#num!", "#ref!", "#name?":
		return true
	default:
		return len(lower) == 2 && lower[0] == '.' && lower[1] >= 'a' && lower[1] <= 'z'
	}
}
