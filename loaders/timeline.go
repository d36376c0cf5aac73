package loaders

import (
	"cmp"
	"slices"

	"iolbench/stats/order"
)

// Timeline puts visits in order.
type Timeline struct {
	// Order is the visits' labels, the earliest first, where something other than the labels gives it.
	Order []string
}

// Times places labels in time. It is nil unless each has a place, and no two have the same.
func (t Timeline) Times(labels []string) []float64 {
	for _, read := range []func([]string) []float64{t.Places, timesOfDates, timesOfMoments} {
		if times := read(labels); times != nil && areDistinct(times) {
			return times
		}
	}
	return nil
}

// Places is [Timeline.Times] by the order alone, for labels that are not to be read as times.
func (t Timeline) Places(labels []string) []float64 {
	places := make([]float64, len(labels))
	for i, label := range labels {
		place := slices.IndexFunc(t.Order, func(listed string) bool { return SameVisit(listed, label) })
		if place < 0 {
			return nil
		}
		places[i] = float64(place)
	}
	return places
}

// timesOfDates takes dates that could be day first or month first only if both give the same order.
func timesOfDates(labels []string) []float64 {
	readings := DateReadings(labels)
	if len(readings) == 0 || !slices.Equal(order.Ascending(readings[0]), order.Ascending(readings[len(readings)-1])) {
		return nil
	}
	return readings[0]
}

// timesOfMoments is nil where two ways of counting meet, as in V3 and 1 week.
func timesOfMoments(labels []string) []float64 {
	times := make([]float64, len(labels))
	scale := ""
	for i, label := range labels {
		m, ok := momentOf(label)
		if m.value == 0 && m.scale != inDays {
			m.scale = "" // any count begins there
		}
		if !ok || m.scale != "" && scale != "" && m.scale != scale {
			return nil
		}
		times[i] = m.value
		scale = cmp.Or(scale, m.scale)
	}
	return times
}

func areDistinct(times []float64) bool { return len(slices.Compact(order.Sorted(times))) == len(times) }

// mergeVisits gives one label to a visit that the files name in several ways.
func mergeVisits(data *Dataset) {
	visits := data.Field(Visit)
	if visits == nil || len(visits.Labels) > mostVisits {
		return
	}
	labels := slices.SortedFunc(slices.Values(visits.Labels), CompareLabels)
	merged := visits.Relabel(func(label string) string {
		return labels[slices.IndexFunc(labels, func(other string) bool { return SameVisit(label, other) })]
	})
	if len(merged.Labels) < len(labels) {
		*visits = *merged
		data.Note("Visits that name the same time, as 1 month and POM1 do, are taken as one.")
	}
}

// More labels than this are no schedule of visits.
const mostVisits = 50

// timelineOfDates puts the visits' labels in the one order that their dates give for every eye, if there is one.
func timelineOfDates(data *Dataset) Timeline {
	visits, dates := data.Field(Visit), data.Field(VisitDate)
	if visits == nil || dates == nil || len(visits.Labels) > mostVisits || (Timeline{}).Times(visits.Labels) != nil {
		return Timeline{}
	}
	readings := DateReadings(dates.Labels)
	if len(readings) != 1 {
		return Timeline{}
	}
	precedes := precedence(data, visits, dates, readings[0])
	earlier := make([]int, len(visits.Labels)) // how many visits come before each
	for pair := range precedes {
		if precedes[[2]int32{pair[1], pair[0]}] {
			return Timeline{}
		}
		earlier[pair[1]]++
	}
	ordered := make([]string, len(earlier))
	for code, place := range earlier {
		if ordered[place] != "" {
			return Timeline{}
		}
		ordered[place] = visits.Labels[code]
	}
	return Timeline{Order: ordered}
}

// precedence finds the pairs of visits of which the first has the earlier date for some eye.
func precedence(data *Dataset, visits, dates *Field, days []float64) map[[2]int32]bool {
	type dated struct {
		visit int32
		day   float64
	}
	patients, sides := data.Field(Patient), data.Field(Eye)
	byEye := map[[2]int32][]dated{}
	precedes := map[[2]int32]bool{}
	for row := range int32(data.Rows()) {
		if visits.IsMissing(row) || dates.IsMissing(row) {
			continue
		}
		eye := [2]int32{patients.Code(row), sides.Code(row)}
		this := dated{visit: visits.Code(row), day: days[dates.Code(row)]}
		if slices.ContainsFunc(byEye[eye], func(other dated) bool { return other.visit == this.visit }) {
			continue
		}
		for _, other := range byEye[eye] {
			switch cmp.Compare(other.day, this.day) {
			case -1:
				precedes[[2]int32{other.visit, this.visit}] = true
			case 1:
				precedes[[2]int32{this.visit, other.visit}] = true
			}
		}
		byEye[eye] = append(byEye[eye], this)
	}
	return precedes
}
