package draw_test

import (
	"math"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/testkit"
)

// Drawn by hand on 5 by 5 cells, so that a cell is one unit. The point at 9, 9 is outside.
func TestPlotPutsPointsLinesAndTheCursorInTheirCells(t *testing.T) {
	diagonal := page.Series{Name: "fit", Style: page.Solid, Mark: '*'}
	diagonal.Segment(0, 0, 4, 4)
	diagonal.Segment(3, 0, 4, 0)
	plot := &page.Plot{
		X:      page.Axis{Label: "x", Min: 0, Max: 4},
		Y:      page.Axis{Label: "y", Min: 0, Max: 4},
		Series: []page.Series{diagonal, {Mark: 'o', X: []float64{0, 9}, Y: []float64{3, 9}}},
		Cursor: &page.Cursor{At: func(int) (x, y float64) { return 100, 2 }},
	}
	wantLines(t, draw.Plot(plot, draw.PlotOptions{Width: 8, Height: 9}),
		"y against x",
		"4 +    *",
		"  |o  *",
		"2 +  * @",
		"  | *",
		"0 +*  **",
		"  ++-+-+",
		"   0 2 4",
		"** fit")
}

// Drawn by hand. Two rows are left for four names.
func TestAForestPlotScrollsToTheCursor(t *testing.T) {
	plot := &page.Plot{
		X:      page.Axis{Label: "x", Min: 0, Max: 4},
		Y:      page.Axis{Names: []string{"a", "b", "c", "d"}},
		Series: []page.Series{{Mark: 'o', X: []float64{0, 1, 2, 3}, Y: []float64{0, 1, 2, 3}}},
	}
	wantLines(t, draw.Plot(plot, draw.PlotOptions{Width: 8, Height: 5, Cursor: 3}),
		"   x",
		"c |  o",
		"d |   o",
		"  ++-+-+",
		"   0 2 4")
}

// A cell's centre falls in the third row and second column of dots. Unicode calls that
// dot 6, and a row of both dots 3 and 6 is U+2824.
func TestBrailleIsForLinesAndNotForMarks(t *testing.T) {
	level := page.Series{Style: page.Solid, Mark: '*'}
	level.Segment(0, 2, 4, 2)
	plot := &page.Plot{
		X:      page.Axis{Min: 0, Max: 4},
		Y:      page.Axis{Min: 0, Max: 4},
		Series: []page.Series{level, {Mark: 'o', X: []float64{0}, Y: []float64{3}}},
	}
	lines := draw.Plot(plot, draw.PlotOptions{Width: 8, Height: 8, Braille: true})
	wantLines(t, lines[2:4], "  |o", "2 +\u2820\u2824\u2824\u2824\u2824")
}

// Package ansi measures what a terminal would show.
func TestAPlotOfAnyNumbersKeepsToItsRoom(t *testing.T) {
	value := rapid.OneOf(
		rapid.Float64Range(-1e12, 1e12),
		rapid.SampledFrom([]float64{0, math.NaN(), math.Inf(1)}),
	)
	testkit.Property(t, func(t *rapid.T) {
		s := page.Series{Name: "data", Mark: '*'}
		s.Style = rapid.SampledFrom([]page.Style{page.Points, page.Solid}).Draw(t, "style")
		for range rapid.IntRange(0, 8).Draw(t, "points") {
			s.Add(value.Draw(t, "x"), value.Draw(t, "y"))
		}
		o := draw.PlotOptions{
			Width:   rapid.IntRange(30, 100).Draw(t, "width"),
			Height:  rapid.IntRange(1, 30).Draw(t, "height"),
			Braille: rapid.Bool().Draw(t, "braille"),
		}
		lines := draw.Plot(&page.Plot{Series: []page.Series{s}}, o)
		if len(lines) == 0 || len(lines) > o.Height {
			t.Fatalf("%d lines", len(lines))
		}
		for _, line := range lines {
			if ansi.StringWidth(line.String()) > o.Width || strings.Contains(line.String(), "NaN") {
				t.Fatalf("a line is %q", line)
			}
		}
	})
}

// Drawn by hand. A cell is twice as tall as it is wide, so a ring of 2 rows has 4 columns.
func TestARoundPlotIsRound(t *testing.T) {
	plot := &page.Plot{
		X: page.Axis{Label: "D"}, Rings: []float64{1}, Spokes: []string{"0", "90"},
		Series: []page.Series{{Name: "eye", Mark: 'o', X: []float64{0.5}, Y: []float64{0.5}}},
	}
	lines := draw.Plot(plot, draw.PlotOptions{Width: 60, Height: 6, Cursor: -1})
	testkit.Contains(t, lines[1].String(), "o eye")
	wantLines(t, lines[2:4], "   ::    o::", "90 :       : 0")
}
