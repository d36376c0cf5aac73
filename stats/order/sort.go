// Package order sorts, ranks and takes quantiles of measurements.
//
// Measurements are typed as decimals, so values that are equal as decimals are
// equal here: 1.10 - 0.60 ties with 0.50. [Decimal] is that rule.
package order

import (
	"cmp"
	"math"
	"slices"
)

// Tolerance is the gap below which two measurements are the same decimal.
const Tolerance = 1e-9

// Decimal rounds away the binary noise of arithmetic on decimals.
func Decimal(x float64) float64 {
	if math.Abs(x) > 1e6 {
		return x
	}
	return math.RoundToEven(x*1e9)/1e9 + 0 // adding 0 turns -0 into 0
}

// Identity returns 0 to n-1.
func Identity(n int) []int32 {
	indices := make([]int32, n)
	for i := range indices {
		indices[i] = int32(i)
	}
	return indices
}

// Gather returns the values at the given indices.
func Gather[T any](values []T, indices []int32) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = values[index]
	}
	return picked
}

// Ascending returns the indices that sort x, with ties in their first order
// and NaN last. It takes linear time: a radix sort orders the leading 33 bits,
// and comparisons settle only the few values that share them.
func Ascending(x []float64) []int32 {
	indices := Identity(len(x))
	exact := func(a, b int32) int { return cmp.Or(cmp.Compare(sortKey(x[a]), sortKey(x[b])), cmp.Compare(a, b)) }
	if len(x) < 256 {
		slices.SortFunc(indices, exact)
		return indices
	}
	packed := sortLeadingBits(x)
	for i, p := range packed {
		indices[i] = int32(p & indexMask)
	}
	for from := 0; from < len(packed); {
		to := from + 1
		for to < len(packed) && packed[to]>>indexBits == packed[from]>>indexBits {
			to++
		}
		if to-from > 1 {
			slices.SortFunc(indices[from:to], exact)
		}
		from = to
	}
	return indices
}

const (
	indexBits = 31
	indexMask = 1<<indexBits - 1
	digitBits = 11
	digitMask = 1<<digitBits - 1
	digits    = 3
)

// sortLeadingBits packs each index under its value's leading bits and sorts by those.
func sortLeadingBits(x []float64) []uint64 {
	packed, spare := make([]uint64, len(x)), make([]uint64, len(x))
	var starts [digits][digitMask + 1]int32
	for i, v := range x {
		p := sortKey(v)&^indexMask | uint64(i)
		packed[i] = p
		starts[0][p>>indexBits&digitMask]++
		starts[1][p>>(indexBits+digitBits)&digitMask]++
		starts[2][p>>(indexBits+2*digitBits)]++
	}
	for digit := range digits {
		start, total := &starts[digit], int32(0)
		for bucket, count := range start {
			start[bucket], total = total, total+count
		}
		shift := uint(indexBits+digit*digitBits) & 63
		for _, p := range packed {
			bucket := p >> shift & digitMask
			spare[start[bucket]] = p
			start[bucket]++
		}
		packed, spare = spare, packed
	}
	return packed
}

// sortKey maps floats to integers of the same order.
func sortKey(x float64) uint64 {
	if x != x {
		return math.MaxUint64
	}
	bits := math.Float64bits(x + 0)
	return bits ^ (uint64(int64(bits)>>63) | 1<<63)
}

// Sorted returns a sorted copy of x.
func Sorted(x []float64) []float64 { return Gather(x, Ascending(x)) }

// Inverse gives each index its place in a permutation.
func Inverse(permutation []int32) []int32 {
	places := make([]int32, len(permutation))
	for place, index := range permutation {
		places[index] = int32(place)
	}
	return places
}
