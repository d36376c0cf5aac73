package synth

import (
	"fmt"
	"math"
	"math/rand/v2"

	"iolbench/stats/psychometric"
)

// Acuity makes two lens groups' answers to a four-way Landolt C, 20 trials at
// each of 6 levels, near Table 1 of Mita et al. (2020). A patient whose answers
// give no threshold is tested again.
func Acuity(monofocal, multifocal int, seed uint64) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	csv := []byte("patient,logva,correct,trials,alternatives,group,source\n")
	patient := 0
	for _, group := range []struct {
		name             string
		size             int
		threshold, slope float64
	}{{"monofocal", monofocal, 0.0918, -18}, {"multifocal", multifocal, 0.1244, -23}} {
		thresholds, mean := make([]float64, group.size), 0.0
		for i := range thresholds {
			thresholds[i] = 0.085 * random.NormFloat64()
			mean += thresholds[i] / float64(group.size)
		}
		for _, threshold := range thresholds {
			patient++
			slope := group.slope * math.Exp(0.15*random.NormFloat64())
			for _, level := range testUntilFitted(random, threshold-mean+group.threshold, slope) {
				answers := fmt.Sprintf("%.1f,%d,%d", level.X, level.Correct, level.Trials)
				csv = fmt.Appendf(csv, "P%02d,%s,4,%s,synthetic\n", patient, answers, group.name)
			}
		}
	}
	return csv
}

func testUntilFitted(random *rand.Rand, threshold, slope float64) []psychometric.Level {
	model := psychometric.Model{Guess: 0.25}
	for {
		levels := Trials(random, threshold, slope, roundTo(threshold-0.25, 0.1))
		if model.Fit(levels).Status == psychometric.OK {
			return levels
		}
	}
}

// Trials simulates one patient at six LogVA levels, 0.1 apart from the first.
func Trials(random *rand.Rand, threshold, slope, first float64) []psychometric.Level {
	levels := make([]psychometric.Level, 6)
	for i := range levels {
		levels[i] = psychometric.Level{X: roundTo(first+0.1*float64(i), 0.1), Trials: 20}
		chance := 0.25 + 0.75/(1+math.Exp(-slope*(levels[i].X-threshold)))
		for range levels[i].Trials {
			if random.Float64() < chance {
				levels[i].Correct++
			}
		}
	}
	return levels
}
