package chart

import (
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/infer"
	"iolbench/stats/means"
	"iolbench/stats/parallel"
)

// digits are those of a logMAR on display.
const digits = 3

func familyViews() []study.View {
	views := study.StratifiedViews(study.Margin.Setting)
	for i := range views {
		if views[i].Name != study.StepUpName {
			views[i].Hints = append(slices.Clone(views[i].Hints), study.Margin.Hint("margin"))
		}
	}
	return views
}

// tested is each group's mean at each measure, and the test of each pair.
type tested struct {
	*study.Tests
	means []means.Mean // measure by measure
	ranks []infer.P    // in the order of the tests
}

var testsStage = study.Stage[cohortKey, *tested]{
	Keep: study.Latest(3),
	Compute: func(ctx context.Context, s *study.Study, key cohortKey) (*tested, error) {
		c, err := cohortStage.Get(ctx, s, key)
		if err != nil {
			return nil, err
		}
		return c.testGroups(ctx)
	},
}

// inTwoGroups counts the patients who have an eye in each of two picked groups at the visit, and all the patients there.
func (c *cohort) inTwoGroups() (mixed, all int) {
	groups := make([]uint8, len(c.patients))
	for _, g := range c.groups {
		for rows := range c.eachPatient(g.rows[c.visit]) {
			patient := c.patients[rows[0]]
			if groups[patient]++; groups[patient] == 1 {
				all++
			} else {
				mixed++
			}
		}
	}
	return mixed, all
}

const pairedTest = "paired t test"

func (c *cohort) testName() string {
	switch mixed, all := c.inTwoGroups(); {
	case mixed == 0:
		return "Welch test"
	case mixed == all && len(c.groups) == 2:
		return pairedTest
	}
	return "Welch test, partly paired"
}

// atVisit are the picked measures that some picked eye has at the visit.
func (c *cohort) atVisit() []*measure {
	return slices.DeleteFunc(slices.Clone(c.picked), func(m *measure) bool { return !c.hasValueAt(m, c.visit) })
}

func (c *cohort) testGroups(ctx context.Context) (*tested, error) {
	measures, k := c.atVisit(), len(c.groups)
	samples := make([]means.Sample, len(measures)*k)
	t := &tested{means: make([]means.Mean, len(samples))}
	err := parallel.For(ctx, len(samples), func(i int) {
		samples[i] = c.sample(measures[i/k], c.groups[i%k], c.visit)
		t.means[i] = means.Of(samples[i])
	})
	if err != nil {
		return nil, err
	}
	layout := &study.Comparison{
		Items:  make([]study.Item, len(samples)),
		Strata: &study.Strata{Names: measureNames(measures)},
	}
	results := make([]infer.Comparison, len(measures)*study.PairCount(k))
	t.Tests = &study.Tests{Name: c.testName(), P: make([]infer.P, len(results))}
	t.Compare = func(a, b int) infer.Comparison { return results[layout.IndexOfPair(a, b)] }
	t.ranks = make([]infer.P, len(results))
	return t, parallel.For(ctx, len(results), func(i int) {
		a, b := layout.PairAtIndex(i)
		results[i] = t.means[a].Minus(t.means[b])
		t.P[i] = results[i].P
		t.ranks[i] = means.RankTest(samples[a], samples[b])
	})
}

// comparison is the groups at each measure, with what the shared views do not hold.
type comparison struct {
	*analysis
	*tested
	layout *study.Comparison
}

// Compare implements [study.Analysis].
func (a *analysis) Compare(ctx context.Context) (*study.Comparison, error) {
	c, err := a.compare(ctx)
	if err != nil {
		return nil, err
	}
	return c.layout, nil
}

func (a *analysis) compare(ctx context.Context) (*comparison, error) {
	if err := a.Ready(); err != nil {
		return nil, err
	}
	if a.grouping == nil {
		const message = "nothing divides the eyes into groups: give --by COLUMN, or several files. " +
			"The summary view describes them all"
		return nil, &study.OnlyOne{Message: message, View: summaryName}
	} else if len(a.groups) < 2 {
		return nil, &study.OnlyOne{Message: study.TooFewGroups(a.grouping.Column, len(a.groups)).Error(), View: summaryName}
	}
	t, err := testsStage.Get(ctx, a.Study, a.key)
	if err != nil {
		return nil, err
	}
	c := &comparison{analysis: a, tested: t}
	c.layout = &study.Comparison{
		Tests:     t.Tests,
		Strata:    &study.Strata{Noun: "measure", Names: measureNames(a.shown), Size: page.Counts("n", "n", c.sizeOf)},
		Procedure: a.procedure(),
		Measure:   "mean logMAR",
		Digits:    digits,
		Best:      study.LowestIsBest,

		PairEvidence: c.pairEvidence,
	}
	for i, mean := range t.means {
		c.layout.Items = append(c.layout.Items, study.Item{Name: a.nameOfGroup(c.groupAt(i)), Estimate: mean.Mean})
	}
	c.layout.Wording = study.Wording{
		Finding:     c.finding,
		Notes:       c.notes(),
		Verdict:     func(p study.Pair) string { return c.itemName(c.better(p)) + " sees significantly better" },
		WhyUntested: c.whyUntested,
		Remarks:     c.remarks,
		Columns:     c.columns,
		Method:      c.method,
		Plot:        c.forest,
		ReportCells: []study.CellKind{study.SymbolCells, study.DifferenceCells},
	}
	if c.hasMargin() {
		c.layout.Foremost = []string{study.MarginTitle}
		c.layout.MoreBasis = []string{fmt.Sprintf("margin %g", c.margin())}
	}
	return c, nil
}

func (c *comparison) groupAt(item int) *group     { return c.groups[item%len(c.groups)] }
func (c *comparison) measureAt(item int) *measure { return c.shown[item/len(c.groups)] }
func (c *comparison) itemName(item int) string    { return say.Clean(c.layout.Items[item].Name) }

func (c *comparison) sizeOf(measure int) (n int) {
	for _, mean := range c.means[measure*len(c.groups):][:len(c.groups)] {
		n += mean.N
	}
	return n
}

func (c *comparison) rankP(p study.Pair) infer.P { return c.ranks[c.layout.IndexOfPair(p.A, p.B)] }

// otherOf is the item of a pair that is not the given one.
func otherOf(p study.Pair, item int) int { return p.A + p.B - item }

// better is the item of a pair that has the lower mean.
func (c *comparison) better(p study.Pair) int {
	if p.Difference < 0 {
		return p.A
	}
	return p.B
}

func (c *comparison) whyUntested(item int) string {
	switch mean := c.means[item]; {
	case mean.Patients < 2:
		return say.Plural(mean.Patients, "patient")
	case mean.SD < 1e-9:
		return "nothing varies"
	}
	return ""
}

func (c *comparison) sizes(p study.Pair) string {
	return say.Count(c.means[p.A].N) + " vs " + say.Count(c.means[p.B].N)
}

func (c *comparison) remarks(p study.Pair) []string {
	lines := []string{"n " + c.sizes(p), "rank p " + page.P(c.rankP(p))}
	if c.hasMargin() {
		for _, item := range c.judged(p) {
			standing := c.marginTest().Standing(p, item)
			lines = append(lines, fmt.Sprintf("%s: %s (%s)", c.itemName(item), standing, c.boundInWords(p, item)))
		}
	}
	return lines
}

func (c *comparison) columns(pairAt func(row int) study.Pair) []page.Column {
	columns := []page.Column{
		page.PValues("p_rank", "Rank p", func(row int) infer.P { return c.rankP(pairAt(row)) }),
		page.Texts("", "n", func(row int) string { return c.sizes(pairAt(row)) }),
		page.Counts("n_a", "", func(row int) int { return c.means[pairAt(row).A].N }),
		page.Counts("n_b", "", func(row int) int { return c.means[pairAt(row).B].N }),
	}
	if c.hasMargin() {
		columns = append(columns, c.marginTest().Columns(pairAt, c.marginVerdict)...)
	}
	return columns
}

func (c *comparison) notes() []string {
	notes := []string{"A lower logMAR is better sight, and 0.1 is one line. Rank p is Mann-Whitney's, unadjusted; " +
		"it is less moved by a few poor eyes than the test of means."}
	if c.hasMargin() {
		notes = append(notes, "A group is non-inferior if the one-sided "+c.oneSided()+" bound of its loss "+
			"is under the margin. Each verdict is for its pair and measure alone. Not shown does not mean inferior.")
	}
	return notes
}

// pairsOf lists the tests of a family, measure by measure.
func pairsOf(f *study.Family) []study.Pair {
	pairs := make([]study.Pair, f.Pairs())
	for i := range pairs {
		pairs[i] = f.Pair(f.PairAtIndex(i))
	}
	return pairs
}
