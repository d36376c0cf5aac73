package refraction

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"iolbench/internal/rx"
	"iolbench/internal/say"
	"iolbench/loaders"
)

// checkSignColumn asks about a column that holds the signs of the numbers beside it.
func checkSignColumn(sheet *loaders.Sheet) {
	isSigns := func(c *loaders.Column) bool {
		next := sheet.First(func(other *loaders.Column) bool { return other.Position == c.Position+1 })
		hasSigns := c.AllLabels(func(text string) bool { return text == "+" }) ||
			loaders.Split(c.Header).HasAny(loaders.WordList("sign vorzeichen signe signo"))
		return !c.Assigned() && hasSigns && next != nil && next.Used() && !next.Role.Label && !isSigned(next)
	}
	if c := sheet.First(isSigns); c != nil {
		ignore := sheet.Assign(loaders.Ignore, "", c).Command()
		sheet.Ask(loaders.Question{
			Text:   fmt.Sprintf("%q seems to hold the signs of the numbers in the next column", c.Header),
			Advice: "write each sign with its number, or give " + ignore + " if it does not",
		})
	}
}

// cylinderBeside is the column after a sphere's if it looks like a cylinder, with an axis after it, or nil.
func cylinderBeside(sheet *loaders.Sheet, sphere *loaders.Column) *loaders.Column {
	if sphere.Position+2 >= len(sheet.Columns) {
		return nil
	}
	cylinder, axis := sheet.Columns[sphere.Position+1], sheet.Columns[sphere.Position+2]
	hasWholeNumbers := axis.Numeric() && !axis.HasDecimals()
	isAxis := axis.Role == nil && hasWholeNumbers && !isSigned(axis) && slices.Max(axis.Present()) <= 180
	if cylinder.Role != nil || !isAxis || !sampleOf(cylinder).isMeasured() {
		return nil
	}
	return cylinder
}

// askAboutSphere asks whether a column is the whole spherical equivalent, or a sphere with its cylinder beside it.
func askAboutSphere(sheet *loaders.Sheet, sphere *loaders.Column, text string, isNeeded bool) {
	q := loaders.Question{Text: text, Advice: "or give --col sphere=HEADER and --col cylinder=HEADER"}
	cylinder := cylinderBeside(sheet, sphere)
	if cylinder != nil {
		both := sheet.Assign(Sphere, fmt.Sprintf("it is the sphere, and %q the cylinder", cylinder.Header), sphere)
		both.Flags = append(both.Flags, sheet.Assign(Cylinder, "", cylinder).Flags...)
		q.Answers, q.Advice = append(q.Answers, both), ""
	}
	q.Answers = append(q.Answers, sheet.Assign(SEQ, "it is the achieved spherical equivalent", sphere))
	if !isNeeded {
		q.Answers = append(q.Answers, sheet.Assign(loaders.Ignore, loaders.Ignore.About, sphere))
	}
	sheet.Ask(q)
	if cylinder == nil {
		sphere.Suppose(SEQ)
		return
	}
	sphere.Suppose(Sphere)
	cylinder.Suppose(Cylinder)
}

// sphericalRows finds the rows that have a sphere, and neither a cylinder nor an axis.
// A mark such as NA says that the cylinder is unknown, and a blank that there is none.
func sphericalRows(sheet *loaders.Sheet) []int32 {
	sphere, cylinder := sheet.With(Sphere), sheet.With(Cylinder)
	if sheet.Has(SEQ) || sphere == nil || cylinder == nil {
		return nil
	}
	axis := sheet.First(func(c *loaders.Column) bool {
		isAxis := loaders.Split(c.Header).HasAny(rx.AxisWords)
		return isAxis && c.Position > cylinder.Position && c.Position <= cylinder.Position+2
	})
	var rows []int32
	for row := range sheet.Table.Rows() {
		isNone := math.IsNaN(cylinder.Cells.Number(row)) && strings.Trim(cylinder.Cells.Text(row), "-\u2013\u2014") == ""
		if isNone && !math.IsNaN(sheet.Number(sphere, row)) && (axis == nil || !(sheet.Number(axis, row) > 0)) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// deriveOutcome gives the spherical equivalent of a sphere and a cylinder.
func deriveOutcome(sheet *loaders.Sheet, spherical []int32) {
	data := sheet.Data
	if !data.Has(Sphere, Cylinder) {
		return
	}
	spheres, cylinders := data.Field(Sphere).Numbers, data.Field(Cylinder).Numbers
	if data.Has(SEQ) {
		dropUnfilledOutcomes(sheet, spheres, cylinders)
		return
	}
	if c := sheet.With(Cylinder); rx.IsHeadedMinus(c.Header) && !isSigned(c) {
		floats.Scale(-1, cylinders)
		c.As = "achieved cylinder, with the minus sign of its header"
	}
	for _, row := range spherical {
		cylinders[row] = 0
	}
	if spherical != nil {
		data.Note("A sphere with a blank cylinder is taken for a spherical refraction, in %s.",
			say.Plural(len(spherical), "row"))
	}
	floats.AddScaledTo(data.Derive(SEQ, make([]float64, data.Rows())).Numbers, spheres, 0.5, cylinders)
}

// dropUnfilledOutcomes lists each 0 that a spreadsheet has worked out of a blank sphere and cylinder.
func dropUnfilledOutcomes(sheet *loaders.Sheet, spheres, cylinders []float64) {
	outcomes := sheet.Data.Field(SEQ).Numbers
	var unfilled []int
	for row, seq := range outcomes {
		switch {
		case !math.IsNaN(spheres[row]) || !math.IsNaN(cylinders[row]) || math.IsNaN(seq):
		case seq != 0:
			return // the equivalents were typed, not worked out
		default:
			unfilled = append(unfilled, row)
		}
	}
	for _, row := range unfilled {
		sheet.Reject(row, sheet.With(SEQ), "0", errors.New("the sphere and the cylinder are blank"))
		outcomes[row] = math.NaN()
	}
}
