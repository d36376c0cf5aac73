package contest

import (
	"fmt"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
)

// addMargin adds to the three views the verdicts of --margin, if it is given.
func (a Contest) addMargin(c *comparison, shared *study.Comparison) error {
	if !a.Settings.Has(study.Margin.Setting) {
		return nil
	}
	if !c.namesTheBetter() || c.test == sc {
		return study.Usagef("--%s needs an interval of how much worse a formula is, which the %s does not give",
			study.Margin.Flag, c.tests.Name)
	}
	m := margins{comparison: c, MarginTest: study.MarginTest{
		Margin: study.Margin.In(a.Settings), Alpha: a.Alpha(), HigherIsBetter: c.metric.higherIsBetter(),
	}}
	method := shared.Method
	shared.Finding = func(f *study.Family) string { return say.Sentences(m.finding(f), c.finding(f)) }
	shared.Columns = func(pairAt func(row int) study.Pair) []page.Column { return m.Columns(pairAt, m.verdict) }
	shared.Remarks = func(p study.Pair) []string { return []string{m.ranked[p.B].Name + ": " + m.standingOfSecond(p)} }
	shared.Foremost, shared.MoreBasis = []string{study.MarginTitle}, []string{fmt.Sprintf("margin %g", m.Margin)}
	shared.Notes = append(shared.Notes, "Each verdict rests on its pair's own interval, which is not adjusted. "+
		"Name the pair and the margin before you see the data.")
	shared.Method = func(text *page.Prose) string {
		text.Say("A formula was non-inferior to another if the %s of their difference kept its loss under %s, "+
			"and two were equivalent if each was.", page.Confidence(m.Alpha), m.size())
		return method(text)
	}
	return nil
}

// margins is a comparison with the test of its margin.
type margins struct {
	*comparison
	study.MarginTest
}

func (m margins) size() string { return fmt.Sprintf("%g %s", m.Margin, m.metric.unit()) }

const equivalent = "equivalent"

// standingOfSecond is that of a pair's worse formula. The better one is non-inferior if it is.
func (m margins) standingOfSecond(p study.Pair) string {
	if m.IsNonInferior(p, p.A) && m.IsNonInferior(p, p.B) {
		return equivalent
	}
	return m.Standing(p, p.B)
}

func (m margins) verdict(p study.Pair) string {
	switch standing := m.standingOfSecond(p); {
	case !p.P.Tested():
		return ""
	case standing == equivalent:
		return equivalent
	default:
		return "B " + standing
	}
}

// finding sets each formula beside the first.
func (m margins) finding(f *study.Family) string {
	names := map[string][]string{}
	for item := 1; item < len(f.Items); item++ {
		standing := m.standingOfSecond(f.Pair(0, item))
		names[standing] = append(names[standing], f.ItemName(item))
	}
	var clauses []string
	for _, verdict := range []struct{ standing, words string }{
		{equivalent, equivalent}, {study.NonInferior, study.NonInferior},
		{study.NotShown, "not shown to be non-inferior"}, {study.Inferior, study.Inferior},
	} {
		if own := names[verdict.standing]; own != nil {
			clauses = append(clauses, say.And(own)+" "+say.Agreeing(len(own), "is", "are")+" "+verdict.words)
		}
	}
	standings := strings.Join(clauses, "; ")
	return fmt.Sprintf("Beside %s, with a margin of %s in %s: %s.", f.ItemName(0), m.size(), f.Measure, standings)
}
