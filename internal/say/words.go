// Package say words counts and lists for people, and makes users' text safe to print.
package say

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Count writes a whole number with thousands separators.
func Count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Count(n/1000), n%1000)
}

// Plural writes a count with its noun.
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Count(n) + " " + noun + "s"
}

// Agreeing picks the singular or the plural form for a count.
func Agreeing(count int, one, several string) string {
	if count == 1 {
		return one
	}
	return several
}

// NonEmpty drops the sentences that have nothing to say.
func NonEmpty(sentences ...string) []string {
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}

const mostListed = 12

// ShortList joins names with commas. Past a dozen it counts the rest.
func ShortList(names []string) string {
	if len(names) <= mostListed {
		return strings.Join(names, ", ")
	}
	listed := names[:mostListed-1]
	return fmt.Sprintf("%s and %d more", strings.Join(listed, ", "), len(names)-len(listed))
}

// And joins names as a sentence does: "a, b and c". Past a dozen it counts the rest.
func And(names []string) string {
	last := len(names) - 1
	if last < 1 || last >= mostListed {
		return ShortList(names)
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// Sentences joins those that are not empty.
func Sentences(all ...string) string { return strings.Join(NonEmpty(all...), " ") }

// Capitalised takes a word of ours, which is ASCII.
func Capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// Or joins choices as a sentence does: "a, b or c".
func Or(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}
