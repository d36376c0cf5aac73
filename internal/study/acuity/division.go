package acuity

import (
	"errors"
	"slices"

	"iolbench/internal/study"
)

// group is one group's fits, in order of threshold.
type group struct {
	label string // as it may be printed
	fits  []*fit
}

// division is the picked fits by group.
type division struct {
	column    string // "" if nothing divides them, so that there is one group
	groups    []group
	ungrouped int
	// straddling is a fit whose rows are in several groups, or nil.
	straddling *fit
}

// divide follows --by, or else the patients' group, lens, file or visit.
func (a *analysis) divide() (*division, error) {
	grouping, err := a.Grouping(a.key.by, "group", "lens", "file", "visit")
	if errors.Is(err, study.ErrNoGroups) {
		return a.undivided(), nil
	} else if err != nil {
		return nil, err
	}
	d := &division{column: grouping.Column, groups: make([]group, len(grouping.Groups))}
	for i := range d.groups {
		d.groups[i].label = a.GroupLabel(grouping, i)
	}
	for _, f := range a.picked {
		g, several := groupOf(f, grouping)
		if several {
			d.straddling = f
		}
		if g == study.NoGroup {
			d.ungrouped++
		} else {
			d.groups[g].fits = append(d.groups[g].fits, f)
		}
	}
	d.groups = slices.DeleteFunc(d.groups, func(g group) bool { return g.fits == nil })
	return d, nil
}

// groupOf finds a fit's group on whichever of its rows name one.
func groupOf(f *fit, grouping *study.Grouping) (g int32, several bool) {
	g = study.NoGroup
	for _, row := range f.rows {
		own := grouping.Of(row)
		if g == study.NoGroup {
			g = own
		}
		several = several || own != study.NoGroup && own != g
	}
	return g, several
}

func (a *analysis) undivided() *division {
	return &division{groups: []group{{label: "all", fits: a.picked}}}
}

// groupLabels gives each picked fit the label of its group, or is nil if nothing divides them.
func (a *analysis) groupLabels() ([]string, error) {
	d, err := a.divide()
	if err != nil || d.column == "" {
		return nil, err
	}
	byFit := map[*fit]string{}
	for _, g := range d.groups {
		for _, f := range g.fits {
			byFit[f] = g.label
		}
	}
	labels := make([]string, len(a.picked))
	for i, f := range a.picked {
		labels[i] = byFit[f]
	}
	return labels, nil
}
