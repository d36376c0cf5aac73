package refraction

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/loaders/table"
	"iolbench/stats/iol"
)

// fixedConstant is one --constant: [FORMULA.]NAME[@LENS]=VALUE, or FORMULA[@LENS]=VALUE.
type fixedConstant struct {
	text          string // as typed
	formula, name string // as keys; "" matches any
	lens          string // "" for every lens
	value         float64
}

// fixedConstants never changes, so its address can stand for it in a stage's key. Nil fixes none.
type fixedConstants struct{ list []fixedConstant }

// newFixedConstants puts the more specific later, so that they win: one that
// names a lens over one that names a formula, and that over one that names neither.
func newFixedConstants(list []fixedConstant) *fixedConstants {
	slices.SortStableFunc(list, func(a, b fixedConstant) int { return a.specificity() - b.specificity() })
	return &fixedConstants{list: list}
}

func (c fixedConstant) specificity() int {
	specificity := 0
	if c.lens != "" {
		specificity += 2
	}
	if c.formula != "" {
		specificity++
	}
	return specificity
}

func (f *fixedConstants) all() []fixedConstant {
	if f == nil {
		return nil
	}
	return f.list
}

func parseConstant(text string) (fixedConstant, error) {
	target, digits, _ := strings.Cut(text, "=")
	value, ok := table.ParseNumber(digits)
	if !ok {
		return fixedConstant{}, errors.New("write NAME=VALUE, such as A=119.0")
	}
	target, lens, _ := strings.Cut(target, "@")
	c := fixedConstant{text: text, lens: strings.TrimSpace(lens), value: value}
	isFormula := func(model iol.Formula) bool { return loaders.Key(model.Name) == loaders.Key(target) }
	if formula, name, dotted := strings.Cut(target, "."); dotted {
		c.formula, c.name = loaders.Key(formula), loaders.Key(name)
	} else if slices.ContainsFunc(iol.Formulas(), isFormula) {
		c.formula = loaders.Key(target)
	} else {
		c.name = loaders.Key(target)
	}
	models := c.models()
	if len(models) == 0 || c.formula == "" && c.name == "" {
		return c, errors.New("name a formula such as SRK/T, a constant (A, SF, pACD, a0, a1, a2, H), " +
			"or a Wang-Koch formula's .slope, .intercept or .limit")
	}
	if c.setsLensConstant(&models[0]) {
		return c, CheckConstant(models[0].Constant, value)
	}
	return c, nil
}

// shownConstant is a --constant with its lens as that may be printed.
func shownConstant(r *study.Request, text string) string {
	c, err := parseConstant(text)
	lenses := lensesOf(r.Data)
	lens := lenses.find(c.lens)
	if err != nil || c.lens == "" || lens < 0 {
		return text
	}
	if shown := r.ShownLabel(lenses.field, int32(lens)); shown != lenses.names[lens] {
		return strings.Replace(text, c.lens, shown, 1)
	}
	return text
}

// CheckConstant refuses a value that no lens has, such as an A-constant given for a surgeon factor.
func CheckConstant(constant iol.Constant, value float64) error {
	low, high := math.Floor(constant.Near(leastA)), math.Ceil(constant.Near(greatestA))
	if value < low || value > high {
		return fmt.Errorf("%s must be from %g to %g", constant, low, high)
	}
	return nil
}

// models lists the formulas in which the constant fixes something.
func (c fixedConstant) models() []iol.Formula {
	return slices.DeleteFunc(iol.Formulas(), func(model iol.Formula) bool {
		_, setsCoefficient := c.coefficient(&model)
		return !setsCoefficient && !c.setsLensConstant(&model)
	})
}

func (c fixedConstant) concerns(model *iol.Formula) bool {
	return c.formula == "" || c.formula == loaders.Key(model.Name)
}

func (c fixedConstant) setsLensConstant(model *iol.Formula) bool {
	return c.concerns(model) && (c.name == "" || c.name == loaders.Key(string(model.Constant)))
}

// coefficient returns the one of a formula's coefficients that the constant fixes, if any.
func (c fixedConstant) coefficient(model *iol.Formula) (iol.Coefficient, bool) {
	for _, coefficient := range model.Coefficients {
		if c.concerns(model) && c.name == coefficient.String() {
			return coefficient, true
		}
	}
	return 0, false
}

func (c fixedConstant) isFor(lens string) bool { return c.lens == "" || sameLens(c.lens, lens) }

// apply begins a formula's calibration for one lens.
func (f *fixedConstants) apply(model iol.Formula, lens string) calibration {
	c := calibration{model: model, constant: math.NaN()}
	for _, constant := range f.all() {
		if !constant.isFor(lens) {
			continue
		}
		if constant.setsLensConstant(&model) {
			c.constant = constant.value
			c.how = fixed
		}
		if coefficient, sets := constant.coefficient(&model); sets {
			c.model = c.model.With(coefficient, constant.value)
			c.fixedCoefficients = append(c.fixedCoefficients, coefficient)
		}
	}
	return c
}

// lensConstant returns the first formula whose constant is fixed for a lens, from
// which those of the others can be converted. It is SRK/T if that is one of them.
func (f *fixedConstants) lensConstant(lens string) (calibration, bool) {
	if f == nil {
		return calibration{}, false
	}
	for _, model := range iol.Formulas() {
		if c := f.apply(model, lens); c.how == fixed {
			return c, true
		}
	}
	return calibration{}, false
}

// check refuses a constant that could do nothing on this data.
func (c fixedConstant) check(data *loaders.Dataset) error {
	lenses := lensesOf(data)
	if c.lens != "" && lenses.find(c.lens) < 0 {
		return study.Usagef("--constant: there is no lens %q; the lenses are: %s",
			c.lens, say.ShortList(lenses.named()))
	}
	models := c.models()
	computable := func(model iol.Formula) bool { return lacking(data, &model) == nil }
	if !slices.ContainsFunc(models, computable) {
		return study.Usagef("--constant %s: %s cannot be computed from this file; it needs %s",
			c.text, models[0].Name, strings.Join(lacking(data, &models[0]), ", "))
	}
	return nil
}
