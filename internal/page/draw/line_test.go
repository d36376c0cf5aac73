package draw_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"iolbench/internal/page/draw"
	"iolbench/internal/testkit"
)

// mixedText has narrow, wide and accented letters, and spaces.
var mixedText = rapid.Custom(func(t *rapid.T) string {
	piece := rapid.SampledFrom([]string{"a", "T2", " ", "眼", "é", "e\u0301", "Hoffer"})
	return strings.Join(rapid.SliceOfN(piece, 0, 20).Draw(t, "pieces"), "")
})

// wantLines ignores spaces at the end of a line.
func wantLines(t *testing.T, lines []draw.Line, want ...string) {
	t.Helper()
	var got []string
	for _, line := range lines {
		got = append(got, strings.TrimRight(line.String(), " "))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// Cut by hand. 眼 takes two cells, by Unicode's East Asian Width.
func TestCuttingAndPadding(t *testing.T) {
	line := draw.Text(draw.Plain, "ab").Add(draw.Accent, "眼cd")
	for want, got := range map[string]string{
		"ab眼cd  ":       line.Fit(8).String(),
		"ab眼~":          line.Fit(5).String(),
		"ab ":           line.Until(3).String(),
		" cd":           line.From(3).String(),
		"b眼cd":          line.From(1).String(),
		"abc ":          draw.Text(draw.Plain, "abc").Add(draw.Plain, "   ").Fit(4).String(),
		"Hollad~ 2":     draw.Shorten("Holladay 2", 9),
		"Mont~ OD POM1": draw.Shorten("Montgomery OD POM1", 13),
		"MR~34 OS":      draw.Shorten("MRN0001234 OS", 8),
		"Haigis":        draw.Shorten("Haigis", 6),
		"眼 ":            draw.Left("眼", 3),
		" 眼":            draw.Right("眼", 3),
		"Muller e ?? ?": draw.ASCII("Müller e\u0301 眼 ±"),
		`\x1b[2J\x07`:   draw.Text(draw.Plain, "\x1b[2J").Add(draw.Plain, "\a").String(),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Package ansi measures what a terminal would show.
func TestFittedTextHasTheWidthAskedFor(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		first := mixedText.Draw(t, "first")
		line := draw.Text(draw.Plain, first).Add(draw.Muted, mixedText.Draw(t, "second"))
		width := rapid.IntRange(0, 40).Draw(t, "width")
		wantWidth := func(what, text string, want int) {
			if ansi.StringWidth(text) != want {
				t.Fatalf("%s gives %q, which is not %d wide", what, text, want)
			}
		}
		wantWidth("Fit", line.Fit(width).String(), width)
		wantWidth("Until", line.Until(width).String(), width)
		wantWidth("From", line.From(width).String(), max(0, ansi.StringWidth(line.String())-width))
		wantWidth("ASCII", draw.ASCII(first), ansi.StringWidth(first))
		if short := draw.Shorten(first, width); ansi.StringWidth(short) > width {
			t.Fatalf("Shorten gives %q, which is too wide", short)
		}
	})
}

// Broken by hand.
func TestWrapAndFlow(t *testing.T) {
	wantLines(t, draw.Wrap(draw.Plain, "one two\nthree abcdefghi", 7),
		"one two", "three", "abcdefg", "hi")
	wantLines(t, draw.Flow(draw.Plain, []string{"9 eyes", "Holm", "HC test"}, " | ", 18),
		"9 eyes | Holm", "HC test")
	wantLines(t, draw.Wrap(draw.Plain, " ", 7))
}

func TestWrappingKeepsEveryLetterWithinTheWidth(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		text := mixedText.Draw(t, "text")
		width := rapid.IntRange(2, 30).Draw(t, "width")
		kept := ""
		for _, line := range draw.Wrap(draw.Plain, text, width) {
			if ansi.StringWidth(line.String()) > width {
				t.Fatalf("%q is too wide", line)
			}
			kept += line.String()
		}
		if strings.ReplaceAll(kept, " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Fatalf("only %q is left", kept)
		}
	})
}
