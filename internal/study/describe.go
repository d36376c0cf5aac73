package study

import (
	"fmt"
	"math"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/accuracy"
	"iolbench/stats/describe"
	"iolbench/stats/normality"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

// Variable is a formula's errors or a measurement, on the cohort's eyes.
type Variable struct {
	Name, Unit string
	Formula    *Formula // nil for a measurement
	values     func() []float64
}

// Values has one value for each eye of the cohort, NaN where it is missing.
func (v Variable) Values() []float64 { return v.values() }

// Present has the values that are not missing.
func (v Variable) Present() []float64 {
	if v.Formula != nil {
		return v.values()
	}
	return slices.DeleteFunc(v.values(), math.IsNaN)
}

// ErrorVariables returns the picked formulas' errors, the lowest SD first.
func (a *Analysis) ErrorVariables() ([]Variable, error) {
	bySD := *a
	bySD.Settings.Metric = accuracy.Metric{Kind: accuracy.SD}
	c, items, err := bySD.Ranked()
	variables := make([]Variable, len(items))
	for i, item := range items {
		variables[i] = Variable{item.Name, "D", item.Formula, func() []float64 { return c.Errors(item.Formula) }}
	}
	return variables, err
}

var units = map[loaders.Role]string{
	loaders.AL: "mm", loaders.K: "D", loaders.K1: "D", loaders.K2: "D", loaders.R1: "mm", loaders.R2: "mm", loaders.ACD: "mm",
	loaders.LT: "mm", loaders.PreopSEQ: "D", loaders.SEQ: "D", loaders.IOLPower: "D", loaders.BCVA: "logMAR",
}

func measurement(c *Cohort, field *loaders.Field) Variable {
	return Variable{field.Name, units[loaders.Role(field.Name)], nil, func() []float64 { return order.Gather(field.Numbers, c.Rows) }}
}

// BiometryVariables returns those of the paper's Figures 2 and 3 that the file has.
func (a *Analysis) BiometryVariables() (variables []Variable, err error) {
	c, err := a.Cohort()
	for _, role := range []loaders.Role{loaders.AL, loaders.K, loaders.ACD, loaders.LT, loaders.PreopSEQ} {
		if field := a.Data.Field(role); field != nil && err == nil {
			variables = append(variables, measurement(c, field))
		}
	}
	return variables, err
}

// Variable finds a picked formula or a numeric column by name.
func (a *Analysis) Variable(name string) (Variable, error) {
	variables, err := a.ErrorVariables()
	if err != nil {
		return Variable{}, err
	}
	if i := IndexOf(name, len(variables), func(i int) string { return variables[i].Name }); i >= 0 {
		return variables[i], nil
	}
	field, err := a.Data.Find(name)
	if err != nil || field.IsLabel() {
		return Variable{}, Usagef("%q is neither a picked formula nor a column of numbers", name)
	}
	c, err := a.Cohort()
	return measurement(c, field), err
}

// IndexOf finds a name among n: exactly if it can, and else apart from case and punctuation.
func IndexOf(name string, n int, nameOf func(i int) string) int {
	loose, key := -1, loaders.Key(name)
	for i := range n {
		if nameOf(i) == name {
			return i
		}
		if loose < 0 && key != "" && loaders.Key(nameOf(i)) == key {
			loose = i
		}
	}
	return loose
}

// Described is a variable with the paper's statistics.
type Described struct {
	Variable
	Signed, Absolute describe.Summary
}

// Describe summarises each variable and its absolute value.
func (a *Analysis) Describe(variables []Variable) ([]Described, error) {
	return parallel.Map(a.ctx, len(variables), func(i int) Described {
		x := variables[i].Present()
		return Described{variables[i], describe.Summarise(x), describe.Summarise(describe.Abs(x))}
	})
}

// Shape is a variable's distribution, reduced to what can be drawn.
type Shape struct {
	Variable
	Summary        describe.Summary
	X, Density     []float64
	Scores, Values []float64 // of a Q-Q plot
}

// Shapes estimates each variable's distribution, or that of its absolute value.
func (a *Analysis) Shapes(variables []Variable, absolute bool) ([]Shape, error) {
	return parallel.Map(a.ctx, len(variables), func(i int) Shape {
		x := variables[i].Present()
		if absolute {
			x = describe.Abs(x)
		}
		s := Shape{Variable: variables[i], Summary: describe.Summarise(x)}
		if !(s.Summary.SD > 0) {
			return s
		}
		sorted := order.Sorted(x)
		low, high := s.Summary.Mean-4*s.Summary.SD, s.Summary.Mean+4*s.Summary.SD
		if absolute {
			low, high = 0, 4*s.Summary.RMSE
		}
		s.X, s.Density = describe.Density(sorted, low, high, 161, absolute)
		s.Scores, s.Values = normality.QQ(sorted)
		return s
	})
}

// Normality is a variable with its tests of normality.
type Normality struct {
	Variable
	Summary                  describe.Summary
	Geary, Shapiro, Anderson normality.Result
	Bands                    normality.Bands
}

// Normality tests each variable.
func (a *Analysis) Normality(variables []Variable) ([]Normality, error) {
	return parallel.Map(a.ctx, len(variables), func(i int) Normality {
		x := variables[i].Present()
		summary, sorted := describe.Summarise(x), order.Sorted(x)
		return Normality{variables[i], summary, normality.Geary(summary), normality.ShapiroWilk(sorted), normality.AndersonDarling(sorted), normality.ExcessBands(x)}
	})
}

// OffCentre names the formulas whose errors are as found and whose mean differs
// from zero: by 0.005 D, the most that prints as 0.00.
func (a *Analysis) OffCentre() (names []string, err error) {
	c, err := a.AnyCohort()
	if err != nil {
		return nil, err
	}
	for _, f := range c.Formulas {
		if f.Origin != AsFound {
			continue
		}
		mean, _ := a.estimates.get(c.key+f.id, func() (float64, error) {
			sum := 0.0
			for _, row := range c.Rows {
				sum += f.Errors[row]
			}
			return sum / float64(len(c.Rows)), nil
		})
		if math.Abs(mean) >= 0.005 {
			names = append(names, fmt.Sprintf("%s %+.3f", f.Name, mean))
		}
	}
	return names, nil
}
