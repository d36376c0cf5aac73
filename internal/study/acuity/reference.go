package acuity

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
	stat "iolbench/stats/acuity"
	"iolbench/stats/order"
	"iolbench/stats/psychometric"
)

// Reference is a cohort made ready, so that a check of one patient against it is instant.
type Reference struct {
	Name string // labelled if it is synthetic

	timeline loaders.Timeline
	eyes     []pastEye // whose earlier visits an entry is compared with
	cohort   []pastEye // the same without what was typed since
}

// pastEye is one eye of the cohort.
type pastEye struct {
	person  string      // as a [loaders.Identity]
	side    string      // "" if the file does not say
	visits  []pastVisit // the earliest first, if they are ordered
	ordered bool
}

// pastVisit is one of an eye's tests.
type pastVisit struct {
	label    string // of its visit, as the file has it
	identity string // of that label
	shown    string // its name as it may be printed, or ""
	fit      *psychometric.Fit
	scale    Scale // of that fit
}

// NewReference prepares the patients of an acuity study. With no study it is nil.
func NewReference(ctx context.Context, s *study.Study, settings study.Settings) (*Reference, error) {
	if s == nil {
		return nil, nil
	}
	// The guessing rate of today's chart need not be that of the tests on file.
	a, err := analyse(ctx, &study.Request{Study: s, Settings: settings.Without(Guess.Setting)})
	if err != nil && settings.Has(Guess.Setting) {
		a, err = analyse(ctx, &study.Request{Study: s, Settings: settings})
	}
	if err != nil {
		return nil, err
	}
	if err := a.Ready(); err != nil {
		return nil, err
	}
	if a.scale == plainLevel {
		return nil, errors.New("its levels are on no acuity scale, so a check cannot be compared with it")
	}
	r := &Reference{Name: a.Name(), timeline: a.key.rows.Timeline(s.Data)}
	times := a.chronology()
	for _, own := range seriesOf(a.fits.inOrder, func(id identity) identity { return id.only(personPart, eyePart) }) {
		r.eyes = append(r.eyes, a.newPastEye(own, times))
	}
	r.cohort = r.eyes
	return r, nil
}

// With returns the reference with one more test, which has just been saved and so names its visit.
// A nil reference stands for no cohort.
func (r *Reference) With(e Entry, s study.Settings) *Reference {
	var with Reference
	if r != nil {
		with = *r
	}
	with.eyes = slices.Clone(with.eyes)
	person, side := loaders.Identity(e.Patient), loaders.EyeLabel(e.Eye)
	i := with.indexOfEye(person, side)
	if i < 0 {
		i = len(with.eyes)
		with.eyes = append(with.eyes, pastEye{person: person, side: side})
	}
	fit := modelKeyIn(s).fit(e.Levels, math.NaN(), true)
	visit := pastVisit{label: e.Visit, identity: loaders.Identity(e.Visit), shown: e.Visit, fit: &fit, scale: LogMAR}
	with.eyes[i].add(visit, with.timeline)
	return &with
}

// indexOfEye is an eye's place in r.eyes, or -1.
func (r *Reference) indexOfEye(person, side string) int {
	return slices.IndexFunc(r.eyes, func(eye pastEye) bool { return eye.person == person && eye.side == side })
}

// add puts a visit among the others, unless the eye has it.
func (eye *pastEye) add(visit pastVisit, timeline loaders.Timeline) {
	if slices.ContainsFunc(eye.visits, func(other pastVisit) bool { return other.identity == visit.identity }) {
		return
	}
	eye.visits = append(slices.Clone(eye.visits), visit)
	var labels []string
	for _, v := range eye.visits {
		labels = append(labels, v.label)
	}
	times := timeline.Times(labels)
	eye.ordered = times != nil || len(labels) == 1
	if times != nil {
		eye.visits = order.Gather(eye.visits, order.Ascending(times))
	}
}

func (a *analysis) newPastEye(own []*fit, times chronology) pastEye {
	ordered := times.sortFits(own)
	ids, row := identitiesOf(own), own[0].rows[0]
	eye := pastEye{
		person:  loaders.Identity(a.Data.Field(loaders.Patient).Label(row)),
		side:    a.Data.Field(loaders.Eye).Label(row),
		ordered: ordered,
	}
	for _, f := range own {
		label := a.Data.Field(loaders.Visit).Label(f.rows[0])
		eye.visits = append(eye.visits, pastVisit{
			label:    label,
			identity: loaders.Identity(label),
			shown:    cmp.Or(a.occasionLabel(f.id, ids, false), a.shown(f.id, visitPart)),
			fit:      &f.Fit,
			scale:    a.scale,
		})
	}
	return eye
}

// peersOf gives the thresholds of the other patients' eyes, in logMAR: at the
// entry's visit if any has one at that time, and otherwise each at its last.
func (r *Reference) peersOf(e Entry) (peers []stat.Limits, atSameVisit bool) {
	person := loaders.Identity(e.Patient)
	isToday := map[string]bool{} // by label, since a cohort has few
	var same, last []stat.Limits
	for _, eye := range r.cohort {
		if eye.person == person {
			continue
		}
		for i, visit := range eye.visits {
			limits := limitsInLogMAR(visit.fit)
			if _, judged := isToday[visit.label]; !judged {
				isToday[visit.label] = e.Visit != "" && loaders.SameVisit(visit.label, e.Visit)
			}
			if isToday[visit.label] && limits.IsKnown() {
				same = append(same, limits)
			}
			if (i == len(eye.visits)-1 || !eye.ordered) && limits.IsKnown() {
				last = append(last, limits)
			}
		}
	}
	if same != nil && !loaders.IsDate(e.Visit) {
		return same, true
	}
	return last, false
}

func limitsInLogMAR(f *psychometric.Fit) stat.Limits {
	limits := limitsOf(f)
	if f.Rises {
		return limits
	}
	return stat.Limits{Low: -limits.High, High: -limits.Low}
}
