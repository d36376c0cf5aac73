package describe

import (
	"sort"

	"iolbench/stats/order"
)

// Box is Tukey's box plot, as R's boxplot.stats has it.
type Box struct {
	N                    int
	Lower, Median, Upper float64   // the hinges, and the median between them
	Low, High            float64   // the furthest values within 1.5 boxes of the hinges
	Outliers             []float64 // those beyond, in ascending order
}

// BoxOf describes sorted values, of which there must be at least one.
func BoxOf(sorted []float64) Box {
	n := len(sorted)
	half := (n + 1) / 2 // an odd sample's median is in both halves
	b := Box{
		N:      n,
		Lower:  order.Quantile(sorted[:half], 0.5),
		Median: order.Quantile(sorted, 0.5),
		Upper:  order.Quantile(sorted[n-half:], 0.5),
	}
	reach := 1.5*(b.Upper-b.Lower) + order.Tolerance
	from := sort.SearchFloat64s(sorted, b.Lower-reach)
	to := sort.SearchFloat64s(sorted, b.Upper+reach)
	b.Low, b.High = sorted[from], sorted[to-1]
	b.Outliers = append(b.Outliers, sorted[:from]...)
	b.Outliers = append(b.Outliers, sorted[to:]...)
	return b
}
