package study

import (
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
)

var pairsView = View{
	Name: "pairs", Title: "Pairs", Tab: "Pairs",
	About:  "the adjusted-p table, with intervals",
	Build:  ofFamily(pairsPage),
	Hints:  []Hint{Adjust.Hint("adjust")},
	Report: Placement{Order: familyOrder + 1, Leads: true, Heading: familyHeading},
}

func pairsPage(_ *Request, f *Family) (*page.Page, error) {
	test := func(k int) infer.Comparison { return f.Compare(f.ItemsAtRank(k)) }
	interval := func(k int) (low, high float64) { return test(k).Interval(f.Alpha) }
	table := f.RankedTable(f.Pairs(),
		page.Numbers("difference", "A - B", f.Digits, func(k int) float64 { return test(k).Difference }),
		page.Numbers("statistic", "", 2, func(k int) float64 { return test(k).Statistic }),
		page.PValues("p", "p", f.rawAtRank),
		page.Numbers("log10_p", "", 2, func(k int) float64 { return f.rawAtRank(k).Log10() }),
		page.PValues("p_adj", "Adj. p", f.adjustedAtRank),
		page.Verdicts(f.Alpha, f.adjustedAtRank))
	table.Columns = append(table.Columns, page.Intervals(f.Alpha, f.Digits, interval)...)
	table.Foremost = slices.Concat([]string{"A", "B"}, f.Foremost, []string{"Adj. p", "Sig."})
	if f.Strata != nil {
		table.Foremost = slices.Insert(table.Foremost, 0, say.Capitalised(f.Strata.Noun))
	}
	f.addStratumKey(table)
	if f.Columns != nil {
		table.Columns = append(table.Columns, f.Columns(func(k int) Pair { return f.Pair(f.ItemsAtRank(k)) })...)
	}
	p := f.page(page.Part{Name: "pairs", Title: "Each pair's difference in " + f.Measure, Table: table})
	if f.Plot != nil {
		p.Parts = append(p.Parts, f.Plot(f))
	}
	p.Notes = append(p.Notes, "Intervals are for each pair alone: they agree with the unadjusted p.")
	p.Methods = f.methods()
	return p, nil
}

func (f *Family) methods() page.Prose {
	var text page.Prose
	how := "Pairs were compared by the " + f.Name
	if f.Method != nil {
		how = f.Method(&text)
	}
	switch f.Tested() {
	case 0:
		text.Say("%s; no pair has a p-value.", how)
	case 1:
		text.Say("%s; there was one pair, and so nothing to adjust for.", how)
	default:
		text.Say("%s; the p-values of %s were %s.",
			how, say.Plural(f.Tested(), "pair"), AdjustedBy(&text, f.Procedure))
	}
	return text
}

// rawAtRank reads the p-values in their own order where it can: millions of scattered reads are slow.
func (f *Family) rawAtRank(k int) infer.P {
	if k < f.Tested() && f.Procedure != multitest.RomanoWolf { // which ranks by the adjusted ones
		return f.Ranked.Sorted[k]
	}
	return f.P[f.Ranked.Order[k]]
}

func (f *Family) adjustedAtRank(k int) infer.P {
	if k < f.Tested() {
		return f.Adjusted[k]
	}
	return infer.Untested
}

func (f *Family) stratumAtRank(k int) string {
	a, _ := f.ItemsAtRank(k)
	return f.StratumOf(a)
}

// addStratumKey names each pair's stratum in data formats, after the columns that every study has.
func (f *Family) addStratumKey(table *page.Table) {
	if f.Strata != nil {
		table.Columns = append(table.Columns, page.Texts(f.Strata.Noun, "", f.stratumAtRank))
	}
}

// RankedTable lists the first pairs in order of p: their names, then the given columns.
func (f *Family) RankedTable(rows int, columns ...page.Column) *page.Table {
	first := func(k int) int {
		a, _ := f.ItemsAtRank(k)
		return a
	}
	second := func(k int) int {
		_, b := f.ItemsAtRank(k)
		return b
	}
	names := []page.Column{
		page.Texts("a", "", func(k int) string { return f.names[first(k)] }),
		page.Texts("b", "", func(k int) string { return f.names[second(k)] }),
		page.Texts("", "A", func(k int) string { return f.markedName(first(k)) }),
		page.Texts("", "B", func(k int) string { return f.markedName(second(k)) }),
	}
	if f.Strata != nil {
		names = slices.Insert(names, 0, page.Texts("", say.Capitalised(f.Strata.Noun), f.stratumAtRank))
	}
	return &page.Table{
		Rows:    rows,
		Columns: append(names, columns...),
		Detail:  func(k int) page.Detail { return f.Detail(f.ItemsAtRank(k)) },
		RowOf:   f.rankOf,
		Strong:  func(k int) bool { return k < f.Rejected },
	}
}
