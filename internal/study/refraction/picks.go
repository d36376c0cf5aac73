package refraction

import (
	"context"
	"math"
	"slices"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
	"iolbench/stats/describe"
	"iolbench/stats/parallel"
)

// missingCodeLimit is the size of an error, in D, beyond which it is a code such as 99.
func missingCodeLimit(maxError float64) float64 { return max(10, maxError) }

// gapsStage lists a formula's rows that lack an input or an error, given the [missingCodeLimit].
var gapsStage = study.Batch[float64, int32, []int32]{
	Keep: contest.PerFormula(2),
	Compute: func(ctx context.Context, s *study.Study, limit float64, ids []int32) ([][]int32, error) {
		all := formulasOf(s.Data)
		return parallel.Map(ctx, len(ids), func(i int) []int32 {
			f := all[ids[i]]
			if f.computed() {
				return rowsLackingAny(inputFields(s.Data, f.model))
			}
			return rowsBeyond(f.Errors, limit)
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

// defaults are the formulas that start picked.
type defaults struct {
	picked []bool          // by id
	gappy  []contest.Gappy // those that would be, but for their gaps
}

// bringsEnough reports whether a file has formulas of its own to compare.
func bringsEnough(data *loaders.Dataset) bool { return len(data.Items) >= 2 }

// candidates are the file's own formulas, with the computed ones if it has fewer than two.
func candidates(data *loaders.Dataset) []*formula {
	return slices.DeleteFunc(formulasOf(data), func(f *formula) bool {
		return f.computed() && (bringsEnough(data) || f.model.IsExtra)
	})
}

func findDefaults(ctx context.Context, s *study.Study, fates []study.Exclusion, limit float64) (defaults, error) {
	formulas := candidates(s.Data)
	gaps, err := gapsStage.Get(ctx, s, limit, idsOf(formulas))
	if err != nil {
		return defaults{}, err
	}
	all := make([]contest.Gappy, len(formulas))
	for i, f := range formulas {
		all[i] = contest.Gappy{Formula: &f.Formula, Gaps: gaps[i]}
	}
	picked, others := contest.PickByDefault(all, fates)
	d := defaults{picked: make([]bool, len(formulasOf(s.Data))), gappy: others}
	for _, f := range picked {
		d.picked[f.ID] = true
	}
	return d, nil
}

// pick applies --only and --except.
func (d defaults) pick(data *loaders.Dataset, picks study.Selection) ([]*formula, error) {
	all := formulasOf(data)
	picked, err := picks.ApplyTo(d.picked, func(i int) []string { return []string{all[i].Name} })
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(all, func(f *formula) bool { return !picked[f.ID] }), nil
}

// Picks implements [study.Analysis]. The formulas are in the order of the file.
func (a *analysis) Picks(ctx context.Context) ([]study.Pick, error) {
	var picks []study.Pick
	for _, f := range formulasOf(a.Data) {
		spare := !a.cohort.defaults.picked[f.ID]
		picks = append(picks, study.Pick{Name: f.Name, Shown: f.Name, Estimate: math.NaN(), Spare: spare})
	}
	return picks, a.Contest().AddEstimates(ctx, picks)
}

func (c *cohort) isPicked(f *formula) bool {
	return slices.ContainsFunc(c.formulas, func(picked *formula) bool { return picked.ID == f.ID })
}

// absences lists the formulas that are not compared, with the reason for each.
func (a *analysis) absences() []study.Absence {
	var all []study.Absence
	for _, f := range formulasOf(a.Data) {
		why := "not picked"
		gaps := slices.IndexFunc(a.cohort.defaults.gappy, func(g contest.Gappy) bool { return g.ID == f.ID })
		switch {
		case a.cohort.isPicked(f):
			continue
		case gaps >= 0:
			why += ": no value in " + say.Plural(len(a.cohort.defaults.gappy[gaps].Gaps), "eye")
		case f.computed() && f.model.IsWangKoch():
			why += ": can be computed, with unchecked coefficients"
		case f.computed():
			why += ": can be computed"
		}
		all = append(all, study.Absence{Item: f.Name, Why: why})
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
		wider.picked[f.ID] = wider.picked[f.ID] || f.computed()
	}
	formulas, err := wider.pick(a.Data, a.key.picks)
	if err != nil {
		return nil, err
	}
	return zeroedStage.Get(ctx, a.Study, a.cohort.zeroing, idsOf(formulas))
}
