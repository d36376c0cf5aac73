package refraction

import (
	"context"
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/internal/study/contest"
)

// poolKey is everything that bears on the eyes and their errors before --where.
type poolKey struct {
	picks    study.Selection
	rows     study.RowKey
	include  string
	zero     zeroMode
	bothEyes bool
	maxError float64
	draw     contest.Draw
	tuning
}

// pool is the eyes that are fit for the study, both of a patient's still among them.
type pool struct {
	fates    []study.Exclusion
	choice   *study.RowChoice
	siblings contest.Siblings
	defaults defaults
	formulas []*formula // that are picked
	zeroing  zeroing
	basis    []int // how many eyes of each lens the zeroing rests on, or would
}

type rowsKey struct {
	study.RowKey
	include string
}

// rowsStage takes one row for each eye that meets the inclusion criteria.
var rowsStage = study.Stage[rowsKey, *study.RowChoice]{
	Keep: study.Latest(3),
	Compute: func(ctx context.Context, s *study.Study, key rowsKey) (*study.RowChoice, error) {
		criteria := study.Screening{Setting: Include.Setting, Filter: key.include, Fate: ineligible}
		return s.OneRowPerEye(ctx, key.RowKey, criteria, eyesOf(s.Data))
	},
}

var poolStage = study.Stage[poolKey, *pool]{Keep: study.Latest(3), Compute: fillPool}

func fillPool(ctx context.Context, s *study.Study, key poolKey) (*pool, error) {
	choice, err := rowsStage.Get(ctx, s, rowsKey{RowKey: key.rows, include: key.include})
	if err != nil {
		return nil, err
	}
	p := &pool{choice: choice, fates: slices.Clone(choice.Fates)}
	if p.siblings, err = contest.SiblingsOf(ctx, s, key.draw); err != nil {
		return nil, err
	}
	if p.defaults, err = findDefaults(ctx, s, p.fates, missingCodeLimit(key.maxError)); err != nil {
		return nil, err
	}
	if p.formulas, err = p.defaults.pick(s.Data, key.picks); err != nil {
		return nil, err
	}
	if err := p.markGaps(ctx, s, missingCodeLimit(key.maxError)); err != nil {
		return nil, err
	}
	// An invalid eye bends its lens's constant, so that is found again without it.
	for again := true; again; {
		p.settleBasis(lensesOf(s.Data), key)
		if again, err = p.markInvalid(ctx, s, key.maxError); err != nil {
			return nil, err
		}
	}
	p.formulas, err = zeroedStage.Get(ctx, s, p.zeroing, idsOf(p.formulas))
	return p, err
}

// markGaps marks the rows for which a picked formula has no error.
func (p *pool) markGaps(ctx context.Context, s *study.Study, limit float64) error {
	gaps, err := gapsStage.Get(ctx, s, limit, idsOf(p.formulas))
	if err != nil {
		return err
	}
	for i, f := range p.formulas {
		for _, row := range gaps[i] {
			switch {
			case isSetAside(p.fates[row]):
			case f.computed() || math.IsNaN(f.Errors[row]):
				p.fates[row] = incomplete
			case p.fates[row] == study.Included:
				p.fates[row] = missingCode
			}
		}
	}
	return nil
}

// settleBasis leaves out the lenses that have too few eyes to be zeroed, and takes the rest as the basis.
func (p *pool) settleBasis(lenses lenses, key poolKey) {
	p.zeroing = zeroing{mode: key.zero, tuning: key.tuning}
	basis := p.siblings.Choose(slices.Clone(p.fates), secondEye, key.bothEyes)
	p.basis = lenses.count(basis)
	if key.zero == zeroNone {
		return
	}
	if p.markRareLenses(lenses) {
		basis = p.siblings.Choose(slices.Clone(p.fates), secondEye, key.bothEyes)
		p.basis = lenses.count(basis)
	}
	p.zeroing.basis = study.NewSet(basis)
}

func (p *pool) markRareLenses(lenses lenses) (marked bool) {
	isRare := make([]bool, len(p.basis))
	isAlone := !areSeveral(p.basis)
	for lens, eyes := range p.basis {
		// A lens with none in the basis may still have second eyes, which a filter could bring in.
		isRare[lens] = (eyes == 0 || eyes < fewestToZero && !isAlone) && p.zeroing.covers(lenses.names[lens])
	}
	for row, fate := range p.fates {
		if fate == study.Included && isRare[lenses.of(int32(row))] {
			p.fates[row] = rareLens
			marked = true
		}
	}
	return marked
}
