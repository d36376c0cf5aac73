package contest

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/parallel"
)

// MethodsView is for errors that are numbers.
var MethodsView = study.View{
	Name: "methods", Title: "Methods", Tab: study.CompareTab,
	About:    "the HC test beside the older tests",
	Build:    from(Contest.olderTestsPage),
	Settings: []*study.Setting{study.Alpha.Setting},
	Report:   study.Placement{Heading: "Older tests", Optional: true},
}

// testedBy is the formulas' pairs under one test of SDs, with no adjustment.
type testedBy struct {
	*comparison
	family *study.Family
}

// olderTestsPage runs the four tests that the paper's Figure 8 compares.
func (a Contest) olderTestsPage(ctx context.Context) (*page.Page, error) {
	if a.Cohort.Key.Clustered {
		return nil, study.Usagef("the older tests cannot allow for two eyes of one patient; use --eyes one")
	}
	var all []testedBy
	for _, test := range []sdTest{hc, mp, sc, nemenyi} {
		d := design{metric: BySD, test: test, adjust: multitest.None}
		c, family, err := a.family(ctx, a.Cohort, d)
		if err != nil {
			return nil, err
		}
		all = append(all, testedBy{comparison: c, family: family})
	}
	// The rows are in the order of the HC test's p-values.
	f, ranked := all[0].family, all[0].ranked
	wilcoxon, err := parallel.Map(ctx, f.Pairs(), func(k int) infer.P {
		x, y := f.ItemsAtRank(k)
		return a.Cohort.Wilcoxon(ranked[x].Formula, ranked[y].Formula)
	})
	if err != nil {
		return nil, err
	}
	gap := func(k int) float64 { return math.Abs(f.Compare(f.ItemsAtRank(k)).Difference) }
	table := f.RankedTable(f.Pairs(), page.Numbers("difference", "A - B", 3, func(k int) float64 { return -gap(k) }))
	table.Strong = nil
	var series []page.Series
	var counts []string
	for i, by := range all {
		p := func(k int) infer.P {
			raw, _ := by.family.PValues(f.ItemsAtRank(k))
			return raw
		}
		name := sdTestTitles[by.test]
		table.Columns = append(table.Columns, page.PValues("p_"+string(by.test), name, p))
		counts = append(counts, fmt.Sprintf("%s %d", name, by.family.Rejected))
		points := page.Series{Name: name, Mark: page.PointMarks[i], Colour: i + 1}
		for k := range f.Pairs() {
			points.Add(gap(k), max(p(k).Log10(), page.LeastPlotted))
		}
		series = append(series, points)
	}
	table.Columns = append(table.Columns,
		page.PValues("p_wilcoxon", "Wilcoxon", func(k int) infer.P { return wilcoxon[k] }))
	series = append(series, page.LevelLine(f.Alpha, 0, ranked[len(ranked)-1].Value-ranked[0].Value))
	slices.Reverse(series) // the last is drawn on top
	plot := &page.Plot{X: page.Axis{Label: "difference of SDs (D)"}, Y: page.FlooredP, Series: series}
	return &page.Page{
		Finding: fmt.Sprintf("Of %s, those with p <= %g: %s.",
			say.Plural(f.Pairs(), "pair"), f.Alpha, strings.Join(counts, ", ")),
		Basis: []string{"unadjusted"},
		Notes: []string{
			all[len(all)-1].friedmanNote(),
			"Nemenyi and Wilcoxon test absolute errors, and Nemenyi's p is familywise.",
		},
		Parts: []page.Part{
			{Name: "plot", Title: "Four tests of each pair", Figure: page.Single(plot)},
			{Name: "methods", Title: "P-values of each pair", Table: table},
		},
	}, nil
}
