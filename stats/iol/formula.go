// Package iol predicts the refraction after cataract surgery by the published
// thin-lens formulas, and optimises their lens constants.
//
// Lengths are in mm and powers in dioptres. Each formula supplies an optical
// length Lo, a corneal power Dc and a lens position d. One vergence equation then
// gives the spherical equivalent for the implanted power P, at a vertex of 12 mm:
//
//	V = 1336 / (Lo - d) - P    Rc = V / (1 + d V / 1336) - Dc    SEQ = Rc / (1 + 0.012 Rc)
//
// Castrop's thick cornea is reduced to a thin one, exactly, so the same equation serves it.
//
// In every formula d is a straight line in the lens constant, so an eye's
// [Optics] are computed once and serve every trial constant.
package iol

import (
	"slices"
)

// StandardIndex is the keratometric index that the formulas assume.
const StandardIndex = 1.3375

// Radius converts a keratometer's power to the corneal radius, and back again.
func Radius(power, index float64) float64 { return 1000 * (index - 1) / power }

// Eye is the biometry of one eye with the power implanted.
type Eye struct {
	Length float64
	R1, R2 float64 // corneal radii
	ACD    float64 // anterior chamber depth, from the epithelium
	LT     float64 // thickness of the crystalline lens
	Power  float64
}

// Constant names a formula's lens constant.
type Constant string

// The lens constants.
const (
	A    Constant = "A"
	SF   Constant = "SF"
	PACD Constant = "pACD"
	A0   Constant = "a0"
	H    Constant = "H"
)

// Near is roughly the constant's value for a lens with an A-constant. It is good
// for a start or a limit, but can be 0.8 D off in a prediction: see [Formula.FromA].
func (c Constant) Near(a float64) float64 {
	switch c {
	case SF:
		return 0.5663*a - 65.60
	case PACD:
		return 0.58357*a - 63.896
	case A0:
		return 0.62467*a - 72.434
	case H:
		return 0.62467 * (a - 119.5)
	}
	return a
}

// Input is a measurement that a formula reads.
type Input uint8

// The inputs, which are the fields of an [Eye].
const (
	Length Input = iota
	Power
	Cornea
	Depth
	Thickness
)

// Coefficient is one of a formula's numbers that can be changed, beside its lens constant.
type Coefficient uint8

// The coefficients.
const (
	A1        Coefficient = iota // the weight of the chamber depth in the lens position
	A2                           // the weight of the axial length in it
	Slope                        // of the line that replaces a long eye's length
	Intercept                    // of that line
	Limit                        // the length above which an eye is long
	coefficients
)

func (c Coefficient) String() string {
	return [...]string{"a1", "a2", "slope", "intercept", "limit"}[c]
}

// Formula is one way to predict the refraction.
type Formula struct {
	Name         string
	Constant     Constant
	Inputs       []Input
	Coefficients []Coefficient
	// Base names the formula of which this is the Wang-Koch variant, or is "".
	// The variants' coefficients have not been checked against the printed paper.
	Base string
	// IsExtra marks a formula that is compared only when it is asked for.
	IsExtra bool

	values [coefficients]float64
	optics func(f *Formula, e Eye, k float64) Optics
}

// IsWangKoch reports whether the formula adjusts the length of a long eye.
func (f *Formula) IsWangKoch() bool { return f.Base != "" }

// SRKT returns the formula to which the A-constant belongs.
func SRKT() Formula {
	return Formula{Name: "SRK/T", Constant: A, Inputs: []Input{Length, Power, Cornea}, optics: srkT}
}

// Formulas returns the ten formulas.
func Formulas() []Formula {
	srk := SRKT()
	usual := srk.Inputs
	holladay := Formula{Name: "Holladay 1", Constant: SF, Inputs: usual, optics: holladay1}
	hoffer := Formula{Name: "Hoffer Q", Constant: PACD, Inputs: usual, optics: hofferQ}
	threeConstant := Formula{
		Name:         "Haigis",
		Constant:     A0,
		Inputs:       []Input{Length, Power, Cornea, Depth},
		Coefficients: []Coefficient{A1, A2},
		values:       [coefficients]float64{A1: 0.4, A2: 0.1},
		optics:       haigis,
	}
	return []Formula{
		srk,
		holladay,
		hoffer,
		threeConstant,
		srk.wangKoch(0.8544, 3.7222),
		holladay.wangKoch(0.8289, 4.2663),
		hoffer.wangKoch(0.853, 3.5794),
		threeConstant.wangKoch(0.9286, 1.562),
		{Name: "T2", Constant: A, Inputs: usual, optics: t2},
		{
			Name:     "Castrop",
			Constant: H,
			Inputs:   []Input{Length, Power, Cornea, Depth, Thickness},
			IsExtra:  true,
			optics:   castrop,
		},
	}
}

// wangKoch returns the variant that replaces an axial length L above 25 mm by
// slope L + intercept, after Wang et al., J Cataract Refract Surg 2011;37:2018.
func (f Formula) wangKoch(slope, intercept float64) Formula {
	f.Base = f.Name
	f.IsExtra = true
	f.Name += " WK"
	f.Coefficients = append(slices.Clone(f.Coefficients), Slope, Intercept, Limit)
	return f.With(Slope, slope).With(Intercept, intercept).With(Limit, 25)
}

// Has reports whether the formula has a coefficient.
func (f *Formula) Has(c Coefficient) bool { return slices.Contains(f.Coefficients, c) }

// Value is that of one of the formula's coefficients.
func (f *Formula) Value(c Coefficient) float64 { return f.values[c] }

// With returns the formula with another value for one of its coefficients.
func (f Formula) With(c Coefficient, value float64) Formula {
	f.values[c] = value
	return f
}
