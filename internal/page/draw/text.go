package draw

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
)

// Width is the number of terminal cells that text takes.
func Width(text string) int {
	if isASCII(text) {
		return len(text)
	}
	return ansi.StringWidth(text)
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Spaces is n spaces, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Left pads text on the right to the width.
func Left(text string, width int) string { return text + Spaces(width-Width(text)) }

// Right pads text on the left to the width.
func Right(text string, width int) string { return Spaces(width-Width(text)) + text }

// Shorten cuts a name's longest words first, so that an eye, a visit or a version at its end survives.
func Shorten(name string, width int) string {
	const shortestWord = 3
	if Width(name) <= width {
		return name
	}
	words := strings.Split(name, " ")
	for longest := width - 2; len(words) > 1 && longest >= shortestWord; longest-- {
		cut := make([]string, len(words))
		for i, word := range words {
			cut[i] = shortenWord(word, longest)
		}
		if short := strings.Join(cut, " "); Width(short) <= width {
			return short
		}
	}
	return cutMiddle(name, width)
}

// Abbreviate is [Shorten] for a column's heading, where the start of a word says the most.
func Abbreviate(name string, width int) string {
	if strings.Contains(name, " ") {
		return Shorten(name, width)
	}
	return shortenWord(name, width)
}

// shortenWord keeps the end of a word that has a number there, since codes often differ only in that.
func shortenWord(word string, width int) string {
	if last, _ := utf8.DecodeLastRuneInString(word); unicode.IsDigit(last) {
		return cutMiddle(word, width)
	}
	return ansi.Truncate(word, width, "~")
}

func cutMiddle(name string, width int) string {
	full := Width(name)
	if full <= width {
		return name
	}
	const longestEnd = 4
	endWidth := min(longestEnd, max(width-1, 0)/2)
	end := ansi.TruncateLeft(name, full-endWidth, "")
	if Width(end) >= width { // a wide character left no room for the tilde
		end = ""
	}
	return ansi.Truncate(name, max(width-Width(end), 0), "~") + end
}

// ASCII replaces what is not ASCII, keeping the width: a letter loses its accent,
// and anything else becomes question marks.
func ASCII(text string) string {
	if isASCII(text) {
		return text
	}
	var plain strings.Builder
	for text != "" {
		// The next byte counts too, since it could begin an accent on this one.
		if isASCII(text[:min(2, len(text))]) {
			plain.WriteByte(text[0])
			text = text[1:]
			continue
		}
		cluster, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		base := norm.NFD.String(cluster)[0]
		if width == 1 && base < unicode.MaxASCII {
			plain.WriteByte(base)
		} else {
			plain.WriteString(strings.Repeat("?", width))
		}
		text = text[len(cluster):]
	}
	return plain.String()
}
