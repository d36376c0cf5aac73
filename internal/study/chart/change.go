package chart

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/infer"
	"iolbench/stats/means"
	"iolbench/stats/multitest"
	"iolbench/stats/parallel"
)

const changeName = "change"

var changeView = study.View{
	Name: changeName, Title: "Change", Tab: study.CompareTab,
	About:    "each group and eye across visits, lines gained and lost, and uncorrected against corrected",
	Build:    study.From((*analysis).changePage),
	Settings: []*study.Setting{study.Adjust.Setting, study.Alpha.Setting},
	Hints:    []study.Hint{study.Adjust.Hint("adjust")},
	Report: study.Placement{
		Order: study.AfterFamily + 1, Leads: true,
		Lesser: []string{"visits", "paths", "lines", "correction"},
	},
}

// eyePair is two acuities of one eye.
type eyePair struct {
	row           int32 // the later one's
	before, after float64
}

// shift is how one group's eyes differ between two visits, or between two measures.
type shift struct {
	name     string // of the measure, or of the two
	group    *group
	from, to int // the visits
	eyes     []eyePair
	offChart int

	before, after float64 // the means, of these eyes alone
	test          infer.Comparison
	adjusted      infer.P
	lines         lineCounts
}

// summarise works out the means, the lines and the test of a shift from its eyes.
func (c *cohort) summarise(s *shift) {
	var differences means.Sample
	for _, eye := range s.eyes {
		s.before += eye.before / float64(len(s.eyes))
		s.after += eye.after / float64(len(s.eyes))
		s.lines.add(eye)
		differences.Add(eye.after-eye.before, c.patients[eye.row])
	}
	s.test = means.Of(differences).Test()
}

// follow pairs each eye with itself at a later visit. With no side, only a patient who has one row at each is paired.
func (c *cohort) follow(m *measure, g *group, from, to int) *shift {
	s := &shift{name: m.name, group: g, from: from, to: to}
	sides := c.data.Field(loaders.Eye)
	earlier := c.counted(m, g.rows[from])
	for later := range c.eachPatient(c.counted(m, g.rows[to])) {
		patient := c.patients[later[0]]
		for len(earlier) > 0 && c.patients[earlier[0]] < patient {
			earlier = earlier[1:]
		}
		own := 0
		for own < len(earlier) && c.patients[earlier[own]] == patient {
			own++
		}
		for _, row := range later {
			isAlike := func(other int32) bool { return m.isBinocular || sides.Code(other) == sides.Code(row) }
			isClear := m.isBinocular || sides.Code(row) != loaders.NoLabel || own == 1 && len(later) == 1
			if at := slices.IndexFunc(earlier[:own], isAlike); at >= 0 && isClear {
				s.eyes = append(s.eyes, eyePair{row: row, before: m.values[earlier[at]], after: m.values[row]})
				s.offChart += min(1, m.offChart([]int32{earlier[at], row}))
			}
		}
	}
	c.summarise(s)
	return s
}

// visitsOf lists those up to the analysed one at which a measure has a value.
func (a *analysis) visitsOf(m *measure) []int {
	var visits []int
	for visit := range a.visit + 1 {
		if a.hasValueAt(m, visit) {
			visits = append(visits, visit)
		}
	}
	return visits
}

// shifts gives each group's change at each measure. Those in overall are from the first visit to the last.
// Those in all are the same, and then the ones from each visit to the next, adjusted as one family.
func (a *analysis) shifts(ctx context.Context) (overall, all []*shift, err error) {
	type job struct {
		measure  *measure
		group    *group
		from, to int
	}
	var jobs, steps []job
	for _, m := range a.shown {
		visits := a.visitsOf(m)
		for _, g := range a.groups {
			if len(visits) > 1 {
				jobs = append(jobs, job{measure: m, group: g, from: visits[0], to: visits[len(visits)-1]})
			}
			for i := 1; len(visits) > 2 && i < len(visits); i++ {
				steps = append(steps, job{measure: m, group: g, from: visits[i-1], to: visits[i]})
			}
		}
	}
	count := len(jobs)
	jobs = append(jobs, steps...)
	all, err = parallel.Map(ctx, len(jobs), func(i int) *shift {
		j := jobs[i]
		return a.follow(j.measure, j.group, j.from, j.to)
	})
	if err != nil {
		return nil, nil, err
	}
	isEmpty := func(s *shift) bool { return len(s.eyes) == 0 }
	overall = slices.DeleteFunc(slices.Clone(all[:count]), isEmpty)
	return overall, a.adjust(slices.DeleteFunc(all, isEmpty)), nil
}

func (a *analysis) procedure() multitest.Procedure {
	return study.Adjust.Or(a.Settings, defaultProcedure)
}

func (a *analysis) adjust(family []*shift) []*shift {
	raw := make([]infer.P, len(family))
	for i, s := range family {
		raw[i] = s.test.P
	}
	for i, adjusted := range multitest.Adjusted(raw, a.procedure(), a.Alpha()) {
		family[i].adjusted = adjusted
	}
	return family
}

func (a *analysis) isSignificant(s *shift) bool { return s.adjusted.AtMost(infer.FromValue(a.Alpha())) }

func (a *analysis) changePage(ctx context.Context) (*page.Page, error) {
	if a.procedure() == multitest.RomanoWolf {
		return nil, study.NoResamples(pairedTest)
	}
	overall, all, err := a.shifts(ctx)
	if err != nil {
		return nil, err
	}
	corrections := a.adjust(a.corrections())
	if len(all) == 0 && len(corrections) == 0 {
		return nil, errors.New("no eye has a measure at two visits, nor one both uncorrected and corrected; " +
			"to be followed, it needs a patient and, where there are two, a side")
	}
	p := &page.Page{
		Basis:   []string{pairedTest, study.Level(a.procedure(), a.Alpha())},
		Methods: a.changeMethods(len(all), len(corrections)),
		Notes: []string{"A negative change is better sight. Each change is of the eyes that have both values. " +
			"A line is a whole 0.1 logMAR, after rounding to two decimals."},
	}
	if len(all) > 0 {
		p.Finding = a.changeFinding(all, overall)
		p.Parts = a.visitParts(all, overall)
	} else {
		p.Finding = a.correctionFinding(corrections)
	}
	if len(corrections) > 0 {
		p.Parts = append(p.Parts, a.correctionParts(corrections)...)
	}
	return p, nil
}

func (a *analysis) visitParts(all, overall []*shift) []page.Part {
	followed := slices.DeleteFunc(slices.Clone(a.shown), func(m *measure) bool { return len(a.visitsOf(m)) < 2 })
	nameOfMeasure := func(m *measure) string { return m.name }
	const (
		meansTitle = "Mean logMAR at each visit"
		linesTitle = "Lines gained and lost, in % of eyes"
		pathsTitle = "Each eye's path"
	)
	return []page.Part{
		{Name: changeName, Title: "Change in logMAR", Table: a.changeTable(all)},
		{Name: "visits", Title: meansTitle, Figure: page.Gallery(followed, nameOfMeasure, a.visitsPlot)},
		{Name: "visits", Title: meansTitle, Table: a.visitsTable(followed)},
		{Name: "paths", Title: pathsTitle, Figure: page.Gallery(overall, a.shiftName, a.pathsPlot)},
		{Name: "paths", Title: pathsTitle, Table: a.pathsTable(overall), Behind: true},
		{Name: "lines", Title: linesTitle, Table: a.linesTable(overall)},
		{Name: "lines", Title: linesTitle, Figure: a.linesFigure(overall, "lines gained")},
	}
}

func (a *analysis) shiftName(s *shift) string {
	if a.grouping == nil {
		return s.name
	}
	return s.name + ", " + a.nameOfGroup(s.group)
}

// changeFinding gives the first measure that was followed, then whatever got worse.
func (a *analysis) changeFinding(all, overall []*shift) string {
	if len(overall) == 0 {
		overall = all[:1]
	}
	first := overall[0]
	var clauses, worse []string
	for _, s := range overall {
		if s.name == first.name {
			clauses = append(clauses, a.changeInWords(s)+a.withGroup(s.group))
		}
	}
	for _, s := range all {
		isSaid := s.name == first.name && slices.Contains(overall, s)
		if a.isSignificant(s) && s.test.Difference > 0 && !isSaid {
			worse = append(worse, fmt.Sprintf("%s by %s%s from %s to %s", s.name, page.Fixed(s.test.Difference, 2),
				a.withGroup(s.group), a.visitName(s.from), a.visitName(s.to)))
		}
	}
	from, to := a.visitName(first.from), a.visitName(first.to)
	text := fmt.Sprintf("From %s to %s, mean %s in logMAR %s.", from, to, first.name, say.And(clauses))
	if worse != nil {
		text += " What got worse: " + say.And(worse) + "."
	}
	return text + " " + linesLost(overall)
}

// withGroup is " with" and a group's name, or "" if nothing divides the eyes.
func (a *analysis) withGroup(g *group) string {
	if a.grouping == nil {
		return ""
	}
	return " with " + a.nameOfGroup(g)
}

func (a *analysis) changeInWords(s *shift) string {
	switch size := page.Fixed(math.Abs(s.test.Difference), 2); {
	case !s.test.P.Tested():
		return "changed by " + page.Signed(s.test.Difference, 2) + " (no test)"
	case !a.isSignificant(s):
		return "showed no clear change (" + page.Signed(s.test.Difference, 2) + ")"
	case s.test.Difference < 0:
		return "improved by " + size
	default:
		return "got worse by " + size
	}
}

// linesLost is the usual figure of safety, which is of corrected distance acuity where that was followed.
func linesLost(overall []*shift) string {
	name := overall[max(0, slices.IndexFunc(overall, func(s *shift) bool { return s.name == "CDVA" }))].name
	eyes, lost := 0, 0
	for _, s := range overall {
		if s.name == name {
			eyes, lost = eyes+len(s.eyes), lost+s.lines.lostTwo()
		}
	}
	return fmt.Sprintf("%s of %s lost two lines or more of %s.", say.Count(lost), say.Count(eyes), name)
}

// shiftColumns are the sizes and the test of some shifts.
func (a *analysis) shiftColumns(rows []*shift, keys, titles [3]string) []page.Column {
	adjusted := func(i int) infer.P { return rows[i].adjusted }
	return slices.Concat([]page.Column{
		page.Counts("n", "n", func(i int) int { return len(rows[i].eyes) }),
		page.Numbers(keys[0], titles[0], digits, func(i int) float64 { return rows[i].before }),
		page.Numbers(keys[1], titles[1], digits, func(i int) float64 { return rows[i].after }),
		page.Numbers(keys[2], titles[2], digits, func(i int) float64 { return rows[i].test.Difference }),
		page.PValues("p", "p", func(i int) infer.P { return rows[i].test.P }),
		page.PValues("p_adj", "Adj. p", adjusted),
		page.Verdicts(a.Alpha(), adjusted),
	},
		page.Intervals(a.Alpha(), digits, func(i int) (low, high float64) { return rows[i].test.Interval(a.Alpha()) }),
		[]page.Column{offChartColumn(len(rows), func(i int) int { return rows[i].offChart })})
}

func (a *analysis) shiftLabels(rows []*shift) []page.Column {
	return []page.Column{
		page.Texts("measure", "Measure", func(i int) string { return rows[i].name }),
		page.Texts("group", "Group", func(i int) string { return a.nameOfGroup(rows[i].group) }),
	}
}

func (a *analysis) visitColumns(rows []*shift) []page.Column {
	return []page.Column{
		page.Texts("from", "From", func(i int) string { return a.visitName(rows[i].from) }),
		page.Texts("to", "To", func(i int) string { return a.visitName(rows[i].to) }),
	}
}

func (a *analysis) changeTable(rows []*shift) *page.Table {
	sizes := a.shiftColumns(rows, [3]string{"before", "after", "difference"}, [3]string{"Before", "After", "Change"})
	return &page.Table{
		Rows:     len(rows),
		Columns:  slices.Concat(a.shiftLabels(rows), a.visitColumns(rows), sizes),
		Strong:   func(i int) bool { return a.isSignificant(rows[i]) },
		Foremost: []string{"Measure", "Group", "Change", "Adj. p", "From", "To"},
	}
}
