package contest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/accuracy"
	"iolbench/stats/infer"
	"iolbench/stats/spread"
)

var groupsView = study.View{
	Name: "groups", Title: "Groups", Tab: study.CompareTab,
	About: "independent groups: lenses, or several files",
	Build: from(Contest.groupsPage),
	Settings: []*study.Setting{
		study.By.Setting, Metric.Setting, study.Adjust.Setting, study.Alpha.Setting, study.Resamples.Setting,
	},
	Hints:         []study.Hint{study.By.Hint("divide by")},
	ComparesFiles: true,
	Report:        study.Placement{Order: study.AfterFamily + 2, Leads: true, Heading: "Comparison of groups"},
}

func (a Contest) groupsPage(ctx context.Context) (*page.Page, error) {
	c, err := a.compareGroups(ctx)
	if err != nil {
		return nil, err
	}
	alpha := a.Alpha()
	p := &page.Page{
		Finding: c.finding(alpha) + c.ungrouped,
		Basis:   []string{c.testName(), study.Level(c.procedure, alpha)},
		Parts:   []page.Part{{Name: "groups", Title: c.metric.Title() + " by " + c.column, Table: c.table(alpha)}},
	}
	test := "the chi-square test with continuity correction"
	switch {
	case c.isShuffled():
		test = fmt.Sprintf("the blockwise HC test, as the median p over %d shuffles", spread.Shuffles)
		p.Notes = append(p.Notes, "The test of Holladay et al. (2021) depends on a shuffle, so p is the median "+
			"over the shuffles, given with its 5th and 95th percentiles.")
	case c.metric.isCentroid():
		test = "Hotelling's T-squared with unequal covariances"
	case c.isResampled():
		test = "resampling patients"
	}
	p.Methods.Say("The independent groups by %s were compared on %s by %s.", c.column, c.metric.Title(), test)
	p.Methods.Say("The p-values of all formulas and pairs of groups together were %s.",
		study.AdjustedBy(&p.Methods, c.procedure))
	p.Notes = append(p.Notes, "Adj. p allows for every row.")
	p.Advice = []string{"Holladay et al. allow only for the pairs of groups within one formula, " +
		"which suits a formula chosen beforehand; that is p_adj in CSV."}
	return p, nil
}

func (c *groupComparison) estimateText(g *eyeGroup, formula int) string {
	if c.metric.isCentroid() {
		return Cylinder(g.centroids[formula].Vector)
	}
	return page.Fixed(g.estimates[formula], c.metric.Digits())
}

func (c *groupComparison) finding(alpha float64) string {
	tested := slices.DeleteFunc(slices.Clone(c.tests), func(test groupTest) bool { return !test.P.Tested() })
	switch {
	case len(tested) > 0:
	case c.metric.Kind == accuracy.Mean && c.groups[0].isZeroed:
		return equalMeansFinding
	default:
		return "The groups cannot be tested: they have too few eyes, or errors that do not vary."
	}
	differing := 0
	for _, test := range tested {
		if test.overall.AtMost(infer.FromValue(alpha)) {
			differing++
		}
	}
	clearest := slices.MinFunc(tested, func(x, y groupTest) int { return cmp.Compare(x.P, y.P) })
	figures := fmt.Sprintf("with %s it is %s for %s and %s for %s (adjusted p = %s)",
		c.formulas[clearest.formula].Name,
		c.estimateText(clearest.a, clearest.formula), clearest.a.label,
		c.estimateText(clearest.b, clearest.formula), clearest.b.label, page.P(clearest.overall))
	verdict, where := "cannot be told apart", fmt.Sprintf(" in %d tests. Where p is least, ", len(tested))
	if differing > 0 {
		verdict, where = "differ", fmt.Sprintf(" in %d of %d tests. Where p is least, ", differing, len(tested))
	}
	if len(tested) == 1 {
		where = ": "
	}
	return fmt.Sprintf("The groups %s on %s%s%s.", verdict, c.metric.Title(), where, figures)
}

func (c *groupComparison) table(alpha float64) *page.Table {
	tests, digits := c.tests, c.metric.Digits()
	// With two groups their names head the columns; with more they need columns of their own.
	nameA, nameB := "", ""
	titleA, titleB := c.groups[0].label, c.groups[1].label
	if len(c.groups) > 2 {
		nameA, nameB = "A", "B"
		titleA, titleB = "In A", "In B"
	}
	adjusted := func(i int) infer.P { return tests[i].overall }
	inA := func(i int) float64 { return tests[i].a.estimates[tests[i].formula] }
	inB := func(i int) float64 { return tests[i].b.estimates[tests[i].formula] }
	columns := []page.Column{
		page.Texts("formula", "Formula", func(i int) string { return c.formulas[tests[i].formula].Name }),
		page.Texts("a", nameA, func(i int) string { return tests[i].a.label }),
		page.Texts("b", nameB, func(i int) string { return tests[i].b.label }),
		page.Numbers("sd_a", "", 3, func(i int) float64 { return tests[i].a.sds[tests[i].formula] }),
		page.Numbers("sd_b", "", 3, func(i int) float64 { return tests[i].b.sds[tests[i].formula] }),
		page.Numbers("", titleA, digits, inA),
		page.Numbers("", titleB, digits, inB),
		page.PValues("p", "p", func(i int) infer.P { return tests[i].P }),
		page.PValues("p_adj", "", func(i int) infer.P { return tests[i].adjusted }),
		page.PValues("", "Adj. p", adjusted),
		page.Verdicts(alpha, adjusted),
		page.PValues("p_adj_all", "", adjusted),
		page.Counts("n_a", "", func(i int) int { return tests[i].a.size() }),
		page.Counts("n_b", "", func(i int) int { return tests[i].b.size() }),
		page.Numbers("estimate_a", "", digits, inA),
		page.Numbers("estimate_b", "", digits, inB),
		page.Numbers("difference", "Diff.", digits, func(i int) float64 { return tests[i].Difference }),
	}
	if c.isShuffled() {
		columns = append(columns,
			page.PValues("p_05", "p, 5th", func(i int) infer.P { return tests[i].shuffled.Low }),
			page.PValues("p_95", "p, 95th", func(i int) infer.P { return tests[i].shuffled.High }))
	} else if !c.metric.isCentroid() {
		interval := func(i int) (low, high float64) { return tests[i].Interval(alpha) }
		columns = append(columns, page.Intervals(alpha, digits, interval)...)
	}
	return &page.Table{
		Rows:    len(tests),
		Columns: columns,
		Strong:  func(i int) bool { return adjusted(i).AtMost(infer.FromValue(alpha)) },
		Detail:  func(i int) page.Detail { return c.detail(tests[i]) },
	}
}

func (c *groupComparison) detail(test groupTest) page.Detail {
	lines := []string{"This pair cannot be tested."}
	if test.P.Tested() {
		lines = []string{fmt.Sprintf("p %s, adjusted %s, or %s within this formula",
			page.P(test.P), page.P(test.overall), page.P(test.adjusted))}
	}
	for _, g := range []*eyeGroup{test.a, test.b} {
		lines = append(lines, fmt.Sprintf("%s: %s %s in %s",
			g.label, c.metric.Title(), c.estimateText(g, test.formula), say.Plural(g.size(), "eye")))
	}
	if c.isShuffled() {
		lines = append(lines, fmt.Sprintf("p from %s to %s in 90%% of shuffles",
			page.P(test.shuffled.Low), page.P(test.shuffled.High)))
	}
	return page.Detail{Title: c.formulas[test.formula].Name, Lines: lines}
}
