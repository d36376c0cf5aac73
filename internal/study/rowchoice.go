package study

import (
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/say"
	"iolbench/internal/study/filter"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// The reasons for which any kind of study can leave a row out before it looks at it.
const (
	Excluded   Exclusion = iota + 1 // by the user
	OtherVisit                      // than the one that is analysed
	BeforeSurgery
	Conflicting // with another row of its eye and visit

	// OwnExclusions is where a kind that has these begins to number its own.
	OwnExclusions
)

// RepeatRule says what to do with different rows of one eye at one visit. The zero value asks.
type RepeatRule string

// The rules.
const (
	OmitRepeats RepeatRule = "omit"
	AddRepeats  RepeatRule = "add"
)

// RowKey is the settings that choose among the rows of an eye.
type RowKey struct {
	excluded *ExcludedEyes
	visit    string
	visits   *Names
	Repeats  RepeatRule
	// filter is that of the rows if it names a visit or a time, and else "".
	filter string
}

// RowKeyOf reads the key from a request, whose kind may have a filter of its own beside --where.
func RowKeyOf(r *Request, ownFilter string) RowKey {
	s := r.Settings
	key := RowKey{excluded: Exclude.In(s), visit: Visit.In(s), visits: Visits.In(s), Repeats: Repeats.In(s)}
	both := filter.And(ownFilter, Where.In(s))
	if parsed, err := filter.Parse(both); err == nil && parsed.Names(r.Data, timeFields(r.Data)) {
		key.filter = both
	}
	return key
}

func timeFields(data *loaders.Dataset) []*loaders.Field {
	return []*loaders.Field{data.Field(loaders.Visit), data.Field(loaders.VisitDate), data.Field(loaders.FollowUp)}
}

// Timeline puts the visits in order: as --visits lists them, or as their dates or labels say.
func (key RowKey) Timeline(data *loaders.Dataset) loaders.Timeline {
	if key.visits != nil {
		return loaders.Timeline{Order: key.visits.List()}
	}
	return data.Timeline
}

// RowChoice is which rows are in, before a kind has its own say.
type RowChoice struct {
	Fates []Exclusion

	key     RowKey
	data    *loaders.Dataset
	reasons map[int32]string // of the excluded rows
	// hasHistories says that some eye had several visits to choose from.
	hasHistories bool
	conflicts    int // patients
}

func newRowChoice(data *loaders.Dataset, key RowKey) *RowChoice {
	return &RowChoice{Fates: make([]Exclusion, data.Rows()), key: key, data: data, reasons: map[int32]string{}}
}

// ChooseRows applies --visit and --exclude, for a kind that has many rows for an eye.
// The labels are any that --visits may list beside those in the data.
func (s *Study) ChooseRows(key RowKey, labels ...string) (*RowChoice, error) {
	c := newRowChoice(s.Data, key)
	if err := c.checkVisits(labels); err != nil {
		return nil, err
	}
	if err := c.keepVisit(); err != nil {
		return nil, err
	}
	return c, c.exclude()
}

// checkVisits refuses an order with a label that no column has.
func (c *RowChoice) checkVisits(labels []string) error {
	for _, f := range c.data.Fields {
		if f.Name != loaders.Patient.Name && c.key.visits != nil {
			labels = append(labels, f.Labels...)
		}
	}
	for _, listed := range c.key.visits.List() {
		if !slices.ContainsFunc(labels, func(label string) bool { return loaders.SameVisit(label, listed) }) {
			return Usagef("--visits: %s", c.noSuchVisit(listed))
		}
	}
	return nil
}

func (c *RowChoice) noSuchVisit(label string) string {
	visits := c.data.Field(loaders.Visit)
	if visits == nil {
		return "no column is the visit; name one with --col visit=HEADER"
	}
	return fmt.Sprintf("there is no visit %q; the visits are %s", label, say.ShortList(visits.Labels))
}

// keepVisit applies --visit.
func (c *RowChoice) keepVisit() error {
	if c.key.visit == "" {
		return nil
	}
	visits := c.data.Field(loaders.Visit)
	var isWanted []bool
	if visits != nil {
		isWanted = visits.Judge(func(label string) bool { return loaders.SameVisit(label, c.key.visit) })
	}
	if !slices.Contains(isWanted, true) {
		return Usagef("--visit: %s", c.noSuchVisit(c.key.visit))
	}
	for row, code := range visits.Codes {
		if code == loaders.NoLabel || !isWanted[code] {
			c.Fates[row] = OtherVisit
		}
	}
	return nil
}

// exclude applies --exclude to the rows that are still in.
func (c *RowChoice) exclude() error {
	for _, e := range c.key.excluded.List() {
		rows, err := e.Rows(c.data)
		if err != nil {
			return err
		}
		c.leaveOut(rows, e.Reason)
	}
	return nil
}

func (c *RowChoice) leaveOut(rows []int32, reason string) {
	for _, row := range rows {
		if c.Fates[row] == Included {
			c.Fates[row] = Excluded
			c.reasons[row] = reason
		}
	}
}

// givenReasons lists those of the exclusions that left something out, each once.
func (c *RowChoice) givenReasons() []string {
	var reasons []string
	for _, reason := range c.reasons {
		reasons = append(reasons, reason)
	}
	slices.Sort(reasons)
	return slices.Compact(reasons)
}

// Reasons completes a kind's own, which begin at [OwnExclusions].
func (c *RowChoice) Reasons(own []Reason) []Reason {
	all := slices.Clone(own)
	all[Excluded] = Reason{Text: "excluded: " + strings.Join(c.givenReasons(), "; ")}
	all[OtherVisit] = Reason{Text: "another visit"}
	all[BeforeSurgery] = Reason{Text: "not after surgery"}
	all[Conflicting] = Reason{Text: "the eye has different rows for one visit"}
	return all
}

// Explain gives the user's reason for a row, or "".
func (c *RowChoice) Explain(row int32) string {
	if reason, isExcluded := c.reasons[row]; isExcluded {
		return "excluded: " + reason
	}
	return ""
}

// Proviso says who is missing by the user's choice, or is "".
func (c *RowChoice) Proviso() string {
	var sentences []string
	if len(c.reasons) > 0 {
		sentences = append(sentences, fmt.Sprintf("%s %s excluded (%s).", say.Plural(len(c.reasons), "row"),
			say.Agreeing(len(c.reasons), "is", "are"), say.ShortList(c.givenReasons())))
	}
	if c.conflicts > 0 {
		sentences = append(sentences, fmt.Sprintf("Rows that contradict each other are left out, for %s.",
			say.Plural(c.conflicts, "patient")))
	}
	return strings.Join(sentences, " ")
}

// Omit leaves out one patient's rows, which contradict each other.
func (c *RowChoice) Omit(rows []int32) {
	for _, row := range rows {
		c.Fates[row] = Conflicting
	}
	c.conflicts++
}

// AskOrder is the question of which visit came first.
func AskOrder(data *loaders.Dataset, labels []string) error {
	text := "nothing says in what order these came: " + say.ShortList(labels)
	if loaders.AreDates(labels) {
		text = "the order of these dates depends on whether the day or the month comes first: " + say.ShortList(labels)
	}
	q := loaders.Question{Text: text, NoGuess: true, Advice: "or list them in another order, the earliest first"}
	reversed := slices.Clone(labels)
	slices.Reverse(reversed)
	orders := [][]string{labels, reversed}
	for i, days := range loaders.DateReadings(labels) {
		orders[i] = order.Gather(labels, order.Ascending(days))
	}
	for _, visits := range orders {
		list, err := joinNames(visits)
		if err != nil {
			return err
		}
		q.Answers = append(q.Answers, loaders.Give(Visits.Flag, list, visits[0]+" was first"))
	}
	if len(labels) == 2 {
		q.Advice = ""
	}
	return data.Ask(q)
}
