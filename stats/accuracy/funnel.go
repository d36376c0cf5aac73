package accuracy

import (
	"sort"

	"gonum.org/v1/gonum/stat/distuv"
)

// FunnelLimits are the exact binomial limits, in percent, of the share among n eyes whose true
// share is given. Chance puts a share strictly outside them at most alpha of the time.
func FunnelLimits(share float64, n int, alpha float64) (low, high float64) {
	if share <= 0 || share >= 100 {
		return share, share
	}
	counts := distuv.Binomial{N: float64(n), P: share / 100}
	quantile := func(p float64) float64 {
		count := sort.Search(n, func(k int) bool { return counts.CDF(float64(k)) >= p })
		return 100 * float64(count) / float64(n)
	}
	return quantile(alpha / 2), quantile(1 - alpha/2)
}
