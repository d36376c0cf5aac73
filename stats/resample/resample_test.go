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
	one := func(_ int, into []float64) { into[0] = 1 }
	err := plan.Sums(context.Background(), 1, one, func(b int, sums []float64) { sizes[b] = sums[0] })
	fmt.Println(sizes, err)
	// Output: [10 10 10] <nil>
}

// The expected medians are of the resamples written out in full, from the counts that Sums reports.
func TestMediansAreThoseOfTheResampledBlocks(t *testing.T) {
	plan := resample.Plan{Strata: []int{7, 2*resample.MostBlocks + 5}, Resamples: 20, Seed: 3}
	var set resample.Observations
	for i := range plan.Units() * 3 / 2 {
		set.Values = append(set.Values, float64(resample.Scramble(uint64(i))%5000))
		set.Patients = append(set.Patients, int32(i%plan.Units()))
	}
	medians, err := plan.Medians(t.Context(), []resample.Observations{set})
	testkit.Must(t, err)
	blocks, blockOf := plan.Deal()
	if !slices.Equal(blocks.Strata, []int{7, resample.MostBlocks}) || slices.Min(blockOf[7:]) != 7 {
		t.Fatalf("the strata of blocks are %v", blocks.Strata)
	}
	itself := func(block int, into []float64) {
		clear(into)
		into[block] = 1
	}
	testkit.Must(t, blocks.Sums(t.Context(), blocks.Units(), itself, func(b int, counts []float64) {
		var all []float64
		for i, value := range set.Values {
			all = append(all, slices.Repeat([]float64{value}, int(counts[blockOf[set.Patients[i]]]))...)
		}
		slices.Sort(all)
		if got, want := medians[0].Resampled[b], (all[(len(all)-1)/2]+all[len(all)/2])/2; got != want {
			t.Errorf("resample %d has the median %g, not %g", b, want, got)
		}
	}))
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
