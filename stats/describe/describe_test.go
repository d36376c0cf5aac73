package describe_test

import (
	"fmt"
	"math"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/stats/describe"
	"iolbench/stats/normality"
)

// Holladay et al. (2021) give MAD = 0.7979 SD and MedAE = 0.6745 SD for a normal.
func ExampleSummarise() {
	s := describe.Summarise(normality.NormalScores(200000))
	fmt.Printf("%.4f %.4f", s.MAD/s.SD, s.MedAE/s.SD)
	// Output: 0.7979 0.6745
}

func TestSummaryMatchesR(t *testing.T) {
	r := testkit.ReadGolden(t, "../testdata/golden.txt")
	s := describe.Summarise(r.Get("e1"))
	r.Check("summary", 1e-12, s.Mean, s.SD, s.MAD, s.MAE, s.MedAE, s.RMSE, s.Within[1], s.Geary, s.Skew, s.Kurtosis)
}

func TestEqualDecimalsAreWithin(t *testing.T) {
	actual, predicted := 1.10, 0.60
	testkit.Near(t, "share", describe.ShareWithin([]float64{actual - predicted, 0.51}, 0, 0.5), 50, 0)
}

func TestDensityOfANormal(t *testing.T) {
	x, density := describe.Density(normality.NormalScores(20000), -3, 3, 121, false)
	for i := range x {
		testkit.Near(t, "density", density[i], math.Exp(-x[i]*x[i]/2)/math.Sqrt(2*math.Pi), 0.005)
	}
}
