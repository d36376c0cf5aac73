package chart

import (
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/filter"
	"iolbench/loaders"
	"iolbench/stats/order"
)

var sensitivityView = study.SensitivityView(study.MatrixName, study.Adjust.Setting, study.ChosenPair.Setting)

// Judge implements [study.Sensitive].
// The main verdict is at the first measure that shows a difference, or else at the first.
func (a *analysis) Judge(ctx context.Context, pair page.Pair) (study.Judgement, error) {
	c, err := a.Compare(ctx)
	if err != nil {
		return study.Judgement{}, err
	}
	family, err := a.Adjust(ctx, c)
	if err != nil {
		return study.Judgement{}, err
	}
	if pair.Stratum != "" {
		measure := slices.Index(c.Strata.Names, pair.Stratum)
		if measure < 0 {
			return study.Judgement{}, fmt.Errorf("%s has no value", pair.Stratum)
		}
		return a.judgeAt(family, measure, pair)
	}
	for measure := range c.Strata.Names {
		if j, err := a.judgeAt(family, measure, pair); err != nil || j.Lead != study.NoLead {
			return j, err
		}
	}
	return a.judgeAt(family, 0, pair)
}

// judgeAt tests a pair at one measure. Unless it is named, that is the best group against the control, or the next best.
func (a *analysis) judgeAt(family *study.Family, measure int, pair page.Pair) (study.Judgement, error) {
	start := measure * len(a.groups)
	names, means := make([]string, len(a.groups)), make([]float64, len(a.groups))
	for i := range names {
		names[i], means[i] = family.ItemName(start+i), family.Items[start+i].Estimate
	}
	best := order.Ascending(means)
	if control := int32(slices.Index(a.groups, a.control)); control >= 0 {
		best = []int32{slices.DeleteFunc(best, func(i int32) bool { return i == control })[0], control}
	}
	first, second, err := a.PairToJudge(pair, names, int(best[0]), int(best[1]))
	if err != nil {
		return study.Judgement{}, err
	}
	return family.Judge(start+first, start+second, "logMAR", false), nil
}

// Variants implements [study.Sensitive].
func (a *analysis) Variants(_ context.Context, main study.Judgement) ([]study.Variant, error) {
	var variants []study.Variant
	add := func(setting *study.Setting, value, choice string) {
		variants = append(variants, study.Variant{Choice: choice, Setting: setting, Values: []string{value}})
	}
	isJudged := func(m *measure) bool { return say.Clean(m.name) == main.Pair.Stratum }
	m := a.shown[max(0, slices.IndexFunc(a.shown, isJudged))]
	if !m.isBinocular {
		variants = a.EachSide()
	}
	if m.marks != nil {
		variants = append(variants, a.Filtered("without acuities off the chart", filter.Quote(m.marks.Name)+" is missing"))
	}
	for visit := 0; a.schedule.Codes != nil && visit < a.visit; visit++ {
		label := a.Data.Field(loaders.Visit).Labels[a.schedule.Codes[visit]]
		if slices.Contains(a.visitsOf(m), visit) && !loaders.IsBeforeSurgery(label) {
			add(study.Visit.Setting, label, "at "+a.visitName(visit))
		}
	}
	if len(a.shown) > 1 {
		add(Measures.Setting, m.name, "with "+m.name+" as the only measure")
	}
	if len(a.shown)*len(a.groups) > 2 {
		variants = append(variants, study.OtherAdjustments(a.procedure())...)
	}
	return append(variants, a.WithoutEach(slices.Concat(a.rowsInView()...), a.grouping.Column)...), nil
}
