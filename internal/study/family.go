package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
)

// Family is a comparison after adjustment.
type Family struct {
	*Comparison
	*adjustment
	Alpha float64

	noun  string   // what an item is
	names []string // of the items, safe to print
	items map[itemKey]int
}

// itemKey is an item's marked name in its stratum.
type itemKey struct {
	name, stratum string
}

// adjustment is the outcome of one procedure at one level.
type adjustment struct {
	multitest.Outcome
	Ranked   *multitest.Family
	adjusted []infer.P // by IndexOfPair
}

type adjustmentKey struct {
	tests     *Tests
	procedure multitest.Procedure
	alpha     float64
}

var adjustmentStage = Stage[adjustmentKey, *adjustment]{
	Keep: Latest(2), // each may hold twelve million pairs
	Compute: func(ctx context.Context, _ *Study, key adjustmentKey) (*adjustment, error) {
		a := &adjustment{}
		if key.procedure == multitest.RomanoWolf {
			a.Ranked, a.Outcome = multitest.StepDownMaxT(key.tests.Resampled, key.alpha)
		} else {
			a.Ranked = key.tests.InOrder()
			a.Outcome = a.Ranked.Adjust(key.procedure, key.alpha)
		}
		a.adjusted = a.Ranked.ByHypothesis(a.Adjusted)
		return a, ctx.Err()
	},
}

// Adjust allows for the number of a comparison's pairs, at the level in force.
func (r *Request) Adjust(ctx context.Context, c *Comparison) (*Family, error) {
	if c.Procedure == multitest.RomanoWolf && c.Resampled == nil {
		return nil, NoResamples(c.Name)
	}
	key := adjustmentKey{tests: c.Tests, procedure: c.Procedure, alpha: r.Alpha()}
	adjusted, err := adjustmentStage.Get(ctx, r.Study, key)
	if err != nil {
		return nil, err
	}
	f := &Family{Comparison: c, adjustment: adjusted, Alpha: key.alpha, noun: r.Kind.Profile().Item}
	f.items = make(map[itemKey]int, len(c.Items))
	for i, item := range c.Items {
		f.names = append(f.names, say.Clean(item.Name))
		f.items[itemKey{name: f.markedName(i), stratum: f.StratumOf(i)}] = i
	}
	return f, nil
}

// NoResamples is the error for Romano-Wolf with a test that is not resampled.
func NoResamples(test string) error {
	return Usagef("Romano-Wolf needs resamples, and the %s has none", test)
}

// family is the adjusted comparison of the picked items.
func (a *Analysed) family(ctx context.Context) (*Family, error) {
	comparison, err := a.Analysis.Compare(ctx)
	if err != nil {
		return nil, err
	}
	return a.Adjust(ctx, comparison)
}

// Pair is the test of item A against item B, which comes later.
type Pair struct {
	A, B int
	infer.Comparison
	Adjusted    infer.P
	Significant bool
}

// Pairs is the number of pairs, tested or not.
func (f *Family) Pairs() int { return len(f.P) }

// Tested is m, the number of pairs that have a p-value.
func (f *Family) Tested() int { return len(f.Ranked.Sorted) }

// PValues returns the raw and the adjusted p-value of two different items.
func (f *Family) PValues(a, b int) (raw, adjusted infer.P) {
	i := f.IndexOfPair(a, b)
	return f.P[i], f.adjusted[i]
}

// Significant reports whether two items differ.
func (f *Family) Significant(a, b int) bool {
	if a == b {
		return false
	}
	_, adjusted := f.PValues(a, b)
	return adjusted.AtMost(infer.FromValue(f.Alpha))
}

// DiffersFrom counts the items from which one differs.
func (f *Family) DiffersFrom(item int) int {
	count := 0
	n := f.perStratum()
	for other := range n {
		if f.Significant(item, item/n*n+other) {
			count++
		}
	}
	return count
}

// Pair returns the test of two different items, the earlier first.
func (f *Family) Pair(a, b int) Pair {
	a, b = min(a, b), max(a, b)
	pair := Pair{A: a, B: b, Comparison: f.Compare(a, b), Significant: f.Significant(a, b)}
	pair.P, pair.Adjusted = f.PValues(a, b)
	return pair
}

// ItemsAtRank returns the pair with the k-th least p-value, from 0.
func (f *Family) ItemsAtRank(k int) (a, b int) { return f.PairAtIndex(int(f.Ranked.Order[k])) }

// rankOf finds a pair's place in the order of the p-values.
func (f *Family) rankOf(pair page.Pair) (k int, found bool) {
	a, hasA := f.items[itemKey{name: pair.A, stratum: pair.Stratum}]
	b, hasB := f.items[itemKey{name: pair.B, stratum: pair.Stratum}]
	if !hasA || !hasB || a == b {
		return 0, false
	}
	index := int32(f.IndexOfPair(a, b))
	if f.Procedure == multitest.RomanoWolf { // its pairs are few, and in the order of their statistics
		return slices.Index(f.Ranked.Order, index), true
	}
	// The order is by p, with the untested last and ties by index.
	return slices.BinarySearchFunc(f.Ranked.Order, index, func(x, y int32) int {
		return cmp.Or(cmp.Compare(-f.P[y], -f.P[x]), cmp.Compare(x, y))
	})
}

// ItemName is an item's name, safe to print.
func (f *Family) ItemName(i int) string { return f.names[i] }

func (f *Family) markedName(i int) string { return f.names[i] + f.Items[i].Mark }

// Level names an adjustment with its level, as in "Holm 0.05".
func Level(procedure multitest.Procedure, alpha float64) string {
	return fmt.Sprintf("%s %g", procedure.Title(), alpha)
}

func (f *Family) level() string {
	if f.Familywise {
		return fmt.Sprintf("familywise %g", f.Alpha)
	}
	return Level(f.Procedure, f.Alpha)
}
