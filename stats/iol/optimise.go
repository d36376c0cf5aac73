package iol

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"
)

// TypicalA is the A-constant of a typical lens.
const TypicalA = 118.5

// Optimise returns the constant at which the mean of actual minus predicted
// refraction is zero, to 1e-11 D. It is NaN if no constant within 8 mm of the
// usual lens position does that.
func (f *Formula) Optimise(eyes []Optics, actual []float64) float64 {
	start := f.Constant.Near(TypicalA)
	constant := start
	if few := len(eyes) / 16; few >= 100 { // a sixteenth of the eyes brings it near, cheaply
		if near := f.Optimise(eyes[:few], actual[:few]); near == near {
			constant = near
		}
	}
	// Newton's method. The mean error is so nearly straight in the constant that
	// a step under 1e-5 leaves less than 1e-11, with no need to look again.
	for range 40 {
		var sum, slope float64
		for i := range eyes {
			refraction, change := eyes[i].refraction(constant)
			sum, slope = sum+actual[i]-refraction, slope+change
		}
		step := sum / slope
		constant += step
		if !(math.Abs(step) >= 1e-5) {
			if step != step || math.Abs(constant-start)*eyes[0].Gain > 8 {
				break
			}
			return constant
		}
	}
	return math.NaN()
}

// Implied returns the constant whose predictions are nearest to some, by least squares.
// Unlike [Formula.Optimise] it works where the powers lie on both sides of 0 D.
func (f *Formula) Implied(eyes []Optics, predicted []float64) float64 {
	constant := f.Typical()
	for range 6 { // Gauss-Newton, on something nearly straight
		var cross, square float64
		for i := range eyes {
			refraction, slope := eyes[i].refraction(constant)
			cross += slope * (predicted[i] - refraction)
			square += slope * slope
		}
		constant += cross / square
	}
	return constant
}

// Position is the lens position at which the eye would have the given refraction,
// or NaN if there is none.
func (o Optics) Position(refraction float64) float64 {
	// With z the focal length behind the cornea, (Length - d)(z - d) = aqueous (z - Length) / Power.
	z := aqueous / (o.Cornea + refraction/(1-(vertex+o.inset)*refraction))
	gap := z - o.Length
	return (z + o.Length - math.Sqrt(gap*gap+4*aqueous*gap/o.Power)) / 2
}

// WeakestPlaced is the least lens power whose position can be told from the
// refraction. Below it a quarter dioptre moves the solution by over a millimetre.
const WeakestPlaced = 5

// fewestToFit is how many eyes a1 and a2 need. On fewer they fit the noise, and flatter the formula.
const fewestToFit = 100

// The reasons why [Formula.FitPosition] fails.
var (
	ErrTooFewEyes = errors.New("fewer than 100 eyes have a lens of 5 D or more")
	ErrCollinear  = errors.New("the eyes' depths and lengths do not vary enough")
)

// FitPosition returns the formula with a1 and a2 from regressing each eye's lens
// position on chamber depth and length. The formula must have those coefficients.
func (f Formula) FitPosition(eyes []Eye, actual []float64) (Formula, error) {
	var design, positions []float64
	for i, eye := range eyes {
		position := f.Optics(eye).Position(actual[i])
		if !math.IsNaN(position) && math.Abs(eye.Power) >= WeakestPlaced {
			design = append(design, 1, eye.ACD, f.length(eye))
			positions = append(positions, position)
		}
	}
	n := len(positions)
	if n < fewestToFit {
		return f, ErrTooFewEyes
	}
	var qr mat.QR
	qr.Factorize(mat.NewDense(n, 3, design))
	var weights mat.VecDense
	if qr.Cond() > 1e10 || qr.SolveVecTo(&weights, false, mat.NewVecDense(n, positions)) != nil {
		return f, ErrCollinear
	}
	return f.With(A1, weights.AtVec(1)).With(A2, weights.AtVec(2)), nil
}
