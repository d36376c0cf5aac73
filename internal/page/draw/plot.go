package draw

import (
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

// PlotOptions say how to draw a plot.
type PlotOptions struct {
	Width, Height int  // in terminal cells
	Cursor        int  // the point to mark; -1 for none
	Braille       bool // draw lines and clouds of dots in Braille, which is finer
}

const (
	frameRows = 3 // the axes' labels, the horizontal rule and its numbers
	edgeWidth = len(" |")
)

// Plot draws a plot with its axes and legend in at most the given height.
func Plot(p *page.Plot, o PlotOptions) []Line {
	if p.Rings != nil {
		return roundPlot(p, o)
	}
	legend := FlowLines(legendEntries(p), LegendGap, o.Width)
	mostLegendRows := max(1, o.Height/5)
	legend = legend[:min(len(legend), mostLegendRows)]
	rows := o.Height - len(legend) - frameRows
	if rows < 2 {
		return noRoom(o.Width)
	}

	x, y := p.Axes()
	var labels []string
	if y.Names != nil {
		y, labels = nameLabels(y, rows, o)
	} else {
		labels = tickLabels(y, rows)
	}
	labelWidth := 0
	for _, label := range labels {
		labelWidth = max(labelWidth, Width(label))
	}
	indent := labelWidth + edgeWidth

	c := newCanvas(max(o.Width-indent, 2), len(labels), x, y, o.Braille)
	c.drawData(p, o.Cursor)

	lines := []Line{axisLabels(x, y, indent)}
	for row, label := range labels {
		edge := " |"
		if label != "" && y.Names == nil {
			edge = " +"
		}
		margin := Line{{Text: Right(label, labelWidth)}, {Text: edge, Tone: Muted}}
		lines = append(lines, append(margin, c.line(row)...))
	}
	lines = append(lines, horizontalAxis(x, c.width, indent)...)
	return append(lines, legend...)
}

func noRoom(width int) []Line { return Wrap(Muted, "There is no room for the plot.", width) }

// axisLabels names both axes on one line, which saves a row.
func axisLabels(x, y page.Axis, indent int) Line {
	if y.Label == "" {
		return Text(Muted, Spaces(indent)+x.Label)
	}
	return Text(Muted, y.Label+" against "+x.Label)
}

// nameLabels gives each name a row. Names too many for the rows are narrowed to those
// around the cursor, and the axis with them.
func nameLabels(y page.Axis, rows int, o PlotOptions) (narrowed page.Axis, labels []string) {
	rows = min(rows, len(y.Names))
	top := min(max(o.Cursor-rows/2, 0), len(y.Names)-rows)
	for _, name := range y.Names[top : top+rows] {
		labels = append(labels, Shorten(say.Clean(name), o.Width*2/5))
	}
	// The axis runs backwards, so that the first name is at the top.
	y.Min = float64(top + rows - 1)
	y.Max = float64(top)
	return y, labels
}

// tickLabels has a label for each row from the top, which is empty between ticks.
func tickLabels(y page.Axis, rows int) []string {
	labels := make([]string, rows)
	for _, tick := range y.Ticks(max(3, min(rows/2, 8))) {
		labels[rows-1-tickCell(y, tick, rows)] = tick.Label
	}
	return labels
}

// tickCell is the nearest to a tick of the cells along an axis.
func tickCell(a page.Axis, tick page.Tick, cells int) int {
	return int(math.Round(share(a, tick.Value) * float64(cells-1)))
}

// horizontalAxis is the rule and its numbers. A number that would touch the last is left out.
func horizontalAxis(x page.Axis, width, indent int) []Line {
	rule := slices.Repeat([]byte{'-'}, width)
	var numbers Line
	ticks := x.Ticks(max(3, width/8))
	if x.Reversed {
		slices.Reverse(ticks)
	}
	for _, tick := range ticks {
		at, label := tickCell(x, tick, width), tick.Label
		if x.Classes != nil {
			label = Shorten(label, max(2, width/len(ticks)-1))
		}
		rule[at] = '+'
		start := min(indent+at-Width(label)/2, indent+width-Width(label))
		if taken := numbers.Width(); start > taken || start == 0 && taken == 0 {
			numbers = numbers.Add(Plain, Spaces(start-taken)+label)
		}
	}
	return []Line{Text(Muted, Spaces(indent-1)+"+"+string(rule)), numbers.Fit(indent + width)}
}

// legendEntries name each series beside its mark.
func legendEntries(p *page.Plot) (entries []Line) {
	for _, s := range p.Series {
		if s.Name == "" || len(s.X) == 0 {
			continue
		}
		mark := string(s.Mark)
		if s.Style != page.Points && s.Mark != '|' { // two in a row look like a line
			mark += mark
		}
		entries = append(entries, Text(toneOf(s), mark).Add(Plain, " "+s.Name))
	}
	return entries
}

func toneOf(s page.Series) Tone {
	if s.Colour == 0 {
		return Muted
	}
	return Series + Tone((s.Colour-1)%SeriesColours)
}
