package refraction

import (
	"context"
	"math"
	"slices"
	"strconv"
	"sync"

	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

// tuning is what the constants depend on beside the eyes.
type tuning struct {
	constants   *fixedConstants
	fitPosition bool // fit a1 and a2, in the formulas that have them
	kIndex      float64
}

func tuningIn(s study.Settings) tuning {
	return tuning{constants: Constant.In(s), fitPosition: FitHaigis.In(s), kIndex: KIndex.In(s)}
}

// zeroMode says which lenses have their mean errors brought to zero.
type zeroMode uint8

const (
	zeroNone zeroMode = iota
	// zeroUnfixed leaves alone a lens that --constant names, for every formula alike.
	zeroUnfixed
	// zeroAll leaves alone only a formula whose own constant is fixed.
	zeroAll
)

// zeroModeIn follows --zero, and else the file.
func zeroModeIn(data *loaders.Dataset, s study.Settings) zeroMode {
	switch given := s.Has(Zero.Setting); {
	case given && Zero.In(s):
		return zeroAll
	case !given && callsForZeroing(data):
		return zeroUnfixed
	}
	return zeroNone
}

// callsForZeroing reports whether a file has biometry, or several lenses. One
// with no lens of enough eyes does not, if its errors can be had without zeroing.
func callsForZeroing(data *loaders.Dataset) bool {
	lenses := lensesOf(data)
	if !hasBiometry(data) && len(lenses.named()) < 2 {
		return false
	}
	const plenty = 10_000 // so many rows settle it without a look at the others
	counts := lenses.count(order.Identity(min(data.Rows(), plenty)))
	if slices.Max(counts) >= fewestToZero {
		return true
	}
	hasConstants := data.Has(aConstant) && !slices.ContainsFunc(data.Field(aConstant).Numbers, math.IsNaN)
	return hasBiometry(data) && !hasConstants
}

// zeroByDefault is what --zero amounts to where it is not given.
func zeroByDefault(r *study.Request) string {
	_, isFixed := Constant.In(r.Settings).lensConstant("")
	return strconv.FormatBool(callsForZeroing(r.Data) && !isFixed)
}

// zeroing says how the formulas' errors come about.
type zeroing struct {
	mode  zeroMode
	basis study.Set // the rows whose mean error is to be zero in each lens; empty for zeroNone
	tuning
}

// covers reports whether a lens is zeroed, in the formulas whose own constant is not fixed.
func (z zeroing) covers(lens string) bool {
	_, isFixed := z.constants.lensConstant(lens)
	return z.mode == zeroAll || z.mode == zeroUnfixed && !isFixed
}

// zeroedStage gives the data's formulas with their errors under a zeroing.
var zeroedStage = study.Batch[zeroing, int32, *formula]{Keep: contest.PerFormula(3), Compute: zeroFormulas}

// lensRows are each lens's rows.
type lensRows struct{ basis, all [][]int32 }

func zeroFormulas(ctx context.Context, s *study.Study, z zeroing, ids []int32) ([]*formula, error) {
	formulas := order.Gather(formulasOf(s.Data), ids)
	tuners := make([]*tuner, len(formulas))
	for i, f := range formulas {
		if z.mode == zeroNone && !f.computed() {
			continue
		}
		var err error
		if tuners[i], err = newTuner(ctx, s, f, z.kIndex); err != nil {
			return nil, err
		}
	}
	lenses := lensesOf(s.Data)
	deal := sync.OnceValue(func() lensRows {
		return lensRows{basis: lenses.deal(z.basis.Members()), all: lenses.deal(order.Identity(s.Data.Rows()))}
	})
	return parallel.Map(ctx, len(formulas), func(i int) *formula {
		if tuners[i] == nil {
			return formulas[i]
		}
		return z.apply(tuners[i], lenses, deal())
	})
}

// apply returns a tuner's formula with the errors that it has under the zeroing.
func (z zeroing) apply(t *tuner, lenses lenses, rows lensRows) *formula {
	f := *t.source
	f.Errors = t.errors
	for lens, name := range lenses.names {
		basis := t.usable(rows.basis[lens])
		c := t.begin(z, name, basis)
		isOneOfSeveral := len(rows.basis[lens]) < z.basis.Len()
		switch {
		case !c.how.zeroes():
			t.leave(c, rows.all[lens])
		case isOneOfSeveral && len(basis) < fewestToZeroSelf:
			c = t.zeroApart(c, basis, rows.all[lens])
		default:
			c = t.zero(c, basis, rows.all[lens])
		}
		f.lenses = append(f.lenses, c)
	}
	return &f
}
