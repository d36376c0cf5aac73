package chart

import (
	"context"
	"errors"
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/means"
)

// The reasons why a row is out, beside those that all kinds have.
const (
	filtered = study.OwnExclusions + iota
	noAcuity
	noVisit
	noGroup
	unpicked
)

var reasons = []study.Reason{
	filtered: study.Filtered,
	noAcuity: {Text: "it has no acuity for the picked measures", BadCell: true},
	noVisit:  {Text: "it names no visit"},
	noGroup:  {Text: "it is in no group"},
	unpicked: {Text: "its group is not picked"},
}

// cohortKey is the settings that say which eyes are compared, and on what.
type cohortKey struct {
	rows      study.RowKey
	where, by string
	groups    study.Selection
	control   string
	measures  *study.Names
	onlySteps bool // the measures are steps of defocus: the picked ones, or else all
}

// cohort is the eyes in each group at each visit.
type cohort struct {
	*roster
	data     *loaders.Dataset
	fates    []study.Exclusion // with every visit still in
	grouping *study.Grouping   // nil if nothing divides the eyes
	groupOf  []int32           // by row

	allGroups []*group // that some eye is in, picked or not
	groups    []*group // the picked ones, with the control last
	control   *group   // or nil

	isPicked []bool     // by measure
	picked   []*measure // that have a value at some visit
	visit    int        // at which the groups are compared
	// twoLenses counts the patients whose binocular acuities are left out, since their eyes are in different groups.
	twoLenses int
	isMixed   []bool // by row: it is one of those patients'
}

// group is the eyes with one lens, or one value of --by.
type group struct {
	index    int       // in the grouping
	rows     [][]int32 // at each visit, in the roster's order
	isPicked bool
}

var cohortStage = study.Stage[cohortKey, *cohort]{Keep: study.Latest(3), Compute: gatherCohort}

func gatherCohort(ctx context.Context, s *study.Study, key cohortKey) (*cohort, error) {
	r, err := rosterStage.Get(ctx, s, key.rows)
	if err != nil {
		return nil, err
	}
	c := &cohort{roster: r, data: s.Data, fates: slices.Clone(r.choice.Fates)}
	if err := c.pickMeasures(key); err != nil {
		return nil, err
	}
	c.grouping, err = s.Grouping(key.by, usualGroupings...)
	if err != nil && !errors.Is(err, study.ErrNoGroups) {
		return nil, err
	}
	c.findGroups()
	filter := study.Screening{Setting: study.Where.Setting, Filter: key.where, Fate: filtered}
	if err := s.Screen(ctx, c.fates, filter); err != nil {
		return nil, err
	}
	c.markUnusable()
	c.chooseVisit()
	return c, c.pickGroups(key)
}

func (c *cohort) pickMeasures(key cohortKey) (err error) {
	if c.isPicked, err = c.pick(key.measures); err != nil {
		return err
	}
	for i, m := range c.measures {
		if c.isPicked[i] && (m.isStep() || !key.onlySteps) {
			c.picked = append(c.picked, m)
		}
	}
	if key.onlySteps && c.picked == nil {
		c.picked = slices.DeleteFunc(slices.Clone(c.measures), func(m *measure) bool { return !m.isStep() })
	}
	return nil
}

// findGroups gives each row its group. A row for both eyes that names none is in that of the patient's eyes.
func (c *cohort) findGroups() {
	c.groupOf = make([]int32, len(c.fates))
	c.isMixed = make([]bool, len(c.fates))
	if c.grouping == nil {
		return
	}
	sides := c.data.Field(loaders.Eye)
	hasBinocular := slices.ContainsFunc(c.picked, func(m *measure) bool { return m.isBinocular })
	for rows := range c.eachPatient(c.rows) {
		shared, isMixed := int32(study.NoGroup), false
		for _, row := range rows {
			c.groupOf[row] = c.grouping.Of(row)
			if own := c.groupOf[row]; own != study.NoGroup && sides.Label(row) != loaders.BothEyes {
				isMixed = isMixed || shared != study.NoGroup && own != shared
				shared = own
			}
		}
		isLost := false
		for _, row := range rows {
			isOfBoth := sides.Label(row) == loaders.BothEyes
			c.isMixed[row] = isMixed && (!isOfBoth || c.groupOf[row] == study.NoGroup)
			isLost = isLost || hasBinocular && c.isMixed[row] && c.hasBinocularValue(row)
			if isOfBoth && c.groupOf[row] == study.NoGroup && !isMixed {
				c.groupOf[row] = shared
			}
		}
		if isLost {
			c.twoLenses++
		}
	}
}

func (c *cohort) hasBinocularValue(row int32) bool {
	return slices.ContainsFunc(c.picked, func(m *measure) bool { return m.isBinocular && !math.IsNaN(m.values[row]) })
}

func (c *cohort) markUnusable() {
	for i, fate := range c.fates {
		row := int32(i)
		hasValue := func(m *measure) bool { return !math.IsNaN(m.values[row]) }
		switch {
		case fate != study.Included:
		case c.schedule.Of[row] == study.NoVisit && c.schedule.Codes != nil && c.data.Field(loaders.Visit).IsMissing(row):
			c.fates[row] = noVisit
		case c.schedule.Of[row] == study.NoVisit:
			c.fates[row] = study.OtherVisit
		case !slices.ContainsFunc(c.picked, hasValue):
			c.fates[row] = noAcuity
		case c.groupOf[row] == study.NoGroup:
			c.fates[row] = noGroup
		}
	}
}

// chooseVisit takes that of --visit, or else the last that has at least a tenth as many eyes as the fullest,
// since a late visit of a few eyes is not the study's end. Any later visit is preferred to the first.
func (c *cohort) chooseVisit() {
	if c.visit = c.asked; c.visit != study.NoVisit {
		return
	}
	eyes := make([]int, c.schedule.Visits())
	for row, fate := range c.fates {
		if fate == study.Included {
			eyes[c.schedule.Of[row]]++
		}
	}
	c.visit = 0
	for visit, count := range eyes {
		isOnlyLater := c.visit == 0 // the first may be from before surgery
		if count > 0 && (isOnlyLater || 10*count >= slices.Max(eyes)) {
			c.visit = visit
		}
	}
}

// labelOf is a group's label as the file has it.
func (c *cohort) labelOf(index int) string {
	if c.grouping == nil {
		return "all"
	}
	return c.grouping.Groups[index].Label
}

func (c *cohort) pickGroups(key cohortKey) error {
	labels := []string{c.labelOf(0)}
	for i := 1; c.grouping != nil && i < len(c.grouping.Groups); i++ {
		labels = append(labels, c.labelOf(i))
	}
	isPicked, err := key.groups.Apply(len(labels), func(i int) []string { return labels[i : i+1] })
	if err != nil {
		return err
	}
	control := -1
	if key.control != "" {
		if control, err = study.IndexOf(key.control, labels); err != nil || control < 0 {
			return errors.Join(err, study.NoSuchGroup(Control.Setting, key.control, labels))
		}
	}
	visits := c.schedule.Visits()
	cells := study.Partition(c.rows, len(labels)*visits, func(row int32) int32 {
		if c.fates[row] != study.Included {
			return study.NoGroup
		}
		return c.groupOf[row]*int32(visits) + c.schedule.Of[row]
	})
	for i := range labels {
		g := &group{index: i, rows: cells[i*visits : (i+1)*visits], isPicked: isPicked[i]}
		c.allGroups = append(c.allGroups, g)
		switch all := slices.Concat(g.rows...); {
		case !g.isPicked:
			for _, row := range all {
				c.fates[row] = unpicked
			}
		case len(all) == 0:
		case i == control:
			c.control = g
		default:
			c.groups = append(c.groups, g)
		}
	}
	if c.control != nil {
		c.groups = append(c.groups, c.control)
	}
	return nil
}

// counted lists those of some rows whose value of a measure counts. A binocular one counts once for its patient,
// though it stand on the rows of both eyes, and not at all if those differ, or are in different groups.
func (c *cohort) counted(m *measure, rows []int32) []int32 {
	kept := make([]int32, 0, len(rows))
	for _, row := range rows {
		if !math.IsNaN(m.values[row]) && !(m.isBinocular && c.isMixed[row]) {
			kept = append(kept, row)
		}
	}
	if !m.isBinocular {
		return kept
	}
	var once []int32
	for own := range c.eachPatient(kept) {
		if !m.differsAmong(own) {
			once = append(once, own[0])
		}
	}
	return once
}

// hasValueAt reports whether some eye of a picked group has a measure at a visit.
func (c *cohort) hasValueAt(m *measure, visit int) bool {
	return slices.ContainsFunc(c.groups, func(g *group) bool { return m.hasValueIn(g.rows[visit]) })
}

func (m *measure) hasValueIn(rows []int32) bool {
	return slices.ContainsFunc(rows, func(row int32) bool { return !math.IsNaN(m.values[row]) })
}

func (m *measure) differsAmong(rows []int32) bool {
	first := math.NaN()
	for _, row := range rows {
		if x := m.values[row]; math.IsNaN(first) {
			first = x
		} else if math.Abs(x-first) > 0 {
			return true
		}
	}
	return false
}

// sample is a group's acuities at a visit.
func (c *cohort) sample(m *measure, g *group, visit int) means.Sample {
	return c.sampleOf(m, c.counted(m, g.rows[visit]))
}

func (c *cohort) sampleOf(m *measure, rows []int32) means.Sample {
	s := means.Sample{Values: make([]float64, 0, len(rows)), Patients: make([]int32, 0, len(rows))}
	for _, row := range rows {
		s.Add(m.values[row], c.patients[row])
	}
	return s
}
