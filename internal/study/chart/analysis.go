package chart

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/describe"
)

// analysis is a chart study under one value of the settings.
type analysis struct {
	*study.Request
	*cohort
	key cohortKey

	// spansVisits says that the view rests on the earlier visits too, and not only on the analysed one.
	spansVisits bool
	shown       []*measure // the picked ones that have a value there
	absent      []*measure // and those that have none
}

func analyse(ctx context.Context, r *study.Request) (*analysis, error) {
	a := &analysis{Request: r, spansVisits: r.View.Name == changeName}
	a.key = cohortKey{
		rows:      study.RowKeyOf(r, ""),
		where:     study.Where.In(r.Settings),
		by:        study.By.In(r.Settings),
		groups:    study.SelectionIn(r.Settings),
		control:   Control.In(r.Settings),
		measures:  Measures.In(r.Settings),
		onlySteps: r.View.Name == defocusName,
	}
	var err error
	if a.cohort, err = cohortStage.Get(ctx, r.Study, a.key); err != nil {
		return nil, err
	}
	for _, m := range a.picked {
		if slices.ContainsFunc(a.rowsInView(), m.hasValueIn) {
			a.shown = append(a.shown, m)
		} else {
			a.absent = append(a.absent, m)
		}
	}
	if a.key.control != "" && a.control == nil {
		r.Decline(Control.Setting, "no eye of that group is analysed")
	}
	return a, nil
}

// isInView reports whether the view rests on a visit.
func (a *analysis) isInView(visit int) bool {
	return visit == a.visit || a.spansVisits && visit < a.visit
}

// rowsInView are those of each picked group at each visit that the view rests on.
func (a *analysis) rowsInView() [][]int32 {
	var all [][]int32
	for _, g := range a.groups {
		if a.spansVisits {
			all = append(all, g.rows[:a.visit]...)
		}
		all = append(all, g.rows[a.visit])
	}
	return all
}

// Ready implements [study.Checked].
func (a *analysis) Ready() error {
	switch {
	case len(a.shown) > 0:
		return nil
	case a.key.onlySteps && len(a.picked) == 0:
		return errors.New("no column is a step of defocus, such as Defocus -1.5, and none says each row's defocus")
	case len(a.measures) == 0:
		return errors.New("no cell is an acuity that can be converted; the data view lists them")
	case len(a.picked) == 0:
		return errors.New("no measure is picked")
	case !slices.ContainsFunc(a.allGroups, func(g *group) bool { return g.isPicked }):
		return errors.New("no group is picked")
	case slices.Contains(a.fates, filtered):
		return errors.New("the filter leaves no eyes")
	}
	return errors.New("no eye has an acuity for the picked measures; the data view says why")
}

// nameOfGroup is as it may be printed.
func (a *analysis) nameOfGroup(g *group) string {
	if a.grouping == nil {
		return a.labelOf(g.index)
	}
	return a.GroupLabel(a.grouping, g.index)
}

func (a *analysis) visitName(visit int) string { return a.VisitName(a.schedule, visit) }

// hidesGroups reports whether anonymising withholds the label of some group.
func hidesGroups(r *study.Request) bool {
	g, err := r.Grouping(study.By.In(r.Settings), usualGroupings...)
	if err != nil {
		return true
	}
	for i, own := range g.Groups {
		if r.GroupLabel(g, i) != own.Label {
			return true
		}
	}
	return false
}

// usualGroupings are the columns that divide the eyes unless --by says otherwise.
var usualGroupings = []string{loaders.Group.Name, loaders.Lens.Name, loaders.FileName.Name}

// Overview implements [study.Analysis].
func (a *analysis) Overview() study.Overview {
	fates := slices.Clone(a.fates)
	for row, visit := range a.schedule.Of {
		isElsewhere := visit != study.NoVisit && !a.isInView(int(visit))
		if isElsewhere && fates[row] != study.Excluded && fates[row] != study.Conflicting {
			fates[row] = study.OtherVisit
		}
	}
	account := study.NewAccount(a.Data, fates, a.choice.Reasons(reasons))
	account.Explain = a.choice.Explain
	overview := study.Overview{
		Account:  account,
		Basis:    say.NonEmpty(account.Headline(a.headcount(fates)), a.visitBasis()),
		Provisos: a.provisos(),
		Caveats:  a.caveats(),
	}
	if a.grouping != nil {
		overview.Basis = append(overview.Basis, "by "+a.grouping.Column)
	}
	if a.control != nil {
		overview.Basis = append(overview.Basis, "control "+a.nameOfGroup(a.control))
	}
	return overview
}

// eyesSeen counts the eyes and the patients that have an included row. Rows for both eyes are no eye.
func (a *analysis) eyesSeen(fates []study.Exclusion) (eyes, patients int) {
	sides := a.Data.Field(loaders.Eye)
	atVisit := make([]int, a.schedule.Visits())
	for rows := range a.eachPatient(a.rows) {
		clear(atVisit)
		isSeen, named := false, uint64(0)
		for _, row := range rows {
			if fates[row] != study.Included {
				continue
			}
			isSeen = true
			if side := sides.Code(row); side == loaders.NoLabel {
				atVisit[a.schedule.Of[row]]++
			} else if sides.Labels[side] != loaders.BothEyes {
				named |= 1 << (side % 64)
			}
		}
		eyes += bits.OnesCount64(named) + slices.Max(atVisit)
		if isSeen {
			patients++
		}
	}
	return eyes, patients
}

func (a *analysis) headcount(fates []study.Exclusion) string {
	eyes, patients := a.eyesSeen(fates)
	isMonocular := func(m *measure) bool { return !m.isBinocular }
	switch {
	case eyes == 0 && patients > 0 || len(a.shown) > 0 && !slices.ContainsFunc(a.shown, isMonocular):
		return say.Plural(patients, "patient") + ", binocular"
	case !a.Data.Has(loaders.Patient) || eyes == patients:
		return say.Plural(eyes, "eye")
	}
	return fmt.Sprintf("%s of %s", say.Plural(eyes, "eye"), say.Plural(patients, "patient"))
}

func (a *analysis) visitBasis() string {
	switch name := a.visitName(a.visit); {
	case name == "" || a.spansVisits && a.visit > 0:
		return ""
	case a.schedule.IsOwn:
		return "each eye's " + name
	default:
		return "visit " + name
	}
}

// Picks implements [study.Analysis]. The groups come first, with their eyes, and then the measures, with their means.
func (a *analysis) Picks(context.Context) ([]study.Pick, error) {
	var picks []study.Pick
	var rows []int32
	for _, g := range a.allGroups {
		n := len(g.rows[a.visit])
		picks = append(picks, study.Pick{
			Name: a.labelOf(g.index), Shown: a.nameOfGroup(g), Picked: g.isPicked,
			Estimate: math.NaN(), Figure: "n " + say.Count(n),
		})
		if g.isPicked {
			rows = append(rows, g.rows[a.visit]...)
		}
	}
	for i, m := range a.measures {
		mean := describe.Mean(a.sampleOf(m, a.counted(m, rows)).Values)
		picks = append(picks, study.Pick{
			Name: m.name, Shown: m.name, Picked: a.isPicked[i], Spare: a.isSpare(m), Setting: Measures.Setting,
			Estimate: mean, Figure: page.Fixed(mean, 2),
		})
	}
	return picks, nil
}
