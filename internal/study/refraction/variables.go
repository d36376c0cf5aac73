package refraction

import (
	"context"
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
	"iolbench/stats/describe"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

// variable is a formula's errors or a measurement, on the cohort's eyes.
type variable struct {
	name    string
	formula *formula       // nil for a measurement
	field   *loaders.Field // nil for a formula
	eyes    *contest.Eyes
}

// values has one value for each eye, NaN where it is missing. They must not be changed.
func (v variable) values() []float64 {
	if v.formula != nil {
		return v.eyes.ErrorsOf(&v.formula.Formula)
	}
	return order.Gather(v.field.Numbers, v.eyes.Rows)
}

// present has the values that are not missing.
func (v variable) present() []float64 {
	if v.formula != nil {
		return v.values()
	}
	return slices.DeleteFunc(v.values(), math.IsNaN)
}

// column has a value for every row of the data. They must not be changed.
func (v variable) column() []float64 {
	if v.formula != nil {
		return v.formula.Errors
	}
	return v.field.Numbers
}

// errorVariables returns the picked formulas' errors, the lowest SD first.
func (a *analysis) errorVariables(ctx context.Context) ([]variable, error) {
	ranked, err := a.bySD(ctx)
	if err != nil {
		return nil, err
	}
	variables := make([]variable, len(ranked))
	for i, f := range ranked {
		variables[i] = variable{name: f.Name, formula: f, eyes: &a.cohort.Eyes}
	}
	return variables, nil
}

func (a *analysis) measurement(field *loaders.Field) variable {
	return variable{name: field.Name, field: field, eyes: &a.cohort.Eyes}
}

// biometryVariables returns those of the paper's Figures 2 and 3 that the file has.
func (a *analysis) biometryVariables() []variable {
	var variables []variable
	for _, role := range []*loaders.Role{AL, K, ACD, lensThickness, preopSEQ} {
		if field := a.Data.Field(role); field != nil {
			variables = append(variables, a.measurement(field))
		}
	}
	return variables
}

// findVariable finds by name one of the formulas, or else a column of numbers.
func (a *analysis) findVariable(name string, formulas []variable) (variable, error) {
	var names []string
	for _, v := range formulas {
		names = append(names, v.name)
	}
	i, err := study.IndexOf(name, names)
	switch {
	case err != nil:
		return variable{}, err
	case i >= 0:
		return formulas[i], nil
	}
	field, err := a.Data.Find(name)
	if err != nil || field.IsLabel() {
		return variable{}, study.Usagef("%q is neither a picked formula nor a column of numbers", name)
	}
	return a.measurement(field), nil
}

// described is a formula with the paper's statistics.
type described struct {
	variable
	signed, absolute describe.Summary
}

// describeFormulas summarises each picked formula, the lowest SD first.
func (a *analysis) describeFormulas(ctx context.Context) ([]described, error) {
	variables, err := a.errorVariables(ctx)
	if err != nil {
		return nil, err
	}
	return parallel.Map(ctx, len(variables), func(i int) described {
		x := variables[i].values()
		return described{
			variable: variables[i],
			signed:   describe.Summarise(x),
			absolute: describe.Summarise(describe.Abs(x)),
		}
	})
}
