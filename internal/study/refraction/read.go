package refraction

import (
	"cmp"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"iolbench/internal/say"
	"iolbench/loaders"
)

func recognise(sheet *loaders.Sheet) loaders.Evidence {
	isNamedFormula := func(c *loaders.Column) bool {
		return holdsFormula(c) && c.Numeric() && (c.Assigned() || namesAFormula(formulaName(c.Header)))
	}
	isCertain := sheet.Has(IOLPower) || sheet.First(isNamedFormula) != nil
	if powers := sheet.LensOfNumbers(); powers != nil && !sheet.Has(IOLPower) {
		powers.Role = IOLPower
	}
	timeRefractions(sheet)
	for _, c := range sheet.Columns {
		if c.Role == loaders.Visit && c.Named("time") && !c.AllLabels(loaders.NamesATime) {
			c.Heading = loaders.Heading{RuledOut: true} // of day, or that the operation took
		}
	}
	switch {
	case isCertain:
		return loaders.Certain
	case sheet.Has(IOLPower) || sheet.First(holdsFormula) != nil || sheet.First(couldBeErrors) != nil:
		return loaders.Possible
	}
	return loaders.NoEvidence
}

func read(sheet *loaders.Sheet, values bareValues) error {
	findPatient(sheet)
	names := takeNameColumn(sheet)
	formulas, err := settleColumns(sheet, values, names != nil)
	if err != nil || sheet.HasQuestions() {
		return err
	}
	if names == nil {
		setAsideTemplates(sheet, formulas)
		setAsideSummaries(sheet, formulas)
	}
	spherical, indices := sphericalRows(sheet), indicesInCells(sheet)
	sheet.ReadFields()
	addIndices(sheet.Data, indices)
	readIdentities(sheet)
	deriveOutcome(sheet.Data, spherical)
	columns := readFormulas(sheet, formulas)
	shareWithinEyes(sheet.Data, columns)
	deriveFields(sheet)
	for _, column := range columns {
		column.addErrors(sheet)
	}
	dropPowers(sheet.Data)
	if names != nil {
		return pivot(sheet, names, formulas)
	}
	return nil
}

// settleColumns decides what the outcome and the formulas are, and asks about all that the file leaves open.
func settleColumns(sheet *loaders.Sheet, values bareValues, isLong bool) ([]*loaders.Column, error) {
	named := namedFormulas(sheet)
	settleOutcome(sheet, named, values)
	formulas, err := findFormulas(sheet, named, isLong)
	if err != nil {
		return nil, err
	}
	if len(formulas) == 0 && !sheet.Has(AL, IOLPower) && !sheet.HasQuestions() {
		sheet.AskForKind()
	}
	formulas = settleValues(sheet, formulas, values)
	formulas = settleSigns(sheet, formulas)
	checkOutcome(sheet, formulas)
	checkSides(sheet, formulas)
	if !isLong {
		checkOccasions(sheet, formulas)
	}
	return formulas, nil
}

// formulaColumn is one formula's values as the file has them.
type formulaColumn struct {
	*loaders.Column
	values      *loaders.Field
	predictions []float64 // beside a column of errors, where they bear it out; else nil
}

func readFormulas(sheet *loaders.Sheet, formulas []*loaders.Column) []formulaColumn {
	var columns []formulaColumn
	taken := map[string]bool{}
	for _, c := range formulas {
		number := "#" + strconv.Itoa(c.Origin().Position+1)
		name := cmp.Or(formulaName(c.Header), c.Header, number)
		if taken[name] {
			name += " " + number
		}
		taken[name] = true
		column := formulaColumn{Column: c}
		if source := predictionsBehind(sheet, c); source != nil {
			column.predictions = make([]float64, sheet.Table.Rows())
			for row := range column.predictions {
				column.predictions[row] = sheet.Number(source, row)
			}
		}
		column.values = sheet.ReadNumbers(c, name)
		columns = append(columns, column)
	}
	return columns
}

// addErrors adds the column to the data set's items, as achieved minus predicted.
func (c formulaColumn) addErrors(sheet *loaders.Sheet) {
	data, values := sheet.Data, c.values.Numbers
	switch c.Role {
	case predictedRole:
		c.As = "refraction predicted by " + c.values.Name
		floats.SubTo(values, data.Field(SEQ).Numbers, values)
	case reversedRole:
		c.As = "predicted minus achieved for " + c.values.Name + ", with its sign turned"
		for row, x := range values {
			values[row] = 0 - x // and not minus zero
		}
	default:
		c.As = "prediction error of " + c.values.Name
	}
	if c.predictions != nil {
		c.holdToPredictions(sheet)
	}
	data.Items = append(data.Items, c.values)
}

// deriveOutcome gives the spherical equivalent of a sphere and a cylinder.
func deriveOutcome(data *loaders.Dataset, spherical []int32) {
	if data.Has(SEQ) || !data.Has(Sphere, Cylinder) {
		return
	}
	cylinders := data.Field(Cylinder).Numbers
	for _, row := range spherical {
		cylinders[row] = 0
	}
	if spherical != nil {
		data.Note("A sphere with a blank cylinder is taken for a spherical refraction, in %s.", say.Plural(len(spherical), "row"))
	}
	seq := data.Derive(SEQ, make([]float64, data.Rows())).Numbers
	floats.AddScaledTo(seq, data.Field(Sphere).Numbers, 0.5, cylinders)
}

// shareWithinEyes gives each visit of an eye what is known from before surgery.
func shareWithinEyes(data *loaders.Dataset, formulas []formulaColumn) {
	histories := data.Histories()
	if histories == nil {
		return
	}
	outcomes := []*loaders.Field{data.Field(SEQ)}
	for _, c := range formulas {
		if c.Role == predictedRole {
			histories.Share(c.values, nil)
			continue
		}
		outcomes = append(outcomes, c.values)
		if c.predictions != nil {
			histories.Share(&loaders.Field{Numbers: c.predictions}, nil)
		}
	}
	hasNoOutcome := func(row int32) bool { return !hasValue(outcomes, row) }
	ofOneVisit := []*loaders.Role{loaders.Visit, loaders.VisitDate, loaders.FollowUp, SEQ, Sphere, Cylinder, bcva}
	for _, f := range data.Fields {
		switch {
		case !f.HasRole: // it may be a note on one visit
			histories.Share(f, hasNoOutcome)
		case !slices.ContainsFunc(ofOneVisit, func(role *loaders.Role) bool { return role.Name == f.Name }):
			histories.Share(f, nil)
		}
	}
}

// hasValue reports whether a row has a value in one of some fields, of which any may be nil.
func hasValue(fields []*loaders.Field, row int32) bool {
	return slices.ContainsFunc(fields, func(f *loaders.Field) bool { return f != nil && !f.IsMissing(row) })
}

func deriveFields(sheet *loaders.Sheet) {
	data := sheet.Data
	if !data.Has(K) && data.Has(K1, K2) {
		mean := data.Derive(K, make([]float64, data.Rows())).Numbers
		floats.AddTo(mean, data.Field(K1).Numbers, data.Field(K2).Numbers)
		floats.Scale(0.5, mean)
	}
	sheet.ReadDates()
}

// finish does what needs all the files' rows.
func finish(data *loaders.Dataset) {
	dropCopies(data)
	deriveModels(data)
}
