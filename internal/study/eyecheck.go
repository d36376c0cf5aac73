package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"iolbench/loaders"
	"iolbench/stats/iol"
	"iolbench/stats/order"
)

// EyeRoles are the measurements of an eye check, in the order they are asked for.
var EyeRoles = []loaders.Role{loaders.AL, loaders.K1, loaders.K2, loaders.ACD, loaders.IOLPower, loaders.SEQ}

// EyeEntry is one operated eye as typed in.
type EyeEntry struct {
	Patient, Eye, Lens string
	Values             map[loaders.Role]float64
	A                  float64 // the A-constant, or 0
}

func (e EyeEntry) value(role loaders.Role) float64 {
	if x, given := e.Values[role]; given {
		return x
	}
	return nan
}

// Complete derives the spherical equivalent from a sphere, both K from a mean
// one, and the A-constant from the settings.
func (e *EyeEntry) Complete(s Settings) {
	if sphere, given := e.Values[loaders.Sphere]; given {
		e.Values[loaders.SEQ] = sphere + e.Values[loaders.Cylinder]/2
	}
	if k, given := e.Values[loaders.K]; given {
		e.Values[loaders.K1], e.Values[loaders.K2] = k, k
	}
	if c := s.calibration(iol.Formulas()[0], e.Lens); c.Fixed {
		e.A = c.Value
	}
}

// Records is the entry as a row of a file that iolbench opens again, under its header.
func (e EyeEntry) Records() ([][]string, error) {
	if e.Patient == "" {
		return nil, errors.New("an entry needs a patient to be saved")
	}
	header, row := []string{"patient", "eye", "lens"}, []string{e.Patient, loaders.EyeLabel(e.Eye), e.Lens}
	for _, role := range EyeRoles {
		header, row = append(header, string(role)), append(row, plain(e.value(role)))
	}
	return [][]string{append(header, "a_constant"), append(row, plain(cmp.Or(e.A, nan)))}, nil
}

// Converted is the source of a constant that was derived from the A-constant.
const Converted = "from A"

// Prediction is one formula's account of an eye.
type Prediction struct {
	Formula          string
	Constant         iol.Constant
	Value            float64
	Source           string // of the constant
	Predicted, Error float64
	AsLarge          float64 // the percentage of the reference's errors that are at least as large
	Needs            string
}

// CheckEye computes every formula for an entry. The reference may be nil.
func (s Settings) CheckEye(entry EyeEntry, r *Reference) ([]Prediction, error) {
	var needs []string
	for _, role := range []loaders.Role{loaders.AL, loaders.K1, loaders.K2, loaders.IOLPower} {
		if math.IsNaN(entry.value(role)) {
			needs = append(needs, role.About())
		}
	}
	if needs != nil {
		return nil, fmt.Errorf("still needed: %s", strings.Join(needs, ", "))
	}
	eye := iol.Eye{Length: entry.value(loaders.AL), ACD: entry.value(loaders.ACD), Power: entry.value(loaders.IOLPower),
		R1: iol.Radius(entry.value(loaders.K1), s.KIndex), R2: iol.Radius(entry.value(loaders.K2), s.KIndex)}
	var predictions []Prediction
	for _, model := range iol.Formulas() {
		calibration, source := s.constantFor(model, entry, r)
		p := Prediction{Formula: model.Name, Constant: model.Constant, Value: calibration.Value, Source: source, AsLarge: nan}
		p.Predicted = calibration.Model.Optics(eye).Refraction(p.Value)
		p.Error = entry.value(loaders.SEQ) - p.Predicted
		switch {
		case math.IsNaN(p.Value):
			p.Needs = string(model.Constant)
		case math.IsNaN(p.Predicted):
			p.Needs = string(loaders.ACD)
		case r != nil && len(r.sizes[p.Formula]) > 0 && p.Error == p.Error:
			sizes := r.sizes[p.Formula]
			p.AsLarge = 100 * float64(len(sizes)-sort.SearchFloat64s(sizes, math.Abs(p.Error)-order.Tolerance)) / float64(len(sizes))
		}
		predictions = append(predictions, p)
	}
	if !slices.ContainsFunc(predictions, func(p Prediction) bool { return p.Needs == "" }) {
		return nil, errors.New("still needed: the lens's A-constant")
	}
	return predictions, nil
}

// constantFor takes the formula's own constant if it is given, else converts the
// A-constant, else takes the one optimised for this lens in the reference.
func (s Settings) constantFor(model iol.Formula, entry EyeEntry, r *Reference) (Calibration, string) {
	c := s.calibration(model, entry.Lens)
	switch {
	case c.Fixed:
		return c, "given"
	case entry.A != 0 && model.Constant == iol.A:
		c.Value = entry.A
		return c, "given"
	case entry.A != 0:
		c.Value = model.Constant.FromA(entry.A)
		return c, Converted
	case r == nil:
		return c, ""
	}
	lens := slices.IndexFunc(r.lenses, func(lens string) bool { return strings.EqualFold(lens, entry.Lens) })
	if i := slices.IndexFunc(r.formulas, func(f *Formula) bool { return f.Name == model.Name && f.Computed() }); i >= 0 && lens >= 0 {
		return r.formulas[i].Lenses[lens], "cohort"
	}
	return c, ""
}
