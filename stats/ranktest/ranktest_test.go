package ranktest_test

import (
	"fmt"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/stats/describe"
	"iolbench/stats/ranktest"
)

// Six differences of one sign: 2 of the 64 patterns are as extreme.
func ExampleWilcoxon() {
	fmt.Printf("%.5f", ranktest.Wilcoxon([]float64{1, 2, 3, 4, 5, 6}, make([]float64, 6)).Value())
	// Output: 0.03125
}

func TestRankTestsMatchR(t *testing.T) {
	r := testkit.ReadGolden(t, "../testdata/golden.txt")
	sizes := r.Columns("e", 4)
	for j := range sizes {
		sizes[j] = describe.Abs(sizes[j])
	}
	friedman := ranktest.NewFriedman(sizes)
	r.Check("friedman", 1e-10, friedman.Statistic, friedman.P.Value())
	var nemenyi, wilcoxon []float64
	for _, pair := range testkit.Pairs(4) {
		nemenyi = append(nemenyi, friedman.Nemenyi(pair[0], pair[1]).P.Value())
		wilcoxon = append(wilcoxon, ranktest.Wilcoxon(sizes[pair[0]], sizes[pair[1]]).Value())
	}
	r.Check("nemenyi.p", 1e-6, nemenyi...)
	r.Check("wilcoxon.p", 1e-10, wilcoxon...)
	r.Check("untied.p", 1e-12, ranktest.Wilcoxon(r.Get("untied"), make([]float64, 20)).Value())
}
