// Package vector treats astigmatism as a vector at twice its axis, after Holladay,
// Wilcox, Koch and Wang (2022, J Cataract Refract Surg 48:799) and Alpins (2001, ibid. 27:31).
//
// A cylinder is signed as it is written, so its plus and minus forms are one
// vector, and astigmatism with the rule lies to the left.
package vector

import (
	"math"

	"iolbench/stats/describe"
)

// Vector is a cylinder in the double-angle plane, in dioptres.
type Vector struct{ X, Y float64 }

// Of is the vector of a cylinder at an axis in degrees. A zero cylinder needs no axis.
func Of(cylinder, axis float64) Vector {
	if cylinder == 0 {
		return Vector{}
	}
	// Whole quarter turns are taken out first, so that a cylinder and its transposition agree to the bit.
	quarters := math.Floor(axis / 45)
	sin, cos := math.Sincos((axis - 45*quarters) * math.Pi / 90)
	v := Vector{X: cylinder * cos, Y: cylinder * sin}
	for range int(quarters) & 3 {
		v = Vector{X: -v.Y, Y: v.X}
	}
	return Vector{X: v.X + 0, Y: v.Y + 0} // and not minus zero
}

// IsMissing reports whether a part is NaN.
func (v Vector) IsMissing() bool { return math.IsNaN(v.X + v.Y) }

// Minus is the difference of two vectors.
func (v Vector) Minus(other Vector) Vector { return Vector{X: v.X - other.X, Y: v.Y - other.Y} }

// Plus is their sum.
func (v Vector) Plus(other Vector) Vector { return Vector{X: v.X + other.X, Y: v.Y + other.Y} }

// Times scales a vector.
func (v Vector) Times(factor float64) Vector { return Vector{X: factor * v.X, Y: factor * v.Y} }

// Dot is the inner product.
func (v Vector) Dot(other Vector) float64 { return v.X*other.X + v.Y*other.Y }

// Length is the size of the cylinder.
func (v Vector) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Axis is that of the plus cylinder, from 0 to under 180 degrees.
func (v Vector) Axis() float64 { return math.Mod(math.Atan2(v.Y, v.X)*90/math.Pi+180, 180) }

// Mirrored is the vector of the same cylinder at 180 degrees minus its axis, as in the other eye.
func (v Vector) Mirrored() Vector { return Vector{X: v.X, Y: 0 - v.Y} }

// Sample is vectors, each with its patient.
type Sample struct {
	X, Y     []float64
	Patients []int32 // in ascending order; only tests and the centroid's region need them
}

// At is one of the vectors.
func (s Sample) At(i int) Vector { return Vector{X: s.X[i], Y: s.Y[i]} }

// Add appends a vector, unless it is missing.
func (s *Sample) Add(v Vector, patient int32) {
	if !v.IsMissing() {
		s.X, s.Y = append(s.X, v.X), append(s.Y, v.Y)
		s.Patients = append(s.Patients, patient)
	}
}

// Centroid is the mean vector.
func (s Sample) Centroid() Vector { return Vector{X: describe.Mean(s.X), Y: describe.Mean(s.Y)} }

// SD is the root of var x + var y.
func (s Sample) SD() float64 {
	_, x := describe.MeanSD(s.X)
	_, y := describe.MeanSD(s.Y)
	return math.Hypot(x, y)
}

// each gives a number for every vector.
func (s Sample) each(of func(Vector) float64) []float64 {
	values := make([]float64, len(s.X))
	for i := range values {
		values[i] = of(s.At(i))
	}
	return values
}

// Lengths are those of the vectors.
func (s Sample) Lengths() []float64 { return s.each(Vector.Length) }

// Deviations are the distances from the centroid, scaled so that their root mean square is the SD.
func (s Sample) Deviations() []float64 {
	centroid, n := s.Centroid(), float64(len(s.X))
	scale := math.Sqrt(n / (n - 1))
	return s.each(func(v Vector) float64 { return scale * v.Minus(centroid).Length() })
}

// Minus is the differences from another sample on the same eyes.
func (s Sample) Minus(other Sample) Sample {
	differences := Sample{X: make([]float64, len(s.X)), Y: make([]float64, len(s.X)), Patients: s.Patients}
	for i := range s.X {
		differences.X[i], differences.Y[i] = s.X[i]-other.X[i], s.Y[i]-other.Y[i]
	}
	return differences
}
