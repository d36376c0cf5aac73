package study

import (
	"cmp"
	"math"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/order"
)

// NoVisit is the place of a row that is at none of a schedule's visits.
const NoVisit = -1

// Schedule is the visits at which eyes are compared with one another.
type Schedule struct {
	// Codes are those of the visits' labels, the earliest first. It is nil if they have none.
	Codes []int32
	// IsOwn says that each eye has its own dates, so that the visits are its first and its last.
	IsOwn bool
	// Of is each row's place among the visits, or NoVisit.
	Of []int32
}

// Visits is their number.
func (s *Schedule) Visits() int {
	if s.IsOwn {
		return 2
	}
	return max(1, len(s.Codes))
}

// VisitName is that of a visit as it may be printed, or "" if the data have no visits.
func (r *Request) VisitName(s *Schedule, visit int) string {
	switch {
	case s.IsOwn:
		return []string{"first visit", "last visit"}[visit]
	case s.Codes == nil:
		return ""
	}
	return r.ShownLabel(r.Data.Field(loaders.Visit), s.Codes[visit])
}

// RowsByVisit applies --exclude, and leaves each eye at most one row at each visit. It returns the place of
// --visit too, or NoVisit. It asks about an order that is unknown, and about rows that contradict each other.
func (s *Study) RowsByVisit(
	key RowKey, hasOutcome func(row int32) bool,
) (c *RowChoice, schedule *Schedule, asked int, err error) {
	c = newRowChoice(s.Data, key)
	rules := EyeRules{HasOutcome: hasOutcome, Likeness: func(_, _ int32) Likeness { return Unknown }, HasBothEyes: true}
	if err := cmp.Or(c.checkRepeatRule(), c.checkVisits(nil), c.exclude()); err != nil {
		return nil, nil, 0, err
	}
	if err := c.excludeOtherVisits(Excluded, rules); err != nil {
		return nil, nil, 0, err
	}
	if schedule, err = c.schedule(hasOutcome); err != nil {
		return nil, nil, 0, err
	}
	if err := c.settleConflicts(c.rivalsAtVisits(schedule), rules); err != nil {
		return nil, nil, 0, err
	}
	asked, err = c.askedVisit(schedule)
	return c, schedule, asked, err
}

// rivalsAtVisits lists the rows that one patient has at one visit, where they are several and not simply two eyes.
func (c *RowChoice) rivalsAtVisits(schedule *Schedule) [][]int32 {
	var rivals [][]int32
	atVisit, sides := &loaders.Field{Codes: schedule.Of}, c.data.Field(loaders.Eye)
	for _, rows := range c.data.Field(loaders.Patient).Repeated() {
		for _, own := range atVisit.Divide(rows) {
			areTwoEyes := len(own) == 2 && sides.Code(own[0]) != sides.Code(own[1])
			if len(own) > 1 && !areTwoEyes && schedule.Of[own[0]] != NoVisit {
				rivals = append(rivals, c.stillIn(own))
			}
		}
	}
	return slices.DeleteFunc(rivals, func(rows []int32) bool { return len(rows) < 2 })
}

// askedVisit is the place of --visit in a schedule, or NoVisit if it was not given.
func (c *RowChoice) askedVisit(schedule *Schedule) (int, error) {
	if c.key.visit == "" {
		return NoVisit, nil
	}
	visits := c.data.Field(loaders.Visit)
	isAsked := func(code int32) bool { return loaders.SameVisit(visits.Labels[code], c.key.visit) }
	at := slices.IndexFunc(schedule.Codes, isAsked)
	if schedule.IsOwn {
		if at = slices.Index([]string{"first", "last"}, c.key.visit); at < 0 {
			return at, Usagef("--visit: each eye has its own dates, so give first or last, or filter on followup_days")
		}
	}
	if at < 0 {
		return at, Usagef("--visit: %s", c.noSuchVisit(c.key.visit))
	}
	return at, nil
}

func (c *RowChoice) schedule(hasOutcome func(row int32) bool) (*Schedule, error) {
	visits := c.data.Field(loaders.Visit)
	schedule := &Schedule{Of: make([]int32, c.data.Rows())}
	switch {
	case visits == nil && !c.data.Has(loaders.FollowUp), visits != nil && len(visits.Labels) == 0:
		return schedule, nil
	case visits == nil || loaders.IsDate(visits.Labels[0]) || len(visits.Labels) > mostOrdered:
		return schedule, c.scheduleOwnVisits(schedule, hasOutcome)
	}
	times := c.key.Timeline(c.data).Times(visits.Labels)
	switch {
	case times != nil:
	case len(visits.Labels) == 1:
		times = []float64{0}
	case c.key.visit == "":
		return nil, AskOrder(c.data, visits.Labels)
	default: // only that one is wanted, so the order does not matter
		times = loaders.MissingNumbers(len(visits.Labels))
		for code, label := range visits.Labels {
			if loaders.SameVisit(label, c.key.visit) {
				times[code] = 0
			}
		}
	}
	schedule.Codes = slices.DeleteFunc(order.Ascending(times), func(code int32) bool { return math.IsNaN(times[code]) })
	for row, code := range visits.Codes {
		schedule.Of[row] = int32(slices.Index(schedule.Codes, code))
	}
	return schedule, nil
}

// scheduleOwnVisits takes each eye's first and last rows that have an outcome and a time which the filter wants.
// An eye's only row is its last, unless it is from before surgery. If some rows are, only those can be first.
func (c *RowChoice) scheduleOwnVisits(schedule *Schedule, hasOutcome func(row int32) bool) error {
	const first, last = 0, 1
	isWanted, err := c.wantedTimes()
	if err != nil {
		return err
	}
	clock := c.newClock()
	isBefore := func(row int32) bool { return isBeforeSurgery(clock.visits, clock.followUp, row) }
	for row := range schedule.Of {
		switch {
		case !isWanted(int32(row)):
			schedule.Of[row] = NoVisit
		case isBefore(int32(row)):
			schedule.Of[row], schedule.IsOwn = first, true
		default:
			schedule.Of[row] = last
		}
	}
	hasBaselines := schedule.IsOwn
	for _, rows := range c.data.Field(loaders.Patient).Repeated() {
		for _, eye := range c.eyesWithOwnVisits(rows) {
			eye = slices.DeleteFunc(c.stillIn(eye), func(row int32) bool { return !hasOutcome(row) || !isWanted(row) })
			times, unordered := clock.timesOf(eye)
			if unordered != nil {
				return AskOrder(c.data, unordered)
			}
			if len(eye) < 2 || slices.ContainsFunc(times, math.IsNaN) {
				continue // rows with no time stay together, to be asked about
			}
			for i, row := range eye {
				switch {
				case times[i] == slices.Max(times) && !isBefore(row): // it stays the last
				case times[i] == slices.Min(times) && isBefore(row) == hasBaselines:
					schedule.Of[row], schedule.IsOwn = first, true
				default:
					schedule.Of[row] = NoVisit
				}
			}
		}
	}
	for row, visit := range schedule.Of {
		if visit == last && !schedule.IsOwn {
			schedule.Of[row] = first
		}
	}
	return nil
}

// eyesWithOwnVisits divides a patient's rows by eye. With no side and only a follow-up, each row is another eye.
func (c *RowChoice) eyesWithOwnVisits(rows []int32) [][]int32 {
	if !c.data.Has(loaders.Eye) && !c.data.Has(loaders.Visit) {
		return nil
	}
	return c.data.Field(loaders.Eye).Divide(rows)
}
