// Package study turns records and one Settings value into results. Every
// computation can be cancelled, and is cached under what it depends on, so a
// change of settings redoes only what it touches.
package study

import (
	"context"
	"fmt"
	"strings"

	"iolbench/internal/study/filter"
	"iolbench/loaders"
	"iolbench/stats/accuracy"
	"iolbench/stats/infer"
	"iolbench/stats/iol"
)

// Study is a data set with its cached results. It is safe for concurrent use.
type Study struct {
	Data *loaders.Dataset // nil for the planner, which needs no file

	filters     cache[[]bool]
	fellowEyes  cache[[][]int32]
	unusable    cache[[]int32]
	formulas    cache[*Formula]
	cohorts     cache[*Cohort]
	estimates   cache[float64]
	comparisons cache[infer.Comparison]
	fits        cache[*Patients]
	assessments cache[Assessment]
	tests       cache[*pairTests]
	families    cache[*Family]
	ownSDs      cache[accuracy.Result]
}

// Open reads the sources as one data set. With none, it is the study that only plans.
func Open(ctx context.Context, sources []loaders.Source, read loaders.Options) (*Study, error) {
	if len(sources) == 0 {
		return &Study{}, nil
	}
	data, err := loaders.Load(ctx, sources, read)
	if err != nil {
		return nil, err
	}
	s, formulas := &Study{Data: data}, len(data.Formulas)+len(iol.Formulas())
	s.filters.limit, s.fellowEyes.limit, s.cohorts.limit, s.fits.limit = 3, 1, 3, 2
	s.unusable.limit, s.formulas.limit, s.estimates.limit = 4*formulas, 3*formulas, 24*formulas
	s.comparisons.limit, s.tests.limit, s.families.limit, s.ownSDs.limit = 4*formulas*formulas, 16, 2, 1
	if data.Kind == loaders.Acuity {
		s.tests.limit = 1 // each may hold twelve million pairs
		s.assessments.limit = 4 * MaxPatients
	}
	return s, nil
}

// Analysis is a study under one value of the settings, for one piece of work.
type Analysis struct {
	*Study
	Settings Settings
	ctx      context.Context
}

// Analyse begins a piece of work that ends when ctx does.
func (s *Study) Analyse(ctx context.Context, settings Settings) *Analysis {
	return &Analysis{s, settings, ctx}
}

// Kind is the kind of study.
func (s *Study) Kind() loaders.Kind {
	if s.Data == nil {
		return loaders.Refraction
	}
	return s.Data.Kind
}

// With is the same analysis with one flag changed.
func (a *Analysis) With(flag string, values ...string) (*Analysis, error) {
	settings, err := a.Settings.With(flag, values...)
	return a.Analyse(a.ctx, settings), err
}

// passing says which rows pass a filter. It is nil if there is none.
func (a *Analysis) passing(flag, expression string) ([]bool, error) {
	if expression == "" {
		return nil, nil
	}
	return a.filters.get(expression, func() ([]bool, error) {
		parsed, err := filter.Parse(expression)
		if err != nil {
			return nil, err
		}
		passes, err := parsed.Apply(a.Data)
		if err != nil {
			return nil, Usagef("--%s: %v", flag, err)
		}
		return passes, nil
	})
}

// Some lists the first dozen names.
func Some(names []string) string {
	if len(names) > 12 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:11], ", "), len(names)-11)
	}
	return strings.Join(names, ", ")
}
