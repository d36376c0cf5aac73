package report

import (
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
)

// flowFirst returns the study's views after a section on the flow of eyes. That has
// the parts which a view offers for it, or else a table of the account.
func (a *assembly) flowFirst() []placed {
	account := a.Overview.Account
	flow := &page.Page{Title: "Flow of eyes", Finding: analysedOf(account), Basis: a.Basis()}
	views := []placed{{Page: flow, Placement: study.Placement{Order: study.BeforeFamily}}}
	for _, view := range a.sections {
		rest := *view.Page
		rest.Parts = nil
		for _, part := range view.Shown() {
			if part.Name == study.FlowPart {
				flow.Parts = append(flow.Parts, part)
			} else {
				rest.Parts = append(rest.Parts, part)
			}
		}
		views = append(views, placed{Page: &rest, Placement: view.Placement})
	}
	if flow.Parts == nil {
		const title = "Flow of eyes from the file to the analysis, counted in rows"
		flow.Parts = []page.Part{{Name: study.FlowPart, Title: title, Table: flowTable(account)}}
	}
	return views
}

func analysedOf(account *study.Account) string {
	if account.Out == 0 && account.In > 1 {
		return "All " + say.Count(account.In) + " rows were analysed."
	}
	return fmt.Sprintf("Of %s, %s were analysed.", say.Plural(account.In+account.Out, "row"), say.Count(account.In))
}

// accountOf says how many rows were analysed, and why the others were not.
func accountOf(account *study.Account) string {
	if account.Out == 0 {
		return analysedOf(account)
	}
	return analysedOf(account) + " Left out: " + account.LeftOut() + "."
}

func flowTable(account *study.Account) *page.Table {
	steps := slices.Clone(account.Tallies)
	for i := range steps {
		steps[i].Reason = "Left out: " + steps[i].Reason
	}
	steps = slices.Insert(steps, 0, study.Tally{Reason: "Read", Rows: account.In + account.Out})
	steps = append(steps, study.Tally{Reason: "Analysed", Rows: account.In})
	share := func(i int) float64 { return 100 * float64(steps[i].Rows) / float64(steps[0].Rows) }
	return &page.Table{Rows: len(steps), Columns: []page.Column{
		page.Texts("step", "Step", func(i int) string { return steps[i].Reason }),
		page.Counts("rows", "Rows", func(i int) int { return steps[i].Rows }),
		page.Numbers("percent", "%", 1, share),
	}}
}
