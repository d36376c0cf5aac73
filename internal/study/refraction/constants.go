package refraction

import (
	"context"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/iol"
)

var constantsView = study.View{
	Name: "constants", Title: "Constants", Tab: study.DataTab,
	About:    "the optimised lens constants",
	Build:    study.From((*analysis).constantsPage),
	Settings: []*study.Setting{Constant.Setting, FitHaigis.Setting},
	Hints:    []study.Hint{Constant.Hint("fix a constant")},
}

// constantRow is one number of one formula for one lens.
type constantRow struct {
	formula, lens string
	lensInWords   string
	name          string
	value         float64
	how           string
	eyes          int
}

func (a *analysis) constantsPage(ctx context.Context) (*page.Page, error) {
	formulas, err := a.withComputed(ctx)
	if err != nil {
		return nil, err
	}
	if err := a.checkFits(formulas); err != nil {
		return nil, err
	}
	var rows []constantRow
	for _, f := range formulas {
		for lens, c := range f.lenses {
			if a.cohort.basis[lens] > 0 && c.how != asFound {
				rows = append(rows, a.constantRows(f, lens)...)
			}
		}
	}
	slices.SortStableFunc(rows, func(x, y constantRow) int { return loaders.CompareLabels(x.lens, y.lens) })
	p := &page.Page{Finding: constantsFinding(slices.Clone(rows)), Notes: a.constantsNotes(formulas)}
	grid := constantsGrid(rows)
	for _, lack := range uncomputable(a.Data) {
		rows = append(rows, constantRow{formula: lack.formula, value: math.NaN(), how: "needs " + lack.needs})
	}
	table := &page.Table{Rows: len(rows), Columns: []page.Column{
		page.Texts("formula", "Formula", func(i int) string { return rows[i].formula }),
		page.Texts("constant", "Constant", func(i int) string { return rows[i].name }),
		page.Numbers("value", "Value", 6, func(i int) float64 { return rows[i].value }),
		page.Texts("lens", "Lens", func(i int) string { return rows[i].lens }),
		page.Texts("how", "How", func(i int) string { return rows[i].how }),
		page.Counts("n", "Eyes", func(i int) int { return rows[i].eyes }),
	}}
	p.Parts = []page.Part{{Name: "constants", Title: "Lens constants", Table: table}}
	if grid.Rows > 0 {
		const title = "Each formula's constant, by lens"
		p.Parts = append(p.Parts, page.Part{Name: "grid", Title: title, Table: grid, Opens: true})
	}
	return p, nil
}

const (
	shiftName           = "shift"
	standardCoefficient = "standard"
)

// constantRows lists a formula's constant for a lens, then its flat shift and its coefficients.
func (a *analysis) constantRows(f *formula, lens int) []constantRow {
	c := f.lenses[lens]
	row := constantRow{
		formula: f.Name, lens: a.lensName(lens), lensInWords: a.describeLenses(lens)[0], eyes: c.eyes,
		name: f.constantName(), value: f.value(c), how: string(c.how),
	}
	if !c.how.zeroes() {
		row.eyes = a.cohort.basis[lens]
	}
	if c.how == fromFile {
		row.value = c.model.FromA(a.sharedAConstant(lens))
	}
	rows := []constantRow{row}
	if f.computed() && c.how == shiftedFlat {
		rows[0].how = "nominal"
		row.name, row.value = shiftName, c.shift
		rows = append(rows, row)
	}
	for _, coefficient := range c.model.Coefficients {
		row.name = coefficient.String()
		row.value = c.model.Value(coefficient)
		switch {
		case slices.Contains(c.fixedCoefficients, coefficient):
			row.how = string(fixed)
		case c.fitted && (coefficient == iol.A1 || coefficient == iol.A2):
			row.how = "fitted"
		default:
			row.how = standardCoefficient
		}
		rows = append(rows, row)
	}
	return rows
}

// sharedAConstant is the one that the file gives all the eyes of a lens, or NaN if there is none such.
func (a *analysis) sharedAConstant(lens int) float64 {
	column, shared := a.Data.Field(aConstant), math.NaN()
	for _, row := range a.cohort.Rows {
		switch own := column.Number(row); {
		case int(a.lenses.of(row)) != lens || math.IsNaN(own):
		case math.IsNaN(shared):
			shared = own
		case own != shared:
			return math.NaN()
		}
	}
	return shared
}

func constantsFinding(rows []constantRow) string {
	slices.SortStableFunc(rows, func(x, y constantRow) int { return y.eyes - x.eyes })
	shifts := 0
	for _, row := range rows {
		switch {
		case row.name == shiftName:
			shifts++
		case !math.IsNaN(row.value) && row.how == string(optimised):
			return fmt.Sprintf("%s, optimised on %s.", row.statement(), say.Plural(row.eyes, "eye"))
		}
	}
	for _, row := range rows {
		if !math.IsNaN(row.value) && (row.how == string(fixed) || row.how == string(fromFile)) {
			return fmt.Sprintf("%s, %s and not optimised.", row.statement(), row.how)
		}
	}
	switch {
	case shifts > 0:
		return "The errors are shifted to a mean of zero, and no lens constant is optimised."
	case len(rows) > 0:
		return "No lens has one constant: the errors are not zeroed."
	}
	return "The file's errors are as found, and no formula is computed."
}

func (row constantRow) statement() string {
	return fmt.Sprintf("%s has %s = %s for %s",
		row.formula, row.name, page.Fixed(row.value, 3), row.lensInWords)
}

func (a *analysis) constantsNotes(formulas []*formula) []string {
	var notes []string
	if slices.ContainsFunc(formulas, isUnchecked) {
		notes = append(notes, "Wang-Koch formulas replace a length L over the limit by slope x L + intercept. "+
			"The coefficients have not been checked against the printed paper.")
	}
	if a.Data.Has(IOLPower) && a.treated(moved).formulas != nil {
		notes = append(notes, "A shift is the mean of what is added. An eye with a stronger implant gets more of it.")
	}
	if slices.ContainsFunc(a.cohort.basis, func(eyes int) bool { return eyes > 0 && eyes < fewestToZeroSelf }) {
		notes = append(notes, fmt.Sprintf("A constant from under %d eyes is too rough to use in surgery.", fewestToZeroSelf))
	}
	unpicked := slices.DeleteFunc(slices.Clone(formulas), a.cohort.isPicked)
	_, failures := a.positionFits(unpicked) // a notice has those of the picked formulas
	return append(notes, failures...)
}
