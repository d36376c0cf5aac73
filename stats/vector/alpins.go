package vector

import "math"

// AtCornea is the astigmatism of a refraction at the cornea, from a vertex distance in metres.
func AtCornea(sphericalEquivalent float64, cylinder Vector, vertex float64) Vector {
	size := cylinder.Length()
	if size == 0 {
		return cylinder
	}
	moved := func(power float64) float64 { return power / (1 - vertex*power) }
	return cylinder.Times((moved(sphericalEquivalent+size/2) - moved(sphericalEquivalent-size/2)) / size)
}

// Alpins is one eye's change of astigmatism, beside the one that was intended.
type Alpins struct {
	TIA Vector // target induced astigmatism
	SIA Vector // surgically induced astigmatism
	DV  Vector // the difference vector, which is what remains to be done
}

// NewAlpins takes three astigmatisms in one plane.
func NewAlpins(before, target, achieved Vector) Alpins {
	return Alpins{TIA: target.Minus(before), SIA: achieved.Minus(before), DV: target.Minus(achieved)}
}

// isNone reports whether a vector is zero but for rounding, and so has no direction.
func (v Vector) isNone() bool { return v.Length() < 1e-9 }

// CorrectionIndex is over 1 for an overcorrection. It is NaN if no change was intended.
func (a Alpins) CorrectionIndex() float64 {
	switch {
	case a.TIA.isNone():
		return math.NaN()
	case a.SIA.isNone():
		return 0
	}
	return a.SIA.Length() / a.TIA.Length()
}

// AngleOfError is in degrees, and positive if the change is anticlockwise of the intended one. It is NaN if either is none.
func (a Alpins) AngleOfError() float64 {
	if a.TIA.isNone() || a.SIA.isNone() {
		return math.NaN()
	}
	return math.Atan2(a.TIA.X*a.SIA.Y-a.TIA.Y*a.SIA.X, a.TIA.Dot(a.SIA)) * 90 / math.Pi
}
