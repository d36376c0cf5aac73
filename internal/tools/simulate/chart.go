package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"iolbench/samples/synth"
)

// lensTrial is a design in which two lenses are alike at distance, and differ in their depth of focus.
type lensTrial struct {
	name  string
	sizes [2]int // patients
	// spread multiplies the second group's variation.
	spread float64
	// mixed is the share of patients who have one lens in each eye.
	mixed float64
}

var (
	trialSteps  = []float64{0, -0.5, -1, -1.5, -2, -2.5}
	trialCurves = [2][]float64{{0, 0.06, 0.18, 0.34, 0.48, 0.6}, {0, 0.03, 0.09, 0.16, 0.26, 0.38}}
	trialDepths = [2]float64{1 + 0.5*0.02/0.16, 1.5 + 0.5*0.04/0.1} // where those cross 0.2
)

// file has both eyes of four patients in five. Their acuities are skewed, correlated by 0.6, and whole letters.
func (d lensTrial) file(random *rand.Rand) []byte {
	csv := []byte("patient,eye,lens,UDVA preop logMAR,UDVA logMAR")
	for _, step := range trialSteps {
		csv = fmt.Appendf(csv, ",Defocus %g logMAR", step)
	}
	for patient := range d.sizes[0] + d.sizes[1] {
		lens := min(1, patient/d.sizes[0])
		shared := synth.Skewed(random)
		isMixed := random.Float64() < d.mixed
		sides := []string{"OD", "OS"}
		if random.IntN(5) == 4 {
			sides = sides[:1]
		}
		for _, side := range sides {
			own := (0.08*shared + 0.05*synth.Skewed(random)) * math.Pow(d.spread, float64(lens))
			seen := func(mean float64) float64 { return 0.02 * math.Round((mean+own+0.04*random.NormFloat64())/0.02) }
			csv = fmt.Appendf(csv, "\nP%d,%s,%c,%.2f,%.2f", patient, side, 'A'+lens, seen(0.1), seen(0.1))
			for _, mean := range trialCurves[lens] {
				csv = fmt.Appendf(csv, ",%.2f", seen(mean))
			}
			if isMixed {
				lens = 1 - lens
			}
		}
	}
	return csv
}

func charts() {
	tests := &table{
		title:   "False positives at the 5% level",
		columns: []string{"means", "ranks", "change", "margin, at 2.5%"},
	}
	intervals := &table{
		title: "Coverage of 95% intervals", rate: coverage,
		columns: []string{"difference", "mean", "depth", "difference of depths"},
	}
	tables := []*table{tests, intervals}
	for _, d := range []lensTrial{
		{"15", [2]int{15, 15}, 1, 0}, {"30", [2]int{30, 30}, 1, 0},
		{"60", [2]int{60, 60}, 1, 0}, {"200", [2]int{200, 200}, 1, 0},
		{"15 and 60", [2]int{15, 60}, 1, 0}, {"15, one SD 1.5 times the other", [2]int{15, 15}, 1.5, 0},
		{"15, half with both lenses", [2]int{15, 15}, 1, 0.5}, {"15, all with both lenses", [2]int{8, 7}, 1, 1},
	} {
		measure(tables, d.name, 4000, func(random *rand.Rand) outcome { return d.run(open(d.file(random))) })
	}
	printTables(tables, "patients a group")
}

func (d lensTrial) run(f file) outcome {
	pair, defocus := rowsOf(f.show("pairs"))[0], f.show("defocus")
	ranks := indicator(pair.number("p_rank") <= alpha)
	if d.spread != 1 { // then the ranks do differ
		ranks = math.NaN()
	}
	return outcome{
		indicator(pair.number("p") <= alpha), ranks,
		indicator(rowsOf(f.show("change"))[0].number("p") <= alpha),
		// Were one lens worse by just the margin, its bound would be under that as often as it is under 0 here.
		indicator(pair.number("ci_high") < 0),

		pair.covers(0), rowsOf(defocus)[0].covers(trialCurves[0][0]),
		rowsOfPart(defocus, "depth")[0].covers(trialDepths[0]),
		rowsOfPart(defocus, "differences")[0].covers(trialDepths[0] - trialDepths[1]),
	}
}
