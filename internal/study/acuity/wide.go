package acuity

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
	"iolbench/loaders/table"
)

// levelColumn is a column of the wide layout, headed by its level.
type levelColumn struct {
	*loaders.Column
	scale Scale
	level float64
}

// levelColumns returns the columns of counts with headers such as 0.1, logMAR 0.1 or 20/25.
func levelColumns(sheet *loaders.Sheet) []levelColumn {
	var found []levelColumn
	for _, c := range sheet.Columns {
		// A role that came with a time does not count, since a level such as m0.1 can be misread as a month.
		isTaken := c.Role != nil && (c.When.Label == "" || c.Assigned())
		if isTaken || c.Filled == 0 {
			continue
		}
		scale, level, isLevel := parseLevelHeader(c.Header)
		holdsCounts := holdsFractions(c) || sheet.Has(Trials)
		if isLevel && holdsCounts && (found == nil || found[0].scale == scale) {
			found = append(found, levelColumn{Column: c, scale: scale, level: level})
		}
	}
	return found
}

// checkLevelHeaders refuses a level such as 6/9 that has become a date.
func checkLevelHeaders(sheet *loaders.Sheet) error {
	c := sheet.First(func(c *loaders.Column) bool { return c.Role == nil && loaders.WasMadeADate(c.Header) })
	if c == nil {
		return nil
	}
	return fmt.Errorf("the header of column %d is the date %s, %w", c.Origin().Position+1, c.Header, loaders.ErrMadeADate)
}

// levelHeaders lists the columns that are headed by a level, whatever they hold.
func levelHeaders(sheet *loaders.Sheet) []*loaders.Column {
	return sheet.All(func(c *loaders.Column) bool {
		_, _, isLevel := parseLevelHeader(c.Header)
		return isLevel && c.Role == nil && c.Filled > 0
	})
}

// minusSpellings are how a header that can have no minus sign writes one.
var minusSpellings = strings.NewReplacer("minus", "-", "neg", "-", "m", "-", " ", "", "_", "")

func parseLevelHeader(header string) (scale Scale, level float64, ok bool) {
	text := strings.ToLower(header)
	scale = plainLevel
	for _, named := range fileScales {
		if before, after, found := strings.Cut(text, named.Name()); found {
			text, scale = minusSpellings.Replace(strings.Trim(before+after, "() _")), named
		}
	}
	if _, isFraction := loaders.ParseFraction(text); isFraction {
		scale = snellen
	}
	level, err := scale.role.Parse(text)
	return scale, level, err == nil
}

// readWide turns a column per level into a row per level, and reports whether it could.
func readWide(sheet *loaders.Sheet, levels []levelColumn) (bool, error) {
	if err := checkLevelHeaders(sheet); err != nil {
		return false, err
	}
	if !sheet.Has(loaders.Patient) && sheet.Table.Rows() > 1 && !sheet.Has(loaders.Eye) && !sheet.Has(loaders.Visit) {
		names := sheet.All(func(c *loaders.Column) bool { return c.Position == 0 && c != levels[0].Column })
		sheet.AskWhich(loaders.Patient, "it has a column per level, and no column is named as the patient", names...)
	}
	var values []float64
	for _, c := range levels {
		values = append(values, c.Present()...)
	}
	perShare := 0.0
	if trials := sheet.With(Trials); trials != nil && trials.Numeric() {
		perShare = unitOfShares(values, slices.Max(trials.Present()))
	}
	var columns []*loaders.Column
	for _, c := range levels {
		c.Role = levelRole
		c.As = "right answers at this level"
		columns = append(columns, c.Column)
	}
	sheet.ReadFields(columns...)
	readIdentities(sheet)
	data := sheet.Data
	for i := range data.Problems {
		data.Problems[i].Row = loaders.NoRow // its row becomes several
	}
	totals := data.Field(Trials)
	var rows []int32
	var stimulus, correct, trials []float64
	for row := range int32(data.Rows()) {
		for _, c := range levels {
			text := c.Cells.Text(int(row))
			if table.IsMissing(text) {
				continue // not tested at this level
			}
			k, n, err := parseAnswerCell(text, totals.Number(row), perShare)
			if err != nil {
				sheet.Reject(int(row), c.Column, text, err).Row = len(rows)
				k = math.NaN()
			}
			rows = append(rows, row)
			stimulus = append(stimulus, c.level)
			correct = append(correct, k)
			trials = append(trials, n)
		}
	}
	data.Keep(rows)
	if totals == nil {
		totals = data.Derive(Trials, nil)
	}
	totals.Numbers = trials
	data.Derive(Correct, correct)
	setStimulus(data, levels[0].scale, stimulus)
	return true, nil
}
