package refraction

import (
	"context"
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/stats/parallel"
)

// calibrationFor is how a formula was set up for one lens.
func (f *formula) calibrationFor(lens int) calibration {
	if f.lenses == nil {
		return calibration{how: asFound, constant: math.NaN()}
	}
	return f.lenses[lens]
}

// scope is the formulas and the lenses of which something holds.
type scope struct {
	formulas []string
	lenses   []int
}

// scopeOf looks at the picked formulas, on the lenses that have eyes in the cohort.
func (a *analysis) scopeOf(holds func(calibration) bool) scope {
	var s scope
	for _, f := range a.cohort.formulas {
		for lens, eyes := range a.cohort.byLens {
			if eyes > 0 && holds(f.calibrationFor(lens)) {
				s.formulas = append(s.formulas, f.Name)
				s.lenses = append(s.lenses, lens)
			}
		}
	}
	slices.Sort(s.lenses)
	return scope{formulas: slices.Compact(s.formulas), lenses: slices.Compact(s.lenses)}
}

// treated is the scope of some treatments.
func (a *analysis) treated(in ...treatment) scope {
	return a.scopeOf(func(c calibration) bool { return slices.Contains(in, c.how) })
}

// zeroed is the scope of the treatments that bring a mean error to zero.
func (a *analysis) zeroed() scope {
	return a.scopeOf(func(c calibration) bool { return c.how.zeroes() })
}

// Origin implements [contest.Zeroing].
func (c *cohort) Origin(f *contest.Formula) string { return c.origin(c.own(f)) }

func (c *cohort) origin(f *formula) string {
	isZeroed, isLeft, isOptimised := false, false, false
	for lens, eyes := range c.byLens {
		if eyes > 0 {
			zeroes := f.calibrationFor(lens).how.zeroes()
			isZeroed, isLeft = isZeroed || zeroes, isLeft || !zeroes
			isOptimised = isOptimised || f.calibrationFor(lens).how == optimised
		}
	}
	switch {
	case f.computed() && isLeft:
		return string(fixed)
	case isOptimised:
		return string(optimised)
	case isZeroed:
		return "shifted"
	}
	return string(asFound)
}

// MadeMeansZero reports whether the rows take in all the eyes of each of their lenses, and
// each was zeroed. Their mean error is then zero by construction, and no test of it means anything.
func (c *cohort) MadeMeansZero(rows []int32) bool {
	for lens, eyes := range c.lenses.count(rows) {
		isZeroed := func(f *formula) bool { return f.calibrationFor(lens).how.zeroes() }
		if eyes > 0 && (eyes < c.basis[lens] || !slices.ContainsFunc(c.formulas, isZeroed)) {
			return false
		}
	}
	return true
}

// Inflation is the factor by which a formula's errors are too large on average, since an
// eye that is zeroed on the m - 1 others of its lens has m / (m - 1) times the variance.
func (c *cohort) Inflation(shared *contest.Formula) float64 {
	f, excess := c.own(shared), 0.0
	for lens, eyes := range c.byLens {
		if how := f.calibrationFor(lens); how.apart && eyes > 0 {
			excess += float64(eyes) / float64(how.eyes-1)
		}
	}
	return math.Sqrt(1 + excess/float64(len(c.Rows)))
}

// lensMean is a formula's mean error with one lens.
type lensMean struct {
	*formula
	value float64
	lens  int
}

// lensMeansStage gives a formula's mean error with each lens.
var lensMeansStage = study.Batch[contest.EyesKey, int32, []float64]{
	Keep: contest.PerFormula(3),
	Compute: func(ctx context.Context, s *study.Study, key contest.EyesKey, ids []int32) ([][]float64, error) {
		e, err := key.Load(ctx, s, ids)
		if err != nil {
			return nil, err
		}
		byLens := lensesOf(s.Data).deal(e.Rows)
		return parallel.Map(ctx, len(ids), func(i int) []float64 {
			means := make([]float64, len(byLens))
			for lens, rows := range byLens {
				means[lens] = meanOn(e.Formulas[i].Errors, rows)
			}
			return means
		})
	},
}

func meanOn(x []float64, rows []int32) float64 {
	sum := 0.0
	for _, row := range rows {
		sum += x[row]
	}
	return sum / float64(len(rows))
}

// findOffCentre finds the means of errors as found that are 0.005 D or more from
// zero, and so do not print as 0.00. Opposite biases of two lenses would cancel, so it looks at each.
func (a *analysis) findOffCentre(ctx context.Context) ([]lensMean, error) {
	names := a.treated(asFound).formulas
	formulas := slices.DeleteFunc(slices.Clone(a.cohort.formulas), func(f *formula) bool {
		return !slices.Contains(names, f.Name)
	})
	means, err := lensMeansStage.Get(ctx, a.Study, a.cohort.Key, idsOf(formulas))
	if err != nil {
		return nil, err
	}
	var off []lensMean
	for i, f := range formulas {
		for lens, mean := range means[i] {
			if f.calibrationFor(lens).how == asFound && math.Abs(mean) >= 0.005 {
				off = append(off, lensMean{formula: f, value: mean, lens: lens})
			}
		}
	}
	return off, nil
}
