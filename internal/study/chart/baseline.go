package chart

import (
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
)

// foldBaselines makes a visit of the columns from before surgery, where the later visits of their measures are rows.
func foldBaselines(data *loaders.Dataset) {
	laterOf := func(item *loaders.Field) *loaders.Field {
		if name, isBefore := strings.CutSuffix(item.Name, " "+beforeSurgery); isBefore {
			return data.Item(name)
		}
		return nil
	}
	baselines := slices.DeleteFunc(slices.Clone(data.Items), func(item *loaders.Field) bool { return laterOf(item) == nil })
	if len(baselines) == 0 {
		return
	}
	visits := data.Field(loaders.Visit)
	isLater := func(label string) bool { return loaders.NamesATime(label) && !loaders.IsBeforeSurgery(label) }
	holders := baselineRows(data, baselines)
	if visits == nil || slices.Contains(visits.Judge(isLater), false) || holders == nil {
		data.Note("%s is a measure of its own, and no visit. "+
			"For change to follow it, give it rows, as the other visits have.", baselines[0].Name)
		return
	}
	visits.Labels = append(visits.Labels, beforeSurgery)
	for _, row := range copyRows(data, holders) {
		visits.Codes[row] = int32(len(visits.Labels) - 1)
		if followUp := data.Field(loaders.FollowUp); followUp != nil {
			followUp.Numbers[row] = math.NaN()
		}
		for _, item := range data.Items {
			if !slices.Contains(baselines, item) {
				moveCell(data, item, nil, row)
			}
		}
		for _, item := range baselines {
			moveCell(data, item, laterOf(item), row)
		}
	}
	data.Items = slices.DeleteFunc(data.Items, func(item *loaders.Field) bool { return slices.Contains(baselines, item) })
	data.Note("The columns from before surgery are read as a visit, %s.", beforeSurgery)
}

// baselineRows marks each eye's first row that has a value of some items. It is nil if an eye's rows disagree.
func baselineRows(data *loaders.Dataset, items []*loaders.Field) []bool {
	patients := data.Field(loaders.Patient)
	if patients == nil {
		return nil
	}
	eyes := firstAlike(data.Rows(), patients, data.Field(loaders.Eye))
	values := loaders.FirstAlike(items, data.Rows())
	holderOf := map[int32]int32{}
	holders := make([]bool, data.Rows())
	for row := range int32(data.Rows()) {
		switch holder, isHeld := holderOf[eyes[row]]; {
		case patients.IsMissing(row) || !hasAcuity(items, row):
		case !isHeld:
			holderOf[eyes[row]], holders[row] = row, true
		case values[holder] != values[row]:
			return nil
		}
	}
	return holders
}

// copyRows puts a copy before each of the marked rows, and lists the copies.
func copyRows(data *loaders.Dataset, marked []bool) (copies []int) {
	var from []int32
	into := make([]int, len(marked))
	for row, isMarked := range marked {
		if isMarked {
			copies = append(copies, len(from))
			from = append(from, int32(row))
		}
		into[row] = len(from)
		from = append(from, int32(row))
	}
	data.Merge(from, into)
	return copies
}

// moveCell takes a row's acuity and its mark from one measure to another, or with nil to none.
func moveCell(data *loaders.Dataset, from, to *loaders.Field, row int) {
	marks := marksField(data, from)
	if mark := marks.Label(int32(row)); mark != "" {
		marks.Codes[row] = loaders.NoLabel
		if to != nil {
			setMark(data, to, row, mark)
		}
	}
	if to != nil {
		to.Numbers[row] = from.Numbers[row]
	}
	from.Numbers[row] = math.NaN()
}
