package study

import (
	"slices"
	"sync"

	"iolbench/loaders"
	"iolbench/stats/describe"
	"iolbench/stats/iol"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

// Lenses lists the lenses. The last, with no name, stands for the eyes that name none.
func (s *Study) Lenses() []string {
	if lenses := s.Data.Field(loaders.Lens); lenses != nil {
		return append(slices.Clone(lenses.Labels), "")
	}
	return []string{""}
}

// lensOf returns a reader of each row's index in Lenses.
func (s *Study) lensOf() func(row int32) int32 {
	lenses, none := s.Data.Field(loaders.Lens), int32(len(s.Lenses())-1)
	return func(row int32) int32 {
		if code := lenses.Code(row); code >= 0 {
			return code
		}
		return none
	}
}

// byLens deals rows to their lenses, but only if that is asked for. Nil stands for every row.
func (s *Study) byLens(rows []int32) func() [][]int32 {
	return sync.OnceValue(func() [][]int32 {
		if rows == nil {
			rows = order.Identity(s.Data.Rows())
		}
		return partition(rows, len(s.Lenses()), s.lensOf())
	})
}

// zeroed returns the formula with its mean error zero in each lens of the basis rows.
func (a *Analysis) zeroed(source *Formula, basis, everyRow func() [][]int32, key string) *Formula {
	zeroed, _ := a.formulas.get(source.id+key, func() (*Formula, error) {
		f, names := *source, a.Lenses()
		f.id, f.Errors, f.Origin = source.id+key, make([]float64, a.Data.Rows()), Shifted
		if f.Computed() {
			f.Origin = Optimised
		}
		for lens, rows := range basis() {
			start := Calibration{Value: nan}
			if f.Computed() {
				start = a.Settings.calibration(*f.model, names[lens])
				if a.Settings.FitHaigis && f.model.NeedsACD() && !start.Fixed {
					start.Model = a.fitHaigis(start.Model, rows)
				}
			}
			if start.Fixed {
				f.Origin = Fixed
			}
			f.Lenses = append(f.Lenses, a.calibrate(source, start, rows, everyRow()[lens], f.Errors))
		}
		return &f, nil
	})
	return zeroed
}

func (a *Analysis) fitHaigis(model iol.Formula, rows []int32) iol.Formula {
	eyes, eyeOf := make([]iol.Eye, len(rows)), a.biometry(&model)
	for i, row := range rows {
		eyes[i] = eyeOf(row)
	}
	fitted, _ := model.FitHaigis(eyes, order.Gather(a.Data.Field(loaders.SEQ).Numbers, rows))
	return fitted
}

// calibrate zeroes the mean error on the basis rows, unless the constant is
// fixed, and writes the errors of the given rows, which include the basis.
func (a *Analysis) calibrate(f *Formula, c Calibration, basis, rows []int32, errors []float64) Calibration {
	c.Eyes = len(basis)
	if !f.Computed() {
		c.Value = -describe.Mean(order.Gather(f.Errors, basis))
		for _, row := range rows {
			errors[row] = f.Errors[row] + c.Value
		}
		return c
	}
	eyeOf, actual := a.biometry(&c.Model), a.Data.Field(loaders.SEQ).Numbers
	optics := make([]iol.Optics, len(basis))
	for i, row := range basis {
		optics[i] = c.Model.Optics(eyeOf(row))
	}
	if !c.Fixed {
		c.Value = c.Model.Optimise(optics, order.Gather(actual, basis))
	}
	for _, row := range rows {
		if len(basis) > 0 && basis[0] == row {
			errors[row], basis, optics = actual[row]-optics[0].Refraction(c.Value), basis[1:], optics[1:]
		} else {
			errors[row] = actual[row] - c.Model.Optics(eyeOf(row)).Refraction(c.Value)
		}
	}
	return c
}

// zero optimises and shifts the cohort's formulas on the eligible eyes, before
// any --where, so that a subgroup is never zeroed again. An eye found beyond the
// limit is taken out and the constants are optimised anew.
func (a *Analysis) zero(c *Cohort, eligible []Exclusion) ([]Exclusion, error) {
	computes := slices.ContainsFunc(c.Formulas, (*Formula).Computed)
	if !computes && !a.Settings.Zero {
		return eligible, nil
	}
	sources, out, everyRow := c.Formulas, eligible, a.byLens(nil)
	for range 5 {
		basis := a.chooseEyes(slices.Clone(out))
		key := rowsKey(basis) + a.Settings.key("constant", "haigis", "k-index")
		basisByLens := a.byLens(basis)
		var err error
		if c.Formulas, err = parallel.Map(a.ctx, len(sources), func(i int) *Formula { return a.zeroed(sources[i], basisByLens, everyRow, key) }); err != nil {
			return nil, err
		}
		before, computed := out, slices.DeleteFunc(slices.Clone(c.Formulas), func(f *Formula) bool { return !f.Computed() })
		out = slices.Clone(eligible)
		if err := a.markUnusable(out, computed); err != nil || slices.Equal(out, before) {
			return out, err
		}
	}
	return out, nil
}
