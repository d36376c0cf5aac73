package study

import (
	"errors"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/acuity"
	"iolbench/stats/describe"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
	"iolbench/stats/psychometric"
)

// Reference is an open data set, made ready so that a check against it is instant.
type Reference struct {
	Name string // labelled if it is synthetic

	thresholds []float64            // in logMAR, sorted, bounds as infinities
	visits     map[string][]visit   // by person, latest first
	sizes      map[string][]float64 // absolute errors by formula, sorted
	formulas   []*Formula
	lenses     []string
}

type visit struct {
	eye, label string
	logMAR     acuity.Threshold
}

// Reference prepares the analysed rows for checks at the bedside.
func (a *Analysis) Reference() (*Reference, error) {
	r := &Reference{Name: a.Name()}
	if a.Kind() == loaders.Acuity {
		return r, r.takePatients(a)
	}
	c, err := a.Cohort()
	if err != nil {
		return nil, err
	}
	sorted, err := parallel.Map(a.ctx, len(c.Formulas), func(i int) []float64 { return order.Sorted(describe.Abs(c.Errors(c.Formulas[i]))) })
	r.formulas, r.lenses, r.sizes = c.Formulas, a.Lenses(), map[string][]float64{}
	for i, f := range c.Formulas {
		r.sizes[f.Name] = sorted[i]
	}
	return r, err
}

func (r *Reference) takePatients(a *Analysis) error {
	patients, err := a.Patients()
	if err != nil {
		return err
	}
	if a.Data.Scale == loaders.Level {
		return errors.New("its levels are on no acuity scale, so a check cannot be compared with it")
	}
	r.visits = map[string][]visit{}
	for _, p := range slices.Backward(slices.SortedFunc(slices.Values(patients.All), a.chronology())) {
		if p.Status != psychometric.Flat {
			r.thresholds = append(r.thresholds, p.position()*p.Direction())
		}
		logMAR := acuity.Threshold{Value: p.Threshold * p.Direction(), Variance: p.Variance}
		r.visits[loaders.Identity(p.Person)] = append(r.visits[loaders.Identity(p.Person)], visit{a.Data.Field(loaders.Eye).Label(p.Row), a.Data.Field(loaders.Visit).Label(p.Row), logMAR})
	}
	slices.Sort(r.thresholds)
	return nil
}
