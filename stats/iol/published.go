package iol

import "math"

// Each function here gives one formula's optics, from an eye and the mean k of its two corneal powers.

// srkT is the formula of Retzlaff, Sanders and Kraff, J Cataract Refract Surg 1990;16:333.
func srkT(_ *Formula, e Eye, k float64) Optics {
	corrected := e.Length
	if e.Length > 24.2 {
		corrected = -3.446 + 1.716*e.Length - 0.0237*e.Length*e.Length
	}
	r := Radius(k, StandardIndex)
	width := -5.41 + 0.58412*corrected + 0.098*k
	return srkOptics(e.Length, r, r-math.Sqrt(max(0, r*r-width*width/4)))
}

// t2 is SRK/T with the corneal height of Sheard, Smith and Cooke, J Cataract Refract Surg 2010;36:1829.
func t2(_ *Formula, e Eye, k float64) Optics {
	return srkOptics(e.Length, Radius(k, StandardIndex), -10.326+0.32630*e.Length+0.13533*k)
}

func srkOptics(length, r, cornealHeight float64) Optics {
	return Optics{
		Length: length + 0.65696 - 0.02029*length,
		Cornea: 333 / r,
		Offset: cornealHeight - 68.747 - 3.336,
		Gain:   0.62467,
	}
}

// holladay1 is the formula of Holladay et al., J Cataract Refract Surg 1988;14:17.
func holladay1(_ *Formula, e Eye, k float64) Optics {
	r := Radius(k, StandardIndex)
	dome := max(r, 7)
	width := min(12.5*e.Length/23.45, 13.5)
	return Optics{
		Length: e.Length + 0.2,
		Cornea: 1000.0 / 3 / r,
		Offset: 0.56 + dome - math.Sqrt(dome*dome-width*width/4),
		Gain:   1,
	}
}

// hofferQ is the formula of Hoffer, J Cataract Refract Surg 1993;19:700.
func hofferQ(_ *Formula, e Eye, k float64) Optics {
	tan := func(degrees float64) float64 { return math.Tan(degrees * math.Pi / 180) }
	m, g := 1.0, 28.0
	if e.Length > 23 {
		m, g = -1, 23.5
	}
	held := min(max(e.Length, 18.5), 31)
	excess := held - 23.5
	tanK := tan(k)
	depth := 0.3*excess + tanK*tanK + 0.1*m*excess*excess*tan(0.1*(g-held)*(g-held)) - 0.99166
	return Optics{Length: e.Length, Cornea: k, Offset: depth + 0.05, Gain: 1}
}

// haigis is the formula of Haigis et al., Graefes Arch Clin Exp Ophthalmol 2000;238:765.
func haigis(f *Formula, e Eye, _ float64) Optics {
	return Optics{
		Length: e.Length,
		Cornea: 331.5 / ((e.R1 + e.R2) / 2),
		Offset: f.values[A1]*e.ACD + f.values[A2]*e.Length,
		Gain:   1,
	}
}

// castrop is the formula of Langenbucher et al., PLoS One 2021;16:e0252102, with C = 0.4 and R = 0.
// Its cornea has two surfaces. They act as one thin lens, with lengths measured from their principal planes.
func castrop(_ *Formula, e Eye, k float64) Optics {
	const (
		c         = 0.4
		thickness = 0.5
		reduced   = thickness / 1376 // over the cornea's index, in metres
	)
	r := Radius(k, StandardIndex)
	front := 376 / r
	back := -40 / (6.4 * r / 7.77)
	cornea := front + back - reduced*front*back
	secondPlane := thickness - aqueous*reduced*front/cornea
	return Optics{
		Length: 1.23854 + 0.95855*e.Length - 0.05467*e.LT - secondPlane,
		Cornea: cornea,
		Offset: e.ACD + c*e.LT - secondPlane,
		Gain:   1,
		inset:  reduced * back / cornea,
	}
}
