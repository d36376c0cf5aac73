package refraction

import (
	"math"
	"slices"

	"iolbench/internal/say"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// setAsideTemplates finds the rows in which a spreadsheet's formulas give 0 for want of an eye.
// One eye can have no error in every formula, so something else must show that a row is unused.
func setAsideTemplates(sheet *loaders.Sheet, formulas []*loaders.Column) {
	const zerosAtFoot, zerosAnywhere = 4, 8 // so many in one stretch are no chance, unless errors are coarse
	rows := sheet.Table.Rows()
	var withoutEye, inStretches []int
	perfect, atFoot := 0, 0
	for from := 0; from < rows && formulas != nil; from++ {
		if math.Abs(formulas[0].Cells.Number(from)) > 0 {
			continue // most rows end here, which keeps a large file quick
		}
		to := from
		for to < rows && hasOnlyZeros(sheet, formulas, to) {
			to++
		}
		zeros := (to - from) * len(formulas)
		isStretch := to-from < rows && (zeros >= zerosAnywhere && len(formulas) > 1 || to == rows && zeros >= zerosAtFoot)
		for row := from; row < to; row++ {
			if lacksAnEye(sheet, row) {
				withoutEye = append(withoutEye, row)
				continue
			}
			perfect++
			if isStretch {
				inStretches = append(inStretches, row)
			}
			if isStretch && to == rows {
				atFoot++
			}
		}
		from = to
	}
	unused := withoutEye
	if inStretches != nil && perfect > countNearlyPerfect(sheet, formulas) {
		unused = slices.Sorted(slices.Values(slices.Concat(withoutEye, inStretches)))
	} else if atFoot > 0 {
		sheet.Data.Note("The file ends with %s in which every error is 0. They count, since as many other eyes are "+
			"only one step from that; delete them if they are a template's.", say.Plural(atFoot, "row"))
	}
	if len(unused) < rows {
		sheet.Table.SetAside(unused, "an unused row of a template: it has only zeros")
	}
}

// countNearlyPerfect counts the rows whose largest value is one step of the file's rounding from zero.
// Among real eyes they outnumber the rows of zeros, however the file is sorted.
func countNearlyPerfect(sheet *loaders.Sheet, formulas []*loaders.Column) (count int) {
	step := math.Inf(1)
	for row := range sheet.Table.Rows() {
		largest := 0.0
		for _, c := range formulas {
			if size := math.Abs(c.Cells.Number(row)); size > 0 {
				largest = max(largest, size)
				if size < step-order.Tolerance {
					step, count = size, 0
				}
			}
		}
		if largest > 0 && largest <= step+order.Tolerance {
			count++
		}
	}
	return count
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
