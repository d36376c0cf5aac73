package refraction

import (
	"math"

	"iolbench/loaders"
)

// setAsideTemplates finds the rows in which a spreadsheet's formulas give 0 for want of an eye.
// One eye can have no error in every formula, so something else must show that a row is unused.
func setAsideTemplates(sheet *loaders.Sheet, formulas []*loaders.Column) {
	const zerosAtFoot, zerosAnywhere = 4, 8 // so many in one stretch are no chance
	rows := sheet.Table.Rows()
	var unused []int
	for from := 0; from < rows && formulas != nil; from++ {
		if math.Abs(formulas[0].Cells.Number(from)) > 0 {
			continue // spares a million rows the calls
		}
		to := from
		for to < rows && hasOnlyZeros(sheet, formulas, to) {
			to++
		}
		zeros := (to - from) * len(formulas)
		isStretch := to-from < rows && (zeros >= zerosAnywhere && len(formulas) > 1 || to == rows && zeros >= zerosAtFoot)
		for row := from; row < to; row++ {
			if isStretch || lacksAnEye(sheet, row) {
				unused = append(unused, row)
			}
		}
		from = to
	}
	if len(unused) < rows {
		sheet.Table.SetAside(unused, "an unused row of a template: it has only zeros")
	}
}

func hasOnlyZeros(sheet *loaders.Sheet, formulas []*loaders.Column, row int) bool {
	hasZero := false
	for _, c := range formulas {
		x := sheet.Number(c, row)
		if x != 0 && !math.IsNaN(x) {
			return false
		}
		hasZero = hasZero || x == 0
	}
	return hasZero
}

// lacksAnEye reports whether a row has no outcome, or no patient and no side, though the file has such columns.
func lacksAnEye(sheet *loaders.Sheet, row int) bool {
	isBlank := func(role *loaders.Role) bool {
		c := sheet.With(role)
		return c != nil && (c.Cells.IsBlank(row) || role.Label && c.Cells.Text(row) == "0")
	}
	isNobody := isBlank(loaders.Patient) && (!sheet.Has(loaders.Eye) || isBlank(loaders.Eye))
	return isNobody || isBlank(SEQ) || !sheet.Has(SEQ) && isBlank(Sphere)
}
