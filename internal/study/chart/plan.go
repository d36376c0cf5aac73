package chart

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/va"
	"iolbench/stats/means"
)

var planSettings = []*study.Setting{
	study.Difference.Setting, study.Margin.Setting, study.Power.Setting, study.Alpha.Setting, study.PlannedSD.Setting,
}

var sampleSizeView = study.View{
	Name: "samplesize", Title: "Sample size", Tab: study.CompareTab,
	About:       "the patients needed for a difference or a margin (needs no file)",
	Build:       study.From((*analysis).sampleSizePage),
	Settings:    planSettings,
	Hints:       []study.Hint{study.Margin.Hint("margin"), study.Alpha.Hint("level")},
	WithoutFile: &study.Fileless{Settings: planSettings, Build: typedPlanPage},
}

// typicalSD is that of acuities between patients, for planning with no file.
const typicalSD = 0.15

func typedPlanPage(s study.Settings) (*page.Page, error) {
	if s.Has(study.PlannedSD.Setting) {
		return planPage(s, study.PlannedSD.In(s), "")
	}
	return planPage(s, typicalSD, ", a typical one")
}

// sampleSizePage plans from the first measure. The SD is that of one patient's part in a group's mean,
// with as many eyes as the patients have here.
func (a *analysis) sampleSizePage(context.Context) (*page.Page, error) {
	if a.Settings.Has(study.PlannedSD.Setting) {
		return typedPlanPage(a.Settings)
	}
	m := a.shown[0]
	var sum, df float64
	for _, g := range a.groups {
		if mean := means.Of(a.sample(m, g, a.visit)); mean.Patients > 1 {
			patients := float64(mean.Patients)
			sum += (patients - 1) * patients * mean.Variance
			df += patients - 1
		}
	}
	sd := math.Sqrt(sum / df)
	if !(sd > 1e-6) {
		return nil, errors.New(m.name + " gives nothing to plan from: too few patients, or all see alike; give --sd")
	}
	p, err := planPage(a.Settings, sd, ", as "+m.name+" has here")
	if mixed, _ := a.inTwoGroups(); err == nil && mixed > 0 {
		p.Finding += " That is for separate groups; a trial with one lens in each eye, as here, needs fewer."
	}
	return p, err
}

// plan is what a study is to show. With a margin, the difference is by how much the new lens is expected to be worse.
type plan struct {
	sd, power, alpha   float64
	difference, margin float64
}

// patients is the size of each group, for a difference or a margin of some size.
func (p plan) patients(size, power float64) float64 {
	if p.margin > 0 {
		size -= p.difference
	}
	if size <= 0 {
		return math.NaN()
	}
	return means.PatientsNeeded(size/p.sd, p.alpha, power)
}

func planPage(s study.Settings, sd float64, source string) (*page.Page, error) {
	p := plan{sd: sd, power: study.Power.In(s), alpha: study.Alpha.In(s), margin: study.Margin.In(s)}
	p.difference = study.Difference.Or(s, va.Line)
	key, size := "difference", p.difference
	aim := fmt.Sprintf("find a difference of %g logMAR with %.4g%% power at level %g", size, 100*p.power, p.alpha)
	if p.margin > 0 {
		key, size, p.difference = "margin", p.margin, study.Difference.In(s)
		if p.difference >= p.margin {
			return nil, study.Usagef("--difference is the loss that is expected, so it must be less than --margin")
		}
		aim = fmt.Sprintf("show non-inferiority within %g logMAR with %.4g%% power at one-sided level %g, "+
			"if the true loss is %g", size, 100*p.power, p.alpha/2, p.difference)
	}
	return &page.Page{
		Finding: fmt.Sprintf("%s patients in each group %s, given an SD between patients of %s%s.",
			say.Count(int(p.patients(size, p.power))), aim, page.Fixed(sd, digits), source),
		Basis:  []string{"SD " + page.Fixed(sd, digits)},
		Notes:  []string{"These are patients who complete the study. Where both eyes count, the SD is that of their mean."},
		Advice: []string{"For one of m comparisons under Holm, divide --alpha by m."},
		Parts:  []page.Part{{Name: "samplesize", Title: "Patients needed in each group", Table: p.table(key, size)}},
	}, nil
}

// table has the planned size first, then the usual ones.
func (p plan) table(key string, planned float64) *page.Table {
	usual := slices.DeleteFunc([]float64{0.02, 0.05, 0.1, 0.15, 0.2}, func(size float64) bool {
		return size == planned || math.IsNaN(p.patients(size, p.power))
	})
	sizes := append([]float64{planned}, usual...)
	needed := func(key string, power float64) page.Column {
		patients := make([]float64, len(sizes))
		for i, size := range sizes {
			patients[i] = p.patients(size, power)
		}
		return page.Numbers(key, fmt.Sprintf("%.4g%% power", 100*power), 0, func(i int) float64 { return patients[i] })
	}
	columns := []page.Column{
		page.Numbers(key, say.Capitalised(key), 2, func(i int) float64 { return sizes[i] }),
		needed("n", p.power), needed("n_power_90", 0.9),
		page.Constant("power", p.power), page.Constant("alpha", p.alpha), page.Constant("sd", p.sd),
	}
	if p.power == 0.9 {
		columns[2].Title = ""
	}
	return &page.Table{Rows: len(sizes), Columns: columns, Strong: func(i int) bool { return i == 0 }}
}
