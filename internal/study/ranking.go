package study

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"iolbench/stats/accuracy"
	"iolbench/stats/describe"
	"iolbench/stats/multitest"
	"iolbench/stats/parallel"
)

// Place is one formula's standing. Formulas that share a letter cannot be told apart.
type Place struct {
	Name             string
	Rank             int
	Value, Low, High float64
	Letters          string
}

// Ranking is the formulas in order on one metric, best first.
type Ranking struct {
	Metric accuracy.Metric
	Family *Family
	Places []Place
}

// Of returns a formula's place.
func (r *Ranking) Of(name string) Place {
	return r.Places[slices.IndexFunc(r.Places, func(p Place) bool { return p.Name == name })]
}

func (a *Analysis) rank(withIntervals bool) (*Ranking, error) {
	family, err := a.Family()
	if err != nil {
		return nil, err
	}
	metric, items := a.Settings.Metric, family.Items
	bounds := family.bounds
	if bounds == nil && withIntervals {
		if bounds, err = a.sdBounds(family); err != nil {
			return nil, err
		}
	}
	best := make([]int, len(items))
	for i := range best {
		best[i] = i
	}
	badness := func(i int) float64 { return metric.Badness(items[i].Estimate) }
	slices.SortStableFunc(best, func(x, y int) int { return cmp.Compare(badness(x), badness(y)) })
	ranking := &Ranking{Metric: metric, Family: family}
	for at, i := range best {
		place := Place{Name: items[i].Name, Rank: at + 1, Value: items[i].Estimate, Low: nan, High: nan}
		if withIntervals {
			place.Low, place.High = bounds[i](a.Settings.Alpha)
		}
		if at > 0 && badness(i) == badness(best[at-1]) {
			place.Rank = ranking.Places[at-1].Rank
		}
		ranking.Places = append(ranking.Places, place)
	}
	for n, group := range multitest.Cliques(len(best), func(x, y int) bool { return family.Significant(best[x], best[y]) }) {
		letter := string(rune('a' + n%26))
		if n >= 26 {
			letter += strconv.Itoa(n / 26)
		}
		for _, at := range group {
			ranking.Places[at].Letters += letter
		}
	}
	return ranking, nil
}

// sdBounds resamples each formula's SD, since its tests need no resamples and so give none.
func (a *Analysis) sdBounds(family *Family) ([]func(float64) (float64, float64), error) {
	options, err := a.resampling(multitest.None, 1)
	if err != nil {
		return nil, err
	}
	result, err := a.ownSDs.get(fmt.Sprint(family.key, options), func() (accuracy.Result, error) {
		c, _ := a.Cohort()
		return c.Sample(formulasOf(family.Items)).Compare(a.ctx, a.Settings.Metric, nil, options)
	})
	return result.Bounds, err
}

// Rankings ranks the formulas on all six metrics.
func (a *Analysis) Rankings() (rankings []*Ranking, err error) {
	limit := cmp.Or(a.Settings.Metric.Limit, 0.5)
	for _, metric := range []accuracy.Metric{{Kind: accuracy.SD}, {Kind: accuracy.Mean}, {Kind: accuracy.MAE}, {Kind: accuracy.RMSE}, {Kind: accuracy.MedAE}, {Kind: accuracy.Within, Limit: limit}} {
		under := *a
		under.Settings.Metric = metric
		if metric.Kind != accuracy.SD {
			under.Settings.Test = HC
		}
		if !metric.Resampled() {
			under.Settings.Adjust = under.plainProcedure()
		}
		ranking, err := under.rank(true)
		if err != nil {
			return nil, err
		}
		rankings = append(rankings, ranking)
	}
	return rankings, nil
}

// Shares gives, for each variable, the percentage of eyes within each of describe.Limits.
func (a *Analysis) Shares(variables []Variable) ([][]float64, error) {
	return parallel.Map(a.ctx, len(variables), func(i int) (shares []float64) {
		x := variables[i].Present()
		for _, limit := range describe.Limits {
			shares = append(shares, describe.ShareWithin(x, 0, limit))
		}
		return shares
	})
}

// Subgroup is the ranking within one group of eyes.
type Subgroup struct {
	Label, Where string // Where is the filter that gives this subgroup
	Eyes         int
	Ranking      *Ranking // nil if there are too few eyes
}

// Subgroups ranks the formulas in each group. Each is the analysis that its filter gives.
func (a *Analysis) Subgroups() (grouping *Grouping, subgroups []Subgroup, err error) {
	if grouping, err = a.Grouping("al:22,26", "file", "lens", "group"); err != nil {
		return nil, nil, err
	}
	for i, label := range grouping.Labels {
		subgroup := Subgroup{Label: label, Where: And(a.Settings.Where, grouping.Filters[i])}
		within, err := a.With("where", subgroup.Where)
		if err != nil {
			return nil, nil, err
		}
		c, err := within.AnyCohort()
		if err != nil {
			return nil, nil, err
		}
		if subgroup.Eyes = len(c.Rows); subgroup.Eyes >= 3 {
			if subgroup.Ranking, err = within.rank(false); err != nil {
				return nil, nil, err
			}
		}
		subgroups = append(subgroups, subgroup)
	}
	return grouping, subgroups, nil
}
