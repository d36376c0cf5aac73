package refraction

import (
	"context"
	"math"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/describe"
	"iolbench/stats/iol"
	"iolbench/stats/order"
)

// furthestMove is how far a lens can plausibly lie from where a formula has it, in mm.
const furthestMove = 6

// roundingOfPredictions is the step, in D, in which calculators print them.
const roundingOfPredictions = 0.01

// sensitivityStage gives how far each row's refraction moves with the lens. That
// differs little between formulas, so SRK/T's optics serve for those that are unpublished.
var sensitivityStage = study.Stage[struct{}, []float64]{
	Keep: study.Latest(1),
	Compute: func(_ context.Context, s *study.Study, _ struct{}) ([]float64, error) {
		model, biometry := iol.SRKT(), newBiometryReader(s.Data, iol.StandardIndex)
		constant := model.Typical()
		sensitivity := make([]float64, s.Data.Rows())
		for row := range sensitivity {
			sensitivity[row] = model.Optics(biometry.eye(int32(row)).OrAverage()).Sensitivity(constant)
		}
		return sensitivity, nil
	},
}

// namesakeOf returns the computable formula with the name of an imported one, or nil.
func namesakeOf(data *loaders.Dataset, imported *formula) *iol.Formula {
	for _, f := range formulasOf(data) {
		if f.computed() && f.Name == imported.field.Name {
			return f.model
		}
	}
	return nil
}

// move changes imported errors as a change of the lens constant would, or else shifts them flat.
func (t *tuner) move(c calibration, basis, rows []int32) calibration {
	found := t.source.field.Numbers
	c.shift = -describe.Mean(order.Gather(found, basis))
	depth := math.NaN()
	if t.sensitivity != nil {
		depth = c.shift / describe.Mean(order.Gather(t.sensitivity, basis))
	}
	if math.Abs(depth) > furthestMove {
		c.how = shiftedFlat
	}
	change := t.exactChange(c.how, basis)
	switch {
	case change != nil:
	case c.how == shiftedFlat || math.IsNaN(depth):
		change = func(int32) float64 { return c.shift }
	default:
		change = func(row int32) float64 { return depth * t.sensitivity[row] }
	}
	for _, row := range rows {
		t.errors[row] = found[row] + change(row)
	}
	return c
}

// exactChange takes imported errors from the constant that they imply to the one that their
// namesake is given. It is nil if there is no such thing. Anything less exact would be out by
// a thousandth of a dioptre or more, which is enough for a large study to tell the twins apart.
func (t *tuner) exactChange(how treatment, basis []int32) func(row int32) float64 {
	if t.namesake == nil || len(basis) == 0 {
		return nil
	}
	opticsOf := func(row int32) iol.Optics { return t.namesake.Optics(t.biometry.eye(row).OrAverage()) }
	optics := make([]iol.Optics, len(basis))
	achieved := order.Gather(t.outcomes(), basis)
	predicted := make([]float64, len(basis))
	for i, row := range basis {
		optics[i] = opticsOf(row)
		predicted[i] = achieved[i] - t.source.field.Numbers[row]
	}
	var before, after float64
	if how == shiftedFlat {
		before, after = t.namesake.Implied(optics, predicted), t.nominal(t.namesake, basis)
	} else {
		before, after = t.namesake.Optimise(optics, predicted), t.namesake.Optimise(optics, achieved)
	}
	if math.IsNaN(after) || !isPlausible(t.namesake, before) {
		return nil
	}
	// If the file's predictions are the namesake's but for rounding, the rounding is taken out too.
	// Otherwise it alone would make one of the two significantly better, in one study of twenty.
	isSame := true
	for i, eye := range optics {
		isSame = isSame && describe.IsWithin(predicted[i]-eye.Refraction(before), roundingOfPredictions)
	}
	change := func(row int32) float64 {
		eye := opticsOf(row)
		from := eye.Refraction(before)
		given := t.outcomes()[row] - t.source.field.Numbers[row]
		if isSame && describe.IsWithin(given-from, roundingOfPredictions) {
			from = given
		}
		return from - eye.Refraction(after)
	}
	shift := 0.0
	for _, row := range basis {
		shift -= (t.source.field.Numbers[row] + change(row)) / float64(len(basis))
	}
	if math.IsNaN(shift) {
		return nil
	}
	return func(row int32) float64 { return change(row) + shift }
}
