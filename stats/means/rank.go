package means

import (
	"math"
	"slices"

	"iolbench/stats/infer"
	"iolbench/stats/order"
)

// RankTest is the two-sided test of Mann and Whitney (1947). With one eye each it is R's wilcox.test: exact for
// under 50 in each group and no ties, and otherwise normal with a continuity correction. With fellow eyes
// its variance is multiplied by the design effect of the ranks.
func RankTest(a, b Sample) infer.P {
	na, nb := float64(len(a.Values)), float64(len(b.Values))
	if na == 0 || nb == 0 {
		return infer.Untested
	}
	ranks, ties := order.Ranks(slices.Concat(a.Values, b.Values))
	n := na + nb
	variance := na * nb / 12 * (n + 1 - ties/(n*(n-1)))
	if variance <= 0 {
		return infer.Untested
	}
	wins := -na * (na + 1) / 2 // Mann and Whitney's U: a's rank sum, less the least that it could be
	for _, rank := range ranks[:len(a.Values)] {
		wins += rank
	}
	effect, isClustered := designEffect(a, b, ranks)
	switch {
	case !isClustered && ties == 0 && max(na, nb) < 50:
		return exactRankSum(len(a.Values), len(b.Values), int(min(wins, na*nb-wins)))
	case !(effect > 0):
		return infer.Untested
	}
	excess := max(0, math.Abs(wins-na*nb/2)-0.5)
	return infer.Normal(excess / math.Sqrt(variance*effect))
}

// designEffect is the variance of the rank sum where patients are independent, over that where eyes are.
func designEffect(a, b Sample, ranks []float64) (effect float64, isClustered bool) {
	middle := float64(len(ranks)+1) / 2
	ofEyes := 0.0
	scores := func(s Sample, ranks []float64, weight int) []share {
		score := func(i int) float64 {
			x := (ranks[i] - middle) * float64(weight)
			ofEyes += x * x
			return x
		}
		return s.byPatient(score, func(sum, _ float64) float64 { return sum })
	}
	ofA, ofB := scores(a, ranks, len(b.Values)), scores(b, ranks[len(a.Values):], len(a.Values))
	squaresA, patientsA := products(ofA, ofA)
	squaresB, patientsB := products(ofB, ofB)
	across, inBoth := products(ofA, ofB)
	if int(patientsA+patientsB-inBoth) == len(ranks) {
		return 1, false
	}
	return (squaresA + squaresB - 2*across) / ofEyes, true
}

// exactRankSum is twice the share of the orders of m and n values in which the first win at most so many pairs.
func exactRankSum(m, n, limit int) infer.P {
	// ways[j][u] is the chance of u wins with i values of the first group, and j of the second.
	ways := make([][]float64, n+1)
	for j := range ways {
		ways[j] = make([]float64, limit+1)
		ways[j][0] = 1
	}
	for i := 1; i <= m; i++ {
		for j := 1; j <= n; j++ {
			isGreatest := float64(i) / float64(i+j)
			for u := limit; u >= 0; u-- {
				chance := (1 - isGreatest) * ways[j-1][u]
				if u >= j {
					chance += isGreatest * ways[j][u-j]
				}
				ways[j][u] = chance
			}
		}
	}
	total := 0.0
	for _, chance := range ways[n] {
		total += chance
	}
	return infer.FromValue(min(1, 2*total))
}
