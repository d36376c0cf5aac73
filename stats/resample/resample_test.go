package resample_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/stats/resample"
)

// Every resample draws as many patients as there are.
func ExamplePlan_Sums() {
	sizes := make([]float64, 3)
	plan := resample.Plan{Strata: []int{4, 6}, Resamples: len(sizes), Seed: 1}
	plan.Sums(context.Background(), 1, func(_ int, into []float64) { into[0] = 1 }, func(b int, sums []float64) { sizes[b] = sums[0] })
	fmt.Println(sizes)
	// Output: [10 10 10]
}

func TestEveryPermutationIsAsLikely(t *testing.T) {
	const runs = 48000
	counts := map[[4]int32]float64{}
	for i := range runs {
		var permutation [4]int32
		resample.Shuffle(permutation[:], 1, i)
		counts[permutation]++
	}
	for permutation, count := range counts {
		if slices.Sort(permutation[:]); permutation != [4]int32{0, 1, 2, 3} {
			t.Fatalf("%v is no permutation", permutation)
		}
		testkit.Near(t, "share", count/runs, 1.0/24, 0.004)
	}
}
