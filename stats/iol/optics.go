package iol

// Optics is an eye as a formula sees it. The lens lies at Offset + Gain * constant.
type Optics struct {
	Length, Cornea, Offset, Gain, Power float64

	inset float64 // how far behind its apex the cornea takes in light, in metres; 0 unless it is thick
}

// Optics applies the formula to an eye.
func (f *Formula) Optics(e Eye) Optics {
	e.Length = f.length(e)
	k := Radius(2*e.R1*e.R2, StandardIndex) * (e.R1 + e.R2) // the mean of the two corneal powers
	o := f.optics(f, e, k)
	o.Power = e.Power
	return o
}

func (f *Formula) length(e Eye) float64 {
	if f.IsWangKoch() && e.Length > f.values[Limit] {
		return f.values[Slope]*e.Length + f.values[Intercept]
	}
	return e.Length
}

// Vertex is the distance in mm from the cornea at which refractions are predicted.
const Vertex = 12

const (
	aqueous = 1336            // 1000 times the refractive index
	vertex  = Vertex / 1000.0 // in metres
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
	inverse := 1 / (below + (vertex+o.inset)*above)
	belowSlope := (v+d*o.Power)*(1.0/aqueous) - 1
	return above * inverse, o.Gain * (o.Power*below - v*belowSlope) * inverse * inverse
}
