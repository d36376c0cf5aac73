package contest

import (
	"context"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/accuracy"
)

// sensitivityView tries the verdict on the best two formulas.
func sensitivityView(kind Kind) study.View {
	settings := append(comparingSettings(kind), study.Adjust.Setting, study.ChosenPair.Setting)
	return study.SensitivityView(study.MatrixName, settings...)
}

// Judge is a kind's [study.Sensitive.Judge].
func (a Contest) Judge(ctx context.Context, pair page.Pair) (study.Judgement, error) {
	d := a.design()
	d.fewIntervals = true
	a.declineIdle(d)
	c, family, err := a.family(ctx, a.Cohort, d)
	if err != nil {
		return study.Judgement{}, err
	}
	names := make([]string, len(c.ranked))
	for i := range names {
		names[i] = family.ItemName(i)
	}
	best := c.bestFirst()
	first, second, err := a.PairToJudge(pair, names, int(best[0]), int(best[1]))
	if err != nil {
		return study.Judgement{}, err
	}
	return family.Judge(first, second, d.metric.unit(), d.metric.higherIsBetter()), nil
}

// Variants are those of any comparison of formulas, with a kind's own among them.
func (a Contest) Variants(main study.Judgement, hasGaps bool, own ...study.Variant) ([]study.Variant, error) {
	variants := slices.Concat(own, a.otherEyes())
	if hasGaps && len(a.Cohort.Formulas) > 2 {
		alone, err := study.PairAlone("on all the eyes that the two have", main.Pair)
		if err != nil {
			return nil, err
		}
		variants = append(variants, alone)
	}
	for _, metric := range []accuracy.Metric{
		{Kind: accuracy.SD}, {Kind: accuracy.MAE}, {Kind: accuracy.RMSE}, {Kind: accuracy.MedAE},
		{Kind: accuracy.Within, Limit: 0.5},
	} {
		if m := a.measure(metric); m != a.Measure() {
			variants = append(variants, variant("on "+m.Title(), Metric.Setting, m.flag()))
		}
	}
	if len(a.Cohort.Formulas) > 2 {
		variants = append(variants, study.OtherAdjustments(a.design().procedure())...)
	}
	return append(variants, a.WithoutEach(a.Cohort.Rows, "")...), nil
}

// otherEyes are the values of --eyes that are not in force, if the data say whose each eye is.
func (a Contest) otherEyes() []study.Variant {
	if !a.Data.Has(loaders.Patient) {
		return nil
	}
	all := []study.Variant{
		variant("with one eye each", BothEyes.Setting, oneEye),
		variant("with the other eye", BothEyes.Setting, otherEye),
		variant("with both eyes", BothEyes.Setting, bothEyes),
	}
	return slices.DeleteFunc(all, func(v study.Variant) bool { return v.Values[0] == a.Text(BothEyes.Setting) })
}

func variant(choice string, setting *study.Setting, value string) study.Variant {
	return study.Variant{Choice: choice, Setting: setting, Values: []string{value}}
}
