package chart

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/stats/infer"
	"iolbench/stats/means"
)

const defocusName = "defocus"

var defocusView = study.View{
	Name: defocusName, Title: "Defocus", Tab: study.DescribeTab,
	About:    "each group's defocus curve, the test at each step, and depth of focus",
	Build:    study.From((*analysis).defocusPage),
	Settings: []*study.Setting{study.Alpha.Setting, study.Adjust.Setting, study.Resamples.Setting},
	Hints:    []study.Hint{Control.Hint("control"), study.Adjust.Hint("adjust")},
	Report: study.Placement{
		Order: study.AfterFamily, Leads: true,
		Lesser: []string{"defocus", "differences", "tests"},
	},
}

// usefulAcuity is the logMAR within which a curve counts as in focus.
const usefulAcuity = 0.2

// curve is the steps that were measured alike, such as the binocular ones.
type curve struct {
	name   string        // "" for the plain one
	points [][]described // by step from plus to minus, then by group
	depths []means.Depth // by group
}

// title is the name by which a curve is told from others.
func (c *curve) title() string { return cmp.Or(c.name, "monocular") }

func (a *analysis) defocusPage(ctx context.Context) (*page.Page, error) {
	if !slices.ContainsFunc(a.shown, func(m *measure) bool { return a.isPicked[slices.Index(a.measures, m)] }) {
		a.Decline(Measures.Setting, "this view is of the steps of defocus, and it names none")
	}
	rows, err := a.describeAll(ctx)
	if err != nil {
		return nil, err
	}
	curves := curvesOf(rows, len(a.groups))
	for _, c := range curves {
		if c.depths, err = a.depthsOf(ctx, c); err != nil {
			return nil, err
		}
	}
	figure := page.Single(a.defocusPlot(curves[0]))
	if len(curves) > 1 {
		figure = page.Gallery(curves, (*curve).title, a.defocusPlot)
	}
	p := &page.Page{
		Finding: a.depthFinding(curves),
		Notes:   a.defocusNotes(),
		Methods: a.defocusMethods(),
		Parts: []page.Part{
			{Name: "curves", Title: "Mean acuity through defocus", Figure: figure},
			{Name: defocusName, Title: "Mean logMAR at each step", Table: a.stepsTable(rows, len(curves) > 1)},
			{Name: "depth", Title: "Depth of focus in D", Table: a.depthTable(curves)},
		},
	}
	if len(a.groups) < 2 {
		return p, nil
	}
	c, err := a.compare(ctx)
	if err != nil {
		return nil, err
	}
	f, err := a.Adjust(ctx, c.layout)
	if err != nil {
		return nil, err
	}
	p.Basis = f.Basis()
	p.Methods.Say("The groups were compared at each step as at any measure, and those p-values were %s.",
		study.AdjustedBy(&p.Methods, f.Procedure))
	p.Parts = append(p.Parts,
		page.Part{Name: "differences", Title: "Differences in depth of focus, in D", Table: a.depthDifferencesTable(curves)},
		page.Part{Name: "tests", Title: "The test at each step", Table: c.stepTestsTable(f)})
	return p, nil
}

func curvesOf(rows []described, groups int) []*curve {
	var curves []*curve
	for step := range slices.Chunk(rows, groups) {
		name := step[0].measure.curve()
		if len(curves) == 0 || curves[len(curves)-1].name != name {
			curves = append(curves, &curve{name: name})
		}
		last := curves[len(curves)-1]
		last.points = append(last.points, step)
	}
	return curves
}

func (a *analysis) defocusNotes() []string {
	depth := fmt.Sprintf("Depth of focus runs from 0 D towards minus, to where the mean curve first crosses logMAR %g. "+
		"Where it never does, the depth is at least that of the last step.", usefulAcuity)
	return []string{
		"The band is the " + page.Confidence(a.Alpha()) + " of each mean. " + depth,
		"The steps are a family of their own: the tests allow for every step and pair. " +
			"Each interval of depth is for itself alone. " +
			"The AAO's task force asks 0.50 D more than a monofocal control of an extended-depth lens.",
	}
}

func (a *analysis) defocusPlot(c *curve) *page.Plot {
	first, last := c.points[0][0].measure.step, c.points[len(c.points)-1][0].measure.step
	const margin = 0.1
	plot := &page.Plot{
		Title: c.name,
		X:     page.Axis{Label: "defocus (D)", Min: last - margin, Max: first + margin, Reversed: true},
		Y:     page.Axis{Label: "acuity (logMAR)", Reversed: true},
	}
	limit := page.Series{Name: fmt.Sprintf("logMAR %g", usefulAcuity), Style: page.Dashed, Mark: '-'}
	limit.Segment(plot.X.Min, usefulAcuity, plot.X.Max, usefulAcuity)
	var bands, lines, marks []page.Series
	for g, group := range a.groups {
		band, points := page.OfGroup(g, "", page.Ribbon), page.OfGroup(g, a.nameOfGroup(group), page.Points)
		band.Mark = ':'
		for _, step := range c.points {
			if d := step[g]; d.N > 0 {
				low, high := d.Test().Interval(a.Alpha())
				band.Span(d.measure.step, low, high)
				points.Add(d.measure.step, d.Mean.Mean)
			}
		}
		bands, lines, marks = append(bands, band), append(lines, points.Line()), append(marks, points)
	}
	plot.Series = slices.Concat([]page.Series{limit}, lines, bands, marks)
	plot.Cursor = &page.Cursor{
		Last: len(c.points) - 1,
		At:   func(i int) (x, y float64) { return c.points[i][0].measure.step, usefulAcuity },
		Detail: func(i int) page.Detail {
			detail := page.Detail{Title: c.points[i][0].measure.name}
			for _, d := range c.points[i] {
				line := fmt.Sprintf("%s %s (n %d)", a.nameOfGroup(d.group), page.Fixed(d.Mean.Mean, digits), d.N)
				detail.Lines = append(detail.Lines, line)
			}
			return detail
		},
	}
	return plot
}

// curveColumn names a row's curve. It is on display only where there are several.
func curveColumn(areSeveral bool, name func(row int) string) page.Column {
	column := page.Texts("curve", "", name)
	if areSeveral {
		column.Title = "Curve"
	}
	return column
}

// stepsTable is group by group, as a curve is read.
func (a *analysis) stepsTable(byStep []described, hasCurves bool) *page.Table {
	rows := slices.Clone(byStep)
	place := func(d described) int { return slices.Index(a.groups, d.group) }
	slices.SortStableFunc(rows, func(x, y described) int { return place(x) - place(y) })
	columns := slices.Concat(
		[]page.Column{
			page.Texts("group", "Group", func(i int) string { return a.nameOfGroup(rows[i].group) }),
			page.Numbers("defocus", "Defocus", 2, func(i int) float64 { return rows[i].measure.step }),
			page.Counts("n", "n", func(i int) int { return rows[i].N }),
			page.Numbers("mean", "Mean", digits, func(i int) float64 { return rows[i].Mean.Mean }),
		},
		a.meanIntervals(func(i int) means.Mean { return rows[i].Mean }),
		[]page.Column{
			page.Numbers("sd", "SD", digits, func(i int) float64 { return rows[i].SD }),
			offChartColumn(len(rows), func(i int) int { return rows[i].offChart }),
			curveColumn(hasCurves, func(i int) string { return rows[i].measure.curve() }),
		})
	return &page.Table{
		Rows:    len(rows),
		Columns: columns,
		Detail:  func(i int) page.Detail { return a.describedDetail(rows[i]) },
	}
}

func (c *comparison) stepTestsTable(f *study.Family) *page.Table {
	pairs := pairsOf(f)
	adjusted := func(i int) infer.P { return pairs[i].Adjusted }
	columns := slices.Concat(
		[]page.Column{
			page.Numbers("defocus", "", 2, func(i int) float64 { return c.measureAt(pairs[i].A).step }),
			page.Texts("", "Step", func(i int) string { return c.measureAt(pairs[i].A).name }),
			page.Texts("a", "A", func(i int) string { return c.itemName(pairs[i].A) }),
			page.Texts("b", "B", func(i int) string { return c.itemName(pairs[i].B) }),
			page.Numbers("difference", "A - B", digits, func(i int) float64 { return pairs[i].Difference }),
			page.PValues("p", "p", func(i int) infer.P { return pairs[i].P }),
			page.PValues("p_adj", "Adj. p", adjusted),
			page.Verdicts(f.Alpha, adjusted),
		},
		page.Intervals(f.Alpha, digits, func(i int) (low, high float64) { return pairs[i].Interval(f.Alpha) }),
		[]page.Column{
			page.PValues("p_rank", "Rank p", func(i int) infer.P { return c.rankP(pairs[i]) }),
			curveColumn(false, func(i int) string { return c.measureAt(pairs[i].A).curve() }),
		})
	return &page.Table{
		Rows: len(pairs), Columns: columns,
		Strong:   func(i int) bool { return pairs[i].Significant },
		Foremost: []string{"Step", "A", "B", "A - B", "Adj. p"},
	}
}
