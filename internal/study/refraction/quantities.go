package refraction

import (
	"iolbench/internal/say"
	"iolbench/loaders"
)

// The names of the errors on an axis.
const (
	errorLabel         = "Prediction error (D)"
	absoluteErrorLabel = "Absolute prediction error (D)"
	sdLabel            = "SD of prediction error (D)"
)

// quantity is what a journal calls a measurement.
type quantity struct{ noun, unit string }

// quantities are the known measurements, by the name of their field.
var quantities = map[string]quantity{
	AL.Name:               {"axial length", "mm"},
	K.Name:                {"mean keratometry", "D"},
	K1.Name:               {"flat keratometry", "D"},
	K2.Name:               {"steep keratometry", "D"},
	r1.Name:               {"first corneal radius", "mm"},
	r2.Name:               {"second corneal radius", "mm"},
	ACD.Name:              {"anterior chamber depth", "mm"},
	lensThickness.Name:    {"lens thickness", "mm"},
	IOLPower.Name:         {"IOL power", "D"},
	aConstant.Name:        {"A-constant", ""},
	preopSEQ.Name:         {"preoperative SEQ", "D"},
	targetSEQ.Name:        {"target refraction", "D"},
	SEQ.Name:              {"postoperative SEQ", "D"},
	Sphere.Name:           {"postoperative sphere", "D"},
	Cylinder.Name:         {"postoperative cylinder", "D"},
	bcva.Name:             {"corrected acuity", "logMAR"},
	vertex.Name:           {"vertex distance", "mm"},
	loaders.Age.Name:      {"age", "years"},
	loaders.FollowUp.Name: {"follow-up", "days"},
}

func quantityOf(field *loaders.Field) (noun, unit string) {
	if !field.HasRole {
		return "", ""
	}
	return quantities[field.Name].noun, quantities[field.Name].unit
}

// label is the quantity on an axis or in a table, as in "Axial length (mm)".
func (q quantity) label() string {
	if q.unit == "" {
		return say.Capitalised(q.noun)
	}
	return say.Capitalised(q.noun) + " (" + q.unit + ")"
}

// quantity is the variable's. A column with no role has its header, and no unit that is known.
func (v variable) quantity() (q quantity, isKnown bool) {
	if v.formula != nil {
		return quantity{noun: v.name + " prediction error", unit: "D"}, false
	}
	if noun, unit := quantityOf(v.field); noun != "" {
		return quantity{noun: noun, unit: unit}, true
	}
	return quantity{noun: v.name}, false
}

// noun names the variable in a sentence.
func (v variable) noun() string {
	q, _ := v.quantity()
	return q.noun
}

func (v variable) unit() string {
	q, _ := v.quantity()
	return q.unit
}

// axisLabel names the quantity with its unit.
func (v variable) axisLabel() string {
	if v.formula != nil {
		return errorLabel
	}
	if q, isKnown := v.quantity(); isKnown {
		return q.label()
	}
	return v.name
}

// fullLabel is the axis label with the name of a formula.
func (v variable) fullLabel() string {
	if v.formula != nil {
		return v.noun() + " (D)"
	}
	return v.axisLabel()
}
