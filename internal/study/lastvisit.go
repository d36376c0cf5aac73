package study

import (
	"context"
	"math"
	"slices"

	"iolbench/internal/study/filter"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// Likeness says whether two rows of a patient are of one eye, by what was known before surgery.
type Likeness uint8

// The verdicts.
const (
	Unknown Likeness = iota
	SameEye
	OtherEye
)

// EyeRules is what a kind that has one row for an eye knows about its rows.
type EyeRules struct {
	HasOutcome func(row int32) bool
	Likeness   func(a, b int32) Likeness
	// VariesAsBefore says whether some rows' outcomes are spread as they are before surgery.
	VariesAsBefore func(rows []int32) bool
	// HasBothEyes says that a patient may have a third row, for the two eyes together.
	HasBothEyes bool
}

// OneRowPerEye takes each eye's last visit, or that of --visit, and applies --exclude and
// the kind's criteria. It asks about an eye that then still has several rows.
func (s *Study) OneRowPerEye(ctx context.Context, key RowKey, criteria Screening, rules EyeRules) (*RowChoice, error) {
	c := newRowChoice(s.Data, key)
	patients := s.Data.Field(loaders.Patient).Repeated()
	for _, step := range []func() error{
		c.checkRepeatRule,
		func() error { return c.checkVisits(nil) },
		c.keepVisit,
		func() error { return c.keepLastVisits(patients, rules) },
		c.exclude,
		func() error { return c.excludeOtherVisits(OtherVisit, rules) },
		func() error { return s.Screen(ctx, c.Fates, criteria) },
		func() error { return c.settleConflicts(patients, rules) },
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *RowChoice) checkRepeatRule() error {
	if c.key.Repeats == AddRepeats {
		return Usagef("--%s %s: only counts of answers can be added", Repeats.Flag, AddRepeats)
	}
	return nil
}

func (c *RowChoice) keepLastVisits(patients [][]int32, rules EyeRules) error {
	visits := c.data.Field(loaders.Visit)
	if c.key.visit != "" || visits == nil && !c.data.Has(loaders.FollowUp) {
		return nil
	}
	isWanted, err := c.wantedTimes()
	if err != nil {
		return err
	}
	c.dropVisitsBeforeSurgery(rules)
	if !c.data.Has(loaders.Patient) {
		return c.checkOneVisit(isWanted)
	}
	if patients == nil {
		return nil
	}
	clock := c.newClock()
	c.dropEarlyUnnamed(clock)
	var unordered []string
	for _, rows := range patients {
		for _, eye := range c.eyesAmong(c.stillIn(rows), clock, rules) {
			for _, label := range c.keepLast(eye, clock, isWanted, rules.HasOutcome) {
				if !slices.Contains(unordered, label) && len(unordered) < mostOrdered {
					unordered = append(unordered, label)
				}
			}
		}
	}
	if unordered != nil {
		return AskOrder(c.data, unordered)
	}
	return nil
}

// mostOrdered is the most visits that are offered as choices, or that a user is asked to put in order.
const mostOrdered = 30

// wantedTimes tests whether a row's time could pass the filters, so that a filter can ask for an earlier visit.
func (c *RowChoice) wantedTimes() (func(row int32) bool, error) {
	if c.key.filter == "" {
		return func(int32) bool { return true }, nil
	}
	parsed, err := filter.Parse(c.key.filter)
	if err != nil {
		return nil, err
	}
	passes, err := parsed.CouldPass(c.data, timeFields(c.data))
	if err != nil {
		return nil, Usagef("the filter: %v", err)
	}
	return func(row int32) bool { return passes[row] }, nil
}

// dropVisitsBeforeSurgery goes by the dates, and by the visits' labels.
func (c *RowChoice) dropVisitsBeforeSurgery(rules EyeRules) {
	visits, followUp := c.data.Field(loaders.Visit), c.data.Field(loaders.FollowUp)
	var isBefore []bool
	if visits != nil {
		isBefore = c.visitsBeforeSurgery(rules)
	}
	for row := range int32(len(c.Fates)) {
		code := visits.Code(row)
		if isBeforeSurgery(visits, followUp, row) || code != loaders.NoLabel && isBefore[code] {
			c.Fates[row] = BeforeSurgery
			c.hasHistories = true
		}
	}
}

// isBeforeSurgery goes by the follow-up. Where that is all there is, 0 may be a part of a month.
func isBeforeSurgery(visits, followUp *loaders.Field, row int32) bool {
	days := followUp.Number(row)
	return days < 0 || days == 0 && visits != nil
}

// visitsBeforeSurgery judges each label. One that names no time is judged by its outcomes, beside the other visits'.
func (c *RowChoice) visitsBeforeSurgery(rules EyeRules) []bool {
	visits := c.data.Field(loaders.Visit)
	if len(visits.Labels) == 0 || len(visits.Labels) > mostOrdered && loaders.IsDate(visits.Labels[0]) {
		return make([]bool, len(visits.Labels))
	}
	isBefore, isTimed := visits.Judge(loaders.IsBeforeSurgery), visits.Judge(loaders.NamesATime)
	if len(visits.Labels) > mostOrdered || !slices.Contains(isTimed, false) {
		return isBefore
	}
	varies := make([]bool, len(visits.Labels))
	for code, rows := range Partition(order.Identity(c.data.Rows()), len(visits.Labels), visits.Code) {
		varies[code] = rules.VariesAsBefore(rows)
	}
	for code := range isBefore {
		isBefore[code] = isBefore[code] || !isTimed[code] && varies[code] && slices.Contains(varies, false)
	}
	return isBefore
}

// dropEarlyUnnamed leaves out a row that names no patient unless it is of the last visit: its eye may have a later row.
func (c *RowChoice) dropEarlyUnnamed(clock *visitClock) {
	if clock.times == nil || clock.areDates || c.key.filter != "" {
		return
	}
	last := slices.Max(clock.times)
	for row, patient := range c.data.Field(loaders.Patient).Codes {
		visit := clock.visits.Codes[row]
		if patient == loaders.NoLabel && visit != loaders.NoLabel && clock.times[visit] < last {
			c.Fates[row] = OtherVisit
		}
	}
}

// checkOneVisit asks for the visit where there are several, and no patient says which rows are one eye's.
func (c *RowChoice) checkOneVisit(isWanted func(row int32) bool) error {
	visits := c.data.Field(loaders.Visit)
	if visits == nil || len(visits.Labels) == 0 || loaders.IsDate(visits.Labels[0]) {
		return nil
	}
	var rows []int32
	for row, fate := range c.Fates {
		if fate == Included && isWanted(int32(row)) && !visits.IsMissing(int32(row)) {
			rows = append(rows, int32(row))
		}
	}
	labels := c.countVisits(rows)
	if len(labels) < 2 || len(labels) > mostOrdered {
		return nil
	}
	last := visits.Labels[labels[0].code]
	ignoreVisits := loaders.RoleFlag(loaders.Ignore, c.data.Reference(visits))
	return c.data.Ask(loaders.Question{
		Text: "the rows are from several visits, and no column names the patient, so an eye could count twice",
		Answers: []loaders.Answer{
			loaders.Give(Visit.Flag, last, "take that visit alone"),
			{Meaning: "each row is another eye", Flags: []loaders.Flag{ignoreVisits}},
		},
		Advice: "or give --col patient=HEADER",
	})
}

func (c *RowChoice) stillIn(rows []int32) []int32 { return StillIn(rows, c.Fates) }

// eyesAmong divides a patient's rows by eye. A named visit says that rows are one eye's. A
// date or a follow-up could be the other eye's, so there what was known before surgery decides.
func (c *RowChoice) eyesAmong(rows []int32, clock *visitClock, rules EyeRules) [][]int32 {
	sides := c.data.Field(loaders.Eye)
	bySide := sides.Divide(rows)
	if clock.visits != nil && !clock.areDates {
		return bySide
	}
	var eyes [][]int32
	for _, side := range bySide {
		first := len(eyes)
		for _, row := range side {
			presumesSame := clock.visits != nil || sides.Code(row) != loaders.NoLabel
			at := slices.IndexFunc(eyes[first:], func(eye []int32) bool {
				verdict := rules.Likeness(eye[0], row)
				return verdict == SameEye || verdict == Unknown && presumesSame
			})
			if at < 0 {
				at = len(eyes) - first
				eyes = append(eyes, nil)
			}
			eyes[first+at] = append(eyes[first+at], row)
			if len(eyes)-first > 2 {
				return nil // more eyes than a patient has, which is asked about later
			}
		}
	}
	return eyes
}

// keepLast leaves an eye its last row. Each preference in turn narrows the rows to choose from, unless none
// would be left. Rows that tie with the last, or that have no time, stay to be asked about.
// If the order is unknown it returns the labels.
func (c *RowChoice) keepLast(eye []int32, clock *visitClock, preferences ...func(row int32) bool) []string {
	if len(eye) < 2 {
		return nil
	}
	rivals := eye
	for _, isPreferred := range preferences {
		if slices.ContainsFunc(rivals, isPreferred) {
			rivals = slices.DeleteFunc(slices.Clone(rivals), func(row int32) bool { return !isPreferred(row) })
		}
	}
	times, unordered := clock.timesOf(rivals)
	if unordered != nil {
		return unordered
	}
	last := math.Inf(-1)
	for _, time := range times {
		if time > last {
			last = time
		}
	}
	for _, row := range eye {
		at := slices.Index(rivals, row)
		isSameVisit := clock.visits != nil && clock.visits.Code(row) == clock.visits.Code(rivals[0])
		if at < 0 && !isSameVisit || at >= 0 && times[at] < last {
			c.Fates[row] = OtherVisit
			c.hasHistories = true
		}
	}
	return nil
}
