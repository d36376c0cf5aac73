package contest

import (
	"fmt"
	"math"

	"iolbench/internal/page"
	"iolbench/stats/accuracy"
	"iolbench/stats/describe"
	"iolbench/stats/order"
	"iolbench/stats/vector"
)

// Measure is a metric, of numbers or of vectors. Of vectors the mean is the centroid and the SD
// is that about it, and the other metrics are of their lengths.
type Measure struct {
	accuracy.Metric
	OfVectors bool
}

// BySD is the SD of numbers.
var BySD = Measure{Metric: accuracy.Metric{Kind: accuracy.SD}}

var metricTitles = map[accuracy.Kind]string{
	accuracy.SD:    "SD",
	accuracy.Mean:  "mean error",
	accuracy.MAE:   "MAE",
	accuracy.RMSE:  "RMSE",
	accuracy.MedAE: "MedAE",
}

func (m Measure) isPlainSD() bool  { return m == BySD }
func (m Measure) isVectorSD() bool { return m.OfVectors && m.Kind == accuracy.SD }
func (m Measure) isCentroid() bool { return m.OfVectors && m.Kind == accuracy.Mean }

// Resampled reports whether pairs of formulas are tested on it by resampling.
func (m Measure) Resampled() bool { return m.Metric.Resampled() && !m.isCentroid() }

// of is a formula's value on some of the rows.
func (m Measure) of(f *Formula, rows []int32) float64 {
	if m.isCentroid() {
		return f.VectorsOn(rows).Centroid().Length()
	}
	return m.ofNumbers().Of(m.numbers(f, rows))
}

// numbers are those whose [Measure.ofNumbers] is the measure. The centroid has none.
func (m Measure) numbers(f *Formula, rows []int32) []float64 {
	if m.isVectorSD() {
		return f.VectorsOn(rows).Deviations()
	}
	return order.Gather(f.Errors, rows)
}

func (m Measure) ofNumbers() accuracy.Metric {
	if m.isVectorSD() {
		return accuracy.Metric{Kind: accuracy.RMSE}
	}
	return m.Metric
}

// Title is its name in print.
func (m Measure) Title() string {
	switch {
	case m.Kind == accuracy.Within:
		return fmt.Sprintf("%% within %g D", m.Limit)
	case m.isCentroid():
		return "centroid"
	}
	return metricTitles[m.Kind]
}

func (m Measure) higherIsBetter() bool { return m.Kind == accuracy.Within }

// unit is that of a difference.
func (m Measure) unit() string {
	if m.Kind == accuracy.Within {
		return "percentage points"
	}
	return "D"
}

// flag is the measure as --metric takes it.
func (m Measure) flag() string {
	if m.Kind == accuracy.Within {
		return fmt.Sprintf("within:%g", m.Limit)
	}
	return string(m.Kind)
}

// Digits is the decimals to show of it.
func (m Measure) Digits() int {
	if m.Kind == accuracy.Within {
		return 1
	}
	return 3
}

// WithinKey names the column of a share within a limit.
func WithinKey(limit float64) string { return fmt.Sprintf("within_%03.0f", 100*limit) }

// WithinColumns has a column for each of some limits.
func WithinColumns(limits []float64, shares func(row int) []float64) []page.Column {
	var columns []page.Column
	for k, limit := range limits {
		share := func(i int) float64 { return shares(i)[k] }
		columns = append(columns, page.Numbers(WithinKey(limit), fmt.Sprintf("<=%.2f", limit), 1, share))
	}
	return columns
}

// SharesWithin gives the percentage of some errors within each of some limits.
func SharesWithin(errors, limits []float64) []float64 {
	shares := make([]float64, len(limits))
	for k, limit := range limits {
		shares[k] = describe.ShareWithin(errors, 0, limit)
	}
	return shares
}

// Cylinder writes a vector as in 0.31 D @ 2. One that rounds to nothing has no axis.
func Cylinder(v vector.Vector) string {
	size := page.Fixed(v.Length(), 2)
	switch {
	case v.IsMissing():
		return ""
	case size == page.Fixed(0, 2):
		return size + " D"
	}
	return fmt.Sprintf("%s D @ %d", size, (int(math.Round(v.Axis()))+179)%180+1)
}
