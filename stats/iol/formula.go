// Package iol predicts the refraction after cataract surgery by the published
// thin-lens formulas, and optimises their lens constants.
//
// Lengths are in mm and powers in dioptres. Each formula supplies an optical
// length Lo, a corneal power Dc and a lens position d. One vergence equation then
// gives the spherical equivalent for the implanted power P, at a vertex of 12 mm:
//
//	V = 1336 / (Lo - d) - P    Rc = V / (1 + d V / 1336) - Dc    SEQ = Rc / (1 + 0.012 Rc)
//
// In every formula d is a straight line in the lens constant, so an eye's
// [Optics] are computed once and serve every trial constant.
package iol

import "math"

// StandardIndex is the keratometric index that the formulas assume.
const StandardIndex = 1.3375

// Radius converts a keratometer's power to the corneal radius, and back again.
func Radius(power, index float64) float64 { return 1000 * (index - 1) / power }

// Eye is the biometry of one eye with the power implanted.
type Eye struct {
	Length float64
	R1, R2 float64 // corneal radii
	ACD    float64 // only Haigis needs it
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
)

// FromA converts a manufacturer's A-constant to this constant.
func (c Constant) FromA(a float64) float64 {
	switch c {
	case SF:
		return 0.5663*a - 65.60
	case PACD:
		return 0.58357*a - 63.896
	case A0:
		return 0.62467*a - 72.434
	}
	return a
}

// WangKoch replaces an axial length above 25 mm by Slope L + Intercept. The zero value changes nothing.
type WangKoch struct{ Slope, Intercept float64 }

// Formula is one way to predict the refraction.
type Formula struct {
	Name     string
	Constant Constant
	WangKoch WangKoch
	A1, A2   float64 // Haigis's weights of chamber depth and length
	optics   func(f *Formula, e Eye, k float64) Optics
}

// Formulas returns the nine formulas. The Wang-Koch coefficients have not been
// checked against the printed paper.
func Formulas() []Formula {
	return []Formula{
		{Name: "SRK/T", Constant: A, optics: srkT},
		{Name: "Holladay 1", Constant: SF, optics: holladay1},
		{Name: "Hoffer Q", Constant: PACD, optics: hofferQ},
		{Name: "Haigis", Constant: A0, A1: 0.4, A2: 0.1, optics: haigis},
		{Name: "SRK/T WK", Constant: A, WangKoch: WangKoch{0.8544, 3.7222}, optics: srkT},
		{Name: "Holladay 1 WK", Constant: SF, WangKoch: WangKoch{0.8289, 4.2663}, optics: holladay1},
		{Name: "Hoffer Q WK", Constant: PACD, WangKoch: WangKoch{0.853, 3.5794}, optics: hofferQ},
		{Name: "Haigis WK", Constant: A0, WangKoch: WangKoch{0.9286, 1.562}, A1: 0.4, A2: 0.1, optics: haigis},
		{Name: "T2", Constant: A, optics: t2},
	}
}

// NeedsACD reports whether the formula uses the anterior chamber depth.
func (f *Formula) NeedsACD() bool { return f.Constant == A0 }

// Optics is an eye as a formula sees it. The lens lies at Offset + Gain * constant.
type Optics struct{ Length, Cornea, Offset, Gain, Power float64 }

// Optics applies the formula to an eye.
func (f *Formula) Optics(e Eye) Optics {
	e.Length = f.length(e)
	// The last argument is the mean of the two powers.
	o := f.optics(f, e, Radius(2*e.R1*e.R2, StandardIndex)*(e.R1+e.R2))
	o.Power = e.Power
	return o
}

func (f *Formula) length(e Eye) float64 {
	if f.WangKoch.Slope != 0 && e.Length > 25 {
		return f.WangKoch.Slope*e.Length + f.WangKoch.Intercept
	}
	return e.Length
}

const (
	aqueous = 1336 // 1000 times the refractive index
	vertex  = 0.012
)

// Refraction is the predicted spherical equivalent.
func (o Optics) Refraction(constant float64) float64 {
	refraction, _ := o.refraction(constant)
	return refraction
}

// refraction also gives its derivative in the constant. It is the vergence
// equation over common denominators, since division is the cost here.
func (o *Optics) refraction(constant float64) (value, slope float64) {
	d := o.Offset + o.Gain*constant
	behind := o.Length - d
	v := aqueous - o.Power*behind
	below := behind + d*v*(1.0/aqueous)
	above := v - o.Cornea*below
	inverse := 1 / (below + vertex*above)
	return above * inverse, o.Gain * (o.Power*below - v*((v+d*o.Power)*(1.0/aqueous)-1)) * inverse * inverse
}

func srkT(_ *Formula, e Eye, k float64) Optics {
	r, corrected := Radius(k, StandardIndex), e.Length
	if e.Length > 24.2 {
		corrected = -3.446 + 1.716*e.Length - 0.0237*e.Length*e.Length
	}
	width := -5.41 + 0.58412*corrected + 0.098*k
	return srkOptics(e.Length, r, r-math.Sqrt(max(0, r*r-width*width/4)))
}

func t2(_ *Formula, e Eye, k float64) Optics {
	return srkOptics(e.Length, Radius(k, StandardIndex), -10.326+0.32630*e.Length+0.13533*k)
}

func srkOptics(length, r, cornealHeight float64) Optics {
	return Optics{Length: length + 0.65696 - 0.02029*length, Cornea: 333 / r, Offset: cornealHeight - 68.747 - 3.336, Gain: 0.62467}
}

func holladay1(_ *Formula, e Eye, k float64) Optics {
	r := Radius(k, StandardIndex)
	dome, width := max(r, 7), min(12.5*e.Length/23.45, 13.5)
	return Optics{Length: e.Length + 0.2, Cornea: 1000.0 / 3 / r, Offset: 0.56 + dome - math.Sqrt(dome*dome-width*width/4), Gain: 1}
}

func hofferQ(_ *Formula, e Eye, k float64) Optics {
	tan := func(degrees float64) float64 { return math.Tan(degrees * math.Pi / 180) }
	held, m, g := min(max(e.Length, 18.5), 31), 1.0, 28.0
	if e.Length > 23 {
		m, g = -1, 23.5
	}
	excess, tanK := held-23.5, tan(k)
	depth := 0.3*excess + tanK*tanK + 0.1*m*excess*excess*tan(0.1*(g-held)*(g-held)) - 0.99166
	return Optics{Length: e.Length, Cornea: k, Offset: depth + 0.05, Gain: 1}
}

func haigis(f *Formula, e Eye, _ float64) Optics {
	return Optics{Length: e.Length, Cornea: 331.5 / ((e.R1 + e.R2) / 2), Offset: f.A1*e.ACD + f.A2*e.Length, Gain: 1}
}
