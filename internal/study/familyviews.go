package study

import (
	"context"
	"fmt"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/infer"
)

// FamilyViews returns the matrix, the step-up plot and the pair list. The
// settings are those that the kind's comparison uses, beside --adjust and --alpha.
func FamilyViews(settings ...*Setting) []View {
	views := []View{matrixView, stepUpView, pairsView}
	for i := range views {
		views[i].ShowsPairs = true
		views[i].Settings = union(nil, views[i].Settings, []*Setting{Adjust.Setting, Alpha.Setting}, settings)
	}
	return views
}

// StratifiedViews is [FamilyViews] for a comparison that has strata, whose matrix has only one order.
func StratifiedViews(settings ...*Setting) []View {
	views := FamilyViews(settings...)
	views[0].Settings = without(views[0].Settings, []*Setting{Order.Setting})
	// Such a matrix has few cells, and the list of pairs gives each in full.
	views[0].Report.Lesser = []string{string(SymbolCells), string(DifferenceCells)}
	return views
}

// ofFamily makes a Builder of a function that needs only the family.
func ofFamily(build func(*Request, *Family) (*page.Page, error)) Builder {
	return func(ctx context.Context, a *Analysed) (*page.Page, error) {
		f, err := a.family(ctx)
		if err != nil {
			return nil, err
		}
		return build(a.Request, f)
	}
}

// Basis names the test and the adjustment.
func (f *Family) Basis() []string {
	test := f.Name
	if f.Resamples > 0 {
		test += fmt.Sprintf(", B=%d", f.Resamples)
	}
	return []string{test, f.level()}
}

// page is what the three views have in common.
func (f *Family) page(parts ...page.Part) *page.Page {
	p := &page.Page{Finding: f.finding(), Basis: append(f.Basis(), f.MoreBasis...), Parts: parts}
	if untested := f.Pairs() - f.Tested(); untested > 0 {
		note := fmt.Sprintf("%s cannot be tested (? in the matrix), and so %s not count in the adjustment.",
			say.Plural(untested, "pair"), say.Agreeing(untested, "does", "do"))
		p.Notes = append(p.Notes, note)
	}
	p.Notes = append(p.Notes, f.Notes...)
	return p
}

func (f *Family) finding() string {
	if f.Finding != nil {
		return f.Finding(f)
	}
	return f.CountDiffering(f.Measure)
}

// CountDiffering says how many of the pairs differ in some quantity.
func (f *Family) CountDiffering(quantity string) string {
	return fmt.Sprintf("%s of %s differ in %s.",
		say.Count(f.Rejected), say.Plural(f.Tested(), "pair"), quantity)
}

// Detail describes item a against item b, or one item if they are the same.
func (f *Family) Detail(a, b int) page.Detail {
	if a == b {
		return f.itemDetail(a)
	}
	pair := f.Pair(a, b)
	d := page.Detail{Title: f.markedName(a) + " vs " + f.markedName(b)}
	d.Pair = page.Pair{A: f.markedName(a), B: f.markedName(b), Stratum: f.StratumOf(a)}
	if f.Strata != nil {
		d.Title += " at " + d.Pair.Stratum
	}
	if f.PairEvidence != nil {
		d.Evidence = f.PairEvidence(a, b)
	}
	if !pair.P.Tested() {
		d.Lines = f.untestedLines(pair)
		return d
	}
	test := pair.Comparison
	if a > b {
		test = test.Reversed()
	}
	low, high := test.Interval(f.Alpha)
	d.Lines = []string{
		f.verdict(pair),
		pValuesLine(pair.P, pair.Adjusted),
		fmt.Sprintf("%s %s vs %s", f.Measure, f.estimate(a), f.estimate(b)),
		"difference " + page.Fixed(test.Difference, f.Digits),
	}
	if interval := page.Range(low, high, f.Digits); interval != "" {
		d.Lines = append(d.Lines, page.Confidence(f.Alpha)+" "+interval)
	}
	if f.Remarks != nil {
		d.Lines = append(d.Lines, f.Remarks(pair)...)
	}
	if f.SlowDetail != nil {
		d.Slow = func() string { return f.SlowDetail(pair) }
	}
	return d
}

func pValuesLine(raw, adjusted infer.P) string {
	return fmt.Sprintf("p %s, adjusted %s", page.P(raw), page.P(adjusted))
}

func (f *Family) estimate(i int) string { return page.Fixed(f.Items[i].Estimate, f.Digits) }

func (f *Family) untestedLines(pair Pair) []string {
	lines := []string{"This pair cannot be tested."}
	if f.WhyUntested == nil {
		return lines
	}
	for _, i := range []int{pair.A, pair.B} {
		if why := f.WhyUntested(i); why != "" {
			lines = append(lines, f.names[i]+": "+why)
		}
	}
	return lines
}

func (f *Family) verdict(pair Pair) string {
	switch {
	case !pair.Significant:
		return "No significant difference"
	case f.Verdict != nil:
		return f.Verdict(pair)
	}
	return "They differ significantly"
}

func (f *Family) itemDetail(i int) page.Detail {
	lines := []string{f.Measure + " " + f.estimate(i)}
	if f.About != nil {
		lines = f.About(i)
	}
	lines = append(lines, fmt.Sprintf("differs from %s of the other %s",
		say.Count(f.DiffersFrom(i)), say.Count(len(f.Items)-1)))
	d := page.Detail{Title: f.markedName(i), Lines: lines}
	if f.ItemEvidence != nil {
		d.Evidence = f.ItemEvidence(i)
	}
	return d
}
