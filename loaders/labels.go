package loaders

import (
	"cmp"
	"strings"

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
