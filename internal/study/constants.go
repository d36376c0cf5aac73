package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
	"iolbench/loaders/table"
	"iolbench/stats/iol"
)

// FixedConstant is one --constant: [FORMULA.]NAME[@LENS]=VALUE, or FORMULA[@LENS]=VALUE.
type FixedConstant struct {
	formula, name, lens string // the first two as keys; "" matches any
	value               float64
}

// coefficients are a formula's numbers that can be fixed, beside its lens constant.
func coefficients(model *iol.Formula) map[string]*float64 {
	found := map[string]*float64{}
	if model.NeedsACD() {
		found["a1"], found["a2"] = &model.A1, &model.A2
	}
	if model.WangKoch.Slope != 0 {
		found["slope"], found["intercept"] = &model.WangKoch.Slope, &model.WangKoch.Intercept
	}
	return found
}

func parseConstant(s *Settings, text string) error {
	target, digits, _ := strings.Cut(text, "=")
	value, ok := table.ParseNumber(digits)
	if !ok {
		return errors.New("write NAME=VALUE, such as A=119.0")
	}
	target, lens, _ := strings.Cut(target, "@")
	formula, name, dotted := strings.Cut(target, ".")
	c := FixedConstant{loaders.Key(formula), loaders.Key(name), strings.TrimSpace(lens), value}
	if !dotted && !slices.ContainsFunc(iol.Formulas(), func(f iol.Formula) bool { return loaders.Key(f.Name) == c.formula }) {
		c.formula, c.name = "", c.formula
	}
	matched := false
	for _, model := range iol.Formulas() {
		if c.setsConstant(&model) {
			if err := CheckConstant(model.Constant, value); err != nil {
				return err
			}
		}
		matched = matched || c.setsConstant(&model) || c.concerns(&model) && coefficients(&model)[c.name] != nil
	}
	if !matched || target == "" {
		return errors.New("name a formula such as SRK/T, a constant (A, SF, pACD, a0, a1, a2), or a Wang-Koch formula's .slope or .intercept")
	}
	s.Constants = append(s.Constants, c)
	return nil
}

// CheckConstant refuses a value that no lens has, such as an A-constant given for a surgeon factor.
func CheckConstant(constant iol.Constant, value float64) error {
	if low, high := math.Floor(constant.FromA(108)), math.Ceil(constant.FromA(128)); value < low || value > high {
		return fmt.Errorf("%s must be from %g to %g", constant, low, high)
	}
	return nil
}

func (c FixedConstant) concerns(model *iol.Formula) bool {
	return c.formula == "" || c.formula == loaders.Key(model.Name)
}

func (c FixedConstant) setsConstant(model *iol.Formula) bool {
	return c.concerns(model) && (c.name == "" || c.name == loaders.Key(string(model.Constant)))
}

// calibration applies the fixed constants to a formula for one lens. The last one given wins.
func (s Settings) calibration(model iol.Formula, lens string) Calibration {
	calibration := Calibration{Value: nan}
	for _, c := range s.Constants {
		switch coefficient := coefficients(&model)[c.name]; {
		case c.lens != "" && !strings.EqualFold(c.lens, lens):
		case c.setsConstant(&model):
			calibration.Value, calibration.Fixed = c.value, true
		case c.concerns(&model) && coefficient != nil:
			*coefficient = c.value
		}
	}
	calibration.Model = model
	return calibration
}

// checkConstants refuses a constant that would silently do nothing.
func (a *Analysis) checkConstants() error {
	lenses := a.Lenses()
	for _, c := range a.Settings.Constants {
		if c.lens != "" && !slices.ContainsFunc(lenses, func(lens string) bool { return strings.EqualFold(lens, c.lens) }) {
			return Usagef("--constant: there is no lens %q; the lenses are: %s", c.lens, Some(lenses[:len(lenses)-1]))
		}
		if !slices.ContainsFunc(a.Available(), (*Formula).Computed) {
			return Usagef("--constant: no formula can be computed from this file; SRK/T needs %s", a.Unavailable()[0].Needs)
		}
	}
	return nil
}
