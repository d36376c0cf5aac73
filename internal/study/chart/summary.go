package chart

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/va"
	"iolbench/stats/means"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

const summaryName = "summary"

var summaryView = study.View{
	Name: summaryName, Title: "Summary", Tab: study.DescribeTab,
	About:    "each group's acuities, and the shares at 20/16 to 20/40",
	Build:    study.From((*analysis).summaryPage),
	Settings: []*study.Setting{study.Alpha.Setting},
	Hints:    []study.Hint{study.By.Hint("divide by"), study.Visit.Hint("visit")},
	Report: study.Placement{
		Order: study.BeforeFamily, Leads: true,
		Lesser: []string{"shares"},
		Captions: map[string]string{
			"shares": "Cumulative acuity: % who see each line or better",
		},
	},
}

// chartLines are those at which shares are given.
var chartLines = []struct {
	feet   int
	logMAR float64
}{{16, -0.1}, {20, 0}, {25, 0.1}, {32, 0.2}, {40, 0.3}}

func lineName(line int) string { return fmt.Sprintf("20/%d", chartLines[line].feet) }

// hundredths rounds a logMAR as it is written, so that 20/25 and 0.10 are one line.
func hundredths(logMAR float64) float64 { return math.Round(order.Decimal(100 * logMAR)) }

// described is one group's acuities at one measure.
type described struct {
	measure *measure
	group   *group
	means.Mean
	median   float64
	shares   []float64 // in percent, at each of the chart's lines or better
	offChart int
}

func (c *cohort) describe(m *measure, g *group, visit int) described {
	rows := c.counted(m, g.rows[visit])
	sample := c.sampleOf(m, rows)
	d := described{measure: m, group: g, Mean: means.Of(sample), median: math.NaN(), offChart: m.offChart(rows)}
	d.shares = make([]float64, len(chartLines))
	for _, x := range sample.Values {
		x = hundredths(x)
		for line := len(chartLines) - 1; line >= 0 && x <= 100*chartLines[line].logMAR+order.Tolerance; line-- {
			d.shares[line]++
		}
	}
	for line := range d.shares {
		d.shares[line] *= 100 / float64(d.N)
	}
	if d.N > 0 {
		d.median = order.MedianInPlace(sample.Values)
	}
	return d
}

// describeAll has each group at each measure, measure by measure.
func (a *analysis) describeAll(ctx context.Context) ([]described, error) {
	k := len(a.groups)
	return parallel.Map(ctx, len(a.shown)*k, func(i int) described {
		return a.describe(a.shown[i/k], a.groups[i%k], a.visit)
	})
}

func (a *analysis) summaryPage(ctx context.Context) (*page.Page, error) {
	rows, err := a.describeAll(ctx)
	if err != nil {
		return nil, err
	}
	byMeasure := slices.Collect(slices.Chunk(rows, len(a.groups)))
	name := func(groups []described) string { return groups[0].measure.name }
	return &page.Page{
		Finding: a.summaryFinding(byMeasure[0]),
		Notes: []string{
			"n counts eyes, or patients for a binocular measure. The interval of a mean allows for fellow eyes. " +
				"Snellen is that of the mean. A share compares after rounding to two decimals, so 0.10 counts as 20/25.",
		},
		Parts: []page.Part{
			{Name: summaryName, Title: "Acuity in logMAR", Table: a.summaryTable(rows)},
			{Name: "shares", Title: "% who see each line or better", Table: a.sharesTable(rows)},
			{Name: "bars", Title: "Cumulative acuity", Figure: page.Gallery(byMeasure, name, a.sharesPlot)},
		},
	}, nil
}

// summaryFinding is about the first measure.
func (a *analysis) summaryFinding(groups []described) string {
	const line = 2 // 20/25
	groups = slices.DeleteFunc(slices.Clone(groups), func(d described) bool { return d.N == 0 })
	if len(groups) == 0 {
		return "No acuity counts for " + a.shown[0].name + "."
	}
	slices.SortStableFunc(groups, func(x, y described) int { return cmp.Compare(x.Mean.Mean, y.Mean.Mean) })
	best, worst := groups[0], groups[len(groups)-1]
	mean := func(d described) string {
		return fmt.Sprintf("%s logMAR (%s)", page.Fixed(d.Mean.Mean, 2), va.Snellen(d.Mean.Mean, va.Feet))
	}
	share := func(d described) string { return page.Fixed(d.shares[line], 0) + "%" }
	if len(groups) == 1 {
		return fmt.Sprintf("Mean %s is %s, and %s see %s or better.",
			best.measure.name, mean(best), share(best), lineName(line))
	}
	if mean(best) == mean(worst) {
		return fmt.Sprintf("Mean %s is %s in each group.", best.measure.name, mean(best))
	}
	text := fmt.Sprintf("Mean %s runs from %s with %s to %s with %s", best.measure.name,
		mean(best), a.nameOfGroup(best.group), mean(worst), a.nameOfGroup(worst.group))
	if best.shares[line] > 0 {
		text += fmt.Sprintf("; %s and %s see %s or better", share(best), share(worst), lineName(line))
	}
	return text + "."
}

func (a *analysis) labelColumns(at func(row int) described) []page.Column {
	return []page.Column{
		page.Texts("measure", "Measure", func(i int) string { return at(i).measure.name }),
		page.Texts("group", "Group", func(i int) string { return a.nameOfGroup(at(i).group) }),
		page.Counts("n", "n", func(i int) int { return at(i).N }),
	}
}

// offChartColumn is on display only where there is something to count.
func offChartColumn(rows int, count func(row int) int) page.Column {
	column := page.Counts("off_chart", "", count)
	for row := range rows {
		if count(row) > 0 {
			column.Title = "CF-NLP"
		}
	}
	return column
}

func (a *analysis) meanIntervals(at func(row int) means.Mean) []page.Column {
	return page.Intervals(a.Alpha(), digits, func(i int) (low, high float64) { return at(i).Test().Interval(a.Alpha()) })
}

func shareColumns(rows []described) []page.Column {
	var columns []page.Column
	for line := range chartLines {
		key := fmt.Sprintf("share_20_%d", chartLines[line].feet)
		columns = append(columns, page.Numbers(key, lineName(line), 1, func(i int) float64 { return rows[i].shares[line] }))
	}
	return columns
}

func (a *analysis) summaryTable(rows []described) *page.Table {
	columns := slices.Concat(
		a.labelColumns(func(i int) described { return rows[i] }),
		[]page.Column{
			page.Numbers("mean", "Mean", digits, func(i int) float64 { return rows[i].Mean.Mean }),
			page.Numbers("sd", "SD", digits, func(i int) float64 { return rows[i].SD }),
			page.Numbers("median", "Median", 2, func(i int) float64 { return rows[i].median }),
			page.Texts("snellen", "Snellen", func(i int) string { return va.Snellen(rows[i].Mean.Mean, va.Feet) }),
			page.Texts("snellen_metres", "", func(i int) string { return va.Snellen(rows[i].Mean.Mean, va.Metres) }),
			offChartColumn(len(rows), func(i int) int { return rows[i].offChart }),
		},
		a.meanIntervals(func(i int) means.Mean { return rows[i].Mean }),
		[]page.Column{page.Counts("patients", "", func(i int) int { return rows[i].Patients })},
		page.InData(shareColumns(rows)...))
	return &page.Table{
		Rows:    len(rows),
		Columns: columns,
		Detail:  func(i int) page.Detail { return a.describedDetail(rows[i]) },
	}
}

func (a *analysis) describedDetail(d described) page.Detail {
	lines := []string{
		fmt.Sprintf("n %s, of %s", say.Count(d.N), say.Plural(d.Patients, "patient")),
		fmt.Sprintf("mean %s (%s)", page.Fixed(d.Mean.Mean, digits), va.Snellen(d.Mean.Mean, va.Metres)),
	}
	if low, high := d.Test().Interval(a.Alpha()); !math.IsNaN(low) {
		lines = append(lines, page.Confidence(a.Alpha())+" "+page.Range(low, high, digits))
	}
	return page.Detail{Title: a.nameOfGroup(d.group) + " at " + d.measure.name, Lines: lines}
}

func (a *analysis) sharesTable(rows []described) *page.Table {
	columns := append(a.labelColumns(func(i int) described { return rows[i] }), shareColumns(rows)...)
	return &page.Table{
		Rows:    len(rows),
		Columns: append(columns, offChartColumn(len(rows), func(i int) int { return rows[i].offChart })),
	}
}

func (a *analysis) sharesPlot(groups []described) *page.Plot {
	plot := &page.Plot{
		Title: groups[0].measure.name,
		X:     page.Axis{Label: "this line or better"},
		Y:     page.Axis{Label: "%", Max: 100},
	}
	for line := range chartLines {
		plot.X.Classes = append(plot.X.Classes, lineName(line))
	}
	for i, d := range groups {
		plot.Series = append(plot.Series, page.GroupedBars(i, len(groups), a.nameOfGroup(d.group), d.shares))
	}
	return plot
}

// pairEvidence is how the acuities of two groups are spread.
func (c *comparison) pairEvidence(first, second int) page.Evidence {
	return c.Evidence(func() *page.Page {
		m := c.measureAt(first)
		plot := &page.Plot{
			X: page.Axis{Label: m.name + " (logMAR)"},
			Y: page.Axis{Label: "% who see this or better", Max: 100},
		}
		var rows []described
		for i, item := range []int{first, second} {
			rows = append(rows, c.describe(m, c.groupAt(item), c.visit))
			steps := page.OfGroup(i, c.itemName(item), page.Solid)
			sorted := order.Sorted(c.sample(m, c.groupAt(item), c.visit).Values)
			below := 0.0
			for rank, x := range sorted {
				if rank+1 == len(sorted) || hundredths(sorted[rank+1]) > hundredths(x) {
					steps.Add(x, below)
					below = 100 * float64(rank+1) / float64(len(sorted))
					steps.Add(x, below)
				}
			}
			plot.Series = append(plot.Series, steps)
		}
		return &page.Page{
			Title:   fmt.Sprintf("%s and %s at %s", c.itemName(first), c.itemName(second), m.name),
			Finding: c.summaryFinding(rows),
			Parts: []page.Part{
				{Name: "spread", Title: "Cumulative acuity", Figure: page.Single(plot)},
				{Name: summaryName, Title: "Acuity in logMAR", Table: c.summaryTable(rows)},
			},
		}
	})
}
