package filter

import (
	"slices"
	"strings"
)

// span is where a value stands in a filter's source.
type span struct{ from, to int }

// Redact returns a filter as it was typed, with some word in place of each value that is private.
func Redact(source, word string, isPrivate func(column, value string) bool) (string, error) {
	f, err := Parse(source)
	if err != nil {
		return "", err
	}
	var redacted strings.Builder
	copied := 0
	for _, c := range f.comparisons() {
		for i, value := range c.values {
			if isPrivate(c.column, value) {
				redacted.WriteString(source[copied:c.spans[i].from] + word)
				copied = c.spans[i].to
			}
		}
	}
	return redacted.String() + source[copied:], nil
}

// comparisons lists those of the filter, from left to right.
func (f *Filter) comparisons() []*Filter {
	if f.operands == nil {
		return []*Filter{f}
	}
	var all []*Filter
	for _, operand := range f.operands {
		all = append(all, operand.comparisons()...)
	}
	return all
}

// UsesLines reports whether the filter goes by a row's line in its file.
func (f *Filter) UsesLines() bool {
	return slices.ContainsFunc(f.comparisons(), func(c *Filter) bool { return strings.EqualFold(c.column, Line) })
}
