package order_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/testkit"
	"iolbench/stats/order"
)

func ExampleRanks() {
	actual, predicted := 1.10, 0.60
	fmt.Println(order.Ranks([]float64{0.5, 0.2, actual - predicted}))
	// Output: [2.5 1 2.5] 6
}

// The standard library's stable sort is the reference.
func TestAscendingAndMedian(t *testing.T) {
	value := rapid.OneOf(rapid.Float64(), rapid.Float64Range(1, 1+1e-7), rapid.SampledFrom([]float64{0, math.Copysign(0, -1), -1}))
	testkit.Property(t, func(t *rapid.T) {
		x := rapid.SliceOfN(value, rapid.SampledFrom([]int{1, 300}).Draw(t, "least"), 600).Draw(t, "x")
		want := order.Identity(len(x))
		slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(x[a], x[b]) })
		if got := order.Ascending(append(x, math.NaN())); !slices.Equal(got, append(want, int32(len(x)))) {
			t.Fatalf("got %v, want %v", got, want)
		}
		sorted := order.Gather(x, want)
		testkit.Near(t, "median", order.MedianInPlace(x), (sorted[(len(x)-1)/2]+sorted[len(x)/2])/2, 0)
	})
}
