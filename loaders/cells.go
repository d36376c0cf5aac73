package loaders

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"iolbench/loaders/table"
)

// ErrUndecodable completes a sentence about text whose bytes could not be decoded.
var ErrUndecodable = errors.New("has bytes that are not valid text; " +
	"name the file's encoding with --encoding, such as --encoding windows-1252")

var (
	errNotANumber    = errors.New("not a number")
	errNoStoredValue = errors.New("holds a formula with no stored value; " +
		"open the workbook in Excel or LibreOffice, and save it")
	// ErrMadeADate completes a sentence about a date that stands where a fraction should.
	ErrMadeADate = errors.New("which Excel makes of a fraction such as 8/20 or 6/9; " +
		"format these cells as Text, and type them again where they have become dates")
)

func decodable(text string) bool { return !strings.ContainsRune(text, utf8.RuneError) }

// Parse reads one typed value, and refuses a missing or an impossible one.
func (r *Role) Parse(text string) (float64, error) {
	x, err := r.parseCell(strings.TrimSpace(text), table.ParseNumber)
	switch {
	case err != nil:
		return x, err
	case math.IsNaN(x):
		return x, errNotANumber
	}
	return x, r.Check(x)
}

// parseCell reads a cell's text. A missing mark is NaN and no error. The role may be nil.
func (r *Role) parseCell(text string, number func(string) (float64, bool)) (float64, error) {
	if table.IsMissing(text) {
		return math.NaN(), nil
	}
	if x, ok := number(text); ok {
		return x, nil
	}
	if r != nil && r.Word != nil {
		if x, ok := r.Word(strings.ToLower(strings.TrimSuffix(text, "."))); ok {
			return x, nil
		}
	}
	return math.NaN(), errNotANumber
}

// ParseFraction reads a ratio such as 20/40, 6/7.5 or 1/4.
func ParseFraction(text string) (float64, bool) {
	above, below, ok := SplitFraction(text)
	return above / below, ok && below > 0
}

// SplitFraction reads the two numbers of a text such as 17/20.
func SplitFraction(text string) (above, below float64, ok bool) {
	first, second, found := strings.Cut(text, "/")
	if !found {
		first, second, _ = strings.Cut(text, " of ")
	}
	above, okAbove := table.ParseNumber(first)
	below, okBelow := table.ParseNumber(second)
	return above, below, okAbove && okBelow
}

// BothEyes is the label of a row for the two eyes together.
const BothEyes = "OU"

// EyeLabel is OD, OS or OU for the usual ways to write them, else the text itself.
func EyeLabel(text string) string {
	switch strings.TrimSuffix(Key(text), "eye") {
	case "od", "r", "d", "re", "right", "rt", "ra", "rechts", "droit", "derecho", "direito", "dx":
		return "OD"
	case "os", "l", "le", "left", "lt", "la", "links", "og", "gauche", "g", "oi", "izquierdo", "oe", "esquerdo", "sx":
		return "OS"
	case "ou", "both", "botheyes", "be", "binocular", "bilateral":
		return BothEyes
	}
	return text
}

// AreSides reports whether some labels name the two eyes, and nothing else.
func AreSides(labels []string) bool {
	named := map[string]bool{}
	for _, label := range labels {
		named[EyeLabel(label)] = true
	}
	delete(named, BothEyes)
	return len(named) == 2 && named["OD"] && named["OS"]
}

// formulaLeaders are the characters with which a spreadsheet formula can begin.
const formulaLeaders = "=+-@"

// Defuse puts an apostrophe before text that a spreadsheet would run as a formula.
func Defuse(text string) string {
	trimmed := strings.TrimSpace(text)
	if len(trimmed) > 1 && strings.Contains(formulaLeaders, trimmed[:1]) {
		if _, err := strconv.ParseFloat(text, 64); err != nil {
			return "'" + text
		}
	}
	return text
}

// WriteLabel is the cell that is read back as this label, and that no spreadsheet runs.
func WriteLabel(label string) string {
	if needsEscape(label) {
		return "'" + label
	}
	return label
}

// needsEscape reports whether a label, as it is, would be read as something else.
func needsEscape(label string) bool {
	plain := strings.TrimLeft(label, "'")
	return plain != "" && (table.IsMissing(plain) || Defuse(plain) != plain) || isDitto([]byte(label)) ||
		table.IsSummaryLabel(plain)
}

// SameLabel reports whether two cells of a role's column are read as one label.
func SameLabel(role *Role, a, b string) bool {
	return Identity(cleanLabel(role, a)) == Identity(cleanLabel(role, b))
}

// cleanLabel gives one form to text that looks the same, and undoes [WriteLabel].
func cleanLabel(role *Role, text string) string {
	text = strings.Trim(text, "\x00 ")
	if table.IsMissing(text) {
		return ""
	}
	if plain, isEscaped := strings.CutPrefix(text, "'"); isEscaped && needsEscape(plain) {
		text = plain
	}
	text = norm.NFC.String(strings.ToValidUTF8(text, string(utf8.RuneError)))
	if role == Eye {
		return EyeLabel(text)
	}
	return text
}
