package study

import (
	"slices"
	"strings"
)

// Pick is an item as the list to pick from shows it.
type Pick struct {
	Name     string  // as --only takes it, whatever the filter; no other item has it
	Shown    string  // as it may be printed
	Mark     string  // that follows the name in views, as for a penalised fit
	Estimate float64 // to sort by; NaN if there is none
	Figure   string  // the estimate as printed, or what stands in for it
	Picked   bool
	Spare    bool // it is not picked by default
	// Setting is nil for an item. For anything else that can be picked, such as a measure, it is
	// the setting that lists the picked ones.
	Setting *Setting
}

// Everything is what --only takes for every item, unless one has that name.
const Everything = "all"

// WithPicks returns the settings, changed so that they give these picks.
func (s Settings) WithPicks(picks []Pick) (Settings, error) {
	isItem := func(pick Pick) bool { return pick.Setting == nil }
	others := slices.DeleteFunc(slices.Clone(picks), isItem)
	if len(others) > 0 {
		var err error
		if s, err = s.withListed(others); err != nil {
			return s, err
		}
	}
	return s.withItems(slices.DeleteFunc(slices.Clone(picks), func(pick Pick) bool { return !isItem(pick) }))
}

// withListed gives the one setting of some picks, unless they are as by default.
func (s Settings) withListed(picks []Pick) (Settings, error) {
	differsFromDefault := func(pick Pick) bool { return pick.Picked == pick.Spare }
	if !slices.ContainsFunc(picks, differsFromDefault) {
		return s.Without(picks[0].Setting), nil
	}
	var names []string
	for _, pick := range picks {
		if pick.Picked {
			names = append(names, pick.Name)
		}
	}
	return s.withNames(picks[0].Setting, names)
}

// withItems sets --only or --except, whichever is shorter.
func (s Settings) withItems(picks []Pick) (Settings, error) {
	var in, dropped []string
	addsSpare := false
	for _, pick := range picks {
		switch {
		case pick.Picked:
			in = append(in, pick.Name)
			addsSpare = addsSpare || pick.Spare
		case !pick.Spare:
			dropped = append(dropped, pick.Name)
		}
	}
	s = s.Without(Only.Setting, Except.Setting)
	switch {
	case addsSpare || len(in) < len(dropped):
		return s.withNames(Only.Setting, in)
	case dropped == nil:
		return s, nil
	}
	return s.withNames(Except.Setting, dropped)
}

func (s Settings) withNames(setting *Setting, names []string) (Settings, error) {
	text, err := joinNames(names)
	if err != nil {
		return s, err
	}
	return s.With(setting, text)
}

// Selection is the user's picks, as part of a stage's key. The zero value is the default picks.
type Selection struct{ only, except *Names }

// SelectionIn returns the picks of --only and --except.
func SelectionIn(s Settings) Selection {
	return Selection{only: Only.In(s), except: Except.In(s)}
}

// SelectionOf is that of a list of names, or the default picks for nil.
func SelectionOf(only *Names) Selection { return Selection{only: only} }

// NamesAll reports whether --only was given, so that no item is picked by default.
func (sel Selection) NamesAll() bool { return sel.only != nil }

// Apply is [Selection.ApplyTo] where all of so many items are picked by default.
func (sel Selection) Apply(count int, namesOf func(i int) []string) ([]bool, error) {
	return sel.ApplyTo(slices.Repeat([]bool{true}, count), namesOf)
}

// ApplyTo says which items are picked, given which are by default. An item answers to
// each of its names, of which the first is the one to list; several may share a later one.
func (sel Selection) ApplyTo(byDefault []bool, namesOf func(i int) []string) ([]bool, error) {
	count := len(byDefault)
	picked := make([]bool, count)
	if !sel.NamesAll() {
		copy(picked, byDefault)
	}
	if len(sel.only.List())+len(sel.except.List()) == 0 {
		return picked, nil
	}
	index := newNameIndex(count, namesOf)
	mark := func(names *Names, as bool) error {
		for _, name := range names.List() {
			items, err := index.find(name)
			if err != nil {
				return err
			}
			if items == nil && as && strings.EqualFold(name, Everything) {
				picked = slices.Repeat([]bool{true}, count)
			} else if items == nil {
				return index.notFound(name)
			}
			for _, i := range items {
				picked[i] = as
			}
		}
		return nil
	}
	if err := mark(sel.only, true); err != nil {
		return nil, err
	}
	return picked, mark(sel.except, false)
}
