package multitest

import (
	"math"

	"iolbench/stats/infer"
)

// hommel adjusts in m log m steps, after Meijer, Krebs and Goeman (arXiv
// 1710.08273). It also returns h: the most hypotheses that Simes' test cannot
// reject together at the level.
func (f *Family) hommel(level infer.P) (adjusted []infer.P, kept int) {
	m := len(f.Sorted)
	// simes[i] is Simes' p-value of the i greatest p-values. It never rises with i.
	simes := make([]infer.P, m+2)
	f.fillSimes(simes, 1, m, 0, m-1)
	simes[m+1] = infer.P(math.Inf(-1))
	for kept < m && !simes[kept+1].AtMost(level) {
		kept++
	}
	// The adjusted p is the least over i of max(i p, simes[i+1]), found where the two cross.
	adjusted = make([]infer.P, m)
	i := m
	for k, p := range f.Sorted {
		for i > 1 && p+f.logs[i-1] >= simes[i] {
			i--
		}
		adjusted[k] = min(p+f.logs[i], simes[i])
	}
	return adjusted, kept
}

// fillSimes computes simes[low..high], whose minima lie at ranks first..last.
// The rank of the minimum falls as the set grows, so each half searches one side.
func (f *Family) fillSimes(simes []infer.P, low, high, first, last int) {
	if low > high {
		return
	}
	i := (low + high) / 2
	start := len(f.Sorted) - i
	best, least := last, infer.P(math.Inf(1))
	for k := max(first, start); k <= last; k++ {
		if ratio := f.Sorted[k] - f.logs[k-start+1]; ratio < least {
			best, least = k, ratio
		}
	}
	simes[i] = least + f.logs[i]
	f.fillSimes(simes, low, i-1, best, last)
	f.fillSimes(simes, i+1, high, first, best)
}
