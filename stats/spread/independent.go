package spread

import (
	"context"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
	"iolbench/stats/resample"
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
	// Pairs are as random with one group shuffled as with both, so the smaller is shuffled only once.
	once := make([]int32, min(len(a[0]), len(b[0])))
	resample.Shuffle(once, seed, Shuffles)
	if err := parallel.For(ctx, len(a), func(j int) {
		x, y := order.Sorted(a[j]), order.Sorted(b[j])
		floats.AddConst(-describe.Mean(x), x)
		floats.AddConst(-describe.Mean(y), y)
		// Which group was named first must not matter, even at equal sizes.
		if len(x) > len(y) || len(x) == len(y) && slices.Compare(x, y) > 0 {
			x, y = y, x
		}
		small[j], large[j] = order.Gather(x, once), y
		byShuffle[j] = make([]float64, Shuffles)
	}); err != nil {
		return nil, err
	}
	err := parallel.WithScratch(ctx, Shuffles, func() func(int) {
		y, permutation := make([]float64, len(large[0])), make([]int32, len(large[0]))
		return func(shuffle int) {
			resample.Shuffle(permutation, seed, shuffle)
			for j := range small {
				permute(y, large[j], permutation)
				byShuffle[j][shuffle] = float64(againstBlocks(small[j], y))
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

func permute(dst, src []float64, permutation []int32) {
	dst = dst[:len(permutation)]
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
	meanX, squaresX := describe.Mean(small), f64.DotProduct(small, small)
	for from := 0; from < len(large); from += len(small) {
		start := min(from, len(large)-len(small))
		block := large[start : start+len(small)]
		r := regressUnpaired(small, block, meanX, squaresX)
		p = append(p, r.hcTest(r.hc4(small, block)).P)
	}
	if adjusted := multitest.NewFamily(p).Adjust(multitest.Hochberg, 1).Adjusted; len(adjusted) > 0 {
		return adjusted[0]
	}
	return infer.Untested
}

// regressUnpaired is regress by vector dot products. Those would lose digits on
// paired errors, which nearly cancel; shuffled, centred groups do not.
func regressUnpaired(x, y []float64, meanX, squaresX float64) regression {
	meanY := f64.Mean(y)
	r := centredOn(len(x), meanX, meanY)
	xx := squaresX - r.n*meanX*meanX
	yy := f64.DotProduct(y, y) - r.n*meanY*meanY
	xy := f64.DotProduct(x, y) - r.n*meanX*meanY
	r.uu, r.uv, r.vv = xx+yy-2*xy, xx-yy, xx+yy+2*xy
	return r
}
