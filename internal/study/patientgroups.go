package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"iolbench/stats/acuity"
	"iolbench/stats/infer"
	"iolbench/stats/order"
)

const (
	defaultPermutations = 9999
	defaultStrata       = 9
)

// PatientGroup is one group's fits.
type PatientGroup struct {
	Label    string
	Patients []*Patient
}

// PatientGroups is the picked patients by group. With nothing to divide them there is one.
type PatientGroups struct {
	Column    string
	Groups    []PatientGroup
	Ungrouped int
}

// PatientGroups divides the picked patients by --by, or by their group, lens, file or visit.
func (a *Analysis) PatientGroups() (*PatientGroups, error) {
	patients, err := a.Patients()
	if err != nil {
		return nil, err
	}
	grouping, err := a.Grouping("group", "lens", "file", "visit")
	if errors.Is(err, ErrNoGroups) {
		return &PatientGroups{Groups: []PatientGroup{{"all", patients.Picked}}}, nil
	} else if err != nil {
		return nil, err
	}
	result := &PatientGroups{Column: grouping.Column, Groups: make([]PatientGroup, len(grouping.Labels))}
	for _, p := range patients.Picked {
		if g := grouping.Of(p.Row); g >= 0 {
			result.Groups[g] = PatientGroup{grouping.Labels[g], append(result.Groups[g].Patients, p)}
		} else {
			result.Ungrouped++
		}
	}
	result.Groups = slices.DeleteFunc(result.Groups, func(g PatientGroup) bool { return g.Patients == nil })
	return result, nil
}

// GroupMeans is a row of the paper's Table 1, over the patients who have a threshold.
type GroupMeans struct {
	Fitted                           int
	Alpha, Beta, Threshold, Variance float64
}

// Means averages the group's fits.
func (g PatientGroup) Means() (m GroupMeans) {
	for _, p := range g.Patients {
		if p.HasThreshold() {
			m = GroupMeans{m.Fitted + 1, m.Alpha + p.Alpha, m.Beta + p.Beta, m.Threshold + p.Threshold, m.Variance + p.Variance}
		}
	}
	n := float64(m.Fitted)
	return GroupMeans{m.Fitted, m.Alpha / n, m.Beta / n, m.Threshold / n, m.Variance / n}
}

// TestedRange is the least and the greatest level that any of the patients saw.
func TestedRange(patients []*Patient) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range patients {
		low, high = min(low, p.Levels[0].X), max(high, p.Levels[len(p.Levels)-1].X)
	}
	return low, high
}

// MeanDifference is the difference of two groups' mean thresholds.
type MeanDifference struct {
	A, B int
	infer.Comparison
}

// GroupComparison is the paper's Tables 2 and 3.
type GroupComparison struct {
	*PatientGroups
	Strata       []float64
	Counts       [][]acuity.Count // by stratum, then group
	CMH          acuity.ChiSquare
	P            infer.P // by permuting patients
	Permutations int
	Differences  []MeanDifference
}

// CompareGroups tests whether the groups' psychometric functions differ.
func (a *Analysis) CompareGroups() (*GroupComparison, error) {
	groups, err := a.PatientGroups()
	switch {
	case err != nil:
		return nil, err
	case groups.Column == "":
		return nil, ErrNoGroups
	case len(groups.Groups) < 2:
		return nil, fmt.Errorf("a comparison needs two groups, and %s gives %d", groups.Column, len(groups.Groups))
	}
	c := &GroupComparison{PatientGroups: groups, Strata: a.Settings.Strata, Permutations: cmp.Or(a.Settings.Resamples, defaultPermutations)}
	if c.Strata == nil {
		patients, _ := a.Patients()
		low, high := TestedRange(patients.Picked)
		for r := range defaultStrata {
			c.Strata = append(c.Strata, order.Decimal(low+(high-low)*float64(r)/(defaultStrata-1)))
		}
	}
	for range c.Strata {
		c.Counts = append(c.Counts, make([]acuity.Count, len(groups.Groups)))
	}
	var curves, thresholds []acuity.Member
	for g, group := range groups.Groups {
		for _, p := range group.Patients {
			member := acuity.Member{Patient: int(p.key[0]), Group: g}
			for r, x := range c.Strata {
				share := p.At(x)
				member.Value += share
				c.Counts[r][g] = acuity.Count{Correct: c.Counts[r][g].Correct + share, Total: c.Counts[r][g].Total + 1}
			}
			if curves = append(curves, member); p.HasThreshold() {
				member.Value = p.Threshold
				thresholds = append(thresholds, member)
			}
		}
	}
	c.CMH = acuity.CMH(c.Counts)
	for pair := range len(groups.Groups) * (len(groups.Groups) - 1) / 2 {
		x, y := pairAt(pair)
		c.Differences = append(c.Differences, MeanDifference{x, y, acuity.MeanDifference(thresholds, x, y)})
	}
	c.P, err = acuity.PermutationP(a.ctx, curves, len(groups.Groups), c.Permutations, a.Settings.Seed)
	return c, err
}
