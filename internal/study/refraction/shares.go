package refraction

import (
	"context"
	"fmt"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/stats/describe"
)

var sharesView = study.View{
	Name: "shares", Title: "Shares", Tab: study.DescribeTab,
	About:    "stacked bars of the eyes within 0.25, 0.50, 0.75 and 1.00 D",
	Build:    study.From((*analysis).sharesPage),
	Settings: []*study.Setting{study.By.Setting},
	Hints:    []study.Hint{study.By.Hint("divide by")},
	Report:   study.Placement{Order: study.BeforeFamily + 1, Heading: "Eyes within limits"},
}

// rowHalfHeight is that of a bar or a box, where rows are 1 apart.
const rowHalfHeight = 0.3

func (a *analysis) sharesPage(ctx context.Context) (*page.Page, error) {
	d, err := a.divide(ctx)
	if err != nil {
		return nil, err
	}
	shares, err := eachCell(ctx, d, func(errors []float64) []float64 {
		return contest.SharesWithin(errors, describe.Limits[:])
	})
	if err != nil {
		return nil, err
	}
	const title = "Eyes within limits of prediction error"
	axis := page.Axis{Label: "Share of eyes (%)", Max: 100}
	table := d.table(contest.WithinColumns(describe.Limits[:], func(cell int) []float64 { return shares[cell] })...)
	withinHalf := func(cell int) float64 { return shares[cell][halfDioptre] }
	return d.annotate(&page.Page{
		Finding: "The share of eyes within 0.50 D " + d.extremes(withinHalf, 1, "%") + ".",
		Notes:   []string{"Each band ends at the share of eyes within its limit."},
		Parts: []page.Part{
			{Name: "shares", Title: title, Figure: figureOfCells(d, shares, axis, stackedBars)},
			{Name: "shares", Title: title, Table: table, Behind: true},
		},
	}), nil
}

// stackedBars lie along the rows, where names have room. A series has one width, so each bar is a series.
// Each runs under the next and off the axis, so that rounding to a terminal's cells leaves no gap.
func stackedBars(rows [][]float64) (bars []page.Series) {
	const marks, end = "#=+-.", 110
	for band := range len(describe.Limits) + 1 {
		name, colour := fmt.Sprintf("over %.2f D", describe.Limits[len(describe.Limits)-1]), 0
		if band < len(describe.Limits) {
			name, colour = fmt.Sprintf("within %.2f D", describe.Limits[band]), band+1
		}
		for row, shares := range rows {
			from := 0.0
			if band > 0 {
				from = shares[band-1]
			}
			if from == 100 {
				continue
			}
			bar := page.Series{Name: name, Style: page.Bars, Mark: marks[band], Colour: colour, Width: end - from}
			bar.Span((from+end)/2, float64(row)-rowHalfHeight, float64(row)+rowHalfHeight)
			bars = append(bars, bar)
			name = "" // the legend has it once
		}
	}
	return bars
}
