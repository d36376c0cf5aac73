package vector_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/testkit"
	"iolbench/stats/vector"
)

// By hand. With the rule is a plus cylinder at 90, or a minus one at 180.
func TestCylinders(t *testing.T) {
	for _, c := range []struct{ cylinder, axis, x, y, plusAxis float64 }{
		{1, 90, -1, 0, 90}, {-1, 180, -1, 0, 90}, {-1, 0, -1, 0, 90}, {2, 45, 0, 2, 45}, {-2, 15, -math.Sqrt(3), -1, 105},
	} {
		v := vector.Of(c.cylinder, c.axis)
		testkit.Near(t, "x", v.X, c.x, 1e-15)
		testkit.Near(t, "y", v.Y, c.y, 1e-15)
		testkit.Near(t, "axis", v.Axis(), c.plusAxis, 1e-12)
	}
}

// By hand: the meridians -8 and -10 are -8/1.096 and -10/1.12 at the cornea.
func TestAtTheCornea(t *testing.T) {
	testkit.Near(t, "cylinder", vector.AtCornea(-9, vector.Of(-2, 30), 0.012).Length(), 10/1.12-8/1.096, 1e-12)
}

// By hand: a full correction that is 10 degrees off leaves 2 sin 10 of the astigmatism.
func TestALensThatHasTurned(t *testing.T) {
	before := vector.Of(2, 90)
	a := vector.NewAlpins(before, vector.Vector{}, before.Plus(vector.Of(-2, 100)))
	testkit.Near(t, "index", a.CorrectionIndex(), 1, 1e-12)
	testkit.Near(t, "angle", a.AngleOfError(), 10, 1e-12)
	testkit.Near(t, "what remains", a.DV.Length(), 4*math.Sin(math.Pi/18), 1e-12)
}

func drawSample(random *rand.Rand, eyes int, draw func() float64) (s vector.Sample) {
	for eye := range eyes {
		x := draw()
		s.Add(vector.Vector{X: x, Y: 0.5*x + random.NormFloat64()}, int32(eye))
	}
	return s
}

func TestTheRegionOfTheEyesHoldsItsShareOfNewOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for wantEllipse, draw := range map[bool]func() float64{true: random.NormFloat64, false: random.ExpFloat64} {
		region, isEllipse := drawSample(random, 2000, draw).Scatter(0.05)
		fresh, held := drawSample(random, 10000, draw), 0.0
		for i := range fresh.X {
			if region.Holds(fresh.At(i)) {
				held++
			}
		}
		testkit.Near(t, "share", held/10000, 0.95, 0.015)
		if !wantEllipse && isEllipse {
			t.Error("skewed eyes have an ellipse")
		}
	}
}

func TestTheCentroidsRegionAgreesWithItsTest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		e := drawSample(random, rapid.IntRange(8, 40).Draw(t, "eyes"), random.NormFloat64).Estimate()
		p := e.Test().P.Value()
		if p < 0.9 && (!e.Region(0.9*p).Holds(vector.Vector{}) || e.Region(1.1*p).Holds(vector.Vector{})) {
			t.Errorf("zero is not on the edge of the region at p = %g", p)
		}
	})
}

func TestWhatDoesNotVaryIsNotTested(t *testing.T) {
	s := vector.Sample{X: []float64{0.3, 0.3, 0.3, 0.3}, Y: make([]float64, 4), Patients: []int32{0, 1, 2, 3}}
	if s.Estimate().Test().P.Tested() || vector.CompareSDs(s, s).P.Tested() {
		t.Error("there is a p-value")
	}
}
