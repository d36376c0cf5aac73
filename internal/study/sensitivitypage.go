package study

import (
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/shell"
	"iolbench/stats/infer"
)

func (a *Analysed) sensitivityPage(trials []trial, opens string) *page.Page {
	pair := trials[0].pairName()
	table, plot := a.sensitivityTable(trials, opens), a.sensitivityPlot(trials)
	p := &page.Page{
		Finding: sensitivityFinding(trials),
		Notes:   []string{"Each row changes one choice, and keeps the others. The intervals are not adjusted."},
		Parts: []page.Part{
			{Name: "sensitivity", Title: pair + ", under each choice", Table: table},
			{Name: "plot", Title: "The difference under each choice of analysis", Figure: page.Single(plot)},
		},
	}
	p.Notes = append(p.Notes, say.NonEmpty(trials[0].Note)...)
	if len(trials) > mostLeftOut {
		note := fmt.Sprintf("At most the %d largest groups of a column are left out in turn.", mostLeftOut)
		p.Notes = append(p.Notes, note)
	}
	for _, t := range trials {
		if t.failure != nil {
			p.Notes = append(p.Notes, fmt.Sprintf("There is no result %s: %s.", t.Choice, say.Clean(t.failure.Error())))
		}
	}
	p.Methods.Say("The comparison of %s was repeated with one choice changed at a time.", pair)
	return p
}

func (j Judgement) pairName() string { return j.Pair.A + " against " + j.Pair.B + j.where() }

func (j Judgement) where() string {
	if j.Pair.Stratum == "" {
		return ""
	}
	return " at " + j.Pair.Stratum
}

func (t trial) verdict() string {
	if t.failure != nil {
		return "no result"
	}
	return map[Lead]string{
		NoLead: "not told apart", FirstLeads: t.Pair.A + " ahead", SecondLeads: t.Pair.B + " ahead", Differ: "they differ",
	}[t.Lead]
}

// holds reports whether a trial's verdict is the main one. Where that names no better one, any difference bears it out.
func (t trial) holds(main Judgement) bool {
	return t.failure == nil && (t.Lead == main.Lead || main.Lead == Differ && t.Lead != NoLead)
}

func sensitivityFinding(trials []trial) string {
	main := trials[0].Judgement
	if !main.Adjusted.Tested() {
		return main.Pair.A + " and " + main.Pair.B + " cannot be tested."
	}
	held, all := 0, 0
	var others [Differ + 1][]string
	for _, t := range trials {
		if t.failure != nil {
			continue
		}
		all++
		if t.holds(main) {
			held++
		} else {
			others[t.Lead] = append(others[t.Lead], t.Choice)
		}
	}
	claim := map[Lead]string{
		NoLead: "%s and %s cannot be told apart", FirstLeads: "%s stays ahead of %s",
		SecondLeads: "%s stays behind %s", Differ: "%s and %s differ",
	}[main.Lead]
	claim = fmt.Sprintf(claim, main.Pair.A, main.Pair.B) + main.where()
	clauses := []string{claim + countOfAnalyses(held, all, main.Lead)}
	openings := [...]string{
		NoLead: "not ", Differ: "they differ ",
		FirstLeads: main.Pair.A + " is ahead ", SecondLeads: main.Pair.B + " is ahead ",
	}
	for _, lead := range []Lead{SecondLeads, FirstLeads, Differ, NoLead} { // a reversal matters most
		if others[lead] != nil {
			clauses = append(clauses, openings[lead]+someChoices(others[lead]))
		}
	}
	return strings.Join(clauses, "; ") + "."
}

func countOfAnalyses(held, all int, lead Lead) string {
	switch {
	case all == 1:
		return ", and no other analysis applies"
	case held == all && lead == NoLead:
		return fmt.Sprintf(" in any of %d analyses", all)
	case held == all:
		return fmt.Sprintf(" in all %d analyses", all)
	}
	return fmt.Sprintf(" in %d of %d analyses", held, all)
}

func someChoices(choices []string) string {
	const mostNamed = 4
	if len(choices) > mostNamed {
		named := slices.Clone(choices[:mostNamed-1])
		choices = append(named, fmt.Sprintf("in %d more", len(choices)-len(named)))
	}
	return say.Or(choices)
}

// flagsOf is the flag that a trial changes, as it may be printed.
func (a *Analysed) flagsOf(t trial) string {
	if t.Setting == nil {
		return ""
	}
	if args := a.ShownArgs(t.settings.Only([]*Setting{t.Setting})); len(args) > 0 {
		return shell.Join(args, false)
	}
	return "no --" + t.Setting.Flag
}

func (a *Analysed) sensitivityTable(trials []trial, opens string) *page.Table {
	main, digits := trials[0].Judgement, trials[0].Digits
	interval := func(i int) (low, high float64) { return trials[i].Interval(a.Alpha()) }
	table := &page.Table{Rows: len(trials), Columns: slices.Concat([]page.Column{
		page.Texts("analysis", "Analysis", func(i int) string { return trials[i].Choice }),
		page.Texts("flags", "", func(i int) string { return a.flagsOf(trials[i]) }),
		page.Texts("a", "", func(int) string { return main.Pair.A }),
		page.Texts("b", "", func(int) string { return main.Pair.B }),
		page.Texts("at", "", func(int) string { return main.Pair.Stratum }),
		page.Texts("measure", "", func(i int) string { return trials[i].Measure }),
		page.Counts("rows", "Rows", func(i int) int { return trials[i].rows }),
		page.Numbers("estimate_a", "", digits, func(i int) float64 { return trials[i].Estimates[0] }),
		page.Numbers("estimate_b", "", digits, func(i int) float64 { return trials[i].Estimates[1] }),
		page.Numbers("difference", "Diff.", digits, func(i int) float64 { return trials[i].Difference }),
	}, page.Intervals(a.Alpha(), digits, interval), []page.Column{
		page.PValues("p", "", func(i int) infer.P { return trials[i].P }),
		page.PValues("p_adj", "Adj. p", func(i int) infer.P { return trials[i].Adjusted }),
		page.Texts("verdict", "Verdict", func(i int) string { return trials[i].verdict() }),
		{Key: "holds", Cell: func(i int) page.Cell { return page.Bool(trials[i].holds(main)) }},
	})}
	table.Foremost = []string{"Analysis", "Verdict", "Adj. p"}
	table.Strong = func(i int) bool { return trials[i].failure == nil && !trials[i].holds(main) }
	table.Detail = func(i int) page.Detail { return a.trialDetail(trials[i]) }
	table.Action = func(i, _ int) *page.Action {
		action := &page.Action{Hint: "open it", View: opens, Flag: Alpha.Flag, Values: a.Settings.Texts(Alpha.Setting)}
		if t := trials[i]; t.Setting != nil {
			action.Flag, action.Values = t.Setting.Flag, t.Values
		}
		return action
	}
	return table
}

func (a *Analysed) trialDetail(t trial) page.Detail {
	d := page.Detail{Title: say.Capitalised(t.Choice)}
	if t.failure != nil {
		d.Lines = []string{say.Clean(t.failure.Error())}
		return d
	}
	first, second := page.Fixed(t.Estimates[0], t.Digits), page.Fixed(t.Estimates[1], t.Digits)
	estimates := fmt.Sprintf("%s %s vs %s", t.Measure, first, second)
	d.Lines = say.NonEmpty(t.verdict(), estimates, pValuesLine(t.P, t.Adjusted), a.flagsOf(t))
	return d
}

// sensitivityPlot has the differences that are in the unit of the main one.
func (a *Analysed) sensitivityPlot(trials []trial) *page.Plot {
	main := trials[0].Judgement
	trials = slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return t.Unit != main.Unit })
	label := fmt.Sprintf("%s minus %s (%s), with %s", main.Pair.A, main.Pair.B, main.Unit, page.Confidence(a.Alpha()))
	plot := &page.Plot{X: page.Axis{Label: label}}
	zero := page.Series{Style: page.Dashed, Mark: '|'}
	zero.Segment(0, 0, 0, float64(len(trials)-1))
	intervals := page.Series{Style: page.Solid, Mark: '-'}
	same := page.Series{Name: "same verdict", Mark: '#', Colour: 1}
	other := page.Series{Name: "another verdict", Mark: 'o', Colour: 2}
	for i, t := range trials {
		plot.Y.Names = append(plot.Y.Names, t.Choice)
		low, high := t.Interval(a.Alpha())
		intervals.Segment(low, float64(i), high, float64(i))
		if t.holds(main) {
			same.Add(t.Difference, float64(i))
		} else {
			other.Add(t.Difference, float64(i))
		}
	}
	plot.Series = []page.Series{intervals, zero, same, other}
	plot.Cursor = &page.Cursor{
		Last:   len(trials) - 1,
		At:     func(i int) (x, y float64) { return trials[i].Difference, float64(i) },
		Detail: func(i int) page.Detail { return a.trialDetail(trials[i]) },
	}
	return plot
}
