package acuity

import (
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
)

var groupsView = study.View{
	Name: "groups", Title: "Groups", Tab: study.CompareTab,
	About: "groups of patients at each visit, by curves, ranks and means",
	Build: study.From((*analysis).groupsPage),
	Settings: []*study.Setting{
		study.By.Setting, strata.Setting, study.Alpha.Setting, study.Resamples.Setting,
	},
	Hints:         []study.Hint{study.By.Hint("divide by")},
	ComparesFiles: true,
	Report: study.Placement{
		Order: study.AfterFamily, Leads: true,
		Lesser: []string{"strata", "differences"},
	},
}

func (a *analysis) groupsPage(ctx context.Context) (*page.Page, error) {
	c, err := a.compareGroups(ctx)
	if err != nil {
		return nil, err
	}
	level := fmt.Sprintf("level %g", a.Alpha())
	if c.hasVisits() {
		level = study.Level(visitsProcedure, a.Alpha())
	}
	return &page.Page{
		Finding: c.finding(),
		Basis:   []string{"by " + c.column, "CMH, " + say.Plural(c.permutations, "permutation"), level},
		Notes:   c.notes(),
		Methods: c.methods(),
		Parts: []page.Part{
			{Name: "groups", Title: "Tests of the groups", Table: c.testTable()},
			{Name: "means", Title: "Each group's thresholds", Table: c.meansTable()},
			{Name: "differences", Title: "Differences in mean " + a.scale.Title, Table: c.differencesTable()},
			{Name: "strata", Title: "Expected answers in each stratum", Table: c.strataTable()},
			{Name: "plot", Title: "Thresholds by group", Figure: c.figure()},
		},
	}, nil
}

// hasVisits reports whether the groups were tested at more than one.
func (c *groupComparison) hasVisits() bool { return len(c.tests) > 1 }

// hasFellowEyes reports whether some patient has more than one fit in the test.
func (t *groupTest) hasFellowEyes() bool {
	fits, people := t.fits(), map[int32]bool{}
	for _, f := range fits {
		people[f.id[personPart]] = true
	}
	return len(people) < len(fits)
}

func (c *groupComparison) hasBounds() bool {
	return slices.ContainsFunc(c.tests, func(t *groupTest) bool {
		return slices.ContainsFunc(t.fits(), (*fit).HasBound)
	})
}

func (c *groupComparison) hasDifferences() bool {
	return slices.ContainsFunc(c.tests, func(t *groupTest) bool {
		return slices.ContainsFunc(t.differences, func(d meanDifference) bool { return d.P.Tested() })
	})
}

func (c *groupComparison) notes() []string {
	notes := []string{
		"p compares the fitted curves, and rank p the order of the thresholds; both come from permuting " +
			"patients. The chi-square p of Mita et al. (2020) treats the strata as independent, though the same " +
			"patients are in each, so no conclusion should rest on it.",
		"SD is the spread between patients. RMS SE, which Mita et al. call SD, is the typical error of one threshold; " +
			"like alpha and beta, it is of the fits that have one.",
	}
	if len(c.division.groups) > 2 {
		notes = append(notes, "The tests are of all the groups together. Each interval is for its pair alone.")
	}
	for _, t := range c.tests[1:] {
		if c.needsExplaining(t) {
			notes = append(notes, c.account(t))
		}
	}
	return notes
}

func (c *groupComparison) methods() page.Prose {
	var text page.Prose
	text.Say("The groups in the column %s were compared by the Cochran-Mantel-Haenszel statistic (%s) of the fitted curves "+
		"on %s, and by a rank test of the thresholds (%s); both p-values came from %s of patients.",
		c.column, text.Cite(landis1978), c.strataInWords(), text.Cite(gehan1965),
		say.Plural(c.permutations, "permutation"))
	if slices.ContainsFunc(c.tests, (*groupTest).hasFellowEyes) {
		text.Say("A patient's eyes were permuted together, or among themselves where they were in different groups.")
	}
	if slices.ContainsFunc(c.tests, func(t *groupTest) bool { return !t.curves.raw.Tested() }) {
		text.Say("Curves were not compared where most of a group lay beyond a chart that ended sooner than the others'.")
	}
	if slices.ContainsFunc(c.tests, func(t *groupTest) bool { return t.withoutFar != nil }) {
		text.Say("Eyes far outside their group's quartiles stayed in every test, which was also repeated without them.")
	}
	if c.numbered {
		text.Say("Each eye's visits were numbered in order of date.")
	}
	if c.hasVisits() {
		text.Say("Each of %d visits was tested by itself, and the p-values were %s.",
			len(c.tests), study.AdjustedBy(&text, visitsProcedure))
	}
	if !c.hasDifferences() {
		return text
	}
	if c.hasBounds() {
		text.Say("Mean thresholds came from a normal likelihood with each group's own SD, " +
			"in which a bound was a censored value.")
	}
	text.Say("Differences of means had t intervals with unequal variances, with the patient as the unit.")
	return text
}

func (c *groupComparison) strataInWords() string {
	levels := c.tests[0].strata
	number := fmt.Sprintf("%d %s", len(levels), say.Agreeing(len(levels), "stratum", "strata"))
	if c.hasVisits() && !c.Settings.Has(strata.Setting) {
		return number + " over the tested range in which the central 90% of them rose"
	}
	digits := c.strataDigits()
	return fmt.Sprintf("%s from %s %s", number, c.scale.Title, page.Range(levels[0], levels[len(levels)-1], digits))
}
