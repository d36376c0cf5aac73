package order

import (
	"math"
	"slices"
)

// Ranks returns the ranks of x from 1, ties sharing their mean rank, and the
// sum of t^3 - t over the ties of size t, which rank tests correct by.
func Ranks(x []float64) (ranks []float64, ties float64) {
	ranks = make([]float64, len(x))
	for i, v := range x {
		ranks[i] = Decimal(v)
	}
	sorted := Ascending(ranks)
	for from := 0; from < len(sorted); {
		to, value := from+1, ranks[sorted[from]]
		for to < len(sorted) && ranks[sorted[to]] == value {
			to++
		}
		for _, i := range sorted[from:to] {
			ranks[i] = float64(from+to+1) / 2
		}
		t := float64(to - from)
		ties += t*t*t - t
		from = to
	}
	return ranks, ties
}

// Quantile interpolates the q-quantile of sorted values, as R's default does.
func Quantile(sorted []float64, q float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	position := q * float64(len(sorted)-1)
	below := int(position)
	above := min(below+1, len(sorted)-1)
	return sorted[below] + (position-float64(below))*(sorted[above]-sorted[below])
}

// MedianInPlace returns the median of x in linear time, and reorders x.
func MedianInPlace(x []float64) float64 {
	if len(x) == 0 {
		return math.NaN()
	}
	middle := len(x) / 2
	for low, high := 0, len(x)-1; low < high; {
		pivot, i, j := x[low+(high-low)/2], low, high
		for i <= j {
			for x[i] < pivot {
				i++
			}
			for x[j] > pivot {
				j--
			}
			if i <= j {
				x[i], x[j] = x[j], x[i]
				i, j = i+1, j-1
			}
		}
		if j < middle {
			low = i
		}
		if middle < i {
			high = j
		}
	}
	if len(x)%2 == 1 {
		return x[middle]
	}
	return (slices.Max(x[:middle]) + x[middle]) / 2
}
