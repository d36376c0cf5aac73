package synth

import (
	"fmt"
	"math"
	"math/rand/v2"
)

const surgeons = 30

// anatomy is an eye's true dimensions in mm, with the patient's own lens-position quirk.
type anatomy struct{ length, radius, chamber, lens, quirk float64 }

func drawAnatomy(random *rand.Rand) anatomy {
	size := random.NormFloat64()
	length := 23.5 + 0.85*size
	if random.Float64() < 0.14 { // axial myopia gives the long right tail
		length += min(1.9*random.ExpFloat64(), 8)
	}
	depth := random.NormFloat64()
	return anatomy{
		length:  length,
		radius:  7.69 + 0.14*size + 0.21*random.NormFloat64(),
		chamber: 3.12 + 0.17*min(length-23.5, 3) + 0.3*depth,
		lens:    4.6 - 0.04*size - 0.24*depth + 0.33*random.NormFloat64(),
		quirk:   0.13 * random.NormFloat64(),
	}
}

func (a anatomy) fellow(random *rand.Rand) anatomy {
	near := func(x, sd float64) float64 { return x + sd*random.NormFloat64() }
	return anatomy{near(a.length, 0.18), near(a.radius, 0.04), near(a.chamber, 0.08), near(a.lens, 0.1), a.quirk}
}

// refraction traces a paraxial ray from the retina out through the implant and
// a cornea with two surfaces. It is none of the formulas that iolbench compares.
func (a anatomy) refraction(position, power float64) float64 {
	const thickness, stroma, aqueous = 0.55, 1376.0, 1336.0
	back := func(vergence, distance, index float64) float64 { return vergence / (1 + distance*vergence/index) }
	optical := a.length - 0.045*(a.length-23.5) // biometers read long eyes too long
	v := back(aqueous/(optical-position)-power, position-thickness, aqueous)
	v = back(v-(aqueous-stroma)/(0.83*a.radius), thickness, stroma)
	return back(v-(stroma-1000)/a.radius, 12, 1000)
}

// Biometry makes an audit of two lenses and 30 surgeons, in which about a fifth
// of the patients had both eyes done.
func Biometry(eyes int, seed uint64) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	habits := make([]float64, surgeons)
	for s := range habits {
		habits[s] = 0.05 * random.NormFloat64()
	}
	csv := []byte("patient,eye,lens,surgeon,al,k1,k2,acd,lt,iol_power,seq,preop_seq,bcva,followup_days,source\n")
	for patient, made := 1, 0; made < eyes; patient++ {
		eye, side := drawAnatomy(random), random.IntN(2)
		surgeon := int(surgeons * math.Pow(random.Float64(), 1.8))
		lens, seat := "Aspheric", 0.25
		if random.Float64() < 0.35 {
			lens, seat = "Spheric", 0.05
		}
		for operated := 1 + random.IntN(5)/4; operated > 0 && made < eyes; operated-- {
			csv = fmt.Appendf(csv, "P%04d,%s,%s,S%02d,", patient, []string{"OD", "OS"}[side], lens, surgeon+1)
			csv = eye.appendOperation(csv, random, seat, habits[surgeon])
			eye, side, made = eye.fellow(random), 1-side, made+1
		}
	}
	return csv
}

func (a anatomy) appendOperation(csv []byte, random *rand.Rand, seat, habit float64) []byte {
	noise := random.NormFloat64
	planned := seat + 0.75 + 0.7*a.chamber + 0.35*a.lens + 0.06*(a.length-23.5) - 0.45*(a.radius-7.69)
	power := 21.0
	for range 6 { // aim at -0.3 D
		power += 1.4 * (a.refraction(planned, power) + 0.3)
	}
	power = roundTo(power+0.35*noise(), 0.5)
	scale := math.Exp(0.32 * noise())
	seq := a.refraction(planned+habit+a.quirk+0.13*scale*noise(), power) + 0.24*scale*noise()
	k, astigmatism := 337.5/a.radius+0.1*noise(), 0.2+0.7*math.Abs(noise())
	preop := 0.62*(power-21.3) + 0.7*noise()
	bcva := roundTo(max(-0.1, 0.02*noise()+0.07*random.ExpFloat64()-0.02), 0.02)
	return fmt.Appendf(csv, "%.2f,%.2f,%.2f,%.2f,%.2f,%.1f,%.3f,%.2f,%.2f,%.0f,synthetic\n",
		a.length+0.02*noise(), k-astigmatism/2, k+astigmatism/2, a.chamber, a.lens, power,
		roundTo(seq, 0.125), roundTo(preop, 0.25), bcva, 210*math.Exp(0.25*noise()))
}
