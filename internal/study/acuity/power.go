package acuity

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	stat "iolbench/stats/acuity"
	"iolbench/stats/multitest"
	"iolbench/stats/parallel"
	"iolbench/stats/psychometric"
)

var powerView = study.View{
	Name: "power", Title: "Power", Tab: study.CompareTab,
	About:    "observed power and rejections of each procedure",
	Build:    study.From((*analysis).powerPage),
	Settings: []*study.Setting{study.By.Setting, study.Alpha.Setting},
	Hints:    []study.Hint{study.By.Hint("divide by")},
}

// observedPower is one procedure's in one group: a cell of the paper's Table 4.
type observedPower struct {
	group                string
	procedure            multitest.Procedure
	hypotheses, rejected int
	power                float64
}

func (a *analysis) powerPage(ctx context.Context) (*page.Page, error) {
	division := a.undivided()
	if a.key.by != "" {
		var err error
		if division, err = a.divide(); err != nil {
			return nil, err
		}
	} else if len(a.picked) < 2 {
		return nil, errOnePatient
	}
	var rows []observedPower
	for _, g := range division.groups {
		powers, err := a.powersOf(ctx, g)
		if err != nil {
			return nil, err
		}
		rows = append(rows, powers...)
	}
	first := slices.IndexFunc(rows, func(p observedPower) bool { return p.hypotheses > 0 })
	if first < 0 {
		return nil, errors.New("no pair can be tested, because fewer than two patients have a threshold")
	}
	where, groupTitle := "", ""
	if a.key.by != "" {
		where, groupTitle = " in "+rows[first].group, "Group"
	}
	powerOf := func(procedure multitest.Procedure) float64 {
		return rows[first+slices.Index(multitest.Procedures, procedure)].power
	}
	p := &page.Page{
		Finding: fmt.Sprintf("Observed power over %s%s: BH %.3f, Holm %.3f, Bonferroni %.3f.",
			say.Plural(rows[first].hypotheses, "pair"), where,
			powerOf(multitest.BH), powerOf(multitest.Holm), powerOf(multitest.Bonferroni)),
		Basis: []string{deltaTest, fmt.Sprintf("level %g", a.Alpha())},
		Notes: []string{"Observed power takes each pair's estimate for the truth. " +
			"It compares the procedures, and cannot plan a study."},
		Parts: []page.Part{{
			Name: "power", Title: "Mean observed power of each procedure",
			Table: powerTable(rows, groupTitle),
		}},
	}
	p.Finding = say.Sentences(p.Finding, inNoPair(a.picked))
	if penalised := countWith(psychometric.Penalised, a.picked); penalised > 0 {
		p.Notes = append(p.Notes, "The pairs include "+say.Plural(penalised, "penalised fit")+".")
	}
	return p, nil
}

// powersOf gives a group's power under each of [multitest.Procedures].
func (a *analysis) powersOf(ctx context.Context, g group) ([]observedPower, error) {
	tests, err := a.pairsOf(ctx, g.fits)
	if err != nil {
		return nil, err
	}
	family, thresholds := tests.InOrder(), estimatesOf(g.fits)
	const blockSize = 1 << 16
	deviates := make([]float64, len(family.Sorted)) // by rank
	blocks := slices.Collect(slices.Chunk(deviates, blockSize))
	err = parallel.For(ctx, len(blocks), func(block int) {
		for k := range blocks[block] {
			x, y := study.PairAt(int(family.Order[block*blockSize+k]))
			blocks[block][k] = math.Abs(stat.Deviate(thresholds[x], thresholds[y]))
		}
	})
	if err != nil {
		return nil, err
	}
	return parallel.Map(ctx, len(multitest.Procedures), func(i int) observedPower {
		procedure := multitest.Procedures[i]
		outcome := family.Adjust(procedure, a.Alpha())
		return observedPower{
			group:      g.label,
			procedure:  procedure,
			hypotheses: len(deviates),
			rejected:   outcome.Rejected,
			power:      stat.MeanPower(deviates, outcome.Critical),
		}
	})
}

func powerTable(rows []observedPower, groupTitle string) *page.Table {
	return &page.Table{Rows: len(rows), Columns: []page.Column{
		page.Texts("procedure", "", func(i int) string { return string(rows[i].procedure) }),
		page.Texts("", "Procedure", func(i int) string { return rows[i].procedure.Title() }),
		page.Counts("hypotheses", "Pairs", func(i int) int { return rows[i].hypotheses }),
		page.Counts("rejected", "Rejected", func(i int) int { return rows[i].rejected }),
		page.Numbers("power", "Observed power", 3, func(i int) float64 { return rows[i].power }),
		page.Texts("group", groupTitle, func(i int) string { return rows[i].group }),
	}}
}
