package refraction

import (
	"fmt"
	"math"

	"iolbench/internal/page"
	"iolbench/stats/describe"
	"iolbench/stats/infer"
)

// caseloadCorrelation is Pearson's, of the SD with the number of cases, among the practices that Figure 5 shows.
type caseloadCorrelation struct {
	n int
	r float64
	p infer.P
}

func correlateCaseload(practices []practice) caseloadCorrelation {
	var cases, sds []float64
	for _, p := range practices {
		if p.eyes > enoughCases {
			cases = append(cases, float64(p.eyes))
			sds = append(sds, p.sd)
		}
	}
	c := caseloadCorrelation{n: len(cases), r: math.NaN(), p: infer.Untested}
	if df := float64(c.n - 2); df > 0 {
		c.r = describe.FitLine(cases, sds).R
		c.p = infer.TTest(c.r, math.Sqrt((1-c.r*c.r)/df), df).P
	}
	return c
}

func (c caseloadCorrelation) inset() []string {
	if math.IsNaN(c.r) {
		return nil
	}
	return []string{fmt.Sprintf("r %s, p %s", page.Fixed(c.r, 2), page.P(c.p))}
}

func caseloadPart(formulas []personalised) page.Part {
	table := &page.Table{Rows: len(formulas), Columns: []page.Column{
		page.Texts("formula", "Formula", func(i int) string { return formulas[i].Name }),
		page.Counts("n", "Surgeons and lenses", func(i int) int { return formulas[i].caseload.n }),
		page.Numbers("r", "r", 3, func(i int) float64 { return formulas[i].caseload.r }),
		page.PValues("p", "p", func(i int) infer.P { return formulas[i].caseload.p }),
	}}
	title := fmt.Sprintf("Correlation of SD with caseload, over %d cases", enoughCases)
	return page.Part{Name: "correlation", Title: title, Table: table}
}
