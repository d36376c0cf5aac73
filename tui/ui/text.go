package ui

import (
	"strings"

	"github.com/sahilm/fuzzy"

	"iolbench/internal/page/draw"
	"iolbench/internal/say"
)

// Sentence gives an error's text a capital and a full stop, unless it begins with a name.
func Sentence(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if first != "" && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz") == "" {
		text = say.Capitalised(text)
	}
	return strings.TrimSuffix(text, ".") + "."
}

// Paragraphs wraps each text, with an empty line after it.
func Paragraphs(tone draw.Tone, width int, texts ...string) (lines []draw.Line) {
	for _, text := range texts {
		lines = append(lines, draw.Wrap(tone, text, width)...)
		lines = append(lines, nil)
	}
	return lines
}

// Matching returns the names that a search finds, the best first; all of them for none.
func Matching(search string, names []string) (found []int) {
	if search == "" {
		for i := range names {
			found = append(found, i)
		}
	}
	for _, match := range fuzzy.Find(search, names) {
		found = append(found, match.Index)
	}
	return found
}
