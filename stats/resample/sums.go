package resample

import (
	"context"

	"iolbench/stats/parallel"
)

const (
	tileWidth = 8  // sums that are kept in registers at once
	batch     = 16 // resamples that read a tile while it is in the cache
)

// tile is a few of the terms, for every unit.
type tile [][tileWidth]float64

// drawn is a unit that is in a resample, with how often.
type drawn struct {
	unit  int
	count float64
}

// Sums adds up width terms per unit, and hands each resample's sums to use. That
// may change them, and may be called from several goroutines. Every term of every
// unit is held, so deal a large plan first.
func (p Plan) Sums(
	ctx context.Context, width int, terms func(unit int, into []float64), use func(b int, sums []float64),
) error {
	units := p.Units()
	tiles := inTiles(units, width, terms)
	stride := len(tiles) * tileWidth
	return parallel.WithScratch(ctx, (p.Resamples+batch-1)/batch, func() func(int) {
		counts := make([]uint8, units)
		lists := make([][]drawn, batch)
		sums := make([]float64, batch*stride)
		return func(job int) {
			first := job * batch
			lists := lists[:min(batch, p.Resamples-first)]
			for k := range lists {
				p.draw(first+k, counts)
				lists[k] = listDrawn(counts, lists[k])
			}
			for t, tile := range tiles {
				for k, list := range lists {
					tile.sum(list, (*[tileWidth]float64)(sums[k*stride+t*tileWidth:]))
				}
			}
			for k := range lists {
				use(first+k, sums[k*stride:][:width])
			}
		}
	})
}

func inTiles(units, width int, terms func(unit int, into []float64)) []tile {
	tiles := make([]tile, (width+tileWidth-1)/tileWidth)
	for t := range tiles {
		tiles[t] = make(tile, units)
	}
	row := make([]float64, width)
	for unit := range units {
		terms(unit, row)
		for t, tile := range tiles {
			copy(tile[unit][:], row[t*tileWidth:])
		}
	}
	return tiles
}

// listDrawn leaves out the units with a count of 0, which are over a third. It reuses an earlier list.
func listDrawn(counts []uint8, list []drawn) []drawn {
	if cap(list) < len(counts) {
		list = make([]drawn, len(counts))
	}
	list, length := list[:len(counts)], 0
	for unit, count := range counts {
		list[length] = drawn{unit: unit, count: float64(count)}
		length += (int(count) + 255) >> 8 // 0 or 1, without a branch that cannot be predicted
	}
	return list[:length]
}

// sum is where resampling spends its time. The compiler keeps variables in registers, but not an array.
func (t tile) sum(list []drawn, into *[tileWidth]float64) {
	var s0, s1, s2, s3, s4, s5, s6, s7 float64
	for _, d := range list {
		terms := &t[d.unit]
		s0 += d.count * terms[0]
		s1 += d.count * terms[1]
		s2 += d.count * terms[2]
		s3 += d.count * terms[3]
		s4 += d.count * terms[4]
		s5 += d.count * terms[5]
		s6 += d.count * terms[6]
		s7 += d.count * terms[7]
	}
	*into = [tileWidth]float64{s0, s1, s2, s3, s4, s5, s6, s7}
}
