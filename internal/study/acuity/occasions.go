package acuity

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"iolbench/loaders"
)

// occasion is the groups at one visit. Fits of different occasions are never pooled.
type occasion struct {
	label  string // as it may be printed; "" if the study has just one
	groups []group
}

func (o occasion) fits() []*fit {
	var all []*fit
	for _, g := range o.groups {
		all = append(all, g.fits...)
	}
	return all
}

// schedule is a division by occasion.
type schedule struct {
	occasions []occasion // that have two groups; the last first, if their order is known
	lopsided  []string   // the labels of those that have only one
	ordered   bool
	numbered  bool // visits are each eye's first, second and so on, since the file has only dates
	staggered bool // each group was tested at a visit of its own
}

// scheduleOf splits the groups by visit, and by any file or condition in which an eye was tested again.
func (a *analysis) scheduleOf(d *division) (*schedule, error) {
	s := &schedule{}
	parts := d.repeatedParts()
	keys := map[*fit]identity{}
	for _, g := range d.groups {
		for _, f := range g.fits {
			keys[f] = f.id.only(parts...)
		}
	}
	times := a.chronology()
	switch {
	case a.visitsAreOwnDates(d, parts):
		if err := d.numberVisits(keys, parts, times); err != nil {
			return nil, err
		}
		s.numbered = true
		times = times.withNumberedVisits(len(keys))
	case d.hasOneVisitEach():
		s.staggered = d.column != loaders.Visit.Name && varies(slices.Collect(maps.Values(keys)), visitPart)
		for f, key := range keys {
			keys[f] = key.without(visitPart)
		}
	}

	distinct := slices.Collect(maps.Values(keys))
	times = times.among(distinct)
	slices.SortFunc(distinct, times.compare)
	distinct = slices.Compact(distinct)
	s.ordered = times.settles(distinct)
	slices.Reverse(distinct)
	for _, key := range distinct {
		o := occasion{groups: d.groups}.where(func(f *fit) bool { return keys[f] == key })
		o.label = a.occasionLabel(key, distinct, s.numbered)
		if len(o.groups) < 2 {
			s.lopsided = append(s.lopsided, o.label)
		} else {
			s.occasions = append(s.occasions, o)
		}
	}
	if !s.ordered {
		slices.SortStableFunc(s.occasions, func(x, y occasion) int { return loaders.CompareLabels(x.label, y.label) })
		slices.SortFunc(s.lopsided, loaders.CompareLabels)
	}
	if s.occasions == nil {
		return nil, fmt.Errorf("no visit has two groups by %s, and visits are never pooled", d.column)
	}
	return s, nil
}

// repeatedParts are the visit, and any other part that tells two fits of one eye in one group apart.
func (d *division) repeatedParts() []int {
	parts := []int{visitPart}
	for _, part := range []int{groupPart, conditionPart, filePart} {
		if slices.ContainsFunc(d.groups, func(g group) bool { return repeatsAcross(g.fits, parts, part) }) {
			parts = append(parts, part)
		}
	}
	return parts
}

// repeatsAcross reports whether an eye has fits that agree in some parts, and differ in another.
func repeatsAcross(fits []*fit, same []int, part int) bool {
	same = append([]int{personPart, eyePart}, same...)
	codes := map[identity]int32{}
	for _, f := range fits {
		eye := f.id.only(same...)
		if code, seen := codes[eye]; seen && code != f.id[part] {
			return true
		}
		codes[eye] = f.id[part]
	}
	return false
}

func (d *division) hasOneVisitEach() bool {
	return !slices.ContainsFunc(d.groups, func(g group) bool { return varies(identitiesOf(g.fits), visitPart) })
}

// series lists each eye's fits within a group, among those that agree in all the parts but the visit.
func (d *division) series(parts []int) [][]*fit {
	var all [][]*fit
	for _, g := range d.groups {
		all = append(all, seriesOf(g.fits, func(id identity) identity {
			return id.only(append([]int{personPart, eyePart}, parts...)...).without(visitPart)
		})...)
	}
	return all
}

// visitsAreOwnDates reports whether the visits are calendar dates that the patients do not share.
func (a *analysis) visitsAreOwnDates(d *division, parts []int) bool {
	field := a.Data.Field(loaders.Visit)
	if field == nil || d.column == loaders.Visit.Name || !loaders.AreDates(field.Labels) {
		return false
	}
	dates, most := map[int32]bool{}, 0
	for _, own := range d.series(parts) {
		most = max(most, len(own))
		for _, f := range own {
			dates[f.id[visitPart]] = true
		}
	}
	return len(dates) > most
}

// numberVisits replaces each date in the keys by its place among its eye's, from 0.
func (d *division) numberVisits(keys map[*fit]identity, parts []int, times chronology) error {
	for _, own := range d.series(parts) {
		if ordered := times.sortFits(own); !ordered {
			return errors.New("the order of an eye's visits cannot be read from their dates; " +
				"write each as in 2024-03-25")
		}
		for i, f := range own {
			key := keys[f]
			key[visitPart] = int32(i)
			keys[f] = key
		}
	}
	return nil
}

// where keeps some of each group's fits, and the groups that are then left.
func (o occasion) where(keep func(*fit) bool) occasion {
	kept := occasion{label: o.label}
	for _, g := range o.groups {
		g.fits = slices.DeleteFunc(slices.Clone(g.fits), func(f *fit) bool { return !keep(f) })
		if len(g.fits) > 0 {
			kept.groups = append(kept.groups, g)
		}
	}
	return kept
}

// occasionLabel names an occasion by the parts that tell it from the others.
func (a *analysis) occasionLabel(key identity, all []identity, numbered bool) string {
	var words []string
	for part := visitPart; part < byPart; part++ {
		switch {
		case !varies(all, part):
		case part == visitPart && numbered:
			words = append(words, "visit "+strconv.Itoa(int(key[part])+1))
		default:
			words = append(words, a.partLabel(key, part))
		}
	}
	return strings.Join(words, " ")
}
