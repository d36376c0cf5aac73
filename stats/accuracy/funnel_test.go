package accuracy_test

import (
	"testing"

	"iolbench/stats/accuracy"
)

// The counts are R's qbinom(c(0.025, 0.975), n, share / 100): the least and the greatest that are inside.
func TestFunnelLimitsLeaveOutWhatTheExactOnesDo(t *testing.T) {
	for _, c := range []struct {
		share              float64
		n, least, greatest int
	}{{50, 100, 40, 60}, {80, 10, 5, 10}, {97, 3, 2, 3}, {100, 7, 7, 7}, {0, 7, 0, 0}} {
		low, high := accuracy.FunnelLimits(c.share, c.n, 0.05)
		for k := range c.n + 1 {
			share := 100 * float64(k) / float64(c.n)
			if isInside := low <= share && share <= high; isInside != (c.least <= k && k <= c.greatest) {
				t.Errorf("%+v: the limits %g and %g misplace %d", c, low, high, k)
			}
		}
	}
}
