package study

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/infer"
	"iolbench/stats/parallel"
)

// Sensitive is an analysis whose main verdict can be tried under the other choices that an analyst could have made.
type Sensitive interface {
	Checked
	// Judge tests a pair of items. Given the zero value it chooses the pair of the main verdict.
	Judge(context.Context, page.Pair) (Judgement, error)
	// Variants lists the other choices.
	Variants(context.Context, Judgement) ([]Variant, error)
}

// Variant is an analysis that differs in one setting.
type Variant struct {
	Choice  string // completes "not ...", as "with both eyes" does
	Setting *Setting
	Values  []string // none for its default
}

// Judgement is the test of one pair.
type Judgement struct {
	Pair      page.Pair
	Measure   string
	Unit      string
	Digits    int
	Estimates [2]float64
	infer.Comparison
	Adjusted infer.P
	Lead     Lead
	Note     string // on how to read its p-value, or ""
}

// Lead is which of a pair a test shows to be the better.
type Lead uint8

// The verdicts.
const (
	NoLead Lead = iota
	FirstLeads
	SecondLeads
	Differ // where neither end is better
)

// LeadOf is the verdict of a test, given which end is better.
func LeadOf(isSignificant bool, first, second float64, higherIsBetter bool) Lead {
	switch {
	case !isSignificant:
		return NoLead
	case (first > second) == higherIsBetter:
		return FirstLeads
	}
	return SecondLeads
}

// PairToJudge finds a pair among the names of some items: the given one, or else that of --pair.
// Without either it is first and second.
func (r *Request) PairToJudge(given page.Pair, names []string, first, second int) (a, b int, err error) {
	wanted := say.NonEmpty(given.A, given.B)
	if len(wanted) == 0 {
		wanted = ChosenPair.In(r.Settings).List()
	}
	if len(wanted) == 0 {
		return first, second, nil
	}
	var found []int
	for _, name := range wanted {
		at, err := IndexOf(name, names)
		if err != nil || at < 0 {
			return 0, 0, Usagef("%q is not among those compared, which are %s", name, say.ShortList(names))
		}
		found = append(found, at)
	}
	if len(found) != 2 || found[0] == found[1] {
		return 0, 0, Usagef("--%s takes two different names, as in A,B", ChosenPair.Flag)
	}
	return found[0], found[1], nil
}

// Judge gives the test of item a against item b.
func (f *Family) Judge(a, b int, unit string, higherIsBetter bool) Judgement {
	pair := f.Pair(a, b)
	j := Judgement{
		Pair:    page.Pair{A: f.ItemName(a), B: f.ItemName(b), Stratum: f.StratumOf(a)},
		Measure: f.Measure, Unit: unit, Digits: f.Digits,
		Estimates:  [2]float64{f.Items[a].Estimate, f.Items[b].Estimate},
		Comparison: pair.Comparison, Adjusted: pair.Adjusted,
	}
	if a > b {
		j.Comparison = pair.Reversed()
	}
	j.Lead = LeadOf(pair.Significant, j.Estimates[0], j.Estimates[1], higherIsBetter)
	if pair.Significant && f.Best == NoneIsBest {
		j.Lead = Differ
	}
	return j
}

const sensitivityOrder = 90

// SensitivityView is for a kind whose analysis is [Sensitive].
// Enter opens a row's analysis in the named view, which must take the same settings.
func SensitivityView(opens string, settings ...*Setting) View {
	return View{
		Name: "sensitivity", Title: "Sensitivity", Tab: CompareTab,
		About:    "whether the main verdict survives each other choice that could have been made",
		Settings: union(nil, settings, []*Setting{Alpha.Setting}),
		Report:   Placement{Order: sensitivityOrder, Leads: true, Optional: true},
		Build: func(ctx context.Context, a *Analysed) (*page.Page, error) {
			trials, err := a.tryVariants(ctx)
			if err != nil {
				return nil, err
			}
			return a.sensitivityPage(trials, opens), nil
		},
	}
}

// trial is a variant with its result.
type trial struct {
	Variant
	Judgement
	settings Settings
	rows     int
	failure  error // why it has none
}

// tryVariants gives the main analysis, and then each variant that differs from it.
func (a *Analysed) tryVariants(ctx context.Context) ([]trial, error) {
	analysis := a.Analysis.(Sensitive)
	if err := analysis.Ready(); err != nil {
		return nil, err
	}
	judgement, err := analysis.Judge(ctx, page.Pair{})
	if err != nil {
		return nil, err
	}
	variants, err := analysis.Variants(ctx, judgement)
	if err != nil {
		return nil, err
	}
	trials, err := parallel.Map(ctx, len(variants), func(i int) trial { return a.try(ctx, variants[i], judgement.Pair) })
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	main := trial{Variant: Variant{Choice: "as analysed"}, Judgement: judgement, rows: a.Overview.Account.In}
	// A choice that makes no difference to these data would only pad the count.
	changesNothing := func(t trial) bool {
		return t.failure == nil && t.Setting != Adjust.Setting && t.Measure == main.Measure &&
			t.rows == main.rows && t.Estimates == main.Estimates && t.Adjusted == main.Adjusted
	}
	return append([]trial{main}, slices.DeleteFunc(trials, changesNothing)...), nil
}

// try judges a pair under a variant. A trial that fails has the reason, and no numbers.
func (a *Analysed) try(ctx context.Context, v Variant, pair page.Pair) trial {
	t := trial{Variant: v}
	if t.failure = t.run(ctx, a.Request, pair); t.failure != nil {
		nan := math.NaN()
		t.Judgement = Judgement{Estimates: [2]float64{nan, nan}, Comparison: infer.Untestable(nan), Adjusted: infer.Untested}
	}
	return t
}

// run fills in the trial's settings, rows and judgement, as far as it gets.
func (t *trial) run(ctx context.Context, main *Request, pair page.Pair) error {
	settings, err := main.Settings.With(t.Setting, t.Values...)
	if err != nil {
		return err
	}
	t.settings = settings
	request := &Request{Study: main.Study, Settings: settings, View: main.View}
	analysed, err := request.analyse(ctx)
	if err != nil {
		return err
	}
	analysis := analysed.Analysis.(Sensitive)
	if err := analysis.Ready(); err != nil {
		return err
	}
	t.rows = analysed.Overview.Account.In
	if t.Judgement, err = analysis.Judge(ctx, pair); err != nil {
		return err
	}
	if !t.Adjusted.Tested() {
		return errors.New("the pair cannot be tested")
	}
	return nil
}
