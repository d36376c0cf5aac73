package refraction

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"iolbench/internal/say"
	"iolbench/loaders"
)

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
	if holdsErrors(c.Column) && !c.Assigned() && data.Has(SEQ) {
		c.holdToOutcomes(sheet)
	}
	data.Items = append(data.Items, c.values)
}

// holdToPredictions gives each error the sign of achieved minus predicted, and lists any of another size.
func (c formulaColumn) holdToPredictions(sheet *loaders.Sheet) {
	outcomes, values := sheet.Data.Field(SEQ).Numbers, c.values.Numbers
	turned := 0
	for row, e := range values {
		implied := outcomes[row] - c.predictions[row]
		switch {
		case math.IsNaN(implied + e):
		case math.Abs(math.Abs(e)-math.Abs(implied)) > looseRounding:
			c.reject(sheet, row, fmt.Errorf("achieved minus predicted is %.2f", implied))
		case e*implied < 0 && math.Abs(e-implied) > rounding:
			values[row] = -e
			turned++
		}
	}
	if turned > 0 {
		sheet.Data.Note("In %s of %q the sign is turned, to that of achieved minus predicted.",
			say.Plural(turned, "row"), c.Header)
	}
}

// holdToOutcomes lists the errors of rows that have no outcome, where most rows have one.
// A spreadsheet takes the blank for 0, and gives minus the prediction.
func (c formulaColumn) holdToOutcomes(sheet *loaders.Sheet) {
	outcomes := sheet.Data.Field(SEQ).Numbers
	var lacking []int
	errorCount := 0
	for row, e := range c.values.Numbers {
		if !math.IsNaN(e) {
			errorCount++
			if math.IsNaN(outcomes[row]) {
				lacking = append(lacking, row)
			}
		}
	}
	if 2*len(lacking) >= errorCount {
		return
	}
	for _, row := range lacking {
		c.reject(sheet, row, fmt.Errorf("no value for %s", columnName(sheet.Data.Field(SEQ))))
	}
}

// rowsOfOtherPowers finds those in which a joined file names another power than was implanted.
func rowsOfOtherPowers(sheet *loaders.Sheet) []int {
	implanted := sheet.With(IOLPower)
	planned := sheet.First(func(c *loaders.Column) bool { return c.WasRival(IOLPower) && c.IsJoined() })
	var rows []int
	for row := 0; planned != nil && row < sheet.Table.Rows(); row++ {
		if math.Abs(sheet.Number(implanted, row)-sheet.Number(planned, row)) > rounding {
			rows = append(rows, row)
		}
	}
	return rows
}

// dropPredictions lists a joined file's predictions in some rows, since they are for another power.
func (c formulaColumn) dropPredictions(sheet *loaders.Sheet, rows []int) {
	for _, row := range rows {
		if c.IsJoined() && !c.values.IsMissing(int32(row)) {
			c.reject(sheet, row, errors.New("it is for another power than was implanted"))
		}
	}
}

func (c formulaColumn) reject(sheet *loaders.Sheet, row int, why error) {
	typed := c.values.Numbers[row]
	if c.Role == reversedRole {
		typed = -typed
	}
	sheet.Reject(row, c.Column, strconv.FormatFloat(typed, 'g', 6, 64), why)
	c.values.Numbers[row] = math.NaN()
}
