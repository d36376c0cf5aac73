package multitest

import (
	"slices"
	"sync"

	"iolbench/stats/infer"
	"iolbench/stats/order"
)

// Resampled is one hypothesis after resampling.
type Resampled struct {
	P        infer.P
	Observed float64 // the size of the studentized statistic
	Joint    infer.P // how often it was reached by the greatest statistic among those no stronger
}

// Tally counts how often the statistics of a family are reached, one resample at a
// time, so that no resample need be kept. Several goroutines may add to it.
type Tally struct {
	observed     []float64
	weakestFirst []int32

	mutex     sync.Mutex
	resamples int
	steps     []step // weakest first
}

type step struct {
	bar        float64 // that a resampled statistic must reach
	own, joint int32   // how often it did
}

// NewTally takes the size of each observed statistic.
func NewTally(observed []float64) *Tally {
	t := &Tally{observed: observed, weakestFirst: order.Ascending(observed)}
	for _, i := range t.weakestFirst {
		t.steps = append(t.steps, step{bar: observed[i] - order.Tolerance})
	}
	return t
}

// Add takes the size of each centred statistic in one resample.
func (t *Tally) Add(null []float64) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.resamples++
	greatest := 0.0
	for k, i := range t.weakestFirst {
		s, size := &t.steps[k], null[i]
		if size > greatest {
			greatest = size
		}
		s.own += oneIf(size >= s.bar)
		s.joint += oneIf(greatest >= s.bar)
	}
}

// oneIf compiles to no branch, which here could not be predicted.
func oneIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

// Results gives each hypothesis its counts as p-values.
func (t *Tally) Results() []Resampled {
	results := make([]Resampled, len(t.observed))
	for k, i := range t.weakestFirst {
		results[i] = Resampled{
			P:        infer.Resampled(int(t.steps[k].own), t.resamples),
			Observed: t.observed[i],
			Joint:    infer.Resampled(int(t.steps[k].joint), t.resamples),
		}
	}
	return results
}

// StepDownMaxT is the Romano-Wolf step-down. Each statistic is compared with the
// greatest resampled statistic among the hypotheses no stronger than it, which
// uses their correlation where Holm assumes the worst.
//
// The procedure has no critical line for raw p-values. So the family that it
// returns is that of the adjusted p-values, and their level is alpha itself.
func StepDownMaxT(tests []Resampled, alpha float64) (*Family, Outcome) {
	observed := make([]float64, len(tests))
	for i, test := range tests {
		observed[i] = test.Observed
	}
	adjusted := slices.Repeat([]infer.P{infer.Untested}, len(tests))
	stronger := infer.FromValue(0)
	for _, i := range slices.Backward(order.Ascending(observed)) {
		if test := tests[i]; test.P.Tested() {
			adjusted[i] = max(test.Joint, test.P, stronger)
			stronger = adjusted[i]
		}
	}
	family := NewFamily(adjusted)
	return family, family.Adjust(None, alpha)
}
