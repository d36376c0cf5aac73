package refraction

import (
	"context"
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/stats/describe"
	"iolbench/stats/parallel"
)

type beyondKey struct {
	zeroing zeroing
	limit   float64
}

// beyond is a formula with its rows whose error is missing, or beyond a limit.
type beyond struct {
	*formula
	rows []int32
}

var beyondStage = study.Batch[beyondKey, int32, beyond]{
	Keep: contest.PerFormula(3),
	Compute: func(ctx context.Context, s *study.Study, key beyondKey, ids []int32) ([]beyond, error) {
		formulas, err := zeroedStage.Get(ctx, s, key.zeroing, ids)
		if err != nil {
			return nil, err
		}
		return parallel.Map(ctx, len(formulas), func(i int) beyond {
			return beyond{formula: formulas[i], rows: rowsBeyond(formulas[i].Errors, key.limit)}
		})
	},
}

// suspect is a row whose errors cannot be right.
type suspect struct {
	row  int32
	size float64 // of the error that makes it one
	fate study.Exclusion
}

// markInvalid leaves out the worst suspects of each lens, and reports whether there were
// any. The milder ones may owe their errors to the worst, so they wait their turn.
func (p *pool) markInvalid(ctx context.Context, s *study.Study, limit float64) (bool, error) {
	impossible, err := p.findImpossible(ctx, s, limit)
	if err != nil {
		return false, err
	}
	inDoubt, err := p.findDoubtful(ctx, s, limit)
	if err != nil {
		return false, err
	}
	suspects := append(inDoubt, impossible...)
	if len(suspects) == 0 {
		return false, nil
	}
	lenses := lensesOf(s.Data)
	worst := make([]float64, len(lenses.names))
	for _, suspect := range suspects {
		lens := lenses.of(suspect.row)
		worst[lens] = max(worst[lens], suspect.size)
	}
	for _, suspect := range suspects {
		lens := lenses.of(suspect.row)
		cut := worst[lens]
		if p.basis[lens] >= fewestToZeroSelf { // among so many, the worst eye cannot be why another is half as bad
			cut /= 2
		}
		if suspect.size >= cut && p.fates[suspect.row] == study.Included {
			p.fates[suspect.row] = suspect.fate
		}
	}
	return true, nil
}

// findImpossible finds the rows for which a picked, computed formula gives no error, or an absurd one.
func (p *pool) findImpossible(ctx context.Context, s *study.Study, limit float64) ([]suspect, error) {
	computed := slices.DeleteFunc(slices.Clone(p.formulas), func(f *formula) bool { return !f.computed() })
	all, err := beyondStage.Get(ctx, s, beyondKey{zeroing: p.zeroing, limit: limit}, idsOf(computed))
	if err != nil {
		return nil, err
	}
	var suspects []suspect
	for _, f := range all {
		for _, row := range study.StillIn(f.rows, p.fates) {
			switch e := f.Errors[row]; {
			case math.IsNaN(e):
				suspects = append(suspects, suspect{row: row, size: math.Inf(1), fate: noConstant})
			case !describe.IsWithin(e, missingCodeLimit(limit)):
				suspects = append(suspects, suspect{row: row, size: math.Abs(e), fate: missingCode})
			}
		}
	}
	return suspects, nil
}

// findDoubtful finds the rows for which every formula that has an error is beyond the
// limit. Unpicked formulas have their say too, so that the picks forgive no failure.
func (p *pool) findDoubtful(ctx context.Context, s *study.Study, limit float64) ([]suspect, error) {
	var suspects []suspect
	witnesses := slices.DeleteFunc(formulasOf(s.Data), func(f *formula) bool {
		return f.computed() && f.model.IsExtra
	})
	for i, f := range witnesses {
		key := beyondKey{zeroing: p.zeroing, limit: limit}
		if !f.computed() {
			key.zeroing = zeroing{tuning: p.zeroing.tuning} // as found
		}
		found, err := beyondStage.Get(ctx, s, key, []int32{f.ID})
		if err != nil {
			return nil, err
		}
		if i == 0 {
			for _, row := range study.StillIn(found[0].rows, p.fates) {
				suspects = append(suspects, suspect{row: row, size: math.Inf(1), fate: doubtful})
			}
		}
		if suspects = acquit(suspects, found[0].Errors, limit); len(suspects) == 0 {
			break
		}
	}
	return slices.DeleteFunc(suspects, func(s suspect) bool { return math.IsInf(s.size, 1) }), nil
}

// acquit drops the suspects whose error is within the limit, and gives the others their least size so far.
func acquit(suspects []suspect, errors []float64, limit float64) []suspect {
	for i := range suspects {
		if size := math.Abs(errors[suspects[i].row]); size < suspects[i].size {
			suspects[i].size = size
		}
	}
	return slices.DeleteFunc(suspects, func(s suspect) bool { return describe.IsWithin(s.size, limit) })
}

// failure is a formula with the eyes in which it is beyond --max-error, while some other is not.
type failure = beyond

func findFailures(ctx context.Context, s *study.Study, c *cohort, limit float64) ([]failure, error) {
	all, err := beyondStage.Get(ctx, s, beyondKey{zeroing: c.zeroing, limit: limit}, idsOf(c.formulas))
	if err != nil {
		return nil, err
	}
	var failures []failure
	for _, f := range all {
		if rows := study.StillIn(f.rows, c.fates); len(rows) > 0 {
			failures = append(failures, failure{formula: f.formula, rows: rows})
		}
	}
	return failures, nil
}
