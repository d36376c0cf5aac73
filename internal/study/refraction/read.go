package refraction

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"iolbench/internal/rx"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/order"
)

func recognise(sheet *loaders.Sheet) loaders.Evidence {
	for _, c := range rx.PartsOfAstigmatism(sheet) {
		if !c.Assigned() && (c.Role == nil || holdsFormula(c)) {
			c.Ignore("it is a part of an astigmatism")
		}
	}
	isNamedFormula := func(c *loaders.Column) bool {
		return holdsFormula(c) && c.Numeric() && (c.Assigned() || namesAFormula(formulaName(c.Header)))
	}
	isUnnamedFormula := func(c *loaders.Column) bool { return holdsFormula(c) && (!c.Numeric() || isSigned(c)) }
	isCertain := sheet.Has(IOLPower, AL) || sheet.First(isNamedFormula) != nil
	if powers := sheet.LensOfNumbers(); powers != nil && !sheet.Has(IOLPower) {
		powers.Role = IOLPower
	}
	timeRefractions(sheet)
	for _, c := range sheet.Columns {
		if c.Role == loaders.Visit && c.Named("time") && !c.AllLabels(loaders.NamesATime) {
			c.Heading = loaders.Heading{RuledOut: true} // of day, or that the operation took
		}
		if c.Role == targetSEQ && !c.Assigned() && !holdsTargets(c) {
			c.Heading = loaders.Heading{RuledOut: true}
		}
	}
	switch {
	case isCertain && !sheet.Has(SEQ) && !sheet.Has(Sphere) && sheet.Has(Cylinder) && sheet.First(isNamedFormula) == nil:
		return loaders.Possible // the only outcome is a cylinder
	case isCertain:
		return loaders.Certain
	case sheet.Has(IOLPower) || sheet.Has(AL) || sheet.First(isUnnamedFormula) != nil || canBeAudited(sheet):
		return loaders.Possible
	case sheet.First(couldBeErrors) != nil:
		return loaders.Faint
	}
	return loaders.NoEvidence
}

// holdsTargets tells refractions from words such as "near", and from a target pressure or lens power.
func holdsTargets(c *loaders.Column) bool {
	values := sampleOf(c).present()
	return len(values) > 0 && targetSEQ.Check(order.MedianInPlace(values)) == nil
}

func canBeAudited(sheet *loaders.Sheet) bool { return sheet.Has(targetSEQ) && hasOutcome(sheet) }

func read(sheet *loaders.Sheet, values bareValues) error {
	sheet.FindPatient()
	names := takeNameColumn(sheet)
	if c := sheet.With(targetSEQ); c != nil && names != nil && !c.Assigned() {
		c.Heading = loaders.Heading{RuledOut: true} // beside a formula's name it may be that formula's prediction
	}
	formulas, err := settleColumns(sheet, values, names != nil)
	if err != nil || sheet.HasQuestions() {
		return err
	}
	if names == nil {
		setAsideTemplates(sheet, formulas)
		setAsideSummaries(sheet, formulas)
	}
	spherical, indices := sphericalRows(sheet), indicesInCells(sheet)
	otherPowers := rowsOfOtherPowers(sheet)
	sheet.ReadFields()
	addIndices(sheet.Data, indices)
	sheet.ReadIdentities()
	deriveOutcome(sheet, spherical)
	columns := readFormulas(sheet, formulas)
	shareWithinEyes(sheet.Data, columns)
	deriveFields(sheet)
	for _, column := range columns {
		column.dropPredictions(sheet, otherPowers)
		column.addErrors(sheet)
	}
	sheet.Data.DropLensPowers(sheet.Data.Field(IOLPower))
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
	if len(formulas) == 0 && !sheet.Has(AL, IOLPower) && !canBeAudited(sheet) && !sheet.HasQuestions() {
		askForMore(sheet)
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

// askForMore says what a file with no formula lacks for one to be computed.
func askForMore(sheet *loaders.Sheet) {
	var lacking []string
	for _, role := range []*loaders.Role{AL, IOLPower} {
		if !sheet.Has(role) {
			lacking = append(lacking, fmt.Sprintf("the %s (%s)", role.About, role.Name))
		}
	}
	if len(lacking) != 1 {
		sheet.AskForKind()
		return
	}
	sheet.Ask(loaders.Question{
		Text:   "no column is a formula, and none can be computed without " + lacking[0],
		Advice: "name it with --col ROLE=HEADER, or --join the file that has it",
	})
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
	study.SeparateSites(data, eyesOf(data).Likeness)
	study.DropCopiedEyes(data)
	deriveModels(data)
}
