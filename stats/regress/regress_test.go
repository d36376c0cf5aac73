package regress_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"iolbench/stats/order"
	"iolbench/stats/regress"
)

// The comparison with R is in internal/study/refraction, from a file to the page.

// With no trend, a test at 5% should reject in about 5% of studies. Here the lengths are skewed,
// the errors have heavy tails and grow in long eyes, and a patient's two eyes are alike.
func TestFalsePositives(t *testing.T) {
	const studies = 2000
	for _, eyes := range []int{40, 120, 600} {
		random := rand.New(rand.NewPCG(1, uint64(eyes)))
		slopes, curves := 0, 0
		for range studies {
			x, y, patients := make([]float64, eyes), make([]float64, eyes), make([]int32, eyes)
			var length, shared float64
			for i := range eyes {
				if i%2 == 0 {
					length = 22.7 + 0.7*random.NormFloat64() + random.ExpFloat64()
					shared = 0.3 * random.NormFloat64() * math.Exp(0.3*random.NormFloat64())
				}
				x[i], patients[i] = length+0.1*random.NormFloat64(), int32(i/2)
				y[i] = (shared + 0.2*random.NormFloat64()) * (1 + 0.1*math.Abs(length-23.5))
			}
			predictor, err := regress.NewPredictor(x, patients)
			if err != nil {
				t.Fatal(err)
			}
			trend := predictor.Fit(y)
			if trend.Slope.P.Value() < 0.05 {
				slopes++
			}
			if trend.Curvature.Value() < 0.05 {
				curves++
			}
		}
		for name, count := range map[string]int{"slope": slopes, "curvature": curves} {
			rate := 100 * float64(count) / studies
			t.Logf("%d eyes, %s: %.1f%%", eyes, name, rate)
			if rate < 2 || rate > 7.5 {
				t.Errorf("with %d eyes the %s is significant in %.1f%% of studies", eyes, name, rate)
			}
		}
	}
}

func TestAnExactLineIsNotTested(t *testing.T) {
	var x, y []float64
	for i := range 200 {
		x, y = append(x, 20+0.03*float64(i)), append(y, 0.1+0.006*float64(i))
	}
	predictor, err := regress.NewPredictor(x, order.Identity(len(x)))
	if err != nil {
		t.Fatal(err)
	}
	trend := predictor.Fit(y)
	if math.Abs(trend.Slope.Difference-0.2) > 1e-12 || trend.Slope.P.Tested() || trend.Curvature.Tested() {
		t.Errorf("the slope is %+v, and the curvature %v", trend.Slope, trend.Curvature)
	}
}

// By hand: the two values' means are 1 and 3.
func TestTwoValuesGiveOnlyALine(t *testing.T) {
	var x, y []float64
	for i := range 200 {
		x, y = append(x, float64(i%2)), append(y, float64(2*(i%2)+i%4/2*2))
	}
	predictor, err := regress.NewPredictor(x, order.Identity(len(x)))
	if err != nil {
		t.Fatal(err)
	}
	trend := predictor.Fit(y)
	if math.Abs(trend.Slope.Difference-2) > 1e-12 || trend.Curvature.Tested() {
		t.Errorf("the slope is %v, and the curvature %v", trend.Slope.Difference, trend.Curvature)
	}
}

func TestTooLittleForASlope(t *testing.T) {
	for _, x := range [][]float64{nil, {1}, {1, 2}, {3, 3, 3, 3}, {3, 3, 3, 4}} {
		if _, err := regress.NewPredictor(x, order.Identity(len(x))); !errors.Is(err, regress.ErrNoSlope) {
			t.Errorf("%v gave %v", x, err)
		}
	}
}
