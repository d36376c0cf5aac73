package refraction

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"iolbench/loaders"
	"iolbench/loaders/table"
)

// takeNameColumn returns the column that names each row's formula, if the layout
// is long. It takes away the column's role, so that it is read as labels.
func takeNameColumn(sheet *loaders.Sheet) *loaders.Column {
	aliases := loaders.WordList(formulaRole.Aliases)
	names := sheet.First(func(c *loaders.Column) bool {
		return c.Role == formulaRole && c.Numbers == 0 && (c.Assigned() || slices.ContainsFunc(aliases, c.Named))
	})
	if names != nil {
		names.Role = loaders.Ignore
	}
	return names
}

// pivot turns a row per eye and formula into a row per eye.
func pivot(sheet *loaders.Sheet, names *loaders.Column, values []*loaders.Column) error {
	data := sheet.Data
	names.Role = formulaRole
	names.As = "the formula of each row"
	if len(values) != 1 || !data.Has(loaders.Patient) {
		sheet.Ask(loaders.Question{
			Text:   "with a row per formula it needs a patient column and one column of values",
			Advice: "give --col patient=HEADER and --col error=HEADER",
		})
		return nil
	}
	values[0].As = values[0].Role.About
	formulas, err := takeFormulaLabels(data, names)
	if err != nil {
		return err
	}
	firstRows, eyeOf := gatherEyes(sheet, formulas)
	if err := table.CheckSize(len(firstRows), len(formulas.Labels)); err != nil {
		return err
	}
	errors := data.Items[0].Numbers
	data.Items = nil
	lines := data.Lines
	data.Keep(firstRows)
	for _, name := range formulas.Labels {
		data.Items = append(data.Items, &loaders.Field{Name: name, Numbers: loaders.MissingNumbers(len(firstRows))})
	}
	for i := range data.Problems {
		data.Problems[i].Row = eyeOf[data.Problems[i].Row]
	}
	for row, eye := range eyeOf {
		if eye == loaders.NoRow || math.IsNaN(errors[row]) {
			continue
		}
		switch formula := data.Items[formulas.Codes[row]]; {
		case math.IsNaN(formula.Numbers[eye]):
			formula.Numbers[eye] = errors[row]
		case formula.Numbers[eye] == errors[row]:
			data.Problems = append(data.Problems, loaders.Problem{
				Kind: loaders.Copy, File: sheet.Table.File, Line: int(lines[row]), Row: loaders.NoRow,
				Reason: "the same value of " + formula.Name + " for this eye as on an earlier line",
			})
		default:
			sheet.Ask(loaders.Question{
				Text: fmt.Sprintf("line %d gives %s a second value for the same patient, eye and visit",
					lines[row], formula.Name),
				Advice: "if it is the other eye or another visit, give --col eye=HEADER or --col visit=HEADER",
			})
			return nil
		}
	}
	return nil
}

// takeFormulaLabels removes the field of names, and returns it with one label for each formula.
func takeFormulaLabels(data *loaders.Dataset, names *loaders.Column) (*loaders.Field, error) {
	at := slices.IndexFunc(data.Fields, func(f *loaders.Field) bool { return f.Header == names.Header })
	typed := data.Fields[at]
	data.Fields = slices.Delete(data.Fields, at, at+1)
	if typed.Undecodable {
		return nil, fmt.Errorf("column %d (%s) %w", names.Origin().Position+1, names.Header, loaders.ErrUndecodable)
	}
	spellings := map[string]string{} // the least of each formula's spellings
	for _, label := range typed.Labels {
		name := cmp.Or(formulaName(label), label)
		usual, _ := identify(name)
		spellings[usual] = min(cmp.Or(spellings[usual], name), name)
	}
	formulas := typed.Relabel(func(label string) string {
		name := cmp.Or(formulaName(label), label)
		if usual, isKnown := identify(name); isKnown {
			return spellings[usual]
		}
		return name
	})
	return formulas, checkFormulaCount(len(formulas.Labels))
}

// gatherEyes numbers the eyes in the order in which they first appear, and gives each row's eye.
func gatherEyes(sheet *loaders.Sheet, formulas *loaders.Field) (firstRows []int32, eyeOf []int) {
	data := sheet.Data
	patients, sides, visits := data.Field(loaders.Patient), data.Field(loaders.Eye), data.Field(loaders.Visit)
	eyes := map[eyeIdentity]int{}
	eyeOf = make([]int, data.Rows())
	for row := range int32(data.Rows()) {
		if patients.IsMissing(row) || formulas.IsMissing(row) {
			data.Problems = append(data.Problems, loaders.Problem{
				Kind: loaders.NotData, File: sheet.Table.File, Line: int(data.Lines[row]), Row: int(row),
				Reason: "no patient or no formula",
			})
			eyeOf[row] = loaders.NoRow
			continue
		}
		eye := eyeIdentity{patient: patients.Code(row), side: sides.Code(row), visit: visits.Code(row)}
		if _, seen := eyes[eye]; !seen {
			eyes[eye] = len(firstRows)
			firstRows = append(firstRows, row)
		}
		eyeOf[row] = eyes[eye]
	}
	return firstRows, eyeOf
}

// eyeIdentity is the codes of an eye's labels at one visit.
type eyeIdentity struct{ patient, side, visit int32 }
