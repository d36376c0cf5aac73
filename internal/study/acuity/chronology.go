package acuity

import (
	"cmp"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/order"
)

// chronology orders fits: as --visits lists their labels, or by the time that those name.
// Files are in the order given. Where nothing settles the order, it says so.
type chronology struct {
	timeline loaders.Timeline
	labels   [identityParts][]string
	times    [identityParts]timesByCode // nil for a part that has none
}

type timesByCode map[int32]float64

func (a *analysis) chronology() chronology {
	c := chronology{timeline: a.key.rows.Timeline(a.Data)}
	for _, part := range []int{visitPart, groupPart, conditionPart, byPart} {
		c.labels[part] = a.fits.names.labelsOf(part)
		c.times[part] = c.readTimes(part, order.Identity(len(c.labels[part])))
	}
	if files := a.Data.Field(loaders.FileName); files != nil {
		c.times[filePart] = countingTimes(len(files.Labels))
	}
	return c
}

// among reads the labels of some identities by themselves, if the file's cannot all
// be read. One patient's odd label then leaves the others' order as it is.
func (c chronology) among(ids []identity) chronology {
	for part, labels := range c.labels {
		if c.times[part] != nil || labels == nil {
			continue
		}
		var codes []int32
		for _, id := range ids {
			if id[part] >= 0 && !slices.Contains(codes, id[part]) {
				codes = append(codes, id[part])
			}
		}
		c.times[part] = c.readTimes(part, codes)
	}
	return c
}

// withNumberedVisits is for identities whose visit part is the visit's number, from 0, in place of a label's code.
func (c chronology) withNumberedVisits(most int) chronology {
	c.times[visitPart] = countingTimes(most)
	return c
}

func (c chronology) readTimes(part int, codes []int32) timesByCode {
	read := c.timeline.Times
	if part == conditionPart {
		read = c.timeline.Places // in a condition, "4 m" is a distance and not 4 months
	}
	times := read(order.Gather(c.labels[part], codes))
	if times == nil {
		return nil
	}
	byCode := timesByCode{}
	for i, code := range codes {
		byCode[code] = times[i]
	}
	return byCode
}

// countingTimes are those of codes that come in order of time.
func countingTimes(codes int) timesByCode {
	times := timesByCode{}
	for code := range int32(codes) {
		times[code] = float64(code)
	}
	return times
}

// sortFits puts one eye's fits in order, and reports whether their times settle it.
func (c chronology) sortFits(fits []*fit) (ordered bool) {
	c = c.among(identitiesOf(fits))
	slices.SortFunc(fits, func(x, y *fit) int { return c.compare(x.id, y.id) })
	return c.settles(identitiesOf(fits))
}

// settles reports whether sorted identities owe their order to their times, and none of it to the rows'.
func (c chronology) settles(sorted []identity) bool { return c.unsettledPart(sorted) < 0 }

// unsettledPart is the part that leaves the order of some sorted identities open, or -1.
func (c chronology) unsettledPart(sorted []identity) int {
	for i := 1; i < len(sorted); i++ {
		if c.compareTimes(sorted[i-1], sorted[i]) == 0 {
			return firstDifference(sorted[i-1], sorted[i])
		}
	}
	return -1
}

func (c chronology) compare(x, y identity) int {
	part := firstDifference(x, y)
	return cmp.Or(c.compareTimes(x, y), cmp.Compare(x[part], y[part]))
}

// compareTimes is 0 where the times do not say.
func (c chronology) compareTimes(x, y identity) int {
	part := firstDifference(x, y)
	first, hasFirst := c.times[part][x[part]]
	second, hasSecond := c.times[part][y[part]]
	if !hasFirst || !hasSecond {
		return 0
	}
	return cmp.Compare(first, second)
}
