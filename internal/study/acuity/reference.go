package acuity

import (
	"cmp"
	"context"
	"errors"

	"iolbench/internal/study"
	"iolbench/loaders"
	stat "iolbench/stats/acuity"
	"iolbench/stats/psychometric"
)

// Reference is a cohort made ready, so that a check of one patient against it is instant.
type Reference struct {
	Name string // labelled if it is synthetic

	scale    Scale
	timeline loaders.Timeline
	eyes     []pastEye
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
	if err := a.checkNotEmpty(); err != nil {
		return nil, err
	}
	if a.scale == plainLevel {
		return nil, errors.New("its levels are on no acuity scale, so a check cannot be compared with it")
	}
	r := &Reference{Name: a.Name(), scale: a.scale, timeline: a.key.rows.Timeline(s.Data)}
	times := a.chronology()
	for _, own := range seriesOf(a.fits.inOrder, func(id identity) identity { return id.only(personPart, eyePart) }) {
		r.eyes = append(r.eyes, a.newPastEye(own, times))
	}
	return r, nil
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
	for _, eye := range r.eyes {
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
