package chart

import (
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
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
			plot.Series = append(
				plot.Series,
				page.GroupedBars(slices.Index(a.groups, s.group), len(a.groups), a.nameOfGroup(s.group), shares),
			)
		}
		return plot
	})
}

// correctedOf gives each uncorrected measure its corrected ones, the usual first.
var correctedOf = map[string][]string{"UDVA": {"CDVA"}, "UIVA": {"DCIVA", "CIVA"}, "UNVA": {"DCNVA", "CNVA"}}

// corrections compare each uncorrected measure with the corrected one, at the visit that is analysed.
func (a *analysis) corrections() []*shift {
	var all []*shift
	for _, uncorrected := range a.shown {
		for _, corrected := range a.shown {
			if !slices.Contains(correctedOf[uncorrected.base], corrected.base) || corrected.curve() != uncorrected.curve() {
				continue
			}
			for _, g := range a.groups {
				if s := a.correction(uncorrected, corrected, g); len(s.eyes) > 0 {
					all = append(all, s)
				}
			}
		}
	}
	return all
}

func (a *analysis) correction(uncorrected, corrected *measure, g *group) *shift {
	s := &shift{name: uncorrected.name + " vs " + corrected.name, group: g, from: a.visit, to: a.visit}
	for _, row := range a.counted(uncorrected, g.rows[a.visit]) {
		if eye := (eyePair{row: row, before: corrected.values[row], after: uncorrected.values[row]}); !math.IsNaN(
			eye.before,
		) {
			s.eyes = append(s.eyes, eye)
			s.offChart += min(1, uncorrected.offChart([]int32{row})+corrected.offChart([]int32{row}))
		}
	}
	a.settle(s)
	return s
}

// asGood counts the eyes whose second acuity is at most so many hundredths worse than their first.
func (s *shift) asGood(within float64) (count int) {
	for _, eye := range s.eyes {
		if hundredths(eye.after)-hundredths(eye.before) <= within {
			count++
		}
	}
	return count
}

func (a *analysis) correctionParts(rows []*shift) []page.Part {
	const title = "Uncorrected against corrected acuity"
	shares := make([][2]float64, len(rows))
	for i, s := range rows {
		shares[i] = [2]float64{s.share(s.asGood(0)), s.share(s.asGood(oneLine))}
	}
	table := &page.Table{Rows: len(rows), Foremost: []string{"Measure", "Group", "Gap", "% same", "% in 1 line"}}
	table.Columns = slices.Concat(
		a.shiftLabels(rows),
		a.shiftColumns(
			rows,
			[3]string{"corrected", "uncorrected", "difference"},
			[3]string{"Corrected", "Uncorrected", "Gap"},
		),
		[]page.Column{
			page.Numbers("same_or_better", "% same", 1, func(i int) float64 { return shares[i][0] }),
			page.Numbers("within_one_line", "% in 1 line", 1, func(i int) float64 { return shares[i][1] }),
		},
	)
	return []page.Part{
		{Name: "correction", Title: title, Table: table},
		{Name: "correction", Title: title, Figure: a.linesFigure(rows, "lines by which uncorrected is better")},
	}
}

func (a *analysis) correctionFinding(rows []*shift) string {
	eyes, within := 0, 0
	for _, s := range rows {
		if s.name == rows[0].name {
			eyes, within = eyes+len(s.eyes), within+s.asGood(oneLine)
		}
	}
	return fmt.Sprintf("%s: %s of %s see within one line of their corrected acuity without glasses. No eye has two visits.",
		rows[0].name, say.Count(within), say.Count(eyes))
}
