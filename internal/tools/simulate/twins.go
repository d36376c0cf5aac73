package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strconv"

	"iolbench/samples/synth"
	"iolbench/stats/iol"
)

// withTwin adds to the sample generator's biometry a formula's predictions, as a biometer prints them.
func withTwin(biometry []byte, model iol.Formula, a float64) []byte {
	const al, k1, k2, acd, power = 4, 5, 6, 7, 9 // the generator's columns
	lines := bytes.Split(bytes.TrimSpace(biometry), []byte("\n"))
	csv := fmt.Appendf(nil, "%s,%s predicted\n", lines[0], model.Name)
	constant := model.FromA(a)
	for _, line := range lines[1:] {
		cells := bytes.Split(line, []byte(","))
		number := func(column int) float64 {
			x, err := strconv.ParseFloat(string(cells[column]), 64)
			must(err)
			return x
		}
		eye := iol.Eye{
			Length: number(al), ACD: number(acd), Power: number(power),
			R1: iol.Radius(number(k1), iol.StandardIndex), R2: iol.Radius(number(k2), iol.StandardIndex),
		}
		csv = fmt.Appendf(csv, "%s,%.2f\n", line, model.Optics(eye).Refraction(constant))
	}
	return csv
}

// twins tests each formula against its own predictions, imported with a wrong constant.
func twins() {
	models := iol.Formulas()[:4]
	t := &table{title: "A formula against its imported twin: false positives (%)"}
	for _, model := range models {
		t.columns = append(t.columns, model.Name)
	}
	for _, eyes := range []int{100, 1000} {
		for _, a := range []float64{118.3, 119.5} {
			measure([]*table{t}, fmt.Sprintf("%d | %g", eyes, a), usualRuns, func(random *rand.Rand) outcome {
				biometry := synth.Biometry(eyes, random.Uint64())
				var o outcome
				for _, model := range models {
					pair, _ := pairOf(open(withTwin(biometry, model, a)).show("pairs"), model.Name, model.Name+" (file)")
					o = append(o, pair.isSignificant("p"))
				}
				return o
			})
		}
	}
	t.print("eyes", "A imported")
}
