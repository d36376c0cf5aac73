package study

import (
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
	"iolbench/stats/iol"
)

// Origin says how a formula's errors came about.
type Origin string

// The origins.
const (
	AsFound   Origin = "as found"
	Shifted   Origin = "shifted"
	Optimised Origin = "optimised"
	Fixed     Origin = "fixed"
)

// Formula is one formula's prediction errors, for every row of the data.
type Formula struct {
	Name   string
	Errors []float64 // nil for a computed formula until its constants are known
	Origin Origin
	Lenses []Calibration // by lens; nil if the errors are as found

	model *iol.Formula // nil if the file brings the errors
	field string       // the name of their column
	id    string       // identifies Errors
}

// Calibration is how a formula was zeroed on one group of eyes.
type Calibration struct {
	Model iol.Formula // unset for imported errors
	Value float64     // the lens constant, or what was added to imported errors
	Fixed bool
	Eyes  int
}

// Computed reports whether iolbench computes the formula from biometry.
func (f *Formula) Computed() bool { return f.model != nil }

// ConstantName is what the formula's Calibration.Value is called.
func (f *Formula) ConstantName() string {
	if !f.Computed() {
		return "shift"
	}
	return string(f.model.Constant)
}

// Missing is a formula that cannot be computed, with the columns it lacks.
type Missing struct{ Name, Needs string }

// inputs are the columns that a formula reads, by role. Nil stands for one that the file lacks.
func (s *Study) inputs(model *iol.Formula) (fields []*loaders.Field, roles []string) {
	wanted := []loaders.Role{loaders.AL, loaders.IOLPower, loaders.SEQ}
	switch d := s.Data; {
	case d.Field(loaders.R1) != nil && d.Field(loaders.R2) != nil:
		wanted = append(wanted, loaders.R1, loaders.R2)
	case d.Field(loaders.K1) != nil && d.Field(loaders.K2) != nil:
		wanted = append(wanted, loaders.K1, loaders.K2)
	case d.Field(loaders.K) == nil && d.Field(loaders.R1) != nil:
		wanted = append(wanted, loaders.R1, loaders.R1)
	case d.Field(loaders.K) == nil:
		wanted = append(wanted, loaders.K1, loaders.K2)
	default:
		wanted = append(wanted, loaders.K, loaders.K)
	}
	if model.NeedsACD() {
		wanted = append(wanted, loaders.ACD)
	}
	for _, role := range wanted {
		fields, roles = append(fields, s.Data.Field(role)), append(roles, string(role))
	}
	return fields, roles
}

// Unavailable lists the formulas that lack an input.
func (s *Study) Unavailable() (missing []Missing) {
	for _, model := range iol.Formulas() {
		var needs []string
		fields, roles := s.inputs(&model)
		for i, field := range fields {
			if field == nil {
				needs = append(needs, roles[i])
			}
		}
		if needs != nil {
			missing = append(missing, Missing{model.Name, strings.Join(needs, ", ")})
		}
	}
	return missing
}

// Available lists the formulas that the file brings, then those that can be computed from it.
func (s *Study) Available() []*Formula {
	var imported, computed []*Formula
	for _, model := range iol.Formulas() {
		if fields, _ := s.inputs(&model); !slices.Contains(fields, nil) {
			computed = append(computed, &Formula{Name: model.Name, model: &model, id: model.Name})
		}
	}
	for _, field := range s.Data.Formulas {
		name := field.Name
		if slices.ContainsFunc(computed, func(f *Formula) bool { return f.Name == name }) {
			name += " (file)"
		}
		imported = append(imported, &Formula{Name: name, Errors: field.Numbers, Origin: AsFound, field: field.Name, id: name})
	}
	return append(imported, computed...)
}

func (s *Study) lackingInputs(f *Formula) (rows []int32) {
	fields, _ := s.inputs(f.model)
	for row := range int32(s.Data.Rows()) {
		for _, field := range fields {
			if math.IsNaN(field.Numbers[row]) {
				rows = append(rows, row)
				break
			}
		}
	}
	return rows
}

// biometry returns a reader of each row's eye.
func (a *Analysis) biometry(model *iol.Formula) func(row int32) iol.Eye {
	fields, roles := a.inputs(model)
	powers, depth := roles[3] != string(loaders.R1), a.Data.Field(loaders.ACD)
	return func(row int32) iol.Eye {
		eye := iol.Eye{Length: fields[0].Numbers[row], Power: fields[1].Numbers[row], R1: fields[3].Numbers[row], R2: fields[4].Numbers[row], ACD: depth.Number(row)}
		if powers {
			eye.R1, eye.R2 = iol.Radius(eye.R1, a.Settings.KIndex), iol.Radius(eye.R2, a.Settings.KIndex)
		}
		return eye
	}
}
