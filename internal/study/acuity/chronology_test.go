package acuity_test

import (
	"testing"

	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

func TestVisitsAreFollowedInTime(t *testing.T) {
	for name, c := range map[string]struct{ inFile, inTime []string }{
		"words":       {[]string{"follow-up", "pre", "post"}, []string{"pre", "post", "follow-up"}},
		"numbers":     {[]string{"V10", "V2", "V1"}, []string{"V1", "V2", "V10"}},
		"units":       {[]string{"1 year", "month 3", "6 weeks"}, []string{"6 weeks", "month 3", "1 year"}},
		"ISO dates":   {[]string{"2024-03-01", "2023-12-31"}, []string{"2023-12-31", "2024-03-01"}},
		"day first":   {[]string{"1/3/2024", "25/2/2024"}, []string{"25/2/2024", "1/3/2024"}},
		"month first": {[]string{"3/1/2024", "2/25/2024"}, []string{"2/25/2024", "3/1/2024"}},
		"both ways":   {[]string{"4/3/2024", "1/2/2024"}, []string{"1/2/2024", "4/3/2024"}},
		"after surgery": {
			[]string{"POM1", "2 weeks post-op", "POD1", "day -7"},
			[]string{"day -7", "POD1", "2 weeks post-op", "POM1"},
		},
		"REDCap": {
			[]string{"month_3_arm_1", "baseline_arm_1", "week_1_arm_1"},
			[]string{"baseline_arm_1", "week_1_arm_1", "month_3_arm_1"},
		},
		"before surgery": {[]string{"1 month pre-op", "2 months pre-op"}, []string{"2 months pre-op", "1 month pre-op"}},
	} {
		t.Run(name, func(t *testing.T) {
			var visits []visit
			for i, label := range c.inFile {
				visits = append(visits, visit{"P", label, patients[i]})
			}
			rows := studytest.Rows(t, show(t, openVisits(t, visits...), "change"), "change")
			if len(rows) != len(c.inTime)-1 {
				t.Fatalf("%d comparisons of %d visits", len(rows), len(c.inTime))
			}
			for i, row := range rows {
				studytest.WantText(t, row, "from", c.inTime[i])
				studytest.WantText(t, row, "to", c.inTime[i+1])
			}
		})
	}
}

func TestChangeAsksForAnOrderThatNothingGives(t *testing.T) {
	for _, labels := range [][2]string{{"dim", "bright"}, {"V3", "1 week"}, {"post", "POM1"}, {"4/1/2024", "1/2/2024"}} {
		s := openVisits(t, visit{"P", labels[0], "A"}, visit{"P", labels[1], "F"})
		_, err := kit.TryShow(t, s, "change")
		testkit.Refuses(t, err, "--visits", labels[0], labels[1])
		p := show(t, s, "change", "visits="+labels[1]+","+labels[0])
		testkit.Contains(t, p.Finding, "improved from "+labels[1]+" to "+labels[0])
		_, err = kit.TryShow(t, s, "change", "visits=other,"+labels[0])
		testkit.Refuses(t, err, `no visit "other"`)
	}
}

func TestOneOddLabelLeavesOtherPatientsInOrder(t *testing.T) {
	s := openVisits(t, visit{"Ann", "1 year", "A"}, visit{"Ann", "1 week", "F"}, visit{"Bob", "recheck", "C"})
	studytest.WantText(t, studytest.Rows(t, show(t, s, "change"), "change")[0], "verdict", "improved")
}
