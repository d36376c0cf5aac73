package study

import (
	"math"
	"sync"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
)

// Comparison is what every kind of study ends in: named items, in order of their
// estimates, and a test of each pair.
type Comparison struct {
	Items []Item
	// Strata is nil unless the same items are compared several times over, as groups are at each measure.
	// Items then lists them stratum by stratum, and only those of one stratum make a pair.
	Strata *Strata
	*Tests
	Procedure multitest.Procedure // the adjustment in force
	Measure   string              // what an item's estimate is
	Digits    int                 // the decimals to show of it
	Best      Best

	// These may be nil.
	Groups       func() ([]string, error)     // each item's group, or nil if nothing divides them
	PairEvidence func(a, b int) page.Evidence // what the test of two items rests on
	ItemEvidence func(item int) page.Evidence

	Wording
}

// Strata are the occasions on which some items are compared.
type Strata struct {
	Noun  string // what one is
	Names []string
	Size  page.Column // how much each rests on
}

// perStratum is the number of items in each stratum, or of all where there are none.
func (c *Comparison) perStratum() int {
	if c.Strata == nil {
		return len(c.Items)
	}
	return len(c.Items) / len(c.Strata.Names)
}

// IndexOfPair is [PairIndex] for two different items of one stratum, after the pairs of those before it.
func (c *Comparison) IndexOfPair(a, b int) int {
	a, b = min(a, b), max(a, b)
	if c.Strata == nil {
		return PairIndex(a, b)
	}
	n := c.perStratum()
	return a/n*PairCount(n) + PairIndex(a%n, b%n)
}

// PairAtIndex is the inverse of [Comparison.IndexOfPair].
func (c *Comparison) PairAtIndex(index int) (a, b int) {
	if c.Strata == nil {
		return PairAt(index)
	}
	n := c.perStratum()
	first := index / PairCount(n) * n
	a, b = PairAt(index % PairCount(n))
	return first + a, first + b
}

// StratumOf names that of an item, or is "".
func (c *Comparison) StratumOf(item int) string {
	if c.Strata == nil {
		return ""
	}
	return say.Clean(c.Strata.Names[item/c.perStratum()])
}

// Best is the end of the items' order at which they are better.
type Best uint8

// The ends. NoneIsBest is for a test that does not say which of a pair is better.
const (
	NoneIsBest Best = iota
	FirstIsBest
	LastIsBest
	LowestIsBest // whatever the order
)

// Item is one of the things compared.
type Item struct {
	Name     string // as it may be printed
	Mark     string // that follows the name on display, as for a penalised fit
	Estimate float64
}

// Wording is what a kind has to say about its family of pairs. Every field may be left unset.
type Wording struct {
	// Finding replaces the count of the pairs that differ.
	Finding func(*Family) string
	// Remark follows the finding in the matrix.
	Remark func() string
	// Notes are on how to read the three views.
	Notes []string
	// Verdict says in what way a significant pair differs.
	Verdict func(Pair) string
	// About describes an item, in place of its estimate.
	About func(item int) []string
	// WhyUntested says what keeps an item out of the tests, or is "".
	WhyUntested func(item int) string
	// Remarks are more lines on a tested pair.
	Remarks func(Pair) []string
	// Columns follow the usual ones in the list of pairs, whose rows are given.
	Columns func(pairAt func(row int) Pair) []page.Column
	// Foremost are the titles of those that a narrow screen shows before the p-values.
	Foremost []string
	// Plot is a figure of the pairs, to follow their list.
	Plot func(*Family) page.Part
	// MoreBasis is what else the three views rest on, in a few words each.
	MoreBasis []string
	// SlowDetail gives one more line on a pair, which may take time.
	SlowDetail func(Pair) string
	// ReportCells are the matrices that a report prints. The default is the symbols.
	ReportCells []CellKind
	// Method begins the sentence of the methods on how the pairs were tested.
	Method func(*page.Prose) string
}

// Tests is a test of each pair of some items. A kind should cache it, since the
// adjustments of the same Tests are then cached too.
type Tests struct {
	Name      string // of the test, in a few words
	Resamples int    // 0 if it has none

	P       []infer.P                       // by [Comparison.IndexOfPair]
	Compare func(a, b int) infer.Comparison // of items a < b; the difference is a minus b, and the P may be left out
	// Resampled is what Romano-Wolf needs, by [PairIndex]. It is nil if there are no resamples.
	Resampled []multitest.Resampled
	// Familywise says that the p-values already allow for multiplicity.
	Familywise bool

	rankOnce sync.Once
	ranked   *multitest.Family
}

// NewTests holds a result for each pair, in the order of [Pairs].
func NewTests(name string, results []infer.Comparison) *Tests {
	t := &Tests{Name: name, P: make([]infer.P, len(results))}
	for i, result := range results {
		t.P[i] = result.P
	}
	t.Compare = func(a, b int) infer.Comparison { return results[PairIndex(a, b)] }
	return t
}

// InOrder returns the pairs in order of their p-values.
func (t *Tests) InOrder() *multitest.Family {
	t.rankOnce.Do(func() { t.ranked = multitest.NewFamily(t.P) })
	return t.ranked
}

// PairCount is the number of pairs of n items.
func PairCount(n int) int { return n * (n - 1) / 2 }

// PairIndex numbers the pair of items a < b.
func PairIndex(a, b int) int { return PairCount(b) + a }

// PairAt is the inverse of [PairIndex].
func PairAt(index int) (a, b int) {
	b = int((1 + math.Sqrt(float64(1+8*index))) / 2)
	return index - PairCount(b), b
}

// Pairs lists the pairs of n items by their index.
func Pairs(n int) [][2]int {
	pairs := make([][2]int, PairCount(n))
	for i := range pairs {
		pairs[i][0], pairs[i][1] = PairAt(i)
	}
	return pairs
}
