package study

import (
	"fmt"
	"math"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/order"
)

// Verdict is whether a study meets a criterion.
type Verdict string

// The verdicts.
const (
	Met      Verdict = "met"
	NotMet   Verdict = "not met"
	NotKnown Verdict = "not known"
)

// Change is a flag with its new values.
type Change struct {
	Flag   string
	Values []string
}

// Criterion is one line of the paper's checklist.
type Criterion struct {
	Name     string
	Verdict  Verdict
	Evidence string
	Remedy   *Change // what would meet it
}

// Protocol checks the analysed eyes against the study design of Holladay et al. (2021).
func (a *Analysis) Protocol() ([]Criterion, error) {
	c, err := a.Cohort()
	if err != nil {
		return nil, err
	}
	return []Criterion{
		a.oneEyeEach(c),
		// 20/30 is logMAR 0.176, which charts print as 0.18.
		a.everyEye(c, "Corrected acuity 20/30 or better", loaders.BCVA, "<=0.18", func(x float64) bool { return x <= 0.18+order.Tolerance }),
		a.everyEye(c, "Follow-up of 6 months or more", loaders.Followup, ">=180", func(x float64) bool { return x >= 180 }),
		a.severalSurgeons(c),
		a.zeroedMeans(c),
		a.enoughEyes(c),
		{"No other eye disease", NotKnown, "a file of refractions cannot show this", nil},
	}, nil
}

func verdict(met bool) Verdict {
	if met {
		return Met
	}
	return NotMet
}

func (a *Analysis) oneEyeEach(c *Cohort) Criterion {
	const name = "One eye per patient"
	switch {
	case a.Data.Field(loaders.Patient) == nil:
		return Criterion{name, NotKnown, "no patient column", nil}
	case c.Clustered:
		return Criterion{name, NotMet, "both eyes are in; tests are clustered", &Change{"eyes", []string{"one"}}}
	case slices.Contains(c.Out, SecondEye):
		return Criterion{name, Met, "second eyes are left out", nil}
	}
	return Criterion{name, Met, "no patient has two", nil}
}

func (a *Analysis) everyEye(c *Cohort, name string, role loaders.Role, condition string, meets func(float64) bool) Criterion {
	field := a.Data.Field(role)
	if field == nil {
		return Criterion{name, NotKnown, "no " + string(role) + " column", nil}
	}
	var failing, missing int
	for _, row := range c.Rows {
		if x := field.Numbers[row]; x != x {
			missing++
		} else if !meets(x) {
			failing++
		}
	}
	remedy := &Change{"include", []string{And(a.Settings.Include, string(role)+condition)}}
	switch {
	case failing > 0:
		return Criterion{name, NotMet, fmt.Sprintf("%d of %d eyes fall short", failing, len(c.Rows)), remedy}
	case missing > 0:
		return Criterion{name, NotKnown, fmt.Sprintf("%d of %d eyes have no value", missing, len(c.Rows)), remedy}
	}
	return Criterion{name, Met, fmt.Sprintf("all %d eyes", len(c.Rows)), nil}
}

func (a *Analysis) severalSurgeons(c *Cohort) Criterion {
	const name = "Several surgeons"
	surgeons := a.Data.Field(loaders.Surgeon)
	if surgeons == nil {
		return Criterion{name, NotKnown, "no surgeon column", nil}
	}
	active := slices.DeleteFunc(partition(c.Rows, len(surgeons.Labels), surgeons.Code), func(rows []int32) bool { return len(rows) == 0 })
	return Criterion{name, verdict(len(active) > 1), fmt.Sprintf("%d in these eyes", len(active)), nil}
}

func (a *Analysis) zeroedMeans(c *Cohort) Criterion {
	const name = "Mean errors zeroed"
	if slices.ContainsFunc(c.Formulas, func(f *Formula) bool { return f.Origin == Fixed }) {
		return Criterion{name, NotMet, "a constant is fixed", &Change{Flag: "constant"}}
	}
	if names, _ := a.OffCentre(); len(names) > 0 {
		return Criterion{name, NotMet, fmt.Sprintf("%d of %d formulas are off zero", len(names), len(c.Formulas)), &Change{"zero", []string{"true"}}}
	}
	return Criterion{name, Met, fmt.Sprintf("all %d formulas", len(c.Formulas)), nil}
}

func (a *Analysis) enoughEyes(c *Cohort) Criterion {
	const name = "Enough eyes"
	plan, err := a.Plan()
	if err != nil {
		return Criterion{name, NotKnown, "no pair to plan from", nil}
	}
	return Criterion{name, verdict(float64(len(c.Rows)) >= plan.Eyes), fmt.Sprintf("%d; %.0f find %g D with %g%% power",
		len(c.Rows), plan.Eyes, a.Settings.Difference, math.Round(100*a.Settings.Power)), nil}
}
