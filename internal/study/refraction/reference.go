package refraction

import (
	"context"
	"math"
	"slices"
	"sort"

	"iolbench/internal/study"
	"iolbench/stats/describe"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

// Reference is a cohort made ready, so that a check of one eye against it is instant.
type Reference struct {
	Name string // labelled if it is synthetic

	lenses lenses
	// These are by the name of the formula.
	sizes        map[string][]float64 // the absolute errors, sorted
	calibrations map[string][]calibration
}

// NewReference prepares the eyes of a refraction study. With no study it is nil.
func NewReference(ctx context.Context, s *study.Study, settings study.Settings) (*Reference, error) {
	if s == nil {
		return nil, nil
	}
	// A constant that is only for the eye being checked is no fault in the cohort.
	var constants []string
	for _, constant := range Constant.In(settings).all() {
		if constant.check(s.Data) == nil {
			constants = append(constants, constant.text)
		}
	}
	settings, err := settings.With(Constant.Setting, constants...)
	if err != nil {
		return nil, err
	}
	a, err := analyse(ctx, &study.Request{Study: s, Settings: settings})
	if err != nil {
		return nil, err
	}
	if err := a.Ready(); err != nil {
		return nil, err
	}
	formulas, err := a.withComputed(ctx)
	if err != nil {
		return nil, err
	}
	sizes, err := parallel.Map(ctx, len(formulas), func(i int) []float64 {
		return order.Sorted(slices.DeleteFunc(describe.Abs(a.cohort.ErrorsOf(&formulas[i].Formula)), math.IsNaN))
	})
	if err != nil {
		return nil, err
	}
	r := &Reference{
		Name:         a.Name(),
		lenses:       a.lenses,
		sizes:        map[string][]float64{},
		calibrations: map[string][]calibration{},
	}
	for i, f := range formulas {
		r.sizes[f.Name] = sizes[i]
		if f.computed() {
			r.calibrations[f.Name] = f.lenses
		}
	}
	return r, nil
}

// shareAsLarge is the percentage of a formula's errors that are at least as large
// as one. It is NaN if that is not known. The reference may be nil.
func (r *Reference) shareAsLarge(formula string, e float64) float64 {
	if r == nil || len(r.sizes[formula]) == 0 || math.IsNaN(e) {
		return math.NaN()
	}
	sizes := r.sizes[formula]
	smaller := sort.SearchFloat64s(sizes, math.Abs(e)-order.Tolerance)
	return 100 * float64(len(sizes)-smaller) / float64(len(sizes))
}

// calibrationOf is how the cohort zeroed a formula for a lens. The reference may be nil.
func (r *Reference) calibrationOf(formula, lens string) (calibration, bool) {
	if r == nil || r.calibrations[formula] == nil || r.lenses.find(lens) < 0 {
		return calibration{}, false
	}
	c := r.calibrations[formula][r.lenses.find(lens)]
	return c, !math.IsNaN(c.constant + c.shift)
}
