// Package draw lays out pages as lines of text, for the workbench and for plain
// output alike. It draws only the rows and columns asked for.
package draw

import (
	"strings"

	"iolbench/internal/say"

	"github.com/charmbracelet/x/ansi"
)

// Tone is the part that a piece of text plays. A theme gives each its look.
type Tone uint8

// The tones. A series with colour n has tone Series + n - 1.
const (
	Plain Tone = iota
	Muted
	Heading
	Accent
	Significant
	Cursor
	Warning
	Series
)

// SeriesColours is how many tones there are for series, beginning with Series.
const SeriesColours = 5

// Span is text in one tone.
type Span struct {
	Text string
	Tone Tone
}

// Line is one line of a screen.
type Line []Span

// Text is a line of one span, made safe to print.
func Text(tone Tone, text string) Line { return Line{{Text: say.Clean(text), Tone: tone}} }

// Add appends text, made safe to print.
func (l Line) Add(tone Tone, text string) Line {
	return append(l, Span{Text: say.Clean(text), Tone: tone})
}

// String is the line's text without its tones.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Width is the number of terminal cells that the line takes.
func (l Line) Width() (width int) {
	for _, span := range l {
		width += Width(span.Text)
	}
	return width
}

// Fit cuts or pads the line to exactly the width. A tilde shows a cut.
func (l Line) Fit(width int) Line { return l.cut(width, "~") }

// Until is Fit with no sign of a cut.
func (l Line) Until(cell int) Line { return l.cut(cell, "") }

func (l Line) cut(room int, sign string) Line {
	fitted := make(Line, 0, len(l)+1)
	for _, span := range l {
		width := Width(span.Text)
		if width <= room {
			fitted = append(fitted, span)
			room -= width
			continue
		}
		if strings.TrimSpace(span.Text) == "" { // losing padding is no cut
			sign = ""
		}
		span.Text = ansi.Truncate(span.Text, max(room, 0), sign)
		fitted = append(fitted, span)
		room -= Width(span.Text)
		break
	}
	return append(fitted, Span{Text: Spaces(room)})
}

// From returns the line from a cell onwards. Half of a wide character becomes a space.
func (l Line) From(cell int) (rest Line) {
	for _, span := range l {
		width := Width(span.Text)
		if cell > 0 && cell < width {
			kept := ansi.TruncateLeft(span.Text, cell, "")
			if Width(kept) > width-cell {
				kept = " " + ansi.TruncateLeft(span.Text, cell+1, "")
			}
			span.Text = kept
		}
		if cell < width {
			rest = append(rest, span)
		}
		cell -= width
	}
	return rest
}
