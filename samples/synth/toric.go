package synth

import (
	"fmt"
	"math"
	"math/rand/v2"

	"iolbench/stats/vector"
)

// ToricModels name the four predictions by what each makes of the back of the cornea.
var ToricModels = []string{"Front only", "Fixed back", "Scaled back", "Measured back"}

// cornea is the astigmatism of its two surfaces, with its mean power.
type cornea struct {
	front, back vector.Vector
	power       float64
}

// noise has some SD in each direction, and heavy tails.
func noise(random *rand.Rand, sd float64) vector.Vector {
	scale := sd * math.Sqrt(0.6+0.4*random.ExpFloat64())
	return vector.Vector{X: scale * random.NormFloat64(), Y: scale * random.NormFloat64()}
}

// usualBack is against the rule, and the more so the more the front is with it.
func usualBack(front vector.Vector) vector.Vector {
	return vector.Vector{X: 0.32}.Minus(front.Times(0.1))
}

func drawCornea(random *rand.Rand) cornea {
	axis := 180 * random.Float64()
	if kind := random.Float64(); kind < 0.85 {
		axis = 90*math.Floor(kind/0.38) + 10*random.NormFloat64() + 180
	}
	front := vector.Of(0.9+0.45*(random.ExpFloat64()+random.ExpFloat64()), axis)
	return cornea{front: front, back: usualBack(front).Plus(noise(random, 0.1)), power: 43.7 + 1.4*random.NormFloat64()}
}

// appendMinus writes a vector as a minus cylinder in some steps, and its axis.
func appendMinus(csv []byte, v vector.Vector, step float64) []byte {
	size := roundTo(v.Length(), step)
	if size == 0 {
		return append(csv, ",0,"...)
	}
	return fmt.Appendf(csv, ",%.2f,%.0f", -size, v.Times(-1).Axis())
}

func appendKeratometry(csv []byte, front vector.Vector, power float64) []byte {
	return fmt.Appendf(csv, ",%.2f,%.2f,%.0f", power-front.Length()/2, power+front.Length()/2, front.Axis())
}

// Toric makes eyes with a toric lens, whose astigmatism is predicted in four ways. One patient in four has both.
func Toric(eyes int, seed uint64) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	csv := []byte("patient,eye,lens,surgeon,K1,K2,steep axis,postop K1,postop K2,postop steep axis,sphere,cylinder,axis")
	for _, model := range ToricModels {
		csv = fmt.Appendf(csv, ",%s predicted cyl,%[1]s predicted axis", model)
	}
	csv = append(csv, ",source\n"...)
	for patient := 1; eyes > 0; patient++ {
		c, surgeon, lens := drawCornea(random), random.IntN(4), random.IntN(2)
		shared, sides := noise(random, 0.16), []string{"OD", "OS"}
		if random.IntN(4) > 0 || eyes == 1 {
			sides = sides[random.IntN(2):][:1]
		}
		for _, side := range sides {
			csv = fmt.Appendf(csv, "P%04d,%s,Toric %c,S%d", patient, side, 'A'+lens, surgeon+1)
			incision := vector.Vector{X: []float64{-0.08, -0.12, -0.1, 0.28}[surgeon]} // the last works from above
			csv = append(c.appendOperation(csv, random, incision, shared, 2+2*float64(lens)), ",synthetic\n"...)
			c.front = c.front.Mirrored().Plus(noise(random, 0.25))
			c.back = usualBack(c.front).Plus(noise(random, 0.1))
			eyes--
		}
	}
	return csv
}

// appendOperation implants a lens that turns by so many degrees, as an SD.
func (c cornea) appendOperation(csv []byte, random *rand.Rand, incision, shared vector.Vector, turning float64) []byte {
	measured := c.front.Plus(noise(random, 0.1))
	planned := measured.Plus(usualBack(measured)).Plus(incision)
	power := max(0.7, roundTo(planned.Length(), 0.5))
	lens, turned := vector.Of(-power, planned.Axis()), vector.Of(-power, planned.Axis()+turning*random.NormFloat64())
	healed := c.front.Plus(incision).Plus(noise(random, 0.14))
	achieved := healed.Plus(c.back).Plus(turned).Plus(shared).Plus(noise(random, 0.14))

	csv = appendKeratometry(csv, measured, c.power)
	csv = appendKeratometry(csv, healed.Plus(noise(random, 0.1)), c.power)
	csv = fmt.Appendf(csv, ",%.2f", roundTo(achieved.Length()/2-0.2+0.4*random.NormFloat64(), 0.25))
	csv = appendMinus(csv, achieved, 0.25)
	for _, back := range []vector.Vector{{}, {X: 0.32}, usualBack(measured), c.back.Plus(noise(random, 0.09))} {
		csv = appendMinus(csv, measured.Plus(incision).Plus(back).Plus(lens), 0.01)
	}
	return csv
}
