package spread_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"iolbench/internal/testkit"
	"iolbench/stats/infer"
	"iolbench/stats/order"
	"iolbench/stats/spread"
)

func ExampleHC() {
	barrett := []float64{-0.28, -0.65, -0.19, 0.08, 0.22, 0.02, -0.21, -0.35, 0.31, 0.71, -0.04, -0.73, -0.24, 0.47}
	srkT := []float64{-0.39, -0.69, -0.13, 0.31, 0.41, 0.05, -0.40, -0.55, 0.51, 0.81, 0.14, -0.62, -0.36, 0.65}
	c := spread.HC(barrett, srkT)
	fmt.Printf("difference %.3f, p %.6f", c.Difference, c.P.Value())
	// Output: difference -0.096, p 0.000445
}

func TestPairedTestsMatchRAndSandwich(t *testing.T) {
	r := testkit.ReadGolden(t, "../testdata/golden.txt")
	e := r.Columns("e", 4)
	each := func(f func(x, y []float64) float64) (got []float64) {
		for _, pair := range testkit.Pairs(4) {
			got = append(got, f(e[pair[0]], e[pair[1]]))
		}
		return got
	}
	r.Check("hc.p", 1e-10, each(func(x, y []float64) float64 { return spread.HC(x, y).P.Value() })...)
	r.Check("sd.difference", 1e-10, each(func(x, y []float64) float64 { return spread.HC(x, y).Difference })...)
	r.Check("mp.p", 1e-10, each(func(x, y []float64) float64 { return spread.MP(x, y).P.Value() })...)
	r.Check("sc.p", 1e-10, each(func(x, y []float64) float64 { return spread.SC(x, y).P.Value() })...)
	r.Check("clustered.t", 1e-10, each(func(x, y []float64) float64 { return spread.Clustered(x, y, r.Indices("starts")).Statistic })...)
}

// errors draws two correlated formulas whose tails are heavy together.
func errors(random *rand.Rand, n int, pair spread.Pair, difference float64) (x, y []float64) {
	sigma := math.Sqrt(math.Log1p(pair.Kurtosis/3)) / 2
	for range n {
		scale, a, b := math.Exp(sigma*random.NormFloat64()-sigma*sigma), random.NormFloat64(), random.NormFloat64()
		x = append(x, scale*pair.SD*a)
		y = append(y, scale*(pair.SD+difference)*(pair.Correlation*a+math.Sqrt(1-pair.Correlation*pair.Correlation)*b))
	}
	return x, y
}

var typical = spread.Pair{SD: 0.42, Correlation: 0.9, Kurtosis: 1.2}

func TestHCProperties(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		x, y := errors(random, rapid.IntRange(8, 3000).Draw(t, "n"), typical, 0.02)
		rows := slices.DeleteFunc(order.Identity(len(x)), func(row int32) bool { return row == 3 || row == 700 })
		want := spread.HC(order.Gather(x, rows), order.Gather(y, rows))
		got, err := spread.HCPairs(t.Context(), [][]float64{x, y}, rows, [][2]int{{0, 1}, {1, 0}})
		testkit.Must(t, err)
		testkit.Near(t, "t in place", got[0].Statistic, want.Statistic, 1e-9)
		testkit.Near(t, "t swapped", got[1].Statistic, -want.Statistic, 1e-9)
		if low, high := want.Interval(0.05); (low > 0 || high < 0) != (want.P.Value() <= 0.05) {
			t.Fatalf("interval %g to %g disagrees with p %g", low, high, want.P.Value())
		}
	})
}

// The expected t is the package comment's formula, written out with math.Pow.
func TestHCIsItsDefinitionAtEverySize(t *testing.T) {
	for _, n := range []int{10, 60, 150, 300, 400, 513, 2000, 20000} {
		x, y := errors(rand.New(rand.NewPCG(uint64(n), 0)), n, typical, 0.02)
		u, v := floats.SubTo(make([]float64, n), x, y), floats.AddTo(make([]float64, n), x, y)
		floats.AddConst(-floats.Sum(u)/float64(n), u)
		floats.AddConst(-floats.Sum(v)/float64(n), v)
		squares := floats.Dot(u, u)
		slope, sum := floats.Dot(u, v)/squares, 0.0
		for i := range u {
			h := 1/float64(n) + u[i]*u[i]/squares
			sum += math.Pow(u[i]*(v[i]-slope*u[i]), 2) / math.Pow(1-h, min(4, float64(n)*h/2))
		}
		testkit.Near(t, "t over its definition", spread.HC(x, y).Statistic/(slope*squares/math.Sqrt(sum)), 1, 1e-10)
	}
}

func TestDegenerateColumns(t *testing.T) {
	x := []float64{0.1, -0.3, 0.7, 0.2, -0.5}
	if p := spread.HC(x, []float64{0.3, -0.1, 0.9, 0.4, -0.3}).P; p != infer.One {
		t.Errorf("columns a constant apart: p = %g", p.Value())
	}
	for name, y := range map[string][]float64{"constant": {1, 1, 1, 1, 1}, "one eye apart": {0.1, -0.3, 0.7, 0.2, 0.5}} {
		if p := spread.HC(x, y).P; p.Tested() {
			t.Errorf("%s: p = %g", name, p.Value())
		}
	}
}

func TestIndependentIgnoresOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	a, _ := errors(random, 300, typical, 0)
	_, b := errors(random, 700, typical, 0.15)
	first, err := spread.Independent(t.Context(), [][]float64{a}, [][]float64{b}, 1)
	testkit.Must(t, err)
	slices.Reverse(a)
	slices.Reverse(b)
	second, err := spread.Independent(t.Context(), [][]float64{b}, [][]float64{a}, 1)
	testkit.Must(t, err)
	if p := first[0]; p != second[0] || p.Median.Value() > 0.01 || p.Low >= p.Median || p.Median >= p.High {
		t.Errorf("got %v, then %v", first, second)
	}
}

func TestPlannedEyesReachTheirPower(t *testing.T) {
	for _, c := range []struct {
		pair                     spread.Pair
		difference, alpha, power float64
	}{
		{typical, 0.02, 0.05, 0.8},
		{typical, 0.08, 0.05, 0.8},
		{spread.Pair{SD: 0.4, Correlation: 0.95, Kurtosis: 2.8}, 0.02, 0.01, 0.5},
		{spread.Pair{SD: 0.45, Correlation: 0.8}, 0.05, 0.01, 0.9},
	} {
		const runs = 1500
		random, n, found := rand.New(rand.NewPCG(2, 2)), int(c.pair.EyesNeeded(c.difference, c.alpha, c.power)), 0.0
		for range runs {
			if spread.HC(errors(random, n, c.pair, c.difference)).P.Value() <= c.alpha {
				found++
			}
		}
		t.Logf("%+v: %d eyes, power %.3f", c, n, found/runs)
		testkit.Near(t, "power", found/runs, c.power, 0.05)
	}
}

func TestMeasureRecoversThePair(t *testing.T) {
	got := spread.Measure(errors(rand.New(rand.NewPCG(3, 3)), 200000, typical, 0.02))
	testkit.Near(t, "SD", got.SD, typical.SD, 0.003)
	testkit.Near(t, "correlation", got.Correlation, typical.Correlation, 0.003)
	testkit.Near(t, "kurtosis", got.Kurtosis, typical.Kurtosis, 0.15)
}
