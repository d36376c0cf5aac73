package acuity

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/va"
	"iolbench/stats/psychometric"
)

// CheckSettings are those that the check of one patient uses. It needs --guess.
var CheckSettings = []*study.Setting{Guess.Setting, Lapse.Setting, Link.Setting, study.Alpha.Setting}

// Result is what a check says of an entry.
type Result struct {
	// Page has notes that say what to do next, and how the result compares.
	Page *page.Page
	Plot *page.Plot
	Fit  psychometric.Fit
	Next float64 // the level to test next, in logMAR

	bracketed bool
	interval  interval
}

// Check fits an entry, which must have a trial. The reference may be nil.
func Check(s study.Settings, entry Entry, r *Reference) *Result {
	model := modelKeyIn(s)
	c := &Result{Fit: model.fit(entry.Levels, math.NaN(), true)}
	c.interval = intervalOf(&c.Fit, study.Alpha.In(s))
	c.Next, c.bracketed = c.Fit.Next(va.Line)
	c.Plot = LogMAR.curvePlot(&c.Fit, c.interval)

	p := study.CheckPage("Acuity check")
	if r != nil {
		p.Basis = append(p.Basis, "compared with "+r.Name)
	}
	p.Basis = append(p.Basis, "guess "+guessText(c.Fit.Guess)+model.extras())
	p.Finding = "No threshold: " + LogMAR.outcome(&c.Fit) + "."
	if c.Fit.HasBound() {
		p.Finding = "Acuity is " + hedge(&c.Fit, c.interval.alpha) + LogMAR.outcome(&c.Fit) + "."
	} else if c.Fit.HasThreshold() {
		p.Finding = fmt.Sprintf("Acuity is %s, %s.", LogMAR.outcome(&c.Fit), c.interval.text(usualDigits))
	}
	p.Notes = append([]string{c.advice(entry.Scale)}, c.comparisons(entry, r)...)
	p.Parts = []page.Part{
		{Name: "check", Title: "Threshold", Table: c.table()},
		{Name: "curve", Title: "Psychometric function", Figure: page.Single(c.Plot)},
	}
	c.Page = p
	return c
}

// hedge is a word of doubt if the answers at a fit's bound could well be those of an eye at its threshold.
func hedge(f *psychometric.Fit, alpha float64) string {
	level := f.Levels[len(f.Levels)-1]
	if f.Bound == f.Levels[0].X {
		level = f.Levels[0]
	}
	atThreshold := distuv.Binomial{N: float64(level.Trials), P: f.Midway()}
	p := atThreshold.CDF(float64(level.Correct))
	if f.Better {
		p = atThreshold.Survival(float64(level.Correct - 1))
	}
	if p > alpha {
		return "probably "
	}
	return ""
}

func (c *Result) advice(scale Scale) string {
	next := scale.Text(c.Next)
	if c.bracketed {
		return "The levels bracket the threshold; more trials at " + next + " would narrow the interval."
	}
	return "The levels do not yet bracket the threshold: test " + next + " next."
}

// comparisons are with the patient's visit before, and with the other patients.
func (c *Result) comparisons(entry Entry, r *Reference) []string {
	if r == nil || !limitsOf(&c.Fit).IsKnown() {
		return nil
	}
	notes := c.sinceThen(entry, r)
	if standing := c.standing(entry, r); standing != "" {
		notes = append(notes, standing)
	}
	return notes
}

func (c *Result) sinceThen(entry Entry, r *Reference) []string {
	const mostCompared = 3
	h := r.historyOf(entry)
	switch {
	case entry.Patient == "":
		return nil
	case h.needsSide:
		return []string{"The file has this patient's eyes by side: say which this is, to compare."}
	case !h.onFile && r.cohort == nil:
		return nil
	case !h.onFile:
		return []string{"The file has no visit of this patient and eye."}
	case h.visits == nil:
		return []string{"The file has no earlier visit of this patient and eye."}
	case h.ordered && h.isLast:
		return []string{c.since("the last visit", h.visits[0])}
	case h.ordered:
		return []string{c.since("the visit before", h.visits[0])}
	case len(h.visits) == 1:
		return []string{c.since("the visit on file", h.visits[0])}
	}
	notes := []string{"The labels of this eye's visits do not say which came before this one."}
	if len(h.visits) <= mostCompared {
		for _, visit := range h.visits {
			notes = append(notes, c.since("a visit on file", visit))
		}
	}
	return notes
}

var sinceWords = map[changeVerdict]string{
	improved:  "Better than at",
	worse:     "Worse than at",
	unchanged: "No clear change from",
}

func (c *Result) since(visit string, past pastVisit) string {
	if past.shown != "" {
		visit += " (" + say.Clean(past.shown) + ")"
	}
	change := testChange(past.fit, &c.Fit)
	verdict := change.verdictAt(change.P, c.interval.alpha)
	if verdict == notTestable {
		return "There was no threshold at " + visit + " to compare with."
	}
	return fmt.Sprintf("%s %s: %s then, p = %s.", sinceWords[verdict], visit,
		past.scale.outcome(past.fit), page.P(change.P))
}

// standing is the result's place among the other patients' eyes. It is a count, and no test.
func (c *Result) standing(entry Entry, r *Reference) string {
	peers, atSameVisit := r.peersOf(entry)
	if peers == nil {
		return ""
	}
	own := limitsOf(&c.Fit)
	var ahead, behind int
	for _, peer := range peers {
		if own.Below(peer) {
			ahead++
		} else if peer.Below(own) {
			behind++
		}
	}
	among := say.Plural(len(peers), "result") + " of other patients"
	switch {
	case atSameVisit:
		among += " at this visit"
	case slices.ContainsFunc(r.cohort, func(eye pastEye) bool { return len(eye.visits) > 1 }):
		among += ", each at their last visit"
	}
	// A bound leaves some undecided, and a percentage would count those as better.
	if undecided := len(peers) - ahead - behind; undecided > 0 {
		return fmt.Sprintf("Of %s, this one is ahead of %s and behind %s; %s cannot be ranked against it.",
			among, say.Count(ahead), say.Count(behind), say.Count(undecided))
	}
	return fmt.Sprintf("Of %s, this one is ahead of %s (%.0f%%) and behind %s.",
		among, say.Count(ahead), 100*float64(ahead)/float64(len(peers)), say.Count(behind))
}

func (c *Result) table() *page.Table {
	threshold := func(int) float64 { return c.Fit.Threshold }
	ends := func(int) (low, high float64) { return c.interval.low, c.interval.high }
	return &page.Table{Rows: 1, Columns: slices.Concat(
		[]page.Column{
			page.Texts("status", "Status", func(int) string { return string(c.Fit.Status) }),
			page.Numbers("threshold", "logMAR", 3, threshold),
			page.Numbers("variance", "", 6, func(int) float64 { return c.Fit.Variance }),
		},
		page.Intervals(c.interval.alpha, 3, ends),
		LogMAR.columns(threshold),
		[]page.Column{
			{Key: "bracketed", Cell: func(int) page.Cell { return page.Bool(c.bracketed) }},
			page.Numbers("next_logmar", "", 2, func(int) float64 { return c.Next }),
			page.Numbers("lapse", "", 3, func(int) float64 { return c.Fit.Lapse }),
		})}
}
