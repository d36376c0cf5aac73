package refraction

import (
	"slices"
	"strings"

	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
	"iolbench/stats/iol"
)

// formula is one formula's prediction errors, for every row of the data.
type formula struct {
	contest.Formula // its errors are nil, if it is computed, until its constants are known

	lenses []calibration // by lens; nil if all the errors are as found

	model *iol.Formula   // nil if the file brings the errors
	field *loaders.Field // and nil if it does not
}

func (f *formula) computed() bool { return f.model != nil }

// constantName is what zeroing changes in the formula.
func (f *formula) constantName() string {
	if !f.computed() {
		return shiftName
	}
	return string(f.model.Constant)
}

// value is what [formula.constantName] amounts to in a calibration.
func (f *formula) value(c calibration) float64 {
	if !f.computed() {
		return c.shift
	}
	return c.constant
}

// formulasOf lists the formulas that the file brings, then those that can be computed from it.
func formulasOf(data *loaders.Dataset) []*formula {
	var imported, computed []*formula
	taken := map[string]bool{}
	for _, model := range iol.Formulas() {
		// A file's own Castrop has its lens's three constants, so it is not also computed with two of them fixed.
		isBrought := model.Name == "Castrop" && data.Item(model.Name) != nil
		if lacking(data, &model) == nil && !isBrought {
			computed = append(computed, &formula{Formula: contest.Formula{Name: model.Name}, model: &model})
			taken[model.Name] = true
		}
	}
	for _, field := range data.Items {
		name := field.Name
		if taken[name] {
			name += " (file)"
		}
		name = study.Distinct(name, taken)
		imported = append(imported, &formula{Formula: contest.Formula{Name: name, Errors: field.Numbers}, field: field})
	}
	all := append(imported, computed...)
	for i, f := range all {
		f.ID = int32(i)
	}
	return all
}

func idsOf(formulas []*formula) []int32 {
	ids := make([]int32, len(formulas))
	for i, f := range formulas {
		ids[i] = f.ID
	}
	return ids
}

func namesOf(formulas []*formula) (names []string) {
	for _, f := range formulas {
		names = append(names, f.Name)
	}
	return names
}

// corneaRoles are the two columns that give the cornea, which may be one column twice.
func corneaRoles(data *loaders.Dataset) (first, second *loaders.Role) {
	switch {
	case data.Has(r1, r2):
		return r1, r2
	case data.Has(K1, K2):
		return K1, K2
	case data.Has(K):
		return K, K
	case data.Has(r1):
		return r1, r1
	}
	return K1, K2
}

// inputRoles are the columns without which a formula has no error, the outcome among them.
func inputRoles(data *loaders.Dataset, model *iol.Formula) []*loaders.Role {
	first, second := corneaRoles(data)
	columns := map[iol.Input][]*loaders.Role{
		iol.Length:    {AL},
		iol.Power:     {IOLPower, SEQ},
		iol.Cornea:    {first, second},
		iol.Depth:     {ACD},
		iol.Thickness: {lensThickness},
	}
	var needed []*loaders.Role
	for _, input := range model.Inputs {
		needed = append(needed, columns[input]...)
	}
	return slices.Compact(needed)
}

// lacking names the columns that a formula needs and the data does not have.
func lacking(data *loaders.Dataset, model *iol.Formula) []string {
	var names []string
	for _, role := range inputRoles(data, model) {
		if !data.Has(role) {
			names = append(names, role.Name)
		}
	}
	return names
}

// hasBiometry reports whether the data has each eye's length, cornea and implanted power.
func hasBiometry(data *loaders.Dataset) bool {
	first, second := corneaRoles(data)
	return data.Has(AL, first, second, IOLPower)
}

// lack is a formula that cannot be computed, with the columns that it needs.
type lack struct{ formula, needs string }

// uncomputable lists the formulas that lack an input.
func uncomputable(data *loaders.Dataset) []lack {
	var all []lack
	for _, model := range iol.Formulas() {
		if names := lacking(data, &model); names != nil {
			all = append(all, lack{formula: model.Name, needs: strings.Join(names, ", ")})
		}
	}
	return all
}

// inputFields are the columns that a formula reads, which the data must have.
func inputFields(data *loaders.Dataset, model *iol.Formula) []*loaders.Field {
	var fields []*loaders.Field
	for _, role := range inputRoles(data, model) {
		fields = append(fields, data.Field(role))
	}
	return fields
}
