// Package ranktest holds the rank tests that older formula studies ran on
// absolute errors, and that Holladay et al. (2021) compare with the HC test.
//
// Friedman's test ranks the formulas within each eye and asks whether their
// mean ranks differ. Nemenyi's test then compares two mean ranks by the range of
// k normals, so its p-value is familywise already. Wilcoxon's signed-rank test
// compares two formulas alone.
package ranktest

import (
	"math"

	"iolbench/stats/infer"
	"iolbench/stats/order"
)

// Friedman is the tie-corrected test of k matched columns.
type Friedman struct {
	Statistic float64 // chi-square on k - 1 degrees of freedom
	P         infer.P
	MeanRanks []float64
	rows      int
}

// NewFriedman ranks the columns within each row.
func NewFriedman(columns [][]float64) Friedman {
	if len(columns) < 2 {
		return Friedman{Statistic: math.NaN(), P: infer.Untested}
	}
	k := float64(len(columns))
	f := Friedman{MeanRanks: make([]float64, len(columns)), rows: len(columns[0])}
	row := make([]float64, len(columns))
	squares := 0.0 // of the centred ranks, which is where ties show
	for i := range f.rows {
		for j, column := range columns {
			row[j] = order.Decimal(column[i])
		}
		for j, x := range row {
			lead := 0
			for _, other := range row {
				lead += indicator(x > other) - indicator(x < other)
			}
			centred := float64(lead) / 2
			f.MeanRanks[j] += centred
			squares += centred * centred
		}
	}
	for j, sum := range f.MeanRanks {
		f.Statistic += (k - 1) * sum * sum / squares
		f.MeanRanks[j] = sum/float64(f.rows) + (k+1)/2
	}
	f.P = infer.ChiSquare(f.Statistic, k-1)
	return f
}

func indicator(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Nemenyi compares the mean ranks of columns a and b.
func (f Friedman) Nemenyi(a, b int) infer.Comparison {
	k, difference := float64(len(f.MeanRanks)), f.MeanRanks[a]-f.MeanRanks[b]
	if f.rows < 2 {
		return infer.Untestable(difference)
	}
	q := difference / math.Sqrt(k*(k+1)/(12*float64(f.rows)))
	return infer.Comparison{Difference: difference, Statistic: q, P: infer.Range(math.Abs(q), len(f.MeanRanks))}
}

// Wilcoxon is the two-sided signed-rank test of x against y. As in R, it is exact
// under 50 pairs with no zero or tie, and otherwise normal with continuity correction.
func Wilcoxon(x, y []float64) infer.P {
	sizes, positive := make([]float64, 0, len(x)), make([]bool, 0, len(x))
	for i := range x {
		if d := order.Decimal(x[i] - y[i]); d != 0 {
			sizes, positive = append(sizes, math.Abs(d)), append(positive, d > 0)
		}
	}
	if len(sizes) == 0 {
		return infer.One
	}
	ranks, ties := order.Ranks(sizes)
	n, sum := float64(len(sizes)), 0.0
	for i, rank := range ranks {
		sum += rank * float64(indicator(positive[i]))
	}
	if n < 50 && ties == 0 && len(sizes) == len(x) {
		return exactSignedRank(len(sizes), int(min(sum, n*(n+1)/2-sum)))
	}
	excess := max(0, math.Abs(sum-n*(n+1)/4)-0.5)
	return infer.Normal(excess / math.Sqrt(n*(n+1)*(2*n+1)/24-ties/48))
}

// exactSignedRank counts the subsets of 1..n whose sum is at most limit.
func exactSignedRank(n, limit int) infer.P {
	ways := make([]float64, limit+1)
	ways[0] = 1
	for rank := 1; rank <= n; rank++ {
		for sum := limit; sum >= rank; sum-- {
			ways[sum] += ways[sum-rank]
		}
	}
	total := 0.0
	for _, count := range ways {
		total += count
	}
	return infer.FromValue(math.Ldexp(total, 1-n))
}
