package iol

import "math"

// AverageEye is a typical operated eye: 23.5 mm long, with a cornea of 43.5 D,
// a chamber of 3.2 mm, a crystalline lens of 4.6 mm and an implant of 21 D.
func AverageEye() Eye {
	r := Radius(43.5, StandardIndex)
	return Eye{Length: 23.5, R1: r, R2: r, ACD: 3.2, LT: 4.6, Power: 21}
}

// OrAverage returns the eye with the average in place of each missing measurement.
func (e Eye) OrAverage() Eye {
	or := func(x, average float64) float64 {
		if math.IsNaN(x) {
			return average
		}
		return x
	}
	average := AverageEye()
	return Eye{
		Length: or(e.Length, average.Length),
		R1:     or(e.R1, average.R1),
		R2:     or(e.R2, average.R2),
		ACD:    or(e.ACD, average.ACD),
		LT:     or(e.LT, average.LT),
		Power:  or(e.Power, average.Power),
	}
}

// Convert returns the constant with which the formula predicts, for the average
// eye, what another formula does with its own.
func (f *Formula) Convert(from *Formula, constant float64) float64 {
	if f.Constant == A && from.Constant == A { // an A-constant is the lens's, whichever formula takes it
		return constant
	}
	refraction := from.Optics(AverageEye()).Refraction(constant)
	return f.Optimise([]Optics{f.Optics(AverageEye())}, []float64{refraction})
}

// FromA converts an A-constant, which is SRK/T's, to the formula's own.
func (f *Formula) FromA(a float64) float64 {
	from := SRKT()
	return f.Convert(&from, a)
}

// Typical is the formula's constant for a typical lens.
func (f *Formula) Typical() float64 { return f.FromA(TypicalA) }

// Sensitivity is the change in refraction, in D, for each mm that the lens lies further back.
func (o Optics) Sensitivity(constant float64) float64 {
	_, slope := o.refraction(constant)
	return slope / o.Gain
}
