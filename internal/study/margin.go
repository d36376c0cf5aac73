package study

import "iolbench/internal/page"

// MarginTest judges pairs by whether the interval of their difference keeps within a margin.
type MarginTest struct {
	Margin, Alpha  float64
	HigherIsBetter bool
}

// Loss is the interval of how much worse one item of a pair is than the other.
func (m MarginTest) Loss(p Pair, item int) (least, most float64) {
	low, high := p.Interval(m.Alpha)
	if isFirst := item == p.A; isFirst != m.HigherIsBetter { // the interval is of A minus B
		return low, high
	}
	return -high, -low
}

// IsNonInferior reports whether an item is shown to be worse by less than the margin, if at all.
func (m MarginTest) IsNonInferior(p Pair, item int) bool {
	_, most := m.Loss(p, item)
	return most < m.Margin
}

// IsInferior reports whether it is shown to be worse by more.
func (m MarginTest) IsInferior(p Pair, item int) bool {
	least, _ := m.Loss(p, item)
	return least > m.Margin
}

// Standing is an item's verdict in a word.
func (m MarginTest) Standing(p Pair, item int) string {
	switch {
	case m.IsNonInferior(p, item):
		return NonInferior
	case m.IsInferior(p, item):
		return Inferior
	}
	return NotShown
}

// The standings of an item.
const (
	NonInferior = "non-inferior"
	Inferior    = "inferior"
	NotShown    = "not shown" // to be either
)

// MarginTitle is that of the column of verdicts.
const MarginTitle = "Verdict"

// Columns have each pair's verdict in words, and for data formats each item's.
func (m MarginTest) Columns(pairAt func(row int) Pair, verdict func(Pair) string) []page.Column {
	flag := func(key string, item func(Pair) int) page.Column {
		return page.Column{Key: key, Cell: func(row int) page.Cell {
			if p := pairAt(row); p.P.Tested() {
				return page.Bool(m.IsNonInferior(p, item(p)))
			}
			return page.Cell{}
		}}
	}
	return []page.Column{
		page.Texts("verdict", MarginTitle, func(row int) string { return verdict(pairAt(row)) }),
		flag("a_non_inferior", func(p Pair) int { return p.A }),
		flag("b_non_inferior", func(p Pair) int { return p.B }),
	}
}
