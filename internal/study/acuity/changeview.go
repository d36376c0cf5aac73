package acuity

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
	"iolbench/stats/psychometric"
)

var changeView = study.View{
	Name: "change", Title: "Change", Tab: study.CompareTab,
	About:         "the same eye across visits or conditions",
	Build:         study.From((*analysis).changePage),
	Settings:      []*study.Setting{study.Adjust.Setting, study.Alpha.Setting},
	ComparesFiles: true,
	Report:        study.Placement{Order: study.AfterFamily + 1, Leads: true},
}

func (a *analysis) changePage(ctx context.Context) (*page.Page, error) {
	c, err := a.changes(ctx)
	if err != nil {
		return nil, err
	}
	var tests []string
	for _, test := range []string{deltaTest, likelihoodRatioTest} {
		if c.testedBy(test) > 0 {
			tests = append(tests, test)
		}
	}
	p := &page.Page{
		Finding: say.Sentences(a.changeFinding(c), c.leftOut()),
		Basis:   append(tests, study.Level(a.procedure(), a.Alpha())),
		Notes:   append(c.notes(), markNotes(a.picked)...),
		Methods: a.changeMethods(c),
		Parts: []page.Part{{
			Name: "change", Title: "Change in " + a.scale.Title + " from each visit to the next",
			Table: a.changeTable(c.transitions),
		}, {
			Name: "plot", Title: "Each eye, before and after", Figure: page.Single(a.changePlot(c.transitions)),
		}},
	}
	return p, nil
}

// testedBy counts the transitions with one test, or for "" those with none.
func (c *changes) testedBy(test string) int {
	n := 0
	for _, t := range c.transitions {
		if t.test == test {
			n++
		}
	}
	return n
}

func (c *changes) notes() []string {
	notes := []string{"No clear change does not mean none: the interval shows how large a change could have been missed."}
	if c.testedBy(likelihoodRatioTest) > 0 {
		notes = append(notes, "Where a visit has only a bound (< or >), the answers themselves are tested. "+
			"That gives the direction of a change, but not its size.")
	}
	if c.testedBy("") > 0 {
		notes = append(notes, "Not testable: at one visit the answers give neither a threshold nor a bound.")
	}
	return notes
}

func (a *analysis) changeMethods(c *changes) page.Prose {
	var text page.Prose
	var how []string
	if n := c.testedBy(deltaTest); n > 0 {
		how = append(how, fmt.Sprintf("by the delta test where both had a threshold (%s)", say.Plural(n, "comparison")))
	}
	if n := c.testedBy(likelihoodRatioTest); n > 0 {
		how = append(how, fmt.Sprintf("by the likelihood-ratio test of a common threshold, "+
			"with a slope for each, where one had only a bound (%s)", say.Plural(n, "comparison")))
	}
	if how == nil {
		return text
	}
	text.Say("Each test of an eye was compared with the one before it %s.", strings.Join(how, ", and "))
	if len(c.transitions)-c.testedBy("") > 1 {
		text.Say("The p-values of these comparisons were %s.", study.AdjustedBy(&text, a.procedure()))
	}
	return text
}

var changeWords = map[changeVerdict]string{
	improved:    "improved",
	worse:       "got worse",
	unchanged:   "showed no clear change",
	notTestable: "cannot be tested",
}

func (a *analysis) changeFinding(c *changes) string {
	first := c.transitions[0]
	span := fmt.Sprintf(" from %s to %s", first.from, first.to)
	if len(c.transitions) == 1 {
		finding := fmt.Sprintf("%s %s%s: %s, then %s", inProse(first.who()), changeWords[first.verdict], span,
			a.scale.outcome(&first.before.Fit), a.scale.outcome(&first.after.Fit))
		if first.P.Tested() {
			finding += "; p = " + page.P(first.P)
		}
		return finding + "."
	}
	eyes := map[changeVerdict][]string{}
	for _, t := range c.transitions {
		eyes[t.verdict] = append(eyes[t.verdict], inProse(t.who()))
		if t.from != first.from || t.to != first.to {
			span = ""
		}
	}
	const mostNamed = 6
	var counts []string
	for _, verdict := range []changeVerdict{improved, worse, unchanged, notTestable} {
		names := eyes[verdict]
		who := say.Count(len(names))
		if verdict != unchanged && len(names) <= mostNamed {
			who += " (" + strings.Join(slices.Compact(names), ", ") + ")"
		}
		if names != nil {
			counts = append(counts, who+" "+changeWords[verdict])
		}
	}
	return fmt.Sprintf("Of %s%s: %s.", say.Plural(len(c.transitions), "comparison"), span, strings.Join(counts, ", "))
}

// leftOut counts the eyes that have no transition, or is "".
func (c *changes) leftOut() string {
	if c.seenOnce == 0 {
		return ""
	}
	return "Left out as tested only once: " + say.Plural(c.seenOnce, "eye") + "."
}

func (a *analysis) changeTable(rows []transition) *page.Table {
	digits, fine := a.scale.thresholdDigits(a.picked), a.scale.differenceDigits(a.picked)
	ends := func(i int) (low, high float64) { return rows[i].Interval(a.Alpha()) }
	table := &page.Table{Rows: len(rows)}
	table.Columns = slices.Concat(
		[]page.Column{
			page.Texts("patient", "", func(i int) string { return rows[i].patient }),
			page.Texts("eye", "", func(i int) string { return rows[i].eye }),
			page.Texts("", "Patient", func(i int) string { return rows[i].markedName() }),
			page.Texts("verdict", "Verdict", func(i int) string { return string(rows[i].verdict) }),
		},
		a.visitColumns("before", "Before", digits, len(rows), func(i int) *fit { return rows[i].before }),
		a.visitColumns("after", "After", digits, len(rows), func(i int) *fit { return rows[i].after }),
		[]page.Column{
			page.Numbers("difference", "Change", fine, func(i int) float64 { return rows[i].Difference }),
			page.Numbers("statistic", "", 2, func(i int) float64 { return rows[i].Statistic }),
			page.PValues("p", "p", func(i int) infer.P { return rows[i].P }),
			page.PValues("p_adj", "Adj. p", func(i int) infer.P { return rows[i].adjusted }),
		},
		page.Intervals(a.Alpha(), fine, ends),
		[]page.Column{
			page.Texts("from", "From", func(i int) string { return rows[i].from }),
			page.Texts("to", "To", func(i int) string { return rows[i].to }),
			page.Texts("status_before", "", func(i int) string { return string(rows[i].before.Status) }),
			page.Texts("status_after", "", func(i int) string { return string(rows[i].after.Status) }),
			page.Texts("test", "", func(i int) string { return rows[i].test }),
			page.Texts("slips", "", func(i int) string {
				return whichOf("before", rows[i].before.Slips, "after", rows[i].after.Slips)
			}),
		})
	table.Eye = func(i int) string { return a.eyeOf(rows[i].after) }
	table.Strong = func(i int) bool { return rows[i].verdict == improved || rows[i].verdict == worse }
	table.Detail = func(i int) page.Detail { return a.changeDetail(rows[i]) }
	table.Foremost = []string{"Patient", "From", "To", "Verdict", "Change", "Adj. p"}
	return table
}

func (a *analysis) changeDetail(t transition) page.Detail {
	return page.Detail{Title: t.who() + ": " + string(t.verdict), Lines: []string{
		t.from + ": " + a.scale.outcome(&t.before.Fit),
		t.to + ": " + a.scale.outcome(&t.after.Fit),
	}, Evidence: a.patientEvidence(t.after)}
}

// visitColumns give one visit's thresholds. On display a bound stands in a threshold's place.
func (a *analysis) visitColumns(key, title string, digits, rows int, at func(row int) *fit) []page.Column {
	numbers := page.Numbers(key, title, digits, func(i int) float64 { return at(i).Threshold })
	shown := page.Texts("", title, func(i int) string { return thresholdOrBound(&at(i).Fit, digits) })
	for i := range rows {
		if at(i).HasBound() {
			return append(page.InData(numbers), shown)
		}
	}
	return []page.Column{numbers}
}

// thresholdOrBound has room for a sign, so that the decimal points of a column line up.
func thresholdOrBound(f *psychometric.Fit, digits int) string {
	if !f.HasThreshold() && !f.HasBound() {
		return "-"
	}
	relation := " "
	if f.HasBound() {
		relation = ">"
		if liesBelowBound(f) {
			relation = "<"
		}
	}
	return fmt.Sprintf("%s%*s", relation, len("-0.")+digits, page.Fixed(limitsOf(f).Value(), digits))
}

// changePlot has a row for each comparison, with the later threshold marked by its verdict.
func (a *analysis) changePlot(rows []transition) *page.Plot {
	plot := &page.Plot{X: page.Axis{Label: a.scale.Title}}
	ways := page.Series{Style: page.Solid, Mark: '-'}
	before := page.Series{Name: "before", Mark: 'o'}
	after := map[changeVerdict]*page.Series{
		improved:    {Name: "after: " + string(improved), Mark: '#', Colour: 1},
		worse:       {Name: string(worse), Mark: 'x', Colour: 2},
		unchanged:   {Name: string(unchanged), Mark: '+', Colour: 3},
		notTestable: {Name: string(notTestable), Mark: '*'},
	}
	place := func(f *fit) float64 {
		if f.isUnplaced() {
			return math.NaN()
		}
		return limitsOf(&f.Fit).Value()
	}
	for i, t := range rows {
		name, y := t.markedName(), float64(i)
		if t.from != rows[0].from || t.to != rows[0].to || i+1 < len(rows) && rows[i+1].who() == t.who() {
			name += ", to " + t.to
		}
		plot.Y.Names = append(plot.Y.Names, name)
		ways.Segment(place(t.before), y, place(t.after), y)
		before.Add(place(t.before), y)
		after[t.verdict].Add(place(t.after), y)
		if t.before.HasBound() || t.after.HasBound() {
			plot.Inset = []string{"a bound is drawn at its level"}
		}
	}
	plot.Series = []page.Series{ways, before, *after[improved], *after[worse], *after[unchanged], *after[notTestable]}
	plot.Cursor = &page.Cursor{
		Last:   len(rows) - 1,
		At:     func(i int) (x, y float64) { return place(rows[i].after), float64(i) },
		Detail: func(i int) page.Detail { return a.changeDetail(rows[i]) },
	}
	return plot
}
