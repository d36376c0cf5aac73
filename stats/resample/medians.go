package resample

import (
	"context"
	"math"
	"slices"

	"github.com/tphakala/simd/f64"

	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

// Observations are values, each with the patient it belongs to.
type Observations struct {
	Values   []float64
	Patients []int32 // one for each value
}

// Median is that of some values, in the data and in each resample.
type Median struct {
	Observed  float64
	Resampled []float64
}

// Medians returns that of each set of values. It deals the patients itself.
func (p Plan) Medians(ctx context.Context, sets []Observations) ([]Median, error) {
	blocks, blockOf := p.Deal()
	ladders, err := parallel.Map(ctx, len(sets), func(j int) ladder {
		return newLadder(sets[j], blockOf, blocks.Units())
	})
	if err != nil {
		return nil, err
	}
	medians := make([]Median, len(sets))
	everyoneOnce := slices.Repeat([]float64{1}, blocks.Units())
	for j, l := range ladders {
		medians[j] = Median{Observed: l.median(everyoneOnce), Resampled: make([]float64, p.Resamples)}
	}
	return medians, parallel.WithScratch(ctx, p.Resamples, func() func(int) {
		counts := make([]uint8, blocks.Units())
		weights := make([]float64, len(counts))
		return func(b int) {
			blocks.draw(b, counts, weights)
			for j, l := range ladders {
				medians[j].Resampled[b] = l.median(weights)
			}
		}
	})
}

// ladder is some values in order. A resample's median lies near their middle, so a walk starts there.
type ladder struct {
	values    []float64 // as they came
	ascending []int32
	blocks    []int32   // of each value, in ascending order
	lower     []float64 // how many values of the lower half each block has
	all       []float64
}

func newLadder(set Observations, blockOf []int32, blocks int) ladder {
	l := ladder{
		values:    set.Values,
		ascending: order.Ascending(set.Values),
		blocks:    make([]int32, len(set.Values)),
		lower:     make([]float64, blocks),
		all:       make([]float64, blocks),
	}
	for rank, i := range l.ascending {
		block := blockOf[set.Patients[i]]
		l.blocks[rank] = block
		l.all[block]++
		if rank < len(l.blocks)/2 {
			l.lower[block]++
		}
	}
	return l
}

// median is that of the values, each repeated as often as its block was drawn.
func (l ladder) median(weights []float64) float64 {
	i := len(l.blocks) / 2
	before, total := f64.DotProduct(weights, l.lower), f64.DotProduct(weights, l.all)
	// at moves i to the value of the given rank, from 0, keeping before the weight ahead of it.
	at := func(rank float64) float64 {
		for before > rank {
			i--
			before -= weights[l.blocks[i]]
		}
		for before+weights[l.blocks[i]] <= rank {
			before += weights[l.blocks[i]]
			i++
		}
		return l.values[l.ascending[i]]
	}
	return (at(math.Floor((total-1)/2)) + at(math.Floor(total/2))) / 2
}
