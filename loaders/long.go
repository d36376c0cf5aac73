package loaders

import (
	"cmp"
	"fmt"
	"slices"

	"iolbench/loaders/table"
)

// takeNameColumn returns the column that names each row's formula, if the layout is long.
func (r *reader) takeNameColumn() *column {
	for _, c := range r.columns {
		if c.role == Formula && c.numbers == 0 && (c.assigned() || aliases()[Key(c.cells.Header)].role == Formula) {
			c.ignore("")
			return c
		}
	}
	return nil
}

// pivot turns a row per eye and formula into a row per eye.
func (r *reader) pivot(names *column, values []*column) error {
	d := r.data
	names.role, names.as = Formula, "the formula of each row"
	if len(values) != 1 || d.Field(Patient) == nil {
		return r.unclear(names, "with a row per formula it needs a patient column and one column of values", "give --col patient=HEADER and --col error=HEADER")
	}
	r.fillDown(Patient, Eye)
	at := slices.IndexFunc(d.Fields, func(f *Field) bool { return f.Header == names.cells.Header })
	labels, patients, sides, errors := d.Fields[at], d.Field(Patient), d.Field(Eye), d.Formulas[0]
	if labels.Undecodable {
		return fmt.Errorf("column %d (%s) %s", names.position+1, labels.Header, undecodable)
	}
	d.Fields, d.Formulas = slices.Delete(d.Fields, at, at+1), nil
	formulas := newLabeller("", "")
	formulaOf := make([]int32, len(labels.Labels))
	for code, label := range labels.Labels {
		formulaOf[code] = formulas.code(cmp.Or(formulaName(label), label))
	}
	if n := len(formulas.field.Labels); n > MaxFormulas {
		return fmt.Errorf("it has %d formulas, and the limit is %d", n, MaxFormulas)
	}
	var firstRows []int32
	eyes, eyeOf := map[[2]int32]int{}, make([]int, d.Rows())
	for row := range int32(d.Rows()) {
		if eyeOf[row] = -1; patients.Codes[row] < 0 || labels.Codes[row] < 0 {
			d.Problems = append(d.Problems, Problem{Line: int(d.Lines[row]), Row: int(row), Reason: "no patient or no formula"})
			continue
		}
		key := [2]int32{patients.Codes[row], sides.Code(row)}
		if _, seen := eyes[key]; !seen {
			eyes[key], firstRows = len(firstRows), append(firstRows, row)
		}
		eyeOf[row] = eyes[key]
	}
	if err := table.CheckSize(len(firstRows), len(formulas.field.Labels)); err != nil {
		return err
	}
	for _, name := range formulas.field.Labels {
		d.Formulas = append(d.Formulas, &Field{Name: name, Numbers: missingNumbers(len(firstRows))})
	}
	for row, eye := range eyeOf {
		if eye < 0 {
			continue
		}
		formula := d.Formulas[formulaOf[labels.Codes[row]]]
		if before := formula.Numbers[eye]; before == before {
			return r.unclear(names, fmt.Sprintf("line %d gives %s a second value for the same patient and eye", d.Lines[row], formula.Name), "if it is the other eye, give --col eye=HEADER")
		}
		formula.Numbers[eye] = errors.Numbers[row]
	}
	for i := range d.Problems {
		p := &d.Problems[i]
		if code := labels.Codes[p.Row]; p.Field == errors.Name && code >= 0 {
			p.Field = d.Formulas[formulaOf[code]].Name
		}
		p.Row = eyeOf[p.Row]
	}
	values[0].as = values[0].role.About()
	d.keep(firstRows)
	return nil
}
