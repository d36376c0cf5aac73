package synth

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// Lens is how one design of lens trades distance for near, in logMAR.
type Lens struct {
	Name string
	// Curve is the mean corrected acuity at each of [DefocusSteps].
	Curve []float64
}

// DefocusSteps are those of the chart sample, in dioptres.
var DefocusSteps = []float64{1, 0.5, 0, -0.5, -1, -1.5, -2, -2.5, -3, -3.5}

// The places among the steps of far, 66 cm and 40 cm.
const distance, intermediate, near = 2, 5, 7

// Lenses are three designs, and no product.
var Lenses = []Lens{
	{"Monofocal", []float64{0.25, 0.08, -0.04, 0.04, 0.19, 0.33, 0.47, 0.58, 0.68, 0.76}},
	{"EDOF", []float64{0.24, 0.08, -0.02, 0.02, 0.08, 0.15, 0.27, 0.38, 0.50, 0.62}},
	{"Trifocal", []float64{0.27, 0.11, 0.01, 0.07, 0.13, 0.13, 0.10, 0.08, 0.17, 0.33}},
}

// Skewed has mean 0 and SD 1, with the long tail of poor eyes that acuities have: its skew is 1.4.
func Skewed(random *rand.Rand) float64 {
	return (random.ExpFloat64() + random.ExpFloat64() - 2) / math.Sqrt2
}

// Chart makes a trial of three lenses, seen before surgery and at 3 months, with a defocus curve.
// One patient in ten has only one eye in it, and one in thirty does not come back.
func Chart(patients int, seed uint64) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	csv := []byte("patient,eye,lens,visit,UDVA,CDVA,UIVA,DCIVA,UNVA,DCNVA")
	for _, step := range DefocusSteps {
		csv = fmt.Appendf(csv, ",Defocus %+.1f", step)
	}
	csv = append(csv, ",source\n"...)
	for patient := range patients {
		lens, sides := Lenses[patient%len(Lenses)], []string{"OD", "OS"}
		if random.IntN(10) == 0 {
			sides = sides[random.IntN(2):][:1]
		}
		returns, shared := random.IntN(30) > 0, 0.06*Skewed(random)
		for _, side := range sides {
			own := shared + 0.04*Skewed(random)
			row := func(visit string, acuities []float64) {
				csv = fmt.Appendf(csv, "P%03d,%s,%s,%s", patient+1, side, lens.Name, visit)
				for i := range 6 + len(DefocusSteps) {
					csv = append(csv, ',')
					if i < len(acuities) {
						csv = fmt.Appendf(csv, "%.2f", roundTo(max(acuities[i], -0.3), 0.02))
					}
				}
				csv = append(csv, ",synthetic\n"...)
			}
			cataract := own + 0.32 + 0.14*Skewed(random)
			row("preop", []float64{cataract + 0.3*random.ExpFloat64(), cataract})
			if returns {
				row("3 months", afterSurgery(random, lens, own))
			}
		}
	}
	return csv
}

// afterSurgery gives the six measures and then the curve. Slight myopia blurs the distance and helps the near.
func afterSurgery(random *rand.Rand, lens Lens, own float64) []float64 {
	seen := func(step int) float64 { return lens.Curve[step] + own + 0.04*random.NormFloat64() }
	myopia, corrected := 0.07*random.ExpFloat64(), seen(distance)
	acuities := []float64{
		corrected + myopia, corrected,
		seen(intermediate) - myopia/3, seen(intermediate),
		seen(near) - myopia/3, seen(near),
	}
	for step := range DefocusSteps {
		acuities = append(acuities, seen(step))
	}
	return acuities
}
