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

const undecodable = "has bytes that are not valid text; name the file's encoding with --encoding, such as --encoding windows-1252"

var errNotANumber = errors.New("not a number")

func decodable(text string) bool { return !strings.ContainsRune(text, utf8.RuneError) }

// ParseValue reads one typed value for a role, and refuses an impossible one.
func ParseValue(role Role, text string) (float64, error) {
	x, err := parseCell(role, strings.TrimSpace(text), table.ParseNumber)
	if err == nil && x != x {
		err = errNotANumber
	}
	if err == nil {
		err = role.Check(x)
	}
	return x, err
}

// parseCell reads a cell that is not a plain number. A missing mark is NaN and no error.
func parseCell(role Role, text string, number func(string) (float64, bool)) (float64, error) {
	if table.IsMissing(text) {
		return math.NaN(), nil
	}
	if x, ok := number(text); ok {
		return x, nil
	}
	word := strings.ToLower(strings.TrimSuffix(text, "."))
	switch role {
	case SEQ, Sphere, Cylinder, PreopSEQ, Predicted, Formula:
		if word == "plano" || word == "pl" || word == "plan" || role == Cylinder && (word == "ds" || word == "sph" || word == "sphere") {
			return 0, nil
		}
	case Correct:
		switch word {
		case "true", "t", "yes", "y", "correct", "right", "hit", "wahr", "ja":
			return 1, nil
		case "false", "f", "no", "n", "incorrect", "wrong", "miss", "falsch", "nein":
			return 0, nil
		}
	case Snellen, Decimal:
		if x, ok := ParseFraction(text); ok {
			return x, nil
		}
	}
	return math.NaN(), errNotANumber
}

// ParseFraction reads a ratio such as 20/40, 6/7.5 or 1/4.
func ParseFraction(text string) (float64, bool) {
	above, below, ok := splitFraction(text)
	return above / below, ok && below > 0
}

func splitFraction(text string) (above, below float64, ok bool) {
	first, second, _ := strings.Cut(text, "/")
	above, okAbove := table.ParseNumber(first)
	below, okBelow := table.ParseNumber(second)
	return above, below, okAbove && okBelow
}

// EyeLabel is OD, OS or OU for the usual ways to write them, else the text itself.
func EyeLabel(text string) string {
	switch strings.TrimSuffix(Key(text), "eye") {
	case "od", "r", "re", "right", "rt", "ra", "rechts":
		return "OD"
	case "os", "l", "le", "left", "lt", "la", "links", "og":
		return "OS"
	case "ou", "both", "be", "binocular":
		return "OU"
	}
	return text
}

// formulaLeaders are the characters with which a spreadsheet formula can begin.
const formulaLeaders = "=+-@"

// Defuse puts an apostrophe before text that a spreadsheet would run as a formula.
func Defuse(text string) string {
	if trimmed := strings.TrimSpace(text); len(trimmed) > 1 && strings.Contains(formulaLeaders, trimmed[:1]) {
		if _, err := strconv.ParseFloat(text, 64); err != nil {
			return "'" + text
		}
	}
	return text
}

// cleanLabel gives one form to text that looks the same, and undoes Defuse.
func cleanLabel(role Role, text string) string {
	text = strings.Trim(text, "\x00 ")
	if table.IsMissing(text) {
		return ""
	}
	if len(text) > 1 && text[0] == '\'' && strings.Contains(formulaLeaders, text[1:2]) {
		text = text[1:]
	}
	if text = norm.NFC.String(strings.ToValidUTF8(text, string(utf8.RuneError))); role == Eye {
		return EyeLabel(text)
	}
	return text
}
