package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"iolbench/stats/vector"
)

// toricAudit is a design in which two formulas are alike but for the sign of their errors' x-y correlation.
// Its two lenses are alike.
type toricAudit struct {
	name     string
	patients int
	df       int  // of the t distribution of the errors; 0 for a normal
	both     bool // four patients in five have both eyes
}

func (d toricAudit) draw(random *rand.Rand) vector.Vector {
	return vector.Vector{X: random.NormFloat64(), Y: random.NormFloat64()}
}

// eyes draws one patient's errors, by eye and formula. Fellow eyes correlate by 0.5
// and formulas by up to 0.8, and all share their scale.
func (d toricAudit) eyes(random *rand.Rand) (errors [2][2]vector.Vector) {
	scale := 0.3
	if d.df > 0 {
		squares := 0.0
		for range d.df {
			squares += math.Pow(random.NormFloat64(), 2)
		}
		scale /= math.Sqrt(squares / float64(d.df))
	}
	shared := d.draw(random).Times(math.Sqrt(0.5))
	for eye := range errors {
		common := shared.Plus(d.draw(random).Times(math.Sqrt(0.3)))
		for formula, correlation := range []float64{0.4, -0.4} {
			v := common.Plus(d.draw(random).Times(math.Sqrt(0.2))).Times(scale)
			errors[eye][formula] = vector.Vector{X: v.X, Y: correlation*v.X + math.Sqrt(1-correlation*correlation)*v.Y}
		}
	}
	return errors
}

func (d toricAudit) run(random *rand.Rand) outcome {
	csv := []byte("patient,eye,lens,A.x,A.y,B.x,B.y")
	var ofFirst vector.Sample
	for patient := range d.patients {
		lens := patient % 2
		errors := d.eyes(random)
		for eye, side := range []string{"OD", "OS"} {
			if eye == 0 || d.both && random.IntN(5) > 0 {
				a, b := errors[eye][0], errors[eye][1]
				csv = fmt.Appendf(csv, "\nP%d,%s,L%d,%.3f,%.3f,%.3f,%.3f", patient, side, lens, a.X, a.Y, b.X, b.Y)
				ofFirst.Add(a, int32(patient))
			}
		}
	}
	f := open(csv)
	var result outcome
	for _, view := range []string{"pairs", "groups"} {
		for _, metric := range []string{"mae", "rmse", "medae", "within:0.5", "mean", "sd"} {
			rows := rowsOf(f.show(view, "metric="+metric, "eyes=both"))
			isOfA := func(r row) bool { return view == "groups" && r.text("formula") == "A" }
			own := rows[max(0, slices.IndexFunc(rows, isOfA))]
			result = append(result, indicator(own.number("p") <= alpha))
		}
	}
	region, _ := ofFirst.Scatter(alpha)
	const newEyes = 20
	held := 0.0
	for range newEyes {
		held += indicator(region.Holds(d.eyes(random)[0][0])) / newEyes
	}
	return append(result, indicator(ofFirst.Estimate().Region(alpha).Holds(vector.Vector{})), held)
}

func vectors() {
	metrics := []string{"MAE", "RMSE", "MedAE", "within", "centroid", "SD"}
	pairs := &table{title: "False positives at the 5% level, of two formulas", columns: metrics}
	groups := &table{title: "False positives at the 5% level, of two lenses", columns: metrics}
	regions := &table{title: "Coverage of 95% regions", rate: coverage, columns: []string{"centroid", "a new eye"}}
	tables := []*table{pairs, groups, regions}
	for _, d := range []toricAudit{
		{"30, normal", 30, 0, false}, {"30", 30, 5, false}, {"30, both eyes", 30, 5, true},
		{"60, normal", 60, 0, false}, {"60, both eyes", 60, 5, true},
		{"200, both eyes", 200, 5, true}, {"500, both eyes", 500, 5, true},
	} {
		measure(tables, d.name, 3000, d.run)
	}
	printTables(tables, "patients")
}
