package infer_test

import (
	"fmt"
	"math"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/stats/infer"
)

// The value is printed in Table 3 of Mita et al. (2020).
func ExampleChiSquare() {
	fmt.Printf("%.4f", infer.ChiSquare(1.1665, 1).Value())
	// Output: 0.2801
}

func TestTailsMatchR(t *testing.T) {
	r := testkit.ReadGolden(t, "../testdata/golden.txt")
	each := func(name string, f func(i int, x float64) float64) (got []float64) {
		for i, x := range r.Get(name) {
			got = append(got, f(i, x))
		}
		return got
	}
	r.Check("t.log", 1e-8, each("t", func(i int, x float64) float64 { return float64(infer.StudentT(x, r.Get("t.df")[i])) })...)
	r.Check("t.critical", 1e-10, infer.CriticalT(0.05, 5), infer.CriticalT(0.05, 768), infer.CriticalT(0.05, 769), infer.CriticalT(0.05, 1e5))
	r.Check("z.log", 1e-12, each("z", func(_ int, x float64) float64 { return float64(infer.Normal(x)) })...)
	r.Check("chi.log", 1e-10, each("chi", func(i int, x float64) float64 { return float64(infer.ChiSquare(x, r.Get("chi.df")[i])) })...)
	r.Check("q.p", 1e-6, each("q", func(i int, x float64) float64 { return infer.Range(x, int(r.Get("q.k")[i])).Value() })...)
}

// Far out, the range's tail is the Bonferroni sum over its pairs.
func TestRangeFarTail(t *testing.T) {
	for _, q := range []float64{20, 29.9, 30.1, 80} {
		testkit.Near(t, "log p", float64(infer.Range(q, 11)), float64(infer.Normal(q/math.Sqrt2))+math.Log(55), 1e-9)
	}
}
