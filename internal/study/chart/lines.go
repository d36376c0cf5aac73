package chart

import (
	"slices"

	"iolbench/internal/page"
)

// mostLines is where the classes of lines gained and lost end: the last ones are of so many or more.
const mostLines = 3

// lineCounts are the eyes that lost three lines or more, two, and so on up to those that gained three or more.
type lineCounts [2*mostLines + 1]int

const oneLine = 10 // in hundredths of a logMAR

// linesGained counts whole lines.
func (e eyePair) linesGained() int { return int(hundredths(e.before)-hundredths(e.after)) / oneLine }

func (c *lineCounts) add(eye eyePair) {
	c[mostLines+max(-mostLines, min(mostLines, eye.linesGained()))]++
}

func (c *lineCounts) lostTwo() int { return c[0] + c[1] }

// lineClasses are the keys and the titles of the classes.
var lineClasses = [len(lineCounts{})][2]string{
	{"lost_3_or_more", "<=-3"}, {"lost_2", "-2"}, {"lost_1", "-1"}, {"unchanged", "0"},
	{"gained_1", "+1"}, {"gained_2", "+2"}, {"gained_3_or_more", ">=+3"},
}

func (s *shift) share(count int) float64 { return 100 * float64(count) / float64(len(s.eyes)) }

func (a *analysis) linesTable(rows []*shift) *page.Table {
	columns := append(a.shiftLabels(rows), page.Counts("n", "n", func(i int) int { return len(rows[i].eyes) }))
	for class, names := range lineClasses {
		columns = append(columns,
			page.Counts(names[0], "", func(i int) int { return rows[i].lines[class] }),
			page.Numbers("", names[1], 1, func(i int) float64 { return rows[i].share(rows[i].lines[class]) }))
	}
	return &page.Table{Rows: len(rows), Columns: slices.Concat(columns, page.InData(a.visitColumns(rows)...),
		[]page.Column{offChartColumn(len(rows), func(i int) int { return rows[i].offChart })})}
}

// linesFigure has a panel for each measure, and in it the bars of each group.
func (a *analysis) linesFigure(shifts []*shift, label string) *page.Figure {
	var panels [][]*shift
	for i, s := range shifts {
		if i == 0 || s.name != shifts[i-1].name {
			panels = append(panels, nil)
		}
		panels[len(panels)-1] = append(panels[len(panels)-1], s)
	}
	name := func(groups []*shift) string { return groups[0].name }
	return page.Gallery(panels, name, func(groups []*shift) *page.Plot {
		plot := &page.Plot{Title: groups[0].name, X: page.Axis{Label: label}, Y: page.Axis{Label: "%", Max: 100}}
		for _, names := range lineClasses {
			plot.X.Classes = append(plot.X.Classes, names[1])
		}
		for _, s := range groups {
			var shares []float64
			for _, count := range s.lines {
				shares = append(shares, s.share(count))
			}
			bars := page.GroupedBars(slices.Index(a.groups, s.group), len(a.groups), a.nameOfGroup(s.group), shares)
			plot.Series = append(plot.Series, bars)
		}
		return plot
	})
}
