package pane

import (
	"context"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/stats/parallel"
)

// mostBins is more than a screen has half rows or columns for.
const mostBins = 512

// shadeSums gives the mean shade of any block of a matrix at once. The items are
// put in bins that end where the groups do, and a block is widened to whole bins.
type shadeSums struct {
	binOf  []int   // by item
	firsts []int   // each bin's first item, and then the number of items
	sums   [][]int // of all the cells above and to the left of each corner of a bin
}

func sumShades(ctx context.Context, m *page.Matrix) (*shadeSums, error) {
	s := newBins(m)
	bins := len(s.firsts) - 1
	// A cell is minus its mirror image, so the lower triangle is enough.
	below, err := parallel.Map(ctx, bins, func(bin int) []int {
		sums := make([]int, bins)
		for row := s.firsts[bin]; row < s.firsts[bin+1]; row++ {
			for column := range s.firsts[bin] {
				sums[s.binOf[column]] += int(m.Shade(row, column))
			}
		}
		return sums
	})
	if err != nil {
		return nil, err
	}
	s.sums = [][]int{make([]int, bins+1)}
	for row := range bins {
		sums := slices.Clone(s.sums[row])
		soFar := 0
		for column := range bins {
			soFar += below[row][column] - below[column][row]
			sums[column+1] += soFar
		}
		s.sums = append(s.sums, sums)
	}
	return s, nil
}

func newBins(m *page.Matrix) *shadeSums {
	items := ruler{count: len(m.Names), bands: m.Bands}
	size := (items.count + mostBins - 1) / mostBins
	s := &shadeSums{}
	for item := range items.count {
		if item%size == 0 || items.beginsBand(item) {
			s.firsts = append(s.firsts, item)
		}
		s.binOf = append(s.binOf, len(s.firsts)-1)
	}
	s.firsts = append(s.firsts, items.count)
	return s
}

// mean is the shade nearest to that of the cells in some rows and columns.
func (s *shadeSums) mean(rows, columns stretch) page.Shade {
	top, bottom := s.binOf[rows.first], s.binOf[rows.end-1]+1
	left, right := s.binOf[columns.first], s.binOf[columns.end-1]+1
	sum := s.sums[bottom][right] - s.sums[top][right] - s.sums[bottom][left] + s.sums[top][left]
	cells := (s.firsts[bottom] - s.firsts[top]) * (s.firsts[right] - s.firsts[left])
	return page.Shade(math.Round(float64(sum) / float64(cells)))
}
