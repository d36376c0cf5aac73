package loaders

import (
	"cmp"
	"slices"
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

// Labeller gives each distinct label a code, and lists the labels in its field.
type Labeller struct {
	Field *Field

	codes    map[string]int32 // by Identity
	variants map[int32]bool   // the codes met in more than one spelling
}

// NewLabeller begins a field of labels.
func NewLabeller(name, header string) Labeller {
	return Labeller{
		Field:    &Field{Name: name, Header: header},
		codes:    map[string]int32{},
		variants: map[int32]bool{},
	}
}

// reserve makes room for so many labels, before the first is coded.
func (l *Labeller) reserve(labels int) {
	l.codes = make(map[string]int32, labels)
	l.Field.Labels = make([]string, 0, labels)
}

// Code returns a label's code, or NoLabel for "".
func (l Labeller) Code(label string) int32 {
	if label == "" {
		return NoLabel
	}
	identity := Identity(label)
	code, seen := l.codes[identity]
	if !seen {
		code = int32(len(l.Field.Labels))
		l.codes[identity] = code
		l.Field.Labels = append(l.Field.Labels, label)
	} else if label != l.Field.Labels[code] {
		l.variants[code] = true
	}
	return code
}

// respell gives each label that has variants its commonest spelling.
func (l Labeller) respell(spelling func(row int) string) {
	if len(l.variants) == 0 {
		return
	}
	counts := map[string]int{}
	for row, code := range l.Field.Codes {
		if !l.variants[code] {
			continue
		}
		label, best := spelling(row), l.Field.Labels[code]
		if isDitto([]byte(label)) {
			continue
		}
		counts[label]++
		if cmp.Or(counts[label]-counts[best], strings.Compare(best, label)) > 0 {
			l.Field.Labels[code] = label
		}
	}
	l.Field.Respelled = len(l.variants)
}

// Relabel returns the field with each label replaced. Labels that become the same are merged.
func (f *Field) Relabel(replace func(label string) string) *Field {
	l := NewLabeller(f.Name, f.Header)
	l.Field.HasRole, l.Field.IsPrivate = f.HasRole, f.IsPrivate
	codes := make([]int32, len(f.Labels))
	for old, label := range f.Labels {
		codes[old] = l.Code(replace(label))
	}
	l.Field.Codes = slices.Clone(f.Codes)
	for row, old := range f.Codes {
		if old != NoLabel {
			l.Field.Codes[row] = codes[old]
		}
	}
	return l.Field
}
