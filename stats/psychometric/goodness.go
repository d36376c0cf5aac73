package psychometric

import (
	"math"
	"math/rand/v2"
	"sort"

	"iolbench/stats/infer"
)

// Goodness is how well a fit describes its data.
type Goodness struct {
	Deviance float64
	P        infer.P
}

// The simulation stops at this many worse fits (Besag and Clifford's sequential
// p-value), so only a doubtful fit costs all the runs.
const (
	enoughHits      = 20
	mostSimulations = 999
)

// GoodnessOfFit returns the deviance of the best curve or step. With a few trials
// a level the deviance is far from chi-square, so its p-value comes from data
// simulated from the fit and fitted again.
func (f *Fit) GoodnessOfFit(seed uint64) Goodness {
	if !f.HasThreshold() || len(f.Levels) < 3 {
		return Goodness{math.NaN(), infer.Untested}
	}
	l := newLikelihood(f.Model, f.Levels)
	observed := max(0, 2*(l.saturated()-l.bestUpTo(f.curve, math.Inf(1))))
	random := rand.NewPCG(seed, uint64(len(l.points)))
	tables := make([]outcomes, len(l.points))
	for i, pt := range l.points {
		tables[i] = newOutcomes(pt.right+pt.wrong, f.At(l.stimulus(pt.t)))
	}
	hits := 0
	for run := 1; run <= mostSimulations; run++ {
		var saturated, atFit float64
		for i, table := range tables {
			drawn := table.draw(random)
			l.points[i].right, l.points[i].wrong = drawn.right, drawn.wrong
			saturated += drawn.saturated
			atFit += drawn.atFit
		}
		// Any curve that gets above this fits better than the data did. Most often the first one does.
		bar := saturated - (observed-margin)/2
		if observed <= margin || atFit <= bar && l.bestUpTo(f.curve, bar) <= bar {
			hits++
		}
		if hits == enoughHits {
			return Goodness{observed, infer.FromValue(enoughHits / float64(run))}
		}
	}
	return Goodness{observed, infer.Resampled(hits, mostSimulations)}
}

// bestUpTo is the log-likelihood of the best curve, line or step, or of any that is above a bar.
func (l *likelihood) bestUpTo(start curve, bar float64) float64 {
	_, value := l.climbUpTo(start, bar)
	if value > bar {
		return value
	}
	flat, step := l.limits()
	return max(value, flat, step)
}

// outcome is one count of right answers at a level.
type outcome struct {
	right, wrong     float64
	saturated, atFit float64 // its log-likelihood at its own share, and at the fitted chance
	upTo             float64 // the weight of this count and all lower ones
}

// outcomes are all the counts that a level could give, but for those too rare ever to be drawn.
type outcomes []outcome

func newOutcomes(trials, chance float64) outcomes {
	chance = min(max(chance, 1e-15), 1-1e-15)
	reach := 9*math.Sqrt(trials*chance*(1-chance)) + 12
	least, most := max(0, math.Floor(trials*chance-reach)), min(trials, trials*chance+reach)
	logRight, logWrong := math.Log(chance), math.Log(1-chance)
	table := make(outcomes, 0, int(most-least)+1)
	weight, upTo := 1e-100, 0.0 // it can grow by 1e15 a step
	for right := least; right <= most; right++ {
		pt := point{right: right, wrong: trials - right}
		upTo += weight
		table = append(table, outcome{
			right: pt.right, wrong: pt.wrong, upTo: upTo,
			saturated: pt.atChance(pt.share()),
			atFit:     pt.right*logRight + pt.wrong*logWrong,
		})
		weight *= pt.wrong / (right + 1) * chance / (1 - chance)
	}
	return table
}

func (o outcomes) draw(random *rand.PCG) *outcome {
	uniform := float64(random.Uint64()>>11) / (1 << 53)
	target := uniform * o[len(o)-1].upTo
	return &o[sort.Search(len(o)-1, func(i int) bool { return o[i].upTo > target })]
}
