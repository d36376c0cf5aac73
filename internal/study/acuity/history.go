package acuity

import (
	"slices"

	"iolbench/loaders"
)

// history is what a cohort holds of an entry's eye.
type history struct {
	visits  []pastVisit // those to compare with
	ordered bool        // the order is known, so visits has only the one before the entry, or none
	isLast  bool        // no visit on file is later than that one
	onFile  bool
	// needsSide says that the patient is on file, but the entry does not say which eye it is.
	needsSide bool
}

// historyOf finds the visit just before an entry. Where the labels do not say
// which that is, it gives all the eye's other visits.
func (r *Reference) historyOf(e Entry) history {
	person, side := loaders.Identity(e.Patient), loaders.EyeLabel(e.Eye)
	i := r.indexOfEye(person, side)
	if i < 0 {
		i = r.indexOfEye(person, "")
	}
	if i < 0 {
		isKnown := slices.ContainsFunc(r.eyes, func(eye pastEye) bool { return eye.person == person })
		return history{needsSide: isKnown && side == ""}
	}
	eye, today := r.eyes[i], loaders.Identity(e.Visit)
	if e.Visit == "" && eye.ordered { // the entry is from now
		return history{visits: eye.visits[len(eye.visits)-1:], ordered: true, isLast: true, onFile: true}
	}
	others := slices.DeleteFunc(slices.Clone(eye.visits), func(v pastVisit) bool {
		return e.Visit != "" && v.identity == today
	})
	before, ordered := r.visitBefore(others, e.Visit)
	if !ordered {
		return history{visits: others, onFile: true}
	}
	isLast := eye.ordered && before != nil && before[0] == eye.visits[len(eye.visits)-1]
	return history{visits: before, ordered: true, isLast: isLast, onFile: true}
}

// visitBefore returns the latest of some visits that is earlier than a label, or
// none. It reads these labels alone, so that other patients' do not matter.
func (r *Reference) visitBefore(visits []pastVisit, label string) (before []pastVisit, ordered bool) {
	if len(visits) == 0 {
		return nil, true
	}
	var labels []string
	for _, visit := range visits {
		labels = append(labels, visit.label)
	}
	if label != "" {
		labels = append(labels, label)
	}
	times := r.timeline.Times(labels)
	if times == nil {
		return nil, false
	}
	latest := -1
	for i := range visits {
		isEarlier := label == "" || times[i] < times[len(visits)]
		if isEarlier && (latest < 0 || times[i] > times[latest]) {
			latest = i
		}
	}
	if latest < 0 {
		return nil, true
	}
	return visits[latest : latest+1], true
}
