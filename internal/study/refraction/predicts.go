package refraction

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/stats/describe"
)

var predictsView = study.View{
	Name: "predicts", Title: "Predicts", Tab: study.DescribeTab,
	About:  "how the SD predicts the other measures",
	Build:  study.From((*analysis).predictsPage),
	Report: study.Placement{Heading: "What the SD predicts"},
}

// measure is a statistic of each formula, regressed on its SD.
type measure struct {
	key, title string
	values     []float64
	describe.Line
}

func (m measure) rSquared() float64 { return m.R * m.R }

func (a *analysis) predictsPage(ctx context.Context) (*page.Page, error) {
	rows, err := a.describeFormulas(ctx)
	if err != nil {
		return nil, err
	}
	column := func(of func(describe.Summary) float64) []float64 {
		values := make([]float64, len(rows))
		for i, row := range rows {
			values[i] = of(row.signed)
		}
		return values
	}
	sds := column(func(s describe.Summary) float64 { return s.SD })
	regress := func(key, title string, of func(describe.Summary) float64) measure {
		values := column(of)
		return measure{key: key, title: title, values: values, Line: describe.FitLine(sds, values)}
	}
	var shares []measure
	for k, limit := range describe.Limits {
		share := func(s describe.Summary) float64 { return s.Within[k] }
		shares = append(shares, regress(contest.WithinKey(limit), fmt.Sprintf("within %.2f D", limit), share))
	}
	sizes := []measure{
		regress("mad", "MAD", func(s describe.Summary) float64 { return s.MAD }),
		regress("medae", "MedAE", func(s describe.Summary) float64 { return s.MedAE }),
	}
	measures := slices.Concat(shares, sizes)
	var fits []float64
	for _, m := range measures {
		if !math.IsNaN(m.R) {
			fits = append(fits, m.rSquared())
		}
	}
	if len(rows) < 3 || fits == nil {
		return nil, errors.New("a line through the formulas needs at least three with different SDs")
	}
	sharesFigure := measureFigure("Share of eyes (%)", sds, shares)
	return &page.Page{
		Finding: fmt.Sprintf("Across these %d formulas the SD predicts the other measures with "+
			"R-squared from %.3f to %.3f.", len(rows), slices.Min(fits), slices.Max(fits)),
		Parts: []page.Part{
			{Name: "shares", Title: "Shares within limits against SD", Figure: sharesFigure},
			{Name: "sizes", Title: "MAD and MedAE against SD", Figure: measureFigure("Error (D)", sds, sizes)},
			{Name: "predicts", Title: "Least-squares lines on the SD", Table: measureTable(measures)},
		},
	}, nil
}

func measureTable(measures []measure) *page.Table {
	return &page.Table{Rows: len(measures), Columns: []page.Column{
		page.Texts("measure", "", func(i int) string { return measures[i].key }),
		page.Texts("", "Measure", func(i int) string { return measures[i].title }),
		page.Numbers("intercept", "Intercept", 3, func(i int) float64 { return measures[i].Intercept }),
		page.Numbers("slope", "Slope", 3, func(i int) float64 { return measures[i].Slope }),
		page.Numbers("r_squared", "R-squared", 4, func(i int) float64 { return measures[i].rSquared() }),
	}}
}

func measureFigure(label string, sds []float64, measures []measure) *page.Figure {
	plot := &page.Plot{X: page.Axis{Label: sdLabel}, Y: page.Axis{Label: label}}
	from, to := sds[0], sds[len(sds)-1]
	for i, m := range measures {
		line := page.Series{Style: page.Solid, Mark: '.', Colour: i + 1}
		line.Segment(from, m.At(from), to, m.At(to))
		name := m.title + ", R2 " + page.Fixed(m.rSquared(), 3)
		points := page.Series{Name: name, Mark: page.PointMarks[i], Colour: i + 1, X: sds, Y: m.values}
		plot.Series = append(plot.Series, line, points)
	}
	return page.Single(plot)
}
