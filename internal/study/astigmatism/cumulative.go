package astigmatism

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
)

var cumulativeView = study.View{
	Name: "cumulative", Title: "Cumulative", Tab: study.DescribeTab,
	About:    "bars of the cylinder before and after surgery, and of each formula's error",
	Build:    study.From((*analysis).cumulativePage),
	Settings: []*study.Setting{Before.Setting},
	Report:   study.Placement{Order: study.BeforeFamily + 2, Heading: "Eyes within limits"},
}

func (a *analysis) cumulativePage(ctx context.Context) (*page.Page, error) {
	all, err := a.clouds(ctx)
	if err != nil {
		return nil, err
	}
	p := &page.Page{Finding: say.Sentences(surgeryFinding(all.surgery), sharesFinding(all.errors))}
	if all.surgery != nil {
		p.Parts = barParts("astigmatism", "Astigmatism", "astigmatism", all.surgery)
	}
	if len(all.errors) > 0 {
		p.Parts = append(p.Parts, barParts("errors", "Vector error", formulaKey, all.errors)...)
	}
	return p, nil
}

func sharesFinding(errors []*cloud) string {
	if len(errors) == 0 {
		return ""
	}
	var shares []float64
	for _, c := range errors {
		shares = append(shares, c.shares()[halfDioptre])
	}
	span := slices.Compact([]string{page.Fixed(slices.Min(shares), 1), page.Fixed(slices.Max(shares), 1)})
	return "The error is within 0.50 D in " + strings.Join(span, " to ") + "% of eyes."
}

// barParts are the bars of some clouds, with their numbers behind them.
func barParts(name, quantity, key string, rows []*cloud) []page.Part {
	plot := &page.Plot{X: page.Axis{Label: strings.ToLower(quantity) + " (D)"}, Y: page.Axis{Label: "% of eyes", Max: 100}}
	for _, limit := range limits {
		plot.X.Classes = append(plot.X.Classes, fmt.Sprintf("<=%.2f", limit))
	}
	shares := make([][]float64, len(rows))
	for i, c := range rows {
		shares[i] = c.shares()
		plot.Series = append(plot.Series, page.GroupedBars(i, len(rows), c.name, shares[i]))
	}
	columns := append([]page.Column{
		page.Texts(key, say.Capitalised(key), func(i int) string { return rows[i].name }),
		page.Counts("n", "n", func(i int) int { return len(rows[i].X) }),
	}, contest.WithinColumns(limits, func(i int) []float64 { return shares[i] })...)
	title := quantity + ": share of eyes within each limit"
	return []page.Part{
		{Name: name, Title: title, Figure: page.Single(plot)},
		{Name: name, Title: title, Table: &page.Table{Rows: len(rows), Columns: columns}, Behind: true},
	}
}
