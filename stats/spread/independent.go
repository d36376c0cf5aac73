package spread

import (
	"context"
	"math/rand/v2"
	"slices"

	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

// Shuffles is how often [Independent] repeats the test.
const Shuffles = 201

// ShuffledP is a p-value that depends on a shuffle: its median, and its 5th and
// 95th percentiles.
type ShuffledP struct{ Median, Low, High infer.P }

// Independent tests whether two separate groups of eyes have the same SD, for
// each formula j with errors a[j] and b[j].
//
// Holladay et al. shuffle both groups, cut the larger into blocks as long as
// the smaller, run [HC] of the smaller against each block, and report the least
// Hochberg-adjusted p. That p depends on the shuffle, so this sorts each group
// and repeats over seeded shuffles.
func Independent(ctx context.Context, a, b [][]float64, seed uint64) ([]ShuffledP, error) {
	if len(a) == 0 {
		return nil, nil
	}
	small, large := make([][]float64, len(a)), make([][]float64, len(a))
	byShuffle := make([][]float64, len(a))
	for j := range a {
		small[j], large[j], byShuffle[j] = order.Sorted(a[j]), order.Sorted(b[j]), make([]float64, Shuffles)
		// Which group was named first must not matter, even at equal sizes.
		if len(a[j]) > len(b[j]) || len(a[j]) == len(b[j]) && slices.Compare(small[j], large[j]) > 0 {
			small[j], large[j] = large[j], small[j]
		}
	}
	err := parallel.WithScratch(ctx, Shuffles, func() func(int) {
		x, y := make([]float64, len(small[0])), make([]float64, len(large[0]))
		return func(shuffle int) {
			random := rand.New(rand.NewPCG(seed, uint64(shuffle)))
			orderX, orderY := random.Perm(len(x)), random.Perm(len(y))
			for j := range small {
				permute(x, small[j], orderX)
				permute(y, large[j], orderY)
				byShuffle[j][shuffle] = float64(againstBlocks(x, y))
			}
		}
	})
	results := make([]ShuffledP, len(a))
	for j, logs := range byShuffle {
		logs = order.Sorted(logs)
		at := func(percent int) infer.P { return infer.P(logs[(Shuffles-1)*percent/100]) }
		results[j] = ShuffledP{at(50), at(5), at(95)}
	}
	return results, err
}

func permute(dst, src []float64, permutation []int) {
	for i, from := range permutation {
		dst[i] = src[from]
	}
}

// againstBlocks is the test for one shuffle. A last, overlapping block takes the rest.
func againstBlocks(small, large []float64) infer.P {
	if len(small) < 3 {
		return infer.Untested
	}
	var p []infer.P
	for from := 0; from < len(large); from += len(small) {
		start := min(from, len(large)-len(small))
		p = append(p, HC(small, large[start:start+len(small)]).P)
	}
	if adjusted := multitest.NewFamily(p).Adjust(multitest.Hochberg, 1).Adjusted; len(adjusted) > 0 {
		return adjusted[0]
	}
	return infer.Untested
}
