package chart

import (
	"fmt"
	"math"
	"slices"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/va"
	"iolbench/loaders"
)

// provisos say who is missing from the comparison, and what is not from a chart.
func (a *analysis) provisos() []string {
	return say.NonEmpty(a.choice.Proviso(), a.lostToFollowUp(), a.absentMeasures(), a.gaps(), a.ungrouped(),
		a.markedCells(), a.lostBinocular())
}

// attended reports whether a row is that of a picked group's eye which had any acuity taken, picked or not.
func (a *analysis) attended(row int32) bool {
	isIn := a.fates[row] == study.Included
	if a.fates[row] == noAcuity && a.groupOf[row] != study.NoGroup {
		isIn = a.allGroups[a.groupOf[row]].isPicked && hasAcuity(a.Data.Items, row)
	}
	return isIn
}

// lostToFollowUp counts, by group, the eyes that were seen earlier and not at the visit that is analysed.
func (a *analysis) lostToFollowUp() string {
	if a.visit == 0 || len(a.shown) == 0 {
		return ""
	}
	lost, total := make([]int, len(a.allGroups)), 0
	seen := make([]int, a.visit+1)
	sides := a.Data.Field(loaders.Eye)
	for rows := range a.eachPatient(a.rows) {
		for _, row := range rows {
			visit := int(a.schedule.Of[row])
			if visit > a.visit || !a.attended(row) || sides.Label(row) == loaders.BothEyes {
				continue
			}
			isLater := func(other int32) bool {
				later := int(a.schedule.Of[other])
				isSeen := a.fates[other] != noAcuity || a.attended(other) // one that a filter leaves out is not lost
				return later > visit && later <= a.visit && isSeen && sides.Code(other) == sides.Code(row)
			}
			seen[visit]++
			if visit < a.visit && !slices.ContainsFunc(rows, isLater) {
				lost[a.groupOf[row]]++
				total++
			}
		}
	}
	if total == 0 {
		return ""
	}
	var parts []string
	for _, g := range a.allGroups {
		if lost[g.index] > 0 && a.grouping != nil {
			parts = append(parts, say.Count(lost[g.index])+" "+a.nameOfGroup(g))
		}
	}
	text := say.Plural(total, "eye") + " seen earlier missed visit " + a.visitName(a.visit) + inBrackets(parts)
	if total > seen[a.visit] {
		text += fmt.Sprintf("; only %s came, and --%s takes another visit", say.Count(seen[a.visit]), study.Visit.Flag)
	}
	return text + "."
}

// gaps names the measures that over a tenth of some group lack, though they were seen at the visit.
func (a *analysis) gaps() string {
	attending := study.Partition(a.rows, len(a.allGroups), func(row int32) int32 {
		if int(a.schedule.Of[row]) != a.visit || !a.attended(row) {
			return study.NoGroup
		}
		return a.groupOf[row]
	})
	var gaps []string
	steps := 0
	for _, m := range a.atVisit() {
		var parts []string
		for _, g := range a.allGroups {
			if lacking, all := a.countLacking(m, attending[g.index]); 10*lacking > all {
				parts = append(parts, fmt.Sprintf("%s of %s %s", say.Count(lacking), say.Count(all), a.nameOfGroup(g)))
			}
		}
		if parts != nil && m.isStep() {
			steps++
		}
		if parts != nil && (!m.isStep() || steps == 1) {
			gaps = append(gaps, m.name+inBrackets(parts))
		}
	}
	if steps > 1 {
		gaps = append(gaps, say.Plural(steps-1, "more step"))
	}
	if gaps == nil {
		return ""
	}
	return "Values are missing for " + say.And(gaps) + "."
}

// countLacking counts, among some rows, the eyes that have no value of a measure, or for a binocular one the patients.
func (c *cohort) countLacking(m *measure, rows []int32) (lacking, all int) {
	if m.isBinocular {
		for own := range c.eachPatient(rows) {
			all++
			if !m.hasValueIn(own) {
				lacking++
			}
		}
		return lacking, all
	}
	sides := c.data.Field(loaders.Eye)
	for _, row := range rows {
		switch {
		case !math.IsNaN(m.values[row]):
			all++
		case sides.Label(row) != loaders.BothEyes || len(sides.Labels) == 1:
			all++
			lacking++
		}
	}
	return lacking, all
}

func inBrackets(parts []string) string {
	if parts == nil {
		return ""
	}
	return " (" + say.ShortList(parts) + ")"
}

func (a *analysis) absentMeasures() string {
	if len(a.absent) == 0 || len(a.shown) == 0 {
		return ""
	}
	where := "in these eyes"
	if name := a.visitName(a.visit); name != "" {
		where = "at " + name
	}
	verb := say.Agreeing(len(a.absent), "has", "have")
	return fmt.Sprintf("%s %s no value %s.", say.And(measureNames(a.absent)), verb, where)
}

func measureNames(measures []*measure) []string {
	names := make([]string, len(measures))
	for i, m := range measures {
		names[i] = m.name
	}
	return names
}

func (a *analysis) ungrouped() string {
	count := 0
	for row, fate := range a.fates {
		if fate == noGroup && int(a.schedule.Of[row]) == a.visit {
			count++
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("%s %s no %s.", say.Plural(count, "row"), say.Agreeing(count, "has", "have"), a.grouping.Column)
}

// markedCells counts the acuities that are off the chart, which pull a mean far, and those that could not be read.
func (a *analysis) markedCells() string {
	var rows []int32
	for i, fate := range a.fates {
		if (fate == study.Included || fate == noAcuity) && a.isInView(int(a.schedule.Of[i])) {
			rows = append(rows, int32(i))
		}
	}
	var offChart [len(va.OffChart)]int
	var lost, graded []string
	for _, m := range a.picked {
		counts := m.countMarks(rows)
		for grade := range offChart {
			offChart[grade] += counts[grade]
		}
		if counts[unread] > 0 {
			lost = append(lost, fmt.Sprintf("%s of %s", say.Count(counts[unread]), m.name))
		}
	}
	for grade, count := range offChart {
		if count > 0 {
			value := OffChart.In(a.Settings)[grade]
			graded = append(graded, fmt.Sprintf("%s %s as %g", say.Count(count), va.OffChart[grade], value))
		}
	}
	text := ""
	if graded != nil {
		text = "The means count " + say.And(graded) + " logMAR."
	}
	if lost != nil {
		text = say.Sentences(text, "Cells that cannot be converted are left out: "+say.ShortList(lost)+".")
	}
	return text
}

// lostBinocular counts the patients whose binocular acuities belong to no one group, or are given in two ways.
func (a *analysis) lostBinocular() string {
	differing := 0
	for _, all := range a.rowsInView() {
		for rows := range a.eachPatient(all) {
			if slices.ContainsFunc(a.shown, func(m *measure) bool { return m.isBinocular && m.differsAmong(rows) }) {
				differing++
			}
		}
	}
	var parts []string
	if a.twoLenses > 0 {
		parts = append(parts, say.Plural(a.twoLenses, "patient")+" with an eye in each of two groups")
	}
	if differing > 0 {
		parts = append(parts, say.Plural(differing, "patient")+" whose rows disagree on them")
	}
	if parts == nil {
		return ""
	}
	return "Binocular acuities are left out for " + say.And(parts) + "."
}

func (a *analysis) caveats() []string {
	var caveats []string
	if !a.Data.Has(loaders.Patient) {
		caveats = append(caveats, "No column names the patient, so each row counts as another's. "+
			"If some have two eyes here, the p-values are too small; give --col patient=HEADER.")
	}
	if a.grouping == nil {
		caveats = append(caveats, "No column gives several lenses or groups, so all eyes are one; --by COLUMN divides them.")
	}
	return caveats
}
