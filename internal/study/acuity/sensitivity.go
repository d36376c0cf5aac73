package acuity

import (
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/stats/order"
)

var sensitivityView = study.SensitivityView(groupsView.Name, strata.Setting, study.Resamples.Setting)

// Judge implements [study.Sensitive]. The main verdict is that on two groups at the first visit that the groups view gives.
// They differ only if both of its tests say so.
func (a *analysis) Judge(ctx context.Context, pair page.Pair) (study.Judgement, error) {
	c, err := a.compareGroups(ctx)
	if err != nil {
		return study.Judgement{}, err
	}
	at := slices.IndexFunc(c.tests, func(t *groupTest) bool { return pair.Stratum == "" || t.label == pair.Stratum })
	if at < 0 {
		return study.Judgement{}, fmt.Errorf("the groups are not compared at %s", pair.Stratum)
	}
	t := c.tests[at]
	if len(t.groups) != 2 {
		err := fmt.Errorf("it tries the verdict on two groups, and there are %d; --where picks two", len(t.groups))
		return study.Judgement{}, err
	}
	difference := t.differences[0]
	j := study.Judgement{
		Pair:    page.Pair{A: difference.a, B: difference.b, Stratum: t.label},
		Measure: "mean " + a.scale.Title, Unit: a.scale.Title, Digits: 3,
		Estimates: [2]float64{t.means[0].Mean, t.means[1].Mean}, Comparison: difference.Comparison,
	}
	lead := t.lead() * a.picked[0].Direction()
	j.P, j.Adjusted = t.ranks.raw, t.ranks.adjusted
	if t.curves.raw.Tested() {
		j.P, j.Adjusted = max(j.P, t.curves.raw), max(j.Adjusted, t.curves.adjusted)
		j.Note = "Each p is the larger of those of the two tests, of the curves and of the ranks."
	}
	j.Lead = study.LeadOf(c.isSignificant(j.Adjusted), lead, 0, false)
	if j.Lead != study.NoLead && c.betterGroup(t) == "" {
		j.Lead = study.Differ
	}
	return j, nil
}

// Variants implements [study.Sensitive].
func (a *analysis) Variants(context.Context, study.Judgement) ([]study.Variant, error) {
	division, err := a.divide()
	if err != nil {
		return nil, err
	}
	var variants []study.Variant
	add := func(setting *study.Setting, value, choice string) {
		if a.Text(setting) != value {
			variants = append(variants, study.Variant{Choice: choice, Setting: setting, Values: []string{value}})
		}
	}
	add(Lapse.Setting, autoLapse, "with fitted lapses")
	add(Lapse.Setting, "0", "with no lapses")
	add(Lapse.Setting, "0.02", "with lapses of 2%")
	for _, link := range Link.ChoiceValues() {
		add(Link.Setting, link, "with the "+link+" link")
	}
	return slices.Concat(variants, a.EachSide(), a.WithoutEach(order.Identity(a.Data.Rows()), division.column)), nil
}
