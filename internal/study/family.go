package study

import (
	"fmt"
	"math"
	"sync"

	"iolbench/loaders"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
)

// Item is a formula or a patient in a family.
type Item struct {
	Name     string
	Estimate float64
	Formula  *Formula // one of these two is set
	Patient  *Patient
}

// pairTests is what both kinds of study end in: named items, in order of their
// estimates, and a test for each pair.
type pairTests struct {
	Items     []Item
	Method    string // the test, in a few words
	Resamples int

	p          []infer.P // by pairIndex
	compare    func(a, b int) infer.Comparison
	resampled  []multitest.Resampled
	bounds     []func(alpha float64) (low, high float64) // of each item, if the tests gave them
	familywise bool                                      // the p-values need no adjustment
	ranked     func() *multitest.Family
	key        string
}

func newPairTests(items []Item, method string) *pairTests {
	t := &pairTests{Items: items, Method: method, p: make([]infer.P, len(items)*(len(items)-1)/2)}
	t.ranked = sync.OnceValue(func() *multitest.Family { return multitest.NewFamily(t.p) })
	return t
}

// pairIndex numbers the pair of items a < b.
func pairIndex(a, b int) int { return b*(b-1)/2 + a }

func pairAt(index int) (a, b int) {
	b = int((1 + math.Sqrt(float64(1+8*index))) / 2)
	return index - b*(b-1)/2, b
}

// Family is the pairwise tests after adjustment.
type Family struct {
	*pairTests
	multitest.Outcome
	Ranked    *multitest.Family
	Procedure multitest.Procedure
	Alpha     float64

	adjusted []infer.P // by pairIndex
}

// Pair is the test of item A against item B.
type Pair struct {
	A, B int
	infer.Comparison
	Adjusted    infer.P
	Significant bool
}

// Pairs is the number of pairs, tested or not.
func (f *Family) Pairs() int { return len(f.p) }

// Tested is m, the number of pairs that have a p-value.
func (f *Family) Tested() int { return len(f.Ranked.Sorted) }

// PValues returns the raw and the adjusted p-value of two different items.
func (f *Family) PValues(a, b int) (raw, adjusted infer.P) {
	i := pairIndex(min(a, b), max(a, b))
	return f.p[i], f.adjusted[i]
}

// Significant reports whether two items differ.
func (f *Family) Significant(a, b int) bool {
	return a != b && f.adjusted[pairIndex(min(a, b), max(a, b))].AtMost(infer.FromValue(f.Alpha))
}

// Pair returns the test of two different items, the earlier first.
func (f *Family) Pair(a, b int) Pair {
	a, b = min(a, b), max(a, b)
	return Pair{a, b, f.compare(a, b), f.adjusted[pairIndex(a, b)], f.Significant(a, b)}
}

// ItemsAtRank returns the pair with the k-th least p-value, from 0.
func (f *Family) ItemsAtRank(k int) (a, b int) { return pairAt(int(f.Ranked.Order[k])) }

// Familywise reports whether the test's own p-values already allow for multiplicity.
func (f *Family) Familywise() bool { return f.familywise }

// Procedure is the adjustment in force for a family of pairs.
func (a *Analysis) Procedure() multitest.Procedure {
	switch s := a.Settings; {
	case s.Adjust != "":
		return s.Adjust
	case a.Kind() == loaders.Acuity:
		return multitest.BH
	case s.Metric.Resampled():
		return multitest.RomanoWolf
	}
	return multitest.Holm
}

// plainProcedure is the adjustment where there are no joint resamples for Romano-Wolf.
func (a *Analysis) plainProcedure() multitest.Procedure {
	if procedure := a.Procedure(); procedure != multitest.RomanoWolf {
		return procedure
	}
	return multitest.Holm
}

// Family tests every pair of the picked formulas or patients.
func (a *Analysis) Family() (*Family, error) {
	procedure := a.Procedure()
	if procedure == multitest.RomanoWolf && (a.Kind() == loaders.Acuity || !a.Settings.Metric.Resampled()) {
		return nil, Usagef("Romano-Wolf needs resamples: use it with --metric mean, mae, rmse or medae")
	}
	test := a.testFormulas
	if a.Kind() == loaders.Acuity {
		test = a.testPatients
	}
	tests, err := test()
	if err != nil {
		return nil, err
	}
	if tests.familywise {
		procedure = multitest.None
	}
	return a.families.get(fmt.Sprint(tests.key, procedure, a.Settings.Alpha), func() (*Family, error) {
		f := &Family{pairTests: tests, Procedure: procedure, Alpha: a.Settings.Alpha}
		if procedure == multitest.RomanoWolf {
			f.Ranked, f.Outcome = multitest.StepDownMaxT(tests.resampled, f.Alpha)
		} else {
			f.Ranked = tests.ranked()
			f.Outcome = f.Ranked.Adjust(procedure, f.Alpha)
		}
		f.adjusted = f.Ranked.ByHypothesis(f.Adjusted)
		return f, a.ctx.Err()
	})
}
