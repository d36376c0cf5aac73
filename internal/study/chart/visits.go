package chart

import (
	"cmp"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/loaders"
	"iolbench/stats/means"
)

// mostPaths is how many eyes one plot can follow before it is a blot.
const mostPaths = 60

func (a *analysis) visitsTable(measures []*measure) *page.Table {
	var rows []described
	var visits []int
	for _, m := range measures {
		for _, g := range a.groups {
			for _, visit := range a.visitsOf(m) {
				rows = append(rows, a.describe(m, g, visit))
				visits = append(visits, visit)
			}
		}
	}
	labels := a.labelColumns(func(i int) described { return rows[i] })
	visit := page.Texts("visit", "Visit", func(i int) string { return a.visitName(visits[i]) })
	return &page.Table{Rows: len(rows), Columns: slices.Concat(
		slices.Insert(labels, 2, visit),
		[]page.Column{
			page.Numbers("mean", "Mean", digits, func(i int) float64 { return rows[i].Mean.Mean }),
			page.Numbers("sd", "SD", digits, func(i int) float64 { return rows[i].SD }),
		},
		a.meanIntervals(func(i int) means.Mean { return rows[i].Mean }),
		[]page.Column{offChartColumn(len(rows), func(i int) int { return rows[i].offChart })})}
}

// visitAxes begins a plot of a measure over some visits, with better sight at the top.
func (a *analysis) visitAxes(title, measure string, visits []int) *page.Plot {
	plot := &page.Plot{
		Title: title,
		X:     page.Axis{Label: "visit"},
		Y:     page.Axis{Label: measure + " (logMAR)", Reversed: true},
	}
	for _, visit := range visits {
		plot.X.Classes = append(plot.X.Classes, a.visitName(visit))
	}
	return plot
}

func (a *analysis) visitsPlot(m *measure) *page.Plot {
	visits := a.visitsOf(m)
	plot := a.visitAxes(m.name, m.name, visits)
	plot.Inset = []string{"means with " + page.Confidence(a.Alpha())}
	for i, g := range a.groups {
		estimates := make([]page.Estimate, len(visits))
		for at, visit := range visits {
			mean := means.Of(a.sample(m, g, visit))
			estimates[at].Value = mean.Mean
			estimates[at].Low, estimates[at].High = mean.Test().Interval(a.Alpha())
		}
		plot.Series = append(plot.Series, page.GroupedMeans(i, len(a.groups), a.nameOfGroup(g), estimates)...)
	}
	return plot
}

// pathsPlot follows some of a group's eyes, evenly spaced by their change, through every visit.
func (a *analysis) pathsPlot(s *shift) *page.Plot {
	m := a.shown[slices.Index(measureNames(a.shown), s.name)]
	visits := a.visitsOf(m)
	plot := a.visitAxes(a.shiftName(s), m.name, visits)
	eyes := slices.Clone(s.eyes)
	slices.SortStableFunc(eyes, func(x, y eyePair) int { return cmp.Compare(x.after-x.before, y.after-y.before) })
	if len(eyes) > mostPaths {
		plot.Inset = []string{fmt.Sprintf("%d of %s, evenly spaced by change", mostPaths, say.Count(len(eyes)))}
		for i := range mostPaths {
			eyes[i] = eyes[i*(len(eyes)-1)/(mostPaths-1)]
		}
		eyes = eyes[:mostPaths]
	}
	paths := page.Series{Name: "an eye", Style: page.Solid, Mark: '.', IsThin: true}
	for _, eye := range eyes {
		for at, visit := range visits {
			if x, isSeen := a.acuityAt(m, s.group, eye.row, visit); isSeen {
				paths.Add(float64(at), x)
			}
		}
		paths.Break()
	}
	mean := page.OfGroup(slices.Index(a.groups, s.group), "mean of all", page.Points)
	for at, visit := range visits {
		mean.Add(float64(at), means.Of(a.sample(m, s.group, visit)).Mean)
	}
	plot.Series = []page.Series{paths, mean.Line(), mean}
	plot.Cursor = &page.Cursor{
		Last: len(eyes) - 1, Start: len(eyes) - 1,
		At: func(i int) (x, y float64) { return float64(len(visits) - 1), eyes[i].after },
		Detail: func(i int) page.Detail {
			eye := eyes[i]
			text := fmt.Sprintf("%s, then %s", page.Fixed(eye.before, 2), page.Fixed(eye.after, 2))
			return page.Detail{Title: a.eyeName(eye.row), Lines: []string{text}, Evidence: a.eyeEvidence(eye.row)}
		},
	}
	return plot
}

// acuityAt finds the value of a row's eye at another visit.
func (c *cohort) acuityAt(m *measure, g *group, row int32, visit int) (x float64, isSeen bool) {
	sides, rows := c.data.Field(loaders.Eye), g.rows[visit]
	byPatient := func(other, patient int32) int { return int(c.patients[other] - patient) }
	at, _ := slices.BinarySearchFunc(rows, c.patients[row], byPatient)
	for ; at < len(rows) && c.patients[rows[at]] == c.patients[row]; at++ {
		if (m.isBinocular || sides.Code(rows[at]) == sides.Code(row)) && m.hasValueIn(rows[at:at+1]) {
			return m.values[rows[at]], true
		}
	}
	return 0, false
}

func (a *analysis) pathsTable(shifts []*shift) *page.Table {
	starts, count := make([]int, len(shifts)), 0
	for i, s := range shifts {
		starts[i] = count
		count += len(s.eyes)
	}
	at := func(row int) (*shift, eyePair) {
		i, isFirst := slices.BinarySearch(starts, row)
		if !isFirst {
			i--
		}
		return shifts[i], shifts[i].eyes[row-starts[i]]
	}
	shiftAt := func(row int) *shift { s, _ := at(row); return s }
	eyeAt := func(row int) eyePair { _, eye := at(row); return eye }
	return &page.Table{
		Rows: count,
		Columns: slices.Concat(a.eyeColumns(func(i int) int32 { return eyeAt(i).row }), []page.Column{
			page.Texts("measure", "Measure", func(i int) string { return shiftAt(i).name }),
			page.Texts("from", "From", func(i int) string { return a.visitName(shiftAt(i).from) }),
			page.Texts("to", "To", func(i int) string { return a.visitName(shiftAt(i).to) }),
			page.Numbers("before", "Before", 2, func(i int) float64 { return eyeAt(i).before }),
			page.Numbers("after", "After", 2, func(i int) float64 { return eyeAt(i).after }),
			page.Counts("lines_gained", "Lines", func(i int) int { return eyeAt(i).linesGained() }),
		}),
	}
}
