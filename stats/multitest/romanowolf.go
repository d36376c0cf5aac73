package multitest

import (
	"slices"

	"iolbench/stats/infer"
	"iolbench/stats/order"
)

// Resampled is one hypothesis with its statistic under resampling.
type Resampled struct {
	P        infer.P
	Observed float64   // the size of the studentized statistic
	Null     []float64 // its size in each resample, centred; the resamples serve the whole family
}

// StepDownMaxT is the Romano-Wolf step-down. Each statistic is compared with the
// greatest resampled statistic among the hypotheses no stronger than it, which
// uses their correlation where Holm assumes the worst.
//
// The procedure has no critical line for raw p-values. So the family that it
// returns is that of the adjusted p-values, and their level is alpha itself.
func StepDownMaxT(tests []Resampled, alpha float64) (*Family, Outcome) {
	observed := make([]float64, len(tests))
	adjusted := slices.Repeat([]infer.P{infer.Untested}, len(tests))
	for i, test := range tests {
		observed[i] = test.Observed
	}
	weakestFirst := slices.DeleteFunc(order.Ascending(observed), func(i int32) bool { return !tests[i].P.Tested() })
	var greatest []float64
	for _, i := range weakestFirst {
		test, hits := tests[i], 0
		if len(greatest) == 0 {
			greatest = make([]float64, len(test.Null))
		}
		for b, null := range test.Null {
			greatest[b] = max(greatest[b], null)
			if greatest[b] >= test.Observed-order.Tolerance {
				hits++
			}
		}
		adjusted[i] = max(infer.Resampled(hits, len(test.Null)), test.P)
	}
	for k := len(weakestFirst) - 2; k >= 0; k-- {
		i, stronger := weakestFirst[k], weakestFirst[k+1]
		adjusted[i] = max(adjusted[i], adjusted[stronger])
	}
	family := NewFamily(adjusted)
	return family, family.Adjust(None, alpha)
}
