package accuracy

import (
	"sort"

	"gonum.org/v1/gonum/stat/distuv"
)

// FunnelLimits are the binomial limits, in percent, of the share among n eyes whose true share is
// given. Chance puts a share strictly outside them at most alpha of the time. They are interpolated
// between counts, which smooths a funnel and leaves the same shares outside as the exact limits do.
func FunnelLimits(share float64, n int, alpha float64) (low, high float64) {
	return lowerLimit(share, n, alpha/2), 100 - lowerLimit(100-share, n, alpha/2)
}

func lowerLimit(share float64, n int, tail float64) float64 {
	if share <= 0 {
		return 0
	}
	counts := distuv.Binomial{N: float64(n), P: share / 100}
	count := float64(sort.Search(n, func(k int) bool { return counts.CDF(float64(k)) >= tail }))
	upTo, below := counts.CDF(count), counts.CDF(count-1)
	return 100 * max(0, count-(upTo-tail)/(upTo-below)) / float64(n)
}
