package iol_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/stats/iol"
)

func formula(name string) *iol.Formula {
	all := iol.Formulas()
	return &all[slices.IndexFunc(all, func(f iol.Formula) bool { return f.Name == name })]
}

func eye(length, k1, k2, power float64) iol.Eye {
	r1, r2 := iol.Radius(k1, iol.StandardIndex), iol.Radius(k2, iol.StandardIndex)
	return iol.Eye{Length: length, R1: r1, R2: r2, ACD: 3.3, LT: 4.6, Power: power}
}

func ExampleOptics_Refraction() {
	r := iol.Radius(43.5, iol.StandardIndex)
	srkT := iol.Formulas()[0]
	fmt.Printf("%.6f", srkT.Optics(iol.Eye{Length: 23.5, R1: r, R2: r, Power: 20.5}).Refraction(118))
	// Output: -0.287964
}

// The powers for emmetropia come from other implementations and device manuals.
// At that power the refraction is zero, to the digits that the source prints.
func TestCheckValues(t *testing.T) {
	const k77 = 337.5 / 7.7
	a0 := iol.A0.Near(118)
	for _, c := range []struct {
		name                               string
		length, k, constant, power, digits float64
	}{
		{"Hoffer Q", 23.5, 43.5, 4.5, 19.27599, 1e-5}, {"Hoffer Q", 22, 46, 3.5, 19.35878, 1e-5}, {"Hoffer Q", 26, 42, 5.5, 15.18708, 1e-5},
		{"Haigis", 19, k77, a0, 41.77, 0.01}, {"Haigis", 23.5, k77, a0, 20.79, 0.01}, {"Haigis", 32, k77, a0, -1.96, 0.01},
		{"Holladay 1", 29.2113, 43, 1.7897, 4.66176, 1e-4},
	} {
		testkit.Near(t, c.name, formula(c.name).Optics(eye(c.length, c.k, c.k, c.power)).Refraction(c.constant), 0, c.digits/2)
	}
	for _, c := range [][4]float64{{23.5, 43.5, 4.5, 4.40887}, {22, 46, 3.5, 3.14482}, {26, 42, 5.5, 6.06225}} {
		testkit.Near(t, "Hoffer Q's ACD", formula("Hoffer Q").Optics(eye(c[0], c[1], c[1], 20)).Offset+c[2]-0.05, c[3], 1e-5)
	}
	testkit.Near(t, "T2", formula("T2").Optics(eye(23.6003, 44.0830, 44.1594, 21)).Refraction(119), -0.511, 0.001)
}

// The power for emmetropia comes from two other implementations of Langenbucher et al. 2021.
func TestCastropCheckValue(t *testing.T) {
	e := eye(23.5, 44, 44, 21.169933)
	e.ACD = 3.2
	testkit.Near(t, "refraction", formula("Castrop").Optics(e).Refraction(0), 0, 5e-7)
}

// The expected value carries the vergence through each surface in turn, as Langenbucher et al. do.
func TestCastropsThinCorneaIsExact(t *testing.T) {
	const h = 0.3
	for _, e := range []iol.Eye{eye(21, 47, 47, 20), eye(23.5, 44, 44, 30), eye(30, 40, 40, -5)} {
		d := e.ACD + 0.4*e.LT + h
		v := 1336/(1.23854+0.95855*e.Length-0.05467*e.LT-d) - e.Power
		w := v/(1+(d-0.5)*v/1336) + 40/(6.4*e.R1/7.77)
		atCornea := w/(1+0.5*w/1376) - 376/e.R1
		testkit.Near(t, "refraction", formula("Castrop").Optics(e).Refraction(h), atCornea/(1+0.012*atCornea), 1e-10)
	}
}

// The limits that --constant sets to H rest on this.
func TestHIsNearTheOneConvertedFromA(t *testing.T) {
	for _, a := range []float64{117, 118.5, 120} {
		testkit.Near(t, "H", iol.H.Near(a), formula("Castrop").FromA(a), 0.15)
	}
}

func TestWangKochChangesOnlyLongEyes(t *testing.T) {
	for length, adjusted := range map[float64]float64{25: 25, 28: 0.8544*28 + 3.7222} {
		got, want := formula("SRK/T WK").Optics(eye(length, 43, 44, 10)), formula("SRK/T").Optics(eye(adjusted, 43, 44, 10))
		testkit.Near(t, "refraction", got.Refraction(119), want.Refraction(119), 1e-12)
	}
}

func TestTheWangKochLimitCanBeMoved(t *testing.T) {
	long := eye(26, 43, 44, 14)
	moved := formula("SRK/T WK").With(iol.Limit, 26.5)
	testkit.Near(t, "refraction", moved.Optics(long).Refraction(119), formula("SRK/T").Optics(long).Refraction(119), 0)
}

// The expected value is a central difference over 0.002 mm.
func TestSensitivityIsTheSlopeInTheLensPosition(t *testing.T) {
	for _, f := range iol.Formulas() {
		for _, power := range []float64{-4, 0, 12, 30} {
			optics, constant := f.Optics(eye(24, 43, 44, power)), f.Typical()
			behind, ahead := optics, optics
			behind.Offset += 0.001
			ahead.Offset -= 0.001
			slope := (behind.Refraction(constant) - ahead.Refraction(constant)) / 0.002
			testkit.Near(t, f.Name, optics.Sensitivity(constant), slope, 1e-7)
		}
	}
}

func TestConvertingThereAndBackChangesNothing(t *testing.T) {
	srkT := iol.SRKT()
	for _, f := range iol.Formulas() {
		testkit.Near(t, f.Name, srkT.Convert(&f, f.FromA(119.2)), 119.2, 1e-9)
	}
}

func TestConstantsAreRecovered(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, f := range iol.Formulas() {
		truth, constant := f, f.Constant.Near(119.2)
		truth = truth.With(iol.A1, 0.3).With(iol.A2, 0.13)
		eyes, optics, actual := make([]iol.Eye, 100), make([]iol.Optics, 100), make([]float64, 100)
		for i := range eyes {
			eyes[i] = eye(22+4*random.Float64(), 41+4*random.Float64(), 44, 16+8*random.Float64())
			eyes[i].ACD = 2.5 + random.Float64()
			optics[i] = truth.Optics(eyes[i])
			actual[i] = optics[i].Refraction(constant)
		}
		testkit.Near(t, f.Name, truth.Optimise(optics, actual), constant, 1e-9)
		if f.Has(iol.A1) {
			fitted, err := f.FitPosition(eyes, actual)
			testkit.Must(t, err)
			testkit.Near(t, "a1", fitted.Value(iol.A1), 0.3, 1e-8)
			testkit.Near(t, "a2", fitted.Value(iol.A2), 0.13, 1e-8)
		}
	}
}

// A formula that reads an input gives no number without it, and any other is not affected.
func TestDeclaredInputsAreThoseRead(t *testing.T) {
	without := map[iol.Input]func(*iol.Eye){
		iol.Length:    func(e *iol.Eye) { e.Length = math.NaN() },
		iol.Power:     func(e *iol.Eye) { e.Power = math.NaN() },
		iol.Cornea:    func(e *iol.Eye) { e.R1 = math.NaN() },
		iol.Depth:     func(e *iol.Eye) { e.ACD = math.NaN() },
		iol.Thickness: func(e *iol.Eye) { e.LT = math.NaN() },
	}
	for _, f := range iol.Formulas() {
		for input, remove := range without {
			e := eye(26, 43, 44, 15)
			remove(&e)
			read := math.IsNaN(f.Optics(e).Refraction(f.Constant.Near(119)))
			if read != slices.Contains(f.Inputs, input) {
				t.Errorf("%s, input %d: read is %v", f.Name, input, read)
			}
		}
	}
}

func TestDeclaredCoefficientsAreThoseThatMatter(t *testing.T) {
	long := eye(28, 43, 44, 10)
	for _, f := range iol.Formulas() {
		constant := f.Constant.Near(119)
		for _, c := range []iol.Coefficient{iol.A1, iol.A2, iol.Slope, iol.Intercept} {
			changed := f.With(c, f.Value(c)+0.01)
			matters := changed.Optics(long).Refraction(constant) != f.Optics(long).Refraction(constant)
			if matters != f.Has(c) {
				t.Errorf("%s, %s: matters is %v", f.Name, c, matters)
			}
		}
	}
}

func TestAFitThatIsNotDeterminedFails(t *testing.T) {
	for count, want := range map[int]error{99: iol.ErrTooFewEyes, 100: iol.ErrCollinear} {
		eyes := slices.Repeat([]iol.Eye{eye(23.5, 43, 44, 21)}, count)
		if _, err := formula("Haigis").FitPosition(eyes, make([]float64, count)); !errors.Is(err, want) {
			t.Errorf("%d identical eyes: got %v, want %v", count, err, want)
		}
	}
}
