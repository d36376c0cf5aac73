package acuity

import (
	"math"
	"slices"

	"iolbench/internal/page"
	stat "iolbench/stats/acuity"
	"iolbench/stats/infer"
)

// byVisit makes a table whose rows' visit leads on display, and follows the given columns in data formats.
func (c *groupComparison) byVisit(rows int, test func(row int) *groupTest, columns ...page.Column) *page.Table {
	visit := page.Texts("visit", "Visit", func(i int) string { return c.visitOf(test(i)) })
	if c.tests[0].label != "" {
		columns = append(page.OnDisplay(visit), columns...)
	}
	return &page.Table{Rows: rows, Columns: append(columns, page.InData(visit)...)}
}

// visitOf is a test's label, or else that of the one visit at which all were tested.
func (c *groupComparison) visitOf(t *groupTest) string {
	if t.label != "" || varies(identitiesOf(t.fits()), visitPart) {
		return t.label
	}
	return c.shown(t.groups[0].fits[0].id, visitPart)
}

// testTable has a row for each visit. With two groups, their difference is in it too.
func (c *groupComparison) testTable() *page.Table {
	tests := c.tests
	paper := []page.Column{
		page.Numbers("statistic", "CMH", 4, func(i int) float64 { return tests[i].cmh.Statistic }),
		page.Counts("df", "df", func(i int) int { return tests[i].cmh.DF }),
		page.PValues("p_cmh", "Chi-square p", func(i int) infer.P { return tests[i].cmh.P }),
	}
	p := page.PValues("p", "p", func(i int) infer.P { return tests[i].curves.raw })
	rank := page.PValues("p_rank", "Rank p", func(i int) infer.P { return tests[i].ranks.raw })
	adjusted := []page.Column{
		page.PValues("p_adj", "Adj. p", func(i int) infer.P { return tests[i].curves.adjusted }),
		page.PValues("p_rank_adj", "Adj. rank p", func(i int) infer.P { return tests[i].ranks.adjusted }),
	}
	var difference []page.Column
	shown := []page.Column{p, rank}
	if len(c.division.groups) == 2 {
		difference = c.differenceColumns(func(i int) meanDifference { return tests[i].differences[0] })
		shown = append(shown, difference[2:]...) // the finding names A and B
		shown[2].Title = "Difference"
	}
	if c.hasVisits() {
		shown = append(shown, adjusted...)
	}
	columns := slices.Concat(
		page.InData(paper...), page.InData(p), page.InData(difference...),
		page.OnDisplay(shown...), page.OnDisplay(paper...))
	table := c.byVisit(len(tests), func(i int) *groupTest { return tests[i] }, columns...)
	table.Columns = slices.Concat(table.Columns, page.InData(rank), page.InData(adjusted...))
	table.Strong = func(i int) bool { return c.isSignificant(tests[i].curves.adjusted) }
	if c.hasVisits() {
		table.Detail = func(i int) page.Detail {
			return page.Detail{Title: tests[i].label, Lines: c.accountLines(tests[i])}
		}
	}
	return table
}

func (c *groupComparison) differenceColumns(at func(row int) meanDifference) []page.Column {
	digits := c.scale.differenceDigits(c.picked)
	columns := []page.Column{
		page.Texts("a", "A", func(i int) string { return at(i).a }),
		page.Texts("b", "B", func(i int) string { return at(i).b }),
		page.Numbers("difference", "A - B", digits, func(i int) float64 { return at(i).Difference }),
	}
	ends := func(i int) (low, high float64) { return at(i).Interval(c.Alpha()) }
	return append(columns, page.Intervals(c.Alpha(), digits, ends)...)
}

// differencesTable has a row for each visit and pair of groups.
func (c *groupComparison) differencesTable() *page.Table {
	var tests []*groupTest
	var rows []meanDifference
	for _, t := range c.tests {
		rows = append(rows, t.differences...)
		tests = append(tests, slices.Repeat([]*groupTest{t}, len(t.differences))...)
	}
	columns := c.differenceColumns(func(i int) meanDifference { return rows[i] })
	return c.byVisit(len(rows), func(i int) *groupTest { return tests[i] }, columns...)
}

// meansTable has a row for each visit and group. It holds the paper's Table 1.
func (c *groupComparison) meansTable() *page.Table {
	type row struct {
		test *groupTest
		group
		stat.GroupMean
	}
	var rows []row
	for _, t := range c.tests {
		for g, group := range t.groups {
			rows = append(rows, row{test: t, group: group, GroupMean: t.means[g]})
		}
	}
	average := func(value func(*fit) float64) func(int) float64 {
		return func(i int) float64 { return meanOver(rows[i].fits, value) }
	}
	counting := func(holds func(*fit) bool) func(int) int {
		return func(i int) int { return count(rows[i].fits, holds) }
	}
	digits := max(4, c.scale.differenceDigits(c.picked))
	slopeDigits := c.scale.slopeDigits(c.picked)
	variance := average(func(f *fit) float64 { return f.Variance })
	var (
		name      = page.Texts("group", "Group", func(i int) string { return rows[i].label })
		n         = page.Counts("n", "n", func(i int) int { return len(rows[i].fits) })
		mean      = page.Numbers("mean", c.scale.Title, digits, func(i int) float64 { return rows[i].Mean })
		sd        = page.Numbers("sd", "SD", digits, func(i int) float64 { return rows[i].SD })
		bounds    = page.Counts("with_bound", "Bounds", counting((*fit).HasBound))
		penalised = page.Counts("penalised", "Penalised", counting((*fit).isPenalised))
		slips     = page.Counts("slips", "Slips", counting((*fit).hasSlips))
		rmsSE     = page.Numbers("rms_se", "RMS SE", digits, func(i int) float64 { return math.Sqrt(variance(i)) })
		alpha     = page.Numbers("alpha", "Alpha", 3, average(func(f *fit) float64 { return f.Alpha }))
		beta      = page.Numbers("beta", "Beta", slopeDigits, average(func(f *fit) float64 { return f.Beta }))
	)
	columns := slices.Concat(
		page.OnDisplay(name, n, mean, sd, bounds, penalised, slips, rmsSE, alpha, beta),
		page.InData(name, n,
			page.Numbers("threshold", "", digits, average(func(f *fit) float64 { return f.Threshold })),
			sd, alpha, beta,
			page.Numbers("variance", "", 2*digits, variance),
			page.Counts("with_threshold", "", counting((*fit).HasThreshold)),
			penalised, mean, rmsSE, bounds, slips))
	return c.byVisit(len(rows), func(i int) *groupTest { return rows[i].test }, columns...)
}

// meanOver is that of a value over the fits that have a threshold.
func meanOver(fits []*fit, value func(*fit) float64) float64 {
	sum := 0.0
	for _, f := range fits {
		if f.HasThreshold() {
			sum += value(f)
		}
	}
	return sum / float64(count(fits, (*fit).HasThreshold))
}

// strataTable is the paper's Table 2: each stratum's groups, then its margins.
func (c *groupComparison) strataTable() *page.Table {
	type row struct {
		test  *groupTest
		level float64
		group string
		stat.Count
	}
	var rows []row
	for _, t := range c.tests {
		for r, level := range t.strata {
			margin := row{test: t, level: level, group: "total"}
			for g, count := range t.counts[r] {
				rows = append(rows, row{test: t, level: level, group: t.groups[g].label, Count: count})
				margin.Correct += count.Correct
				margin.Total += count.Total
			}
			rows = append(rows, margin)
		}
	}
	return c.byVisit(len(rows), func(i int) *groupTest { return rows[i].test },
		page.Numbers("stratum", c.scale.Title, c.strataDigits(), func(i int) float64 { return rows[i].level }),
		page.Texts("group", "Group", func(i int) string { return rows[i].group }),
		page.Numbers("correct", "Correct", 4, func(i int) float64 { return rows[i].Correct }),
		page.Numbers("incorrect", "Incorrect", 4, func(i int) float64 { return rows[i].Total - rows[i].Correct }),
		page.Numbers("total", "Total", 0, func(i int) float64 { return rows[i].Total }))
}

func (c *groupComparison) strataDigits() int { return c.scale.thresholdDigits(c.picked) }
