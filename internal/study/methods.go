package study

import (
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/parallel"
	"iolbench/stats/ranktest"
)

// Methods is the same pairs under each test of SDs.
type Methods struct {
	Families []*Family // HC, MP, SC, Nemenyi
	Friedman ranktest.Friedman
	Wilcoxon []infer.P // in the order of the HC test's ranks
}

// Methods runs the four tests that the paper's Figure 8 compares.
func (a *Analysis) Methods() (*Methods, error) {
	m := &Methods{}
	for _, test := range []Test{HC, MP, SC, Nemenyi} {
		under := *a
		under.Settings.Test, under.Settings.Adjust = test, multitest.None
		family, err := under.Family()
		if err != nil {
			return nil, err
		}
		m.Families = append(m.Families, family)
	}
	c, err := a.Cohort()
	if err != nil {
		return nil, err
	}
	hc := m.Families[0]
	m.Friedman = c.Friedman(c.Formulas)
	m.Wilcoxon, err = parallel.Map(a.ctx, hc.Pairs(), func(k int) infer.P {
		x, y := hc.ItemsAtRank(k)
		return c.Wilcoxon(hc.Items[x].Formula, hc.Items[y].Formula)
	})
	return m, err
}
