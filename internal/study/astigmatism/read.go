package astigmatism

import (
	"fmt"
	"math"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/order"
)

// maxFormulas is the limit on those of a file.
const maxFormulas = 200

// reading is one sheet on its way to vectors.
type reading struct {
	sheet      *loaders.Sheet
	cylinders  []*cylinder // the refractions and the predictions
	quantities map[quantity]vectors
}

func read(sheet *loaders.Sheet, signs givenSigns) error {
	sheet.FindPatient()
	if sheet.Has(loaders.Patient) && !sheet.Has(loaders.Eye) && sheet.First(isKeratometry) == nil {
		sheet.AskVisitsOrEyes()
	}
	askAboutColumns(sheet)
	formulas := sheet.All(func(c *loaders.Column) bool { return isOfAFormula(c) || c.Role == errorX })
	if len(formulas) > maxFormulas {
		return fmt.Errorf("it has %d formulas, and the limit is %d", len(formulas), maxFormulas)
	}
	sheet.ReadFields(sheet.All(isSize)...)
	sheet.ReadIdentities()
	sheet.ReadDates()
	sheet.Data.DropLensPowers(nil)

	r := &reading{sheet: sheet, quantities: map[quantity]vectors{}}
	r.readCylinders()
	corneas := []*cylinder{readCornea(sheet, k1, k2, kCylinder), readCornea(sheet, postopK1, postopK2, postopKCylinder)}
	isOutcome := func(c *loaders.Column) bool { return c.Role == errorX || c.Role == errorRole }
	if !sheet.Has(Cylinder) && !sheet.HasQuestions() && !slices.ContainsFunc(formulas, isOutcome) &&
		(formulas != nil || corneas[1] == nil) {
		askAboutLack(sheet)
	}
	if err := settleSigns(sheet, r.cylinders, corneas[0], signs); err != nil || sheet.HasQuestions() {
		return err
	}
	for _, c := range slices.Concat(r.cylinders, corneas) {
		if c != nil {
			r.quantities[quantityOf(c.Column)] = c.vectors(sheet)
		}
	}
	r.shareWithinEyes()
	r.store()
	return r.addFormulas(formulas)
}

// readCylinders reads each that has an axis. Without one, an outcome or a prediction is asked about.
func (r *reading) readCylinders() {
	for _, c := range r.sheet.All(func(c *loaders.Column) bool { return isRefraction(c) || isOfAFormula(c) }) {
		isZero := !slices.ContainsFunc(c.Present(), func(x float64) bool { return x != 0 })
		switch {
		case c.Role == errorRole && hasAxis(r.sheet, c): // its size needs no sign
		case hasAxis(r.sheet, c) || isZero:
			r.cylinders = append(r.cylinders, readCylinder(r.sheet, c))
		case r.sheet.HasQuestions() && c.Assigned(): // its role is only supposed
		case c.Role == Cylinder || c.Role == Predicted || c.Role == targetCylinder:
			askForAxis(r.sheet, c)
		default:
			r.sheet.Data.Note("%q has no axis, so it is not used.", c.Header)
			c.Ignore("it has no axis")
		}
	}
}

// shareWithinEyes gives each visit of an eye what is known from before surgery, whether that has columns or a row.
func (r *reading) shareWithinEyes() {
	data := r.sheet.Data
	histories := data.Histories()
	if histories == nil {
		return
	}
	visits := data.Field(loaders.Visit)
	isNamedBefore := visits.Judge(loaders.IsBeforeSurgery)
	isBefore := func(row int32) bool {
		return !visits.IsMissing(row) && isNamedBefore[visits.Code(row)] || data.Field(loaders.FollowUp).Number(row) <= 0
	}
	if rows := order.Identity(data.Rows()); slices.ContainsFunc(rows, isBefore) {
		r.divide(achieved, refractionBefore, isBefore)
		r.divide(corneaBefore, corneaAfter, func(row int32) bool { return !isBefore(row) })
	}
	for q, v := range r.quantities {
		if q != achieved && q != corneaAfter {
			for _, f := range []*loaders.Field{v.x, v.y, v.se} {
				histories.Share(f, nil)
			}
		}
	}
	r.dropCopiedCorneas()
	for _, role := range []*loaders.Role{loaders.Lens, loaders.Surgeon, loaders.Group, loaders.Age} {
		if f := data.Field(role); f != nil {
			histories.Share(f, nil)
		}
	}
}

// divide moves some rows of a quantity to another, unless the file has that one already, or all the values are in such rows.
func (r *reading) divide(from, to quantity, moves func(row int32) bool) {
	source, isRead := r.quantities[from]
	rows := order.Identity(r.sheet.Data.Rows())
	rows = slices.DeleteFunc(rows, func(row int32) bool { return source.at(row).IsMissing() })
	moving := slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { return !moves(row) })
	if _, isTaken := r.quantities[to]; !isRead || isTaken || len(moving) == 0 || len(moving) == len(rows) {
		return
	}
	moved := newVectors(r.sheet.Data.Rows())
	for _, row := range moving {
		moved.set(row, source.at(row))
		moved.se.Numbers[row] = source.se.Numbers[row]
		source.set(row, noVector)
	}
	r.quantities[to] = moved
}

// dropCopiedCorneas takes keratometry that is the same at every visit for one measurement.
func (r *reading) dropCopiedCorneas() {
	before, after := r.quantities[corneaBefore], r.quantities[corneaAfter]
	differs := func(row int32) bool { return after.at(row).Minus(before.at(row)).Length() > 0 }
	if before.x != nil && !slices.ContainsFunc(order.Identity(r.sheet.Data.Rows()), differs) {
		delete(r.quantities, corneaAfter)
	}
}

// store adds the quantities to the data, with the achieved cylinder as it is written, for filters.
func (r *reading) store() {
	data := r.sheet.Data
	for _, c := range r.cylinders {
		if isRefraction(c.Column) {
			data.Derive(c.Role, c.sizes).Header = c.Header
		}
	}
	for _, q := range quantities {
		v, isRead := r.quantities[q]
		if !isRead {
			continue
		}
		q.add(data, xPart, v.x.Numbers)
		q.add(data, yPart, v.y.Numbers)
		q.add(data, sizePart, decimals(v.sample().Lengths()))
		if slices.ContainsFunc(v.se.Numbers, func(x float64) bool { return !math.IsNaN(x) }) {
			q.add(data, sePart, v.se.Numbers)
		}
	}
	if corneaBefore.isIn(data) {
		addOrientation(data, corneaBefore.in(data))
	}
}

// decimals rounds away the error of the sines and cosines, so that a size of 0.5 is exactly that.
func decimals(values []float64) []float64 {
	for i, x := range values {
		values[i] = order.Decimal(x)
	}
	return values
}
