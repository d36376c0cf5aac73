package acuity_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

// twoLenses has lens a worse than lens b by some logMAR, at one visit.
func twoLenses(visit string, by float64) string {
	return lensGroup("a", visit, spread(7, 0.25+by, 0.02)...) + lensGroup("b", visit, spread(7, 0.25, 0.02)...)
}

func visitsOf(rows []studytest.Row) (labels []string) {
	for _, row := range rows {
		labels = append(labels, row.Text("visit"))
	}
	return labels
}

// By hand: Holm multiplies the least of three p-values by 3.
func TestEachVisitHasARowAndTheLastComesFirst(t *testing.T) {
	p, row := byDefault(t, "groups", header+twoLenses("POW1", 0)+twoLenses("POM3", 0.1)+twoLenses("pre", 0.01))
	if got := visitsOf(studytest.Rows(t, p, "groups")); !slices.Equal(got, []string{"POM3", "POW1", "pre"}) {
		t.Errorf("the visits are %q", got)
	}
	testkit.Near(t, "adjusted p", row.Number("p_adj"), 3*row.Number("p"), 1e-12)
	testkit.Contains(t, p.Finding, "in favour of b", "no clear difference at POW1 and pre")
	testkit.Contains(t, p.Methods.Paragraph(), "Holm")
}

func TestAnUnknownOrderOfVisitsIsNotGuessed(t *testing.T) {
	dim, bright := twoLenses("dim", 0.1), twoLenses("bright", -0.1)
	p, _ := byDefault(t, "groups", header+dim+bright)
	other, _ := byDefault(t, "groups", header+bright+dim)
	testkit.Contains(t, p.Finding, other.Finding, "At bright", "differ at dim", "do not say which visit is the last")
	testkit.Lacks(t, p.Finding, "At the last visit")
}

func TestAVisitWithOneGroupIsNamed(t *testing.T) {
	p, row := byDefault(t, "groups", header+twoLenses("1 month", 0.1)+lensGroup("a", "1 year", 0.1, 0.2))
	testkit.Near(t, "difference", row.Number("difference"), 0.1, 0.003)
	testkit.Contains(t, p.Finding, "At 1 month", "Only one group was tested at 1 year")
}

func TestGroupsAtVisitsOfTheirOwnAreComparedWithAWarning(t *testing.T) {
	p, _ := byDefault(t, "groups", header+lensGroup("a", "1 week", 0.1, 0.2)+lensGroup("b", "1 year", 0.2, 0.3))
	testkit.Contains(t, p.Finding, "tested at different visits")
}

func TestVisitsCanBeTheGroups(t *testing.T) {
	p, row := byDefault(t, "groups", header+twoLenses("pre", 0.1)+twoLenses("post", 0), "by=visit")
	testkit.Near(t, "post minus pre", row.Number("difference"), -0.05, 0.003)
	testkit.Lacks(t, p.Finding, "different visits", "last visit")
}

func TestVisitsOnEachPatientsOwnDatesAreNumbered(t *testing.T) {
	file := header
	for i, threshold := range spread(12, 0.25, 0.02) {
		e := eye{patient: fmt.Sprint("P", i), side: "OD", lens: "b", threshold: threshold}
		gain := 0.0
		if i%2 == 0 {
			e.lens, gain = "a", 0.1
		}
		e.visit = fmt.Sprintf("2024-%02d-01", i+1)
		file += e.rows()
		e.visit, e.threshold = fmt.Sprintf("2024-%02d-20", i+1), threshold-gain
		file += e.rows()
	}
	p, row := byDefault(t, "groups", file)
	if got := visitsOf(studytest.Rows(t, p, "groups")); !slices.Equal(got, []string{"visit 2", "visit 1"}) {
		t.Errorf("the visits are %q", got)
	}
	testkit.Near(t, "difference", row.Number("difference"), -0.1, 0.015)
}

func TestOneFitIsNeverOfTwoLenses(t *testing.T) {
	file := header + twoLenses("1", 0) + eye{patient: "a1", side: "OD", lens: "b", visit: "1", threshold: 0.4}.rows()
	fits := studytest.RowsBy(t, show(t, kit.Open(t, file), "thresholds"), "thresholds", "patient")
	testkit.Near(t, "the threshold that the answers were made from", fits["a1 b"].Number("threshold"), 0.4, 0.02)
	_, byLens := byDefault(t, "groups", file, "by=lens")
	_, unasked := byDefault(t, "groups", file)
	testkit.Near(t, "difference", unasked.Number("difference"), byLens.Number("difference"), 0)
}

func TestGroupsDoNotDependOnTheOrderOfRows(t *testing.T) {
	rows := slices.Collect(strings.Lines(twoLenses("pre", 0.02) + twoLenses("post", -0.25)))
	want, first := byDefault(t, "groups", header+strings.Join(rows, ""), "resamples=199")
	testkit.PropertyRuns(t, 10, func(t *rapid.T) {
		shuffled := rapid.Permutation(rows).Draw(t, "rows")
		p := kit.Show(t, kit.Open(t, header+strings.Join(shuffled, "")), "groups", "resamples=199")
		if p.Finding != want.Finding {
			t.Fatalf("%s\nwant %s", p.Finding, want.Finding)
		}
		for _, key := range []string{"p", "p_rank", "difference", "ci_low"} {
			testkit.Near(t, key, studytest.Rows(t, p, "groups")[0].Number(key), first.Number(key), 0)
		}
	})
}
