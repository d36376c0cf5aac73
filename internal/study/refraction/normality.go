package refraction

import (
	"context"
	"fmt"
	"math"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/normality"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

var normalityView = study.View{
	Name: "normality", Title: "Normality", Tab: study.DescribeTab,
	About:    "Geary, Shapiro-Wilk, Anderson-Darling and the bands",
	Build:    study.From((*analysis).normalityPage),
	Settings: []*study.Setting{study.Alpha.Setting},
}

// normalityTests are those of one variable.
type normalityTests struct {
	name                     string
	summary                  describe.Summary
	geary, shapiro, anderson normality.Result
	bands                    normality.Bands
}

func testNormality(v variable) normalityTests {
	x := v.present()
	summary, sorted := describe.Summarise(x), order.Sorted(x)
	return normalityTests{
		name:     v.name,
		summary:  summary,
		geary:    normality.Geary(summary),
		shapiro:  normality.ShapiroWilk(sorted),
		anderson: normality.AndersonDarling(sorted),
		bands:    normality.ExcessBands(x),
	}
}

func (a *analysis) normalityPage(ctx context.Context) (*page.Page, error) {
	formulas, err := a.errorVariables(ctx)
	if err != nil {
		return nil, err
	}
	variables := append(formulas, a.biometryVariables()...)
	rows, err := parallel.Map(ctx, len(variables), func(i int) normalityTests {
		return testNormality(variables[i])
	})
	if err != nil {
		return nil, err
	}
	ofFormulas := rows[:len(formulas)]
	p := &page.Page{
		Finding: normalityFinding(ofFormulas, a.Alpha()),
		Notes: []string{"Geary's ratio has divisor n here, as in Table 1 of Holladay et al. (2021). " +
			"Shapiro-Wilk takes at most 5,000 eyes. Anderson-Darling's formula ends at 3.7e-24, which is a bound."},
		Parts: []page.Part{
			{Name: "normality", Title: "Tests of normality", Table: normalityTable(rows)},
			{Name: "bands", Title: "% of eyes by SDs from the mean, less the normal's", Table: bandsTable(ofFormulas)},
		},
	}
	if a.cohort.Key.Clustered {
		p.Notes = append(p.Notes, "These tests take the eyes as independent.")
		p.Advice = []string{"Use --eyes one for p-values to report."}
	}
	return p, nil
}

func normalityFinding(formulas []normalityTests, alpha float64) string {
	rejected, tested := 0, 0
	for _, f := range formulas {
		if f.anderson.P.Tested() {
			tested++
		}
		if f.anderson.P.AtMost(infer.FromValue(alpha)) {
			rejected++
		}
	}
	if tested == 0 {
		return "Normality cannot be tested: that needs 8 eyes whose errors vary."
	}
	return fmt.Sprintf("Anderson-Darling's test rejects normal errors for %d of %s, each at level %g.",
		rejected, say.Plural(tested, "formula"), alpha)
}

func normalityTable(rows []normalityTests) *page.Table {
	table := &page.Table{Rows: len(rows), Columns: []page.Column{
		page.Texts("formula", "Variable", func(i int) string { return rows[i].name }),
		page.Counts("n", "", func(i int) int { return rows[i].summary.N }),
		page.Numbers("geary", "Geary", 3, func(i int) float64 { return rows[i].geary.Statistic }),
		page.PValues("geary_p", "Geary p", func(i int) infer.P { return rows[i].geary.P }),
		page.Numbers("shapiro_w", "", 4, func(i int) float64 { return rows[i].shapiro.Statistic }),
		page.PValues("shapiro_p", "Shapiro p", func(i int) infer.P { return rows[i].shapiro.P }),
		page.Numbers("anderson_a2", "", 2, func(i int) float64 { return rows[i].anderson.Statistic }),
		page.PValues("anderson_p", "", func(i int) infer.P { return rows[i].anderson.P }),
		{Title: "Anderson p", Cell: func(i int) page.Cell { return boundedP(rows[i].anderson) }},
		page.Numbers("skew", "Skew", 3, func(i int) float64 { return rows[i].summary.Skew }),
		page.Texts("symmetry", "Symmetry", func(i int) string { return normality.Symmetry(rows[i].summary.Skew) }),
		{Key: "anderson_p_is_bound", Cell: func(i int) page.Cell { return page.Bool(rows[i].anderson.IsBound) }},
	}}
	table.Detail = func(i int) page.Detail {
		lines := append(inset(rows[i].summary),
			"Shapiro W "+page.Fixed(rows[i].shapiro.Statistic, 4),
			"Anderson A2 "+page.Fixed(rows[i].anderson.Statistic, 2))
		return page.Detail{Title: rows[i].name, Lines: lines}
	}
	return table
}

// boundedP is a test's p-value for display.
func boundedP(test normality.Result) page.Cell {
	if test.IsBound {
		return page.Str("<" + page.P(test.P))
	}
	return page.Prob(test.P)
}

// bandsTable is the paper's Table 4. Its first row is the normal itself.
func bandsTable(formulas []normalityTests) *page.Table {
	rows := append([]normalityTests{{name: "Normal", bands: normality.NormalBands()}}, formulas...)
	columns := []page.Column{page.Texts("formula", "Formula", func(i int) string { return rows[i].name })}
	from := 0.0
	for k, to := range normality.BandEdges {
		key, title := fmt.Sprintf("sd_%g_to_%g", from, to), fmt.Sprintf("%g-%g", from, to)
		if math.IsInf(to, 1) {
			key, title = fmt.Sprintf("sd_over_%g", from), fmt.Sprintf(">%g", from)
		}
		columns = append(columns, page.Numbers(key, title, 2, func(i int) float64 { return rows[i].bands[k] }))
		from = to
	}
	return &page.Table{Rows: len(rows), Columns: columns}
}
