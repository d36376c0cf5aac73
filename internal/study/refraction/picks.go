package refraction

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/describe"
	"iolbench/stats/parallel"
)

// mostGaps is the share of the other formulas' eyes that one may cost them, and still start picked.
const mostGaps = 0.1

// missingCodeLimit is the size of an error, in D, beyond which it is a code such as 99.
func missingCodeLimit(maxError float64) float64 { return max(10, maxError) }

// gapsStage lists a formula's rows that lack an input or an error, given the [missingCodeLimit].
var gapsStage = study.Batch[float64, int32, []int32]{
	Keep: perFormula(2),
	Compute: func(ctx context.Context, s *study.Study, limit float64, ids []int32) ([][]int32, error) {
		all := formulasOf(s.Data)
		return parallel.Map(ctx, len(ids), func(i int) []int32 {
			f := all[ids[i]]
			if f.computed() {
				return rowsLackingAny(inputFields(s.Data, f.model))
			}
			return rowsBeyond(f.errors, limit)
		})
	},
}

func rowsLackingAny(fields []*loaders.Field) []int32 {
	var rows []int32
	for _, field := range fields {
		for row, x := range field.Numbers {
			if math.IsNaN(x) {
				rows = append(rows, int32(row))
			}
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// rowsBeyond lists the rows whose error is missing, or beyond a limit.
func rowsBeyond(errors []float64, limit float64) []int32 {
	var rows []int32
	for row, e := range errors {
		if !describe.IsWithin(e, limit) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// gappy is a formula with the eligible rows for which it has no error.
type gappy struct {
	*formula
	gaps []int32
}

// defaults are the formulas that start picked.
type defaults struct {
	picked []bool  // by id
	gappy  []gappy // those that would be, but for their gaps
}

// bringsEnough reports whether a file has formulas of its own to compare.
func bringsEnough(data *loaders.Dataset) bool { return len(data.Items) >= 2 }

// candidates are the file's own formulas, with the computed ones if it has fewer than two.
func candidates(data *loaders.Dataset) []*formula {
	return slices.DeleteFunc(formulasOf(data), func(f *formula) bool {
		return f.computed() && (bringsEnough(data) || f.model.IsWangKoch())
	})
}

// findDefaults takes the two most complete candidates, then each that costs few more of the eligible rows.
func findDefaults(ctx context.Context, s *study.Study, fates []study.Exclusion, limit float64) (defaults, error) {
	formulas := candidates(s.Data)
	gaps, err := gapsStage.Get(ctx, s, limit, idsOf(formulas))
	if err != nil {
		return defaults{}, err
	}
	queue := make([]gappy, len(formulas))
	for i, f := range formulas {
		queue[i] = gappy{formula: f, gaps: stillIn(gaps[i], fates)}
	}
	slices.SortFunc(queue, func(x, y gappy) int {
		return cmp.Or(len(x.gaps)-len(y.gaps), strings.Compare(x.name, y.name))
	})
	d := defaults{picked: make([]bool, len(formulasOf(s.Data)))}
	fates = slices.Clone(fates)
	complete := countOf(fates, study.Included)
	for i, f := range queue {
		cost := stillIn(f.gaps, fates)
		if i >= 2 && float64(len(cost)) > mostGaps*float64(complete) {
			d.gappy = append(d.gappy, f)
			continue
		}
		d.picked[f.id] = true
		complete -= len(cost)
		mark(fates, cost, incomplete)
	}
	return d, nil
}

// pick applies --only and --except.
func (d defaults) pick(data *loaders.Dataset, picks study.Selection) ([]*formula, error) {
	all := formulasOf(data)
	picked, err := picks.ApplyTo(d.picked, func(i int) []string { return []string{all[i].name} })
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(all, func(f *formula) bool { return !picked[f.id] }), nil
}

// Picks implements [study.Analysis]. The formulas are in the order of the file.
func (a *analysis) Picks(ctx context.Context) ([]study.Pick, error) {
	var picks []study.Pick
	for _, f := range formulasOf(a.Data) {
		spare := !a.cohort.defaults.picked[f.id]
		picks = append(picks, study.Pick{Name: f.name, Shown: f.name, Estimate: math.NaN(), Spare: spare})
	}
	for _, f := range a.cohort.formulas {
		picks[f.id].Picked = true
	}
	if len(a.cohort.rows) == 0 {
		return picks, nil
	}
	metric := a.metric()
	estimates, err := a.cohort.estimates(ctx, a.Study, metric)
	if err != nil {
		return nil, err
	}
	for _, estimate := range estimates {
		picks[estimate.id].Estimate = estimate.value
		picks[estimate.id].Figure = page.Fixed(estimate.value, metricDigits(metric))
	}
	return picks, nil
}

func (c *cohort) isPicked(f *formula) bool {
	return slices.ContainsFunc(c.formulas, func(picked *formula) bool { return picked.id == f.id })
}

// absences lists the formulas that are not compared, with the reason for each.
func (a *analysis) absences() []study.Absence {
	var all []study.Absence
	for _, f := range formulasOf(a.Data) {
		why := "not picked"
		gaps := slices.IndexFunc(a.cohort.defaults.gappy, func(g gappy) bool { return g.id == f.id })
		switch {
		case a.cohort.isPicked(f):
			continue
		case gaps >= 0:
			why += ": no value in " + say.Plural(len(a.cohort.defaults.gappy[gaps].gaps), "eye")
		case f.computed() && f.model.IsWangKoch():
			why += ": can be computed, with unchecked coefficients"
		case f.computed():
			why += ": can be computed"
		}
		all = append(all, study.Absence{Item: f.name, Why: why})
	}
	if a.Data.Has(AL) || a.Data.Has(IOLPower) {
		for _, lack := range uncomputable(a.Data) {
			all = append(all, study.Absence{Item: lack.formula, Why: "cannot be computed: needs " + lack.needs})
		}
	}
	return all
}

// withComputed returns the picked formulas and, unless --only names them, the
// computed ones that merely start unpicked. All are zeroed on the cohort's basis.
func (a *analysis) withComputed(ctx context.Context) ([]*formula, error) {
	wider := defaults{picked: slices.Clone(a.cohort.defaults.picked)}
	for _, f := range formulasOf(a.Data) {
		wider.picked[f.id] = wider.picked[f.id] || f.computed()
	}
	formulas, err := wider.pick(a.Data, a.key.picks)
	if err != nil {
		return nil, err
	}
	return zeroedStage.Get(ctx, a.Study, a.cohort.key.zeroing, idsOf(formulas))
}
