package refraction

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"iolbench/internal/study"
	"iolbench/internal/study/contest"
)

// Why an eye is out. It has the first reason that applies.
const (
	ineligible study.Exclusion = iota + study.OwnExclusions
	filtered
	incomplete
	missingCode // an error beyond the [missingCodeLimit]
	rareLens
	noConstant
	doubtful // every formula's error is beyond --max-error
	secondEye
)

// isSetAside reports whether a row is out before anything is computed, so that it bears on nothing.
func isSetAside(fate study.Exclusion) bool { return fate != study.Included && fate <= ineligible }

// cohortKey is everything that decides which eyes count, and what their errors are.
type cohortKey struct {
	poolKey
	where string
	folds int // of the cross-validation; 0 for none
}

func cohortKeyOf(r *study.Request) cohortKey {
	s := r.Settings
	return cohortKey{where: study.Where.In(s), folds: Folds.In(s), poolKey: poolKey{
		picks:    study.SelectionIn(s),
		rows:     study.RowKeyOf(r, Include.In(s)),
		include:  Include.In(s),
		zero:     zeroModeIn(r.Data, s),
		bothEyes: contest.BothEyes.In(s),
		maxError: MaxError.In(s),
		draw:     contest.DrawIn(s),
		tuning:   tuningIn(s),
	}}
}

// cohort is the eyes on which the picked formulas are compared, with the fate of every other row.
type cohort struct {
	contest.Eyes
	formulas []*formula
	zeroing  zeroing
	lenses   lenses
	fates    []study.Exclusion
	choice   *study.RowChoice
	siblings contest.Siblings
	defaults defaults
	byLens   []int // how many eyes each lens has
	basis    []int // how many of each lens the zeroing rests on, before --where
	losses   losses
	failures []failure
	doubts   zeroingDoubts
}

func (c *cohort) has(fate study.Exclusion) bool { return c.losses.counts[fate] > 0 }

var cohortStage = study.Stage[cohortKey, *cohort]{Keep: study.Latest(3), Compute: selectEyes}

// selectEyes applies the filter after the zeroing, so that a subgroup keeps its bias.
func selectEyes(ctx context.Context, s *study.Study, key cohortKey) (*cohort, error) {
	p, err := poolStage.Get(ctx, s, key.poolKey)
	if err != nil {
		return nil, err
	}
	c := &cohort{choice: p.choice, siblings: p.siblings, defaults: p.defaults, basis: p.basis}
	c.fates = make([]study.Exclusion, len(p.fates))
	filter := study.Screening{Setting: study.Where.Setting, Filter: key.where, Fate: filtered}
	if err := s.Screen(ctx, c.fates, filter); err != nil {
		return nil, err
	}
	for row, fate := range p.fates {
		if isSetAside(fate) || c.fates[row] == study.Included {
			c.fates[row] = fate
		}
	}
	source := contest.Source(p.zeroing)
	c.formulas = p.formulas
	if key.folds > 0 && p.zeroing.mode != zeroNone {
		validation := crossValidation{zeroing: p.zeroing, folds: key.folds, seed: key.draw.Seed}
		if c.formulas, err = crossValidatedStage.Get(ctx, s, validation, idsOf(p.formulas)); err != nil {
			return nil, err
		}
		source = validation
	}
	c.Formulas = sharedOf(c.formulas)
	c.zeroing, c.lenses = p.zeroing, lensesOf(s.Data)
	c.Rows = c.siblings.Choose(c.fates, secondEye, key.bothEyes)
	c.Key = contest.EyesKey{Rows: study.NewSet(c.Rows), Clustered: c.siblings.AnyBothIn(c.fates), Source: source}
	c.byLens = c.lenses.count(c.Rows)
	c.losses = findLosses(s.Data, c, missingCodeLimit(key.maxError))
	c.doubts = findZeroingDoubts(s.Data, c)
	c.failures, err = findFailures(ctx, s, c, key.maxError)
	return c, err
}

// Ready says why there is nothing to analyse, if there is not.
func (a *analysis) Ready() error {
	c := a.cohort
	switch {
	case len(c.formulas) == 0 && len(formulasOf(a.Data)) == 0:
		first := uncomputable(a.Data)[0]
		return fmt.Errorf("the file brings no formula, and none can be computed: %s needs %s",
			first.formula, first.needs)
	case len(c.formulas) == 0:
		return errors.New("no formula is picked")
	case len(c.Rows) > 0:
		return nil
	case c.has(noConstant):
		return errors.New("unzeroed, a computed formula needs a lens constant: " +
			"give --constant A=VALUE, or a column a_constant")
	case c.has(rareLens):
		return fmt.Errorf("no lens has the %d eyes that zeroing needs; --zero=false does without it", fewestToZero)
	}
	// Explain the first row that is out for its values, or else the very first if no filter is to blame.
	unasked := slices.IndexFunc(c.fates, func(fate study.Exclusion) bool { return fate > filtered })
	if unasked < 0 && !c.has(filtered) && !c.has(ineligible) {
		unasked = 0
	}
	if unasked < 0 {
		return errors.New("the filter leaves no eyes")
	}
	return fmt.Errorf("every row is left out, line %d for this: %s; the data view lists the rest",
		a.Data.Lines[unasked], a.account.Why(int32(unasked)))
}
