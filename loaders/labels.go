package loaders

import (
	"cmp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"iolbench/loaders/table"
)

// CompareLabels orders labels as people do: P2 before P10, -1 before 0.5, and
// case aside. Only identical labels compare equal.
func CompareLabels(a, b string) int {
	if x, ok := leadingNumber(a); ok {
		if y, ok := leadingNumber(b); ok && x != y {
			return cmp.Compare(x, y)
		}
	}
	for x, y := a, b; x != "" || y != ""; {
		runX, runY := firstRun(x), firstRun(y)
		x, y = x[len(runX):], y[len(runY):]
		if isDigit(runX) && isDigit(runY) {
			runX, runY = strings.TrimLeft(runX, "0"), strings.TrimLeft(runY, "0")
			if len(runX) != len(runY) {
				return cmp.Compare(len(runX), len(runY))
			}
		}
		if runX != runY && !strings.EqualFold(runX, runY) {
			return strings.Compare(strings.ToLower(runX), strings.ToLower(runY))
		}
	}
	return strings.Compare(a, b)
}

func leadingNumber(label string) (float64, bool) {
	if label == "" || strings.Trim(label, "-.0123456789") != "" {
		return 0, false
	}
	return table.ParseNumber(label)
}

func isDigit(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }

// firstRun is the leading digits of s, or what comes before its first digit.
func firstRun(s string) string {
	end := 0
	for end < len(s) && isDigit(s[end:]) == isDigit(s) {
		end++
	}
	return s[:end]
}

// Identity is a label without what typists vary: case, the width of its letters, a last full stop.
func Identity(label string) string {
	return strings.TrimSuffix(strings.ToUpper(norm.NFKC.String(label)), ".")
}

// labeller gives each distinct label a code.
type labeller struct {
	field    *Field
	codes    map[string]int32 // by Identity
	variants map[int32]bool   // the codes met in more than one spelling
}

func newLabeller(name, header string) labeller {
	return labeller{&Field{Name: name, Header: header}, map[string]int32{}, map[int32]bool{}}
}

func (l labeller) code(label string) int32 {
	if label == "" {
		return -1
	}
	identity := Identity(label)
	code, seen := l.codes[identity]
	if !seen {
		code = int32(len(l.field.Labels))
		l.codes[identity], l.field.Labels = code, append(l.field.Labels, label)
	} else if label != l.field.Labels[code] {
		l.variants[code] = true
	}
	return code
}

// respell gives each label that has variants its commonest spelling.
func (l labeller) respell(spelling func(row int) string) {
	counts := map[string]int{}
	for row := 0; len(l.variants) > 0 && row < len(l.field.Codes); row++ {
		if code := l.field.Codes[row]; l.variants[code] {
			label, best := spelling(row), &l.field.Labels[code]
			if counts[label]++; cmp.Or(counts[label]-counts[*best], strings.Compare(*best, label)) > 0 {
				*best = label
			}
		}
	}
	l.field.Respelled = len(l.variants)
}
