package refraction

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/stats/describe"
)

var summaryView = study.View{
	Name: contest.SummaryName, Title: "Summary", Tab: study.DescribeTab,
	About:    "SD, MAE, shares within limits and shape of each formula",
	Build:    study.From((*analysis).summaryPage),
	Settings: []*study.Setting{study.By.Setting},
	Hints:    []study.Hint{study.By.Hint("divide by")},
	Report:   study.Placement{Order: study.BeforeFamily, Leads: true, Lesser: []string{"absolute"}},
}

// halfDioptre is the place of 0.50 D among [describe.Limits].
const halfDioptre = 1

func (a *analysis) summaryPage(ctx context.Context) (*page.Page, error) {
	rows, err := a.describeFormulas(ctx)
	if err != nil {
		return nil, err
	}
	signed := func(i int) *describe.Summary { return &rows[i].signed }
	absolute := func(i int) *describe.Summary { return &rows[i].absolute }
	origin := func(i int) string { return a.cohort.origin(rows[i].formula) }
	found, foundTitle := a.meansAsFound(rows)
	name := page.Texts("formula", "Formula", func(i int) string { return rows[i].name })
	errors := slices.Concat(
		[]page.Column{name, page.Counts("n", "", func(i int) int { return signed(i).N })},
		slices.Insert(spreadColumns(signed), 1, page.Numbers("", foundTitle, 3, found)),
		sizeColumns(signed),
		withinColumns(signed),
		shapeColumns(signed),
		[]page.Column{
			page.Numbers("within_1sd", "<=SD", 1, func(i int) float64 { return signed(i).WithinSD }),
			page.Texts("errors", "Errors", origin),
			page.Numbers("mean_as_found", "", 3, found),
		})
	sizes := slices.Concat(
		[]page.Column{name},
		spreadColumns(absolute),
		[]page.Column{page.Numbers("median", "Median", 3, func(i int) float64 { return absolute(i).MedAE })},
		shapeColumns(absolute))
	detail := func(i int) page.Detail {
		within := page.Fixed(signed(i).Within[halfDioptre], 1) + "% within 0.50 D"
		return page.Detail{Title: rows[i].name, Lines: append(inset(*signed(i)), within, "errors "+origin(i))}
	}
	table := &page.Table{Rows: len(rows), Columns: errors, Detail: detail}
	table.Foremost = []string{name.Title, "SD", "<=0.50", "MAE", "MedAE", "Mean"}
	// MAD equals MAE where the mean is zero.
	differs := func(row described) bool { return math.Abs(row.signed.MAD-row.signed.MAE) >= 0.0005 }
	if !slices.ContainsFunc(rows, differs) {
		table.Redundant = []string{madTitle}
	}
	p := &page.Page{
		Finding: summaryFinding(rows),
		Notes: []string{"MAD is the mean absolute deviation, Geary is MAD / SD, " +
			"and kurtosis is in excess of a normal's."},
		Parts: []page.Part{{
			Name: "summary", Title: "Errors in D, and % of eyes within limits",
			Table: table,
		}, {
			Name: "absolute", Title: "Absolute prediction errors in D",
			Table: &page.Table{Rows: len(rows), Columns: sizes, Detail: detail},
		}},
	}
	if study.By.In(a.Settings) == "" {
		return p, nil
	}
	return a.addSubgroups(ctx, p)
}

// meansAsFound gives each formula's mean error before any zeroing, with a title if that tells something new.
func (a *analysis) meansAsFound(rows []described) (mean func(row int) float64, title string) {
	means := make([]float64, len(rows))
	for i, row := range rows {
		switch f := row.formula; {
		case !f.computed() && f.lenses != nil:
			means[i] = meanOn(f.field.Numbers, a.cohort.Rows)
			title = "As found"
		case f.computed() && a.cohort.origin(f) != string(fixed):
			means[i] = math.NaN() // it has no errors until it has a constant
		default:
			means[i] = row.signed.Mean
		}
	}
	return func(row int) float64 { return means[row] }, title
}

// summaryFinding describes, and names no winner, since this view has no test.
func summaryFinding(rows []described) string {
	first, last := rows[0], rows[len(rows)-1]
	if math.IsNaN(first.signed.SD) {
		return "There is only one eye, so there is no SD."
	}
	var shares []float64
	for _, row := range rows {
		shares = append(shares, row.signed.Within[halfDioptre])
	}
	if len(rows) == 1 {
		return fmt.Sprintf("%s has an SD of %s D, with %s%% of eyes within 0.50 D.",
			first.name, page.Fixed(first.signed.SD, 3), page.Fixed(shares[0], 1))
	}
	within := slices.Compact([]string{page.Fixed(slices.Min(shares), 1), page.Fixed(slices.Max(shares), 1)})
	return fmt.Sprintf("SDs run from %s D (%s) to %s D (%s), with %s%% of eyes within 0.50 D.",
		page.Fixed(first.signed.SD, 3), first.name, page.Fixed(last.signed.SD, 3), last.name,
		strings.Join(within, " to "))
}

const madTitle = "MAD"

func spreadColumns(of func(row int) *describe.Summary) []page.Column {
	return []page.Column{
		page.Numbers("mean", "Mean", 3, func(i int) float64 { return of(i).Mean }),
		page.Numbers("sd", "SD", 3, func(i int) float64 { return of(i).SD }),
		page.Numbers("mad", madTitle, 3, func(i int) float64 { return of(i).MAD }),
	}
}

func sizeColumns(of func(row int) *describe.Summary) []page.Column {
	return []page.Column{
		page.Numbers("mae", "MAE", 3, func(i int) float64 { return of(i).MAE }),
		page.Numbers("medae", "MedAE", 3, func(i int) float64 { return of(i).MedAE }),
		page.Numbers("rmse", "RMSE", 3, func(i int) float64 { return of(i).RMSE }),
	}
}

func withinColumns(of func(row int) *describe.Summary) []page.Column {
	return contest.WithinColumns(describe.Limits[:], func(i int) []float64 { return of(i).Within[:] })
}

func errorColumns(of func(row int) *describe.Summary) []page.Column {
	return slices.Concat(spreadColumns(of), sizeColumns(of), withinColumns(of))
}

func shapeColumns(of func(row int) *describe.Summary) []page.Column {
	return []page.Column{
		page.Numbers("geary", "Geary", 3, func(i int) float64 { return of(i).Geary }),
		page.Numbers("skew", "Skew", 3, func(i int) float64 { return of(i).Skew }),
		page.Numbers("kurtosis", "Kurtosis", 3, func(i int) float64 { return of(i).Kurtosis }),
	}
}

// inset is the figures printed in the paper's Figures 6 and 7.
func inset(s describe.Summary) []string {
	spread := []string{
		"mean " + page.Fixed(s.Mean, 3),
		"SD " + page.Fixed(s.SD, 3),
		"MAD " + page.Fixed(s.MAD, 3),
	}
	return append(spread, shapeInset(s)...)
}

func shapeInset(s describe.Summary) []string {
	return []string{
		"kurtosis " + page.Fixed(s.Kurtosis, 2),
		"skew " + page.Fixed(s.Skew, 2),
		"Geary " + page.Fixed(s.Geary, 3),
	}
}
