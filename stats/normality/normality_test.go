package normality_test

import (
	"fmt"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/stats/infer"
	"iolbench/stats/normality"
	"iolbench/stats/order"
)

// This is the first row of Table 4 in Holladay et al. (2021).
func ExampleNormalBands() {
	fmt.Printf("%.2f", normality.NormalBands())
	// Output: [68.27 18.37 8.81 4.28 0.26 0.01]
}

func TestShapiroAndAndersonMatchR(t *testing.T) {
	r := testkit.ReadGolden(t, "../testdata/golden.txt")
	var shapiro, anderson []float64
	for _, n := range r.Get("sizes") {
		sorted := order.Sorted(r.Get("e1")[:int(n)])
		w := normality.ShapiroWilk(sorted)
		shapiro = append(shapiro, w.Statistic, w.P.Value())
		if a := normality.AndersonDarling(sorted); a.P.Tested() {
			anderson = append(anderson, a.Statistic, a.P.Value())
		}
	}
	r.Check("shapiro", 1e-8, shapiro...)
	r.Check("anderson", 1e-8, anderson...)
}

// The points of the paper's Table 1 have three decimals, so each level must be
// reached within 0.001 of its point.
func TestGearyMatchesTable1(t *testing.T) {
	levels := [4]float64{0.99, 0.95, 0.05, 0.01}
	for n, points := range map[int][4]float64{
		101: {0.846, 0.834, 0.764, 0.748}, 501: {0.820, 0.814, 0.783, 0.776}, 1001: {0.813, 0.809, 0.787, 0.782},
	} {
		for i, point := range points {
			low, high := infer.Phi(normality.GearyDeviate(point-0.001, n)), infer.Phi(normality.GearyDeviate(point+0.001, n))
			if levels[i] < low || levels[i] > high {
				t.Errorf("n %d, ratio %g: %g is outside %g to %g", n, point, levels[i], low, high)
			}
		}
	}
}
