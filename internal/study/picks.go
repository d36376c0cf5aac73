package study

import (
	"slices"

	"iolbench/loaders"
	"iolbench/stats/psychometric"
)

// Pick is a formula or a patient that can be picked.
type Pick struct {
	Name, Shown string
	Estimate    float64 // NaN if there is none
	Status      psychometric.Status
	Picked      bool
}

// Picks lists formulas in the order of the file, or patients in order of threshold.
func (a *Analysis) Picks() (picks []Pick, err error) {
	if a.Kind() == loaders.Acuity {
		patients, err := a.anyPatients()
		if err != nil {
			return nil, err
		}
		next := patients.Picked
		for _, p := range patients.All {
			picked := len(next) > 0 && next[0] == p
			if picked {
				next = next[1:]
			}
			picks = append(picks, Pick{p.Name, p.Shown, p.Threshold, p.Status, picked})
		}
		return picks, nil
	}
	c, err := a.AnyCohort()
	if err != nil {
		return nil, err
	}
	_, items, _ := a.Ranked() // with no eyes there are no estimates, and still formulas to pick
	for _, f := range a.Available() {
		pick := Pick{Name: f.Name, Shown: f.Name, Estimate: nan, Picked: slices.ContainsFunc(c.Formulas, func(other *Formula) bool { return other.Name == f.Name })}
		if i := slices.IndexFunc(items, func(item Item) bool { return item.Name == f.Name }); i >= 0 {
			pick.Estimate = items[i].Estimate
		}
		picks = append(picks, pick)
	}
	return picks, nil
}

// WithPicks sets --only or --except, whichever is shorter.
func (s Settings) WithPicks(picks []Pick) Settings {
	var in, out []string
	for _, pick := range picks {
		if pick.Picked {
			in = append(in, pick.Name)
		} else {
			out = append(out, pick.Name)
		}
	}
	s, _ = s.With("only")
	s, _ = s.With("except")
	if len(in) < len(out) {
		s, _ = s.With("only", JoinList(in))
	} else if out != nil {
		s, _ = s.With("except", JoinList(out))
	}
	return s
}

// picked applies --only and --except to items. An item answers to its name, and
// to its other name if it has one; case and punctuation matter only if they must.
func (a *Analysis) picked(count int, namesOf func(i int) (name, other string)) ([]bool, error) {
	picked := slices.Repeat([]bool{a.Settings.Only == nil}, count)
	if len(a.Settings.Only)+len(a.Settings.Except) == 0 {
		return picked, nil
	}
	exact, loose := map[string][]int{}, map[string][]int{}
	var names []string
	for i := range count {
		name, other := namesOf(i)
		names, exact[name] = append(names, name), append(exact[name], i)
		for _, key := range []string{loaders.Key(name), loaders.Key(other)} {
			loose[key] = append(loose[key], i)
		}
	}
	delete(loose, "")
	for pass, wanted := range [][]string{a.Settings.Only, a.Settings.Except} {
		for _, name := range wanted {
			found := exact[name]
			if found == nil {
				found = loose[loaders.Key(name)]
			}
			// A filter may have taken away a patient who was picked.
			if found == nil && (a.Settings.Where == "" || a.Kind() == loaders.Refraction) {
				return nil, Usagef("there is no %q to pick; there are %s", name, Some(names))
			}
			for _, i := range found {
				picked[i] = pass == 0
			}
		}
	}
	return picked, nil
}
