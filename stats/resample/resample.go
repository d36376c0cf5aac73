// Package resample draws bootstrap resamples of patients, quickly.
//
// A resample is held as how often each patient was drawn, not as a copy of the
// data. Any statistic made of sums is then a weighted sum ([Plan.Sums]), and a
// median is a short walk from the middle of sorted values ([Plan.Medians]).
// Resample b depends on the seed and b alone, so every statistic of a plan sees
// the same resamples.
//
// Many patients are first dealt into blocks ([Plan.Deal]). A block is then
// resampled whole, as a patient is with both eyes, so the cost does not grow
// with patients x resamples.
package resample

import "slices"

// MostBlocks is how many blocks a stratum is dealt into.
const MostBlocks = 1000

// Plan is a set of resamples.
type Plan struct {
	Strata    []int // patients are numbered stratum by stratum, and drawn within theirs
	Resamples int
	Seed      uint64
}

// Units is how many patients, or blocks, there are to draw.
func (p Plan) Units() int {
	total := 0
	for _, size := range p.Strata {
		total += size
	}
	return total
}

// Deal returns the same plan over blocks, and each patient's block. In a stratum of
// at most [MostBlocks] patients each is a block, and so nothing changes.
//
// The deal is shuffled. Patients with equal values are often neighbours, and dealing
// those in turn would make the blocks too alike.
func (p Plan) Deal() (blocks Plan, blockOf []int32) {
	blocks = p
	blocks.Strata = slices.Clone(p.Strata)
	blockOf = make([]int32, p.Units())
	rest, first := blockOf, int32(0)
	for s, size := range p.Strata {
		stratum := rest[:size]
		if size > MostBlocks {
			Shuffle(stratum, p.Seed, -1-s) // no resample has a negative index
		}
		for i, place := range stratum {
			if size <= MostBlocks {
				place = int32(i)
			}
			stratum[i] = first + place%MostBlocks
		}
		blocks.Strata[s] = min(size, MostBlocks)
		rest, first = rest[size:], first+int32(blocks.Strata[s])
	}
	return blocks, blockOf
}

// draw gives each unit its weight in resample b: how often it is drawn. The counts are for scratch.
func (p Plan) draw(b int, counts []uint8, weights []float64) {
	clear(counts)
	random := newStream(p.Seed, b)
	rest := counts
	for _, size := range p.Strata {
		for range size {
			rest[random.below(size)]++
		}
		rest = rest[size:]
	}
	for unit, count := range counts {
		weights[unit] = float64(count)
	}
}
