package draw

import (
	"slices"
	"strings"

	"iolbench/internal/say"

	"github.com/charmbracelet/x/ansi"
)

// Wrap breaks text into lines no wider than the width, at spaces where it can.
func Wrap(tone Tone, text string, width int) []Line {
	return Flow(tone, strings.Fields(say.Clean(text)), " ", width)
}

// Flow joins pieces with a separator into lines no wider than the width. It
// breaks inside a piece only if that is too wide alone.
func Flow(tone Tone, pieces []string, separator string, width int) (lines []Line) {
	width = max(width, 2) // a wide character must fit
	for _, piece := range pieces {
		piece = say.Clean(piece)
		switch {
		case hasRoom(lines, len(separator)+Width(piece), width):
			last := lines[len(lines)-1]
			last[0].Text += separator + piece
		case Width(piece) > width && strings.Contains(piece, " "):
			lines = append(lines, Wrap(tone, piece, width)...)
		default:
			for part := range strings.SplitSeq(ansi.Hardwrap(piece, width, true), "\n") {
				lines = append(lines, Line{{Text: part, Tone: tone}})
			}
		}
	}
	return lines
}

// hasRoom reports whether there is a last line, and so many more cells keep it within the width.
func hasRoom(lines []Line, more, width int) bool {
	return len(lines) > 0 && lines[len(lines)-1].Width()+more <= width
}

// FlowLines is [Flow] for pieces that have their own tones.
func FlowLines(pieces []Line, separator string, width int) (lines []Line) {
	for _, piece := range pieces {
		switch last := len(lines) - 1; {
		case hasRoom(lines, len(separator)+piece.Width(), width):
			lines[last] = append(lines[last].Add(Plain, separator), piece...)
		case len(piece) == 1 && piece.Width() > width:
			lines = append(lines, Wrap(piece[0].Tone, piece[0].Text, width)...)
		default:
			lines = append(lines, slices.Clone(piece))
		}
	}
	return lines
}
