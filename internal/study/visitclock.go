package study

import (
	"slices"

	"iolbench/loaders"
)

// visitClock tells when rows are from.
type visitClock struct {
	visits, followUp *loaders.Field
	timeline         loaders.Timeline
	times            []float64 // by code; nil unless all the labels are in one order
	areDates         bool
}

func (c *RowChoice) newClock() *visitClock {
	clock := &visitClock{
		visits:   c.data.Field(loaders.Visit),
		followUp: c.data.Field(loaders.FollowUp),
		timeline: c.key.Timeline(c.data),
	}
	if clock.visits != nil && len(clock.visits.Labels) > 0 {
		clock.times = clock.timeline.Times(clock.visits.Labels)
		clock.areDates = loaders.IsDate(clock.visits.Labels[0])
	}
	return clock
}

// timesOf gives each of an eye's rows its time, or NaN. If their labels are in no order, it returns those.
func (k *visitClock) timesOf(rows []int32) (times []float64, unordered []string) {
	times = loaders.MissingNumbers(len(rows))
	var labels []string
	for i, row := range rows {
		switch label := k.visits.Label(row); {
		case k.visits == nil:
			times[i] = k.followUp.Number(row)
		case label == "":
		case k.times != nil:
			times[i] = k.times[k.visits.Code(row)]
		case !slices.Contains(labels, label):
			labels = append(labels, label)
		}
	}
	if len(labels) < 2 {
		return times, nil
	}
	own := k.timeline.Times(labels)
	if own == nil {
		return nil, labels
	}
	for i, row := range rows {
		if at := slices.Index(labels, k.visits.Label(row)); at >= 0 {
			times[i] = own[at]
		}
	}
	return times, nil
}
