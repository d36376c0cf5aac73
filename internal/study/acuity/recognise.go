package acuity

import (
	"slices"
	"strings"

	"iolbench/loaders"
)

func recognise(sheet *loaders.Sheet) loaders.Evidence {
	if !sheet.Has(Correct) && sheet.Has(Trials) {
		if k := sheet.First(func(c *loaders.Column) bool { return c.Named("k") }); k != nil {
			k.Become(Correct) // k of n
		}
	}
	if x := sheet.With(levelRole); x != nil && x.Named("x") && x.Position == 0 && countsRows(x) {
		x.Ignore("row numbers") // as R names them
	}
	if powers := sheet.LensOfNumbers(); powers != nil {
		powers.Role = nil
	}
	evidence := weigh(sheet)
	if evidence > loaders.NoEvidence {
		settleOccasions(sheet)
	}
	return evidence
}

func weigh(sheet *loaders.Sheet) loaders.Evidence {
	switch {
	case hasAnswers(sheet) || len(levelColumns(sheet)) > 1:
		return loaders.Likely
	case len(levelHeaders(sheet)) > 2 || guessColumns(sheet) != nil:
		return loaders.Possible
	case sheet.Has(logMARRole) || sheet.Has(logVARole):
		return loaders.Faint
	}
	return loaders.NoEvidence
}

func hasAnswers(sheet *loaders.Sheet) bool {
	return sheet.Has(Correct) || sheet.Has(incorrect) || sheet.Has(shareRole)
}

// countsRows reports whether a column mostly goes up by one from row to row.
func countsRows(c *loaders.Column) bool {
	steps := 0
	for _, row := range c.Rows {
		if row > 0 && c.Cells.Number(row) == c.Cells.Number(row-1)+1 {
			steps++
		}
	}
	return !c.Assigned() && len(c.Rows) > 12 && 10*steps > 9*len(c.Rows)
}

// settleOccasions decides what keeps one person's tests apart. A time that changes with
// nearly every row is not a visit. A condition beside a group is taken as the visit, if no column is that.
func settleOccasions(sheet *loaders.Sheet) {
	for _, c := range sheet.Columns {
		if (c.Named("time") || c.Named("date")) && sheet.Has(Correct) && sheet.Distinct(c) && !c.AllLabels(loaders.IsDate) {
			c.Ignore("it changes from trial to trial")
		}
	}
	if c := sheet.With(loaders.FollowUp); c != nil && !sheet.Has(loaders.Visit) && sheet.VariesWithinEyes(c) {
		c.Become(loaders.Visit)
	}
	condition := sheet.First(func(c *loaders.Column) bool { return c.Named("condition") })
	isOtherGroup := func(c *loaders.Column) bool { return c != condition && c.Role == loaders.Group }
	if condition != nil && !sheet.Has(loaders.Visit) && sheet.First(isOtherGroup) != nil {
		condition.Role = loaders.Visit
	}
}

// settleStamps makes the day the visit, where each trial has a date with its own time.
func settleStamps(sheet *loaders.Sheet) {
	data := sheet.Data
	isStamps := func(f *loaders.Field) bool {
		if len(f.Labels) == 0 || !strings.Contains(f.Labels[0], ":") || !loaders.IsDate(f.Labels[0]) {
			return false
		}
		return 2*len(slices.Compact(slices.Clone(f.Codes))) > data.Rows() && data.Rows() > 2
	}
	stamps := data.Field(loaders.Visit)
	if at := slices.IndexFunc(data.Fields, isStamps); stamps == nil && at >= 0 && !data.Fields[at].HasRole {
		stamps = data.Fields[at]
	}
	if stamps == nil || !isStamps(stamps) || !isByTrial(data) {
		return
	}
	*stamps = *stamps.Relabel(loaders.DayOf)
	stamps.Name, stamps.HasRole = loaders.Visit.Name, true
	c := sheet.First(func(c *loaders.Column) bool { return c.Header == stamps.Header })
	c.Role, c.As = loaders.Visit, "the time of each trial, whose day is the visit"
}
