package chart

import (
	"math"
	"slices"
	"strings"

	"iolbench/internal/va"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// This file is about the columns that have no role, and that might change a result.

// hasFractions reports whether most of a column's different cells are Snellen fractions.
func hasFractions(c *loaders.Column) bool {
	labels := c.Labels()
	fractions := slices.DeleteFunc(slices.Clone(labels), func(label string) bool {
		_, err := va.Parse(label)
		return err != nil || !strings.HasPrefix(label, "6/") && !strings.HasPrefix(label, "20/")
	})
	return 2*len(fractions) > len(labels)
}

// hasAcuityValues reports whether a column's numbers are whole letters of logMAR, or lines of a decimal chart.
func hasAcuityValues(c *loaders.Column) bool {
	values := c.Present()
	isOff := func(x float64) bool {
		return x < -0.3 || x > 2 || math.Abs(math.Remainder(x, va.Letter)) > order.Tolerance
	}
	return c.Numeric() && c.HasDecimals() && (!slices.ContainsFunc(values, isOff) || areAllIn(values, decimalLines))
}

// isUnclaimed reports whether neither its header nor the user has given a column a role.
func isUnclaimed(c *loaders.Column) bool { return c.Role == nil && !c.Assigned() }

func isUnused(c *loaders.Column) bool {
	return isUnclaimed(c) && c.Filled > 0 && !loaders.Split(c.Header).HasAny(otherWords, refractionWords)
}

var refractionWords = loaders.WordList("se seq sph sphere cyl cylinder refraction rx pe error predicted sia astigmatism")

// isPlainLookalike reports whether a column with an unknown header holds what could hardly be anything but acuities.
func isPlainLookalike(c *loaders.Column) bool {
	key := loaders.Key(c.Header)
	mentionsAcuity := strings.HasSuffix(key, "va") || strings.Contains(key, "vao") || key == "vod" || key == "vos"
	return isUnused(c) &&
		(c.Numbers == 0 && !loaders.AreDates(c.Preview) && hasFractions(c) || mentionsAcuity && hasAcuityValues(c))
}

// askAboutLookalikes keeps a column of acuities from being passed over unseen. A step that is missing
// from a curve would change its depth, so that is asked about. Beside other measures, a notice will do.
func askAboutLookalikes(sheet *loaders.Sheet) {
	isStep := func(c *loaders.Column) bool { return isAcuity(c) && parseHeader(c.Header).isStep() }
	hasOthers := sheet.Has(acuityRole)
	for i, c := range sheet.Columns {
		if !isPlainLookalike(c) && !(hasOthers && isUnused(c) && hasAcuityValues(c)) {
			continue
		}
		isByACurve := slices.ContainsFunc(sheet.Columns[max(0, i-1):min(i+2, len(sheet.Columns))], isStep)
		switch {
		case isByACurve && strings.ContainsAny(c.Header, "0123456789"):
			sheet.Ask(loaders.Question{
				Text:    c.Describe() + " may be a step of the curve, but its header does not say which",
				Answers: []loaders.Answer{sheet.Assign(loaders.Ignore, loaders.Ignore.About, c)},
				NoGuess: true,
				Advice:  "or head it as in Defocus -1.5",
			})
		case hasOthers:
			flag := sheet.Assign(acuityRole, "", c).Command()
			sheet.Data.Note("%q may hold acuities, and is not used. %s takes it.", c.Header, flag)
		default:
			sheet.AskRole(c, "may hold acuities", acuityRole, loaders.Ignore)
			c.Item = c.Header
		}
	}
}

// askWhatDividesRows asks about a column with a few values in which nearly every patient's rows
// differ, where nothing else tells those apart. They would otherwise pass for two eyes.
func askWhatDividesRows(sheet *loaders.Sheet) {
	const mostLabels = 20
	repeats := repeatedRows(sheet)
	for _, c := range sheet.Columns {
		if !isUnclaimed(c) || len(repeats) < 2 || len(c.Labels()) > min(mostLabels, sheet.Table.Rows()/2) {
			continue
		}
		apart := slices.DeleteFunc(slices.Clone(repeats), func(rows [2]int) bool {
			return c.Cells.Text(rows[0]) == c.Cells.Text(rows[1]) || c.Cells.IsBlank(rows[0]) || c.Cells.IsBlank(rows[1])
		})
		if 10*len(apart) >= 9*len(repeats) && (len(repeats) >= 6 || len(c.Labels()) == 2 || looksLikeSteps(c)) {
			const doubt = "tells a patient's rows apart, which would otherwise count as eyes"
			sheet.AskRole(c, doubt, likeliestRoles(sheet, c)...)
			return
		}
	}
}

// repeatedRows pairs each row with the latest earlier one of the same patient, eye, visit, group and measure.
// It looks only at the start of a long file.
func repeatedRows(sheet *loaders.Sheet) [][2]int {
	if !sheet.Has(loaders.Patient) {
		return nil
	}
	telling := []*loaders.Role{
		loaders.Patient, loaders.Eye, loaders.Visit, loaders.FollowUp, loaders.Lens, loaders.Group,
		measureRole, defocusRole,
	}
	columns := sheet.All(func(c *loaders.Column) bool { return slices.Contains(telling, c.Role) })
	var repeats [][2]int
	last := map[string]int{}
	for row := range min(sheet.Table.Rows(), 4*loaders.SampleRows) {
		key := ""
		for _, c := range columns {
			key += c.Cells.Text(row) + "\n"
		}
		if earlier, isSeen := last[key]; isSeen && !sheet.With(loaders.Patient).Cells.IsBlank(row) {
			repeats = append(repeats, [2]int{earlier, row})
		}
		last[key] = row
	}
	return repeats
}

func looksLikeSteps(c *loaders.Column) bool {
	values := c.Present()
	isOff := func(x float64) bool { return math.Mod(x, 0.25) != 0 || math.Abs(x) > widestStep }
	return c.Numeric() && !slices.ContainsFunc(values, isOff) && slices.Min(values) < 0 && len(c.Labels()) > 2
}

func likeliestRoles(sheet *loaders.Sheet, c *loaders.Column) []*loaders.Role {
	isOfTime := func(word string) bool { return loaders.DaysPerUnit(word) > 0 }
	roles := []*loaders.Role{measureRole, loaders.Visit}
	if slices.ContainsFunc(loaders.Split(c.Header), isOfTime) || c.Numeric() {
		slices.Reverse(roles)
	}
	if looksLikeSteps(c) {
		roles = slices.Insert(roles, 0, defocusRole)
	}
	if !sheet.Has(loaders.Eye) && loaders.AreSides(c.Labels()) {
		roles = slices.Insert(roles, 0, loaders.Eye)
	} else if !sheet.Has(loaders.Eye) && len(c.Labels()) == 2 {
		roles = append(roles, loaders.Eye)
	}
	return append(roles, loaders.Ignore)
}
