package study

import (
	"math"
	"slices"
	"strings"
	"sync"

	"iolbench/loaders"
	"iolbench/stats/describe"
	"iolbench/stats/iol"
	"iolbench/stats/order"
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

// Lenses lists the lenses. The last, with no name, stands for the eyes that name none.
func (s *Study) Lenses() []string {
	if lenses := s.Data.Field(loaders.Lens); lenses != nil {
		return append(slices.Clone(lenses.Labels), "")
	}
	return []string{""}
}

// lensOf returns a reader of each row's index in Lenses.
func (s *Study) lensOf() func(row int32) int32 {
	lenses, none := s.Data.Field(loaders.Lens), int32(len(s.Lenses())-1)
	return func(row int32) int32 {
		if code := lenses.Code(row); code >= 0 {
			return code
		}
		return none
	}
}

// byLens deals rows to their lenses, but only if that is asked for. Nil stands for every row.
func (s *Study) byLens(rows []int32) func() [][]int32 {
	return sync.OnceValue(func() [][]int32 {
		if rows == nil {
			rows = order.Identity(s.Data.Rows())
		}
		return partition(rows, len(s.Lenses()), s.lensOf())
	})
}

// zeroed returns the formula with its mean error zero in each lens of the basis rows.
func (a *Analysis) zeroed(source *Formula, basis, everyRow func() [][]int32, key string) *Formula {
	zeroed, _ := a.formulas.get(source.id+key, func() (*Formula, error) {
		f, names := *source, a.Lenses()
		f.id, f.Errors, f.Origin = source.id+key, make([]float64, a.Data.Rows()), Shifted
		if f.Computed() {
			f.Origin = Optimised
		}
		for lens, rows := range basis() {
			start := Calibration{Value: nan}
			if f.Computed() {
				start = a.Settings.calibration(*f.model, names[lens])
				if a.Settings.FitHaigis && f.model.NeedsACD() && !start.Fixed {
					start.Model = a.fitHaigis(start.Model, rows)
				}
			}
			if start.Fixed {
				f.Origin = Fixed
			}
			f.Lenses = append(f.Lenses, a.calibrate(source, start, rows, everyRow()[lens], f.Errors))
		}
		return &f, nil
	})
	return zeroed
}

func (a *Analysis) fitHaigis(model iol.Formula, rows []int32) iol.Formula {
	eyes, eyeOf := make([]iol.Eye, len(rows)), a.biometry(&model)
	for i, row := range rows {
		eyes[i] = eyeOf(row)
	}
	fitted, _ := model.FitHaigis(eyes, order.Gather(a.Data.Field(loaders.SEQ).Numbers, rows))
	return fitted
}

// calibrate zeroes the mean error on the basis rows, unless the constant is
// fixed, and writes the errors of the given rows, which include the basis.
func (a *Analysis) calibrate(f *Formula, c Calibration, basis, rows []int32, errors []float64) Calibration {
	c.Eyes = len(basis)
	if !f.Computed() {
		c.Value = -describe.Mean(order.Gather(f.Errors, basis))
		for _, row := range rows {
			errors[row] = f.Errors[row] + c.Value
		}
		return c
	}
	eyeOf, actual := a.biometry(&c.Model), a.Data.Field(loaders.SEQ).Numbers
	optics := make([]iol.Optics, len(basis))
	for i, row := range basis {
		optics[i] = c.Model.Optics(eyeOf(row))
	}
	if !c.Fixed {
		c.Value = c.Model.Optimise(optics, order.Gather(actual, basis))
	}
	for _, row := range rows {
		if len(basis) > 0 && basis[0] == row {
			errors[row], basis, optics = actual[row]-optics[0].Refraction(c.Value), basis[1:], optics[1:]
		} else {
			errors[row] = actual[row] - c.Model.Optics(eyeOf(row)).Refraction(c.Value)
		}
	}
	return c
}
