package ui

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"iolbench/internal/page/draw"
)

// Theme turns lines into what the terminal is sent.
type Theme struct {
	Look
	Border lipgloss.Border

	styles        [tones]lipgloss.Style
	before, after [tones]string // each tone's codes, rendered once
}

// NewTheme returns the theme for a terminal.
func NewTheme(look Look) *Theme {
	t := &Theme{Look: look, Border: lipgloss.RoundedBorder(), styles: look.styles()}
	if look.ASCII {
		t.Border = lipgloss.ASCIIBorder()
	}
	for tone, style := range t.styles {
		t.before[tone], t.after[tone], _ = strings.Cut(style.Render("#"), "#")
	}
	return t
}

// Render cuts or pads lines to exactly width by height cells.
func (t *Theme) Render(lines []draw.Line, width, height int) string {
	var text strings.Builder
	for i := range height {
		var line draw.Line
		if i < len(lines) {
			line = lines[i]
		}
		if i > 0 {
			text.WriteByte('\n')
		}
		t.write(&text, line.Fit(width))
	}
	return text.String()
}

// write gives a run of spans in one tone its codes only once.
func (t *Theme) write(text *strings.Builder, line draw.Line) {
	tone := draw.Plain
	for _, span := range line {
		if span.Text == "" {
			continue
		}
		if span.Tone != tone {
			text.WriteString(t.after[tone])
			text.WriteString(t.before[span.Tone])
			tone = span.Tone
		}
		if t.ASCII {
			span.Text = draw.ASCII(span.Text)
		}
		text.WriteString(span.Text)
	}
	text.WriteString(t.after[tone])
}

func (t *Theme) dimmed(screen string) string {
	lines := strings.Split(ansi.Strip(screen), "\n")
	for i, line := range lines {
		lines[i] = t.before[Frame] + line + t.after[Frame]
	}
	return strings.Join(lines, "\n")
}

// Box is a frame, with a title and a footnote in its border.
type Box struct {
	Area
	Title     draw.Line
	Footnote  string
	IsFocused bool
}

// TitleIndent is how far from a box's left edge its title begins.
const TitleIndent = 3

// Title is a pane's name, which stands out if the pane has the keys.
func Title(text string, isFocused bool) draw.Line {
	if isFocused {
		return draw.Text(draw.Accent, text)
	}
	return draw.Text(draw.Heading, text)
}

// Box frames some lines.
func (t *Theme) Box(b Box, lines []draw.Line) string {
	inside := b.Inside()
	text := t.Render(lines, inside.Width, inside.Height)
	// These lines have one width, so the sides are drawn around one, and the rest need no measuring.
	left, right, _ := strings.Cut(t.sides(b).Render("#"), "#")
	return t.capped(b, left+strings.ReplaceAll(text, "\n", right+"\n"+left)+right)
}

// Frame frames text that has the size of the box's inside.
func (t *Theme) Frame(b Box, text string) string { return t.capped(b, t.sides(b).Render(text)) }

func (t *Theme) sides(b Box) lipgloss.Style {
	return lipgloss.NewStyle().Border(t.Border, false, true).BorderForeground(t.frameColour(b.IsFocused))
}

// capped adds a top and a bottom to text that has its sides. Lip Gloss has no text in a border, so they are lines of ours.
func (t *Theme) capped(b Box, sided string) string {
	tone, inner := Frame, b.Width-2
	if b.IsFocused {
		tone = draw.Accent
	}
	rule := func(cells int) string { return strings.Repeat(t.Border.Top, max(cells, 0)) }
	title := append(draw.Text(tone, rule(1)+" "), b.Title...)
	title = title.Add(draw.Plain, " ")
	title = title.Fit(min(title.Width(), inner))
	top := append(draw.Text(tone, t.Border.TopLeft), title...)
	top = top.Add(tone, rule(inner-title.Width())+t.Border.TopRight)

	footnote := draw.Text(draw.Muted, " "+b.Footnote+" ").Add(tone, rule(1))
	if b.Footnote == "" || footnote.Width() > inner {
		footnote = nil
	}
	bottom := append(draw.Text(tone, t.Border.BottomLeft+rule(inner-footnote.Width())), footnote...)
	bottom = bottom.Add(tone, t.Border.BottomRight)

	return Stack(t.Render([]draw.Line{top}, b.Width, 1), sided, t.Render([]draw.Line{bottom}, b.Width, 1))
}

// Stack puts blocks of one width under one another. They need no measuring.
func Stack(blocks ...string) string {
	return strings.Join(slices.DeleteFunc(blocks, func(block string) bool { return block == "" }), "\n")
}

// Beside puts blocks of one height side by side.
func Beside(blocks ...string) string { return lipgloss.JoinHorizontal(lipgloss.Top, blocks...) }

// Indented returns lines with a margin of one cell.
func Indented(lines []draw.Line) []draw.Line {
	indented := make([]draw.Line, len(lines))
	for i, line := range lines {
		indented[i] = append(draw.Line{{Text: " "}}, line...)
	}
	return indented
}
