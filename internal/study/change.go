package study

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"iolbench/loaders"
	"iolbench/stats/acuity"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
)

// Transition is one eye from one visit to its next.
type Transition struct {
	Patient, Eye, From, To string
	Before, After          *Patient
	infer.Comparison       // after minus before
	Adjusted               infer.P
	Significant, Improved  bool
}

// Changes is every transition, adjusted as one family.
type Changes struct {
	Transitions []Transition
	Procedure   multitest.Procedure
	Single      int // eyes seen only once
}

// Positions in a unitKey.
const (
	eyePart = iota + 1
	visitPart
	groupPart
	filePart
	byPart
)

// Changes compares each eye with itself at its previous visit, or, where no eye
// has two visits, in its previous condition.
func (a *Analysis) Changes() (*Changes, error) {
	patients, err := a.Patients()
	if err != nil {
		return nil, err
	}
	changes := a.transitions(patients.Picked, visitPart, filePart)
	if changes.Transitions == nil {
		changes = a.transitions(patients.Picked, visitPart, groupPart, filePart, byPart)
	}
	if changes.Transitions == nil {
		return nil, errors.New("no eye was tested twice: change needs a visit column, or two files with the same patients")
	}
	p := make([]infer.P, len(changes.Transitions))
	for i, t := range changes.Transitions {
		p[i] = t.P
	}
	changes.Procedure = a.plainProcedure()
	for i, adjusted := range multitest.Adjusted(p, changes.Procedure, a.Settings.Alpha) {
		t := &changes.Transitions[i]
		t.Adjusted, t.Significant = adjusted, adjusted.AtMost(infer.FromValue(a.Settings.Alpha))
		t.Improved = t.Difference*t.After.Direction() < 0
	}
	return changes, nil
}

// transitions follows each eye through the given parts of the key.
func (a *Analysis) transitions(patients []*Patient, varying ...int) *Changes {
	series := map[unitKey][]*Patient{}
	for _, p := range patients {
		key := p.key
		for _, part := range varying {
			key[part] = 0
		}
		series[key] = append(series[key], p)
	}
	changes, earlier := &Changes{}, a.chronology()
	people, sides := a.Data.Field(loaders.Patient), a.Data.Field(loaders.Eye)
	for _, visits := range series {
		if len(visits) == 1 {
			changes.Single++
		}
		slices.SortFunc(visits, earlier)
		for i, after := range visits[1:] {
			before := visits[i]
			changes.Transitions = append(changes.Transitions, Transition{
				Patient: a.Shown(people, after.key[0]), Eye: sides.Label(after.Row), From: a.occasion(before, after), To: a.occasion(after, before),
				Before: before, After: after, Comparison: acuity.Delta(after.Estimate(), before.Estimate())})
		}
	}
	slices.SortFunc(changes.Transitions, func(x, y Transition) int {
		return cmp.Or(loaders.CompareLabels(x.Patient, y.Patient), cmp.Compare(x.Eye, y.Eye), earlier(x.After, y.After))
	})
	return changes
}

// occasion names a fit by the first thing in which it differs from another of the same eye.
func (a *Analysis) occasion(p, other *Patient) string {
	for part := visitPart; part < byPart; part++ {
		if p.key[part] != other.key[part] {
			return cmp.Or(a.Shown(a.Data.Field(unitRoles[part]), p.key[part]), "(none)")
		}
	}
	if by, _ := a.Grouping(); by != nil && p.key[byPart] >= 0 {
		return by.Labels[p.key[byPart]]
	}
	return "(none)"
}

// chronology orders an eye's fits: by the time that their labels name if every
// label names one, and otherwise as the labels first appear.
func (a *Analysis) chronology() func(x, y *Patient) int {
	var times [byPart][]float64
	for _, part := range []int{visitPart, groupPart} {
		if field := a.Data.Field(unitRoles[part]); field != nil {
			times[part] = timesOf(field.Labels)
		}
	}
	return func(x, y *Patient) int {
		for part := visitPart; part <= byPart; part++ {
			i, j := x.key[part], y.key[part]
			if part < byPart && times[part] != nil && i >= 0 && j >= 0 && times[part][i] != times[part][j] {
				return cmp.Compare(times[part][i], times[part][j])
			}
			if i != j {
				return int(i - j)
			}
		}
		return 0
	}
}

// timesOf reads labels as times in days, or returns nil if one is not a time.
// Day and month can come either way round; that is taken only if just one way fits all.
func timesOf(labels []string) []float64 {
	readAll := func(read func(string) (float64, bool)) (times []float64) {
		for _, label := range labels {
			t, ok := read(label)
			if !ok {
				return nil
			}
			times = append(times, t)
		}
		return times
	}
	dates := func(layouts ...string) []float64 {
		return readAll(func(label string) (float64, bool) {
			for _, layout := range layouts {
				if t, err := time.Parse(layout, label); err == nil {
					return float64(t.Unix()) / 86400, true
				}
			}
			return 0, false
		})
	}
	if times := dates(time.DateOnly, time.DateTime, "2006-01-02 15:04", time.RFC3339, "2.1.2006", "2-Jan-2006", "2 Jan 2006"); times != nil {
		return times
	}
	if dayFirst, monthFirst := dates("2/1/2006", "2/1/06"), dates("1/2/2006", "1/2/06"); (dayFirst == nil) != (monthFirst == nil) {
		return append(dayFirst, monthFirst...)
	}
	return readAll(elapsed)
}

// elapsed reads labels such as pre, post, 2, V3, 1 week or month 6.
func elapsed(label string) (days float64, ok bool) {
	lower := strings.ToLower(label)
	word := loaders.Key(strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, lower))
	count, err := strconv.ParseFloat(strings.Trim(lower, "abcdefghijklmnopqrstuvwxyz _-"), 64)
	if err != nil {
		days, ok = map[string]float64{"pre": -1, "preop": -1, "before": -1, "baseline": -1, "post": 1e-3, "postop": 1e-3, "after": 1e-3, "followup": 1e6}[word]
		return days, ok && !strings.ContainsAny(lower, "0123456789")
	}
	word = strings.TrimPrefix(strings.TrimSuffix(word, "postop"), "postop")
	if word != "" {
		count *= cmp.Or(map[byte]float64{'w': 7, 'm': 30.44, 'y': 365.25}[word[0]], 1)
	}
	return count, true
}
