package refraction

import (
	"context"
	"math"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/stats/describe"
	"iolbench/stats/order"
)

var boxesView = study.View{
	Name: "boxes", Title: "Boxes", Tab: study.DescribeTab,
	About:    "box plots of signed and absolute error",
	Build:    study.From((*analysis).boxesPage),
	Settings: []*study.Setting{study.By.Setting},
	Hints:    []study.Hint{study.By.Hint("divide by")},
	Report:   study.Placement{Order: study.BeforeFamily + 2, Heading: "Spread of the errors"},
}

func (a *analysis) boxesPage(ctx context.Context) (*page.Page, error) {
	d, err := a.divide(ctx)
	if err != nil {
		return nil, err
	}
	boxOf := func(errors []float64) describe.Box { return describe.BoxOf(order.Sorted(errors)) }
	signed, err := eachCell(ctx, d, boxOf)
	if err != nil {
		return nil, err
	}
	absolute, err := eachCell(ctx, d, func(errors []float64) describe.Box { return boxOf(describe.Abs(errors)) })
	if err != nil {
		return nil, err
	}
	median := func(cell int) float64 { return absolute[cell].Median }
	reach := 1.04 * furthestIn(absolute)
	signedAxis := page.Axis{Label: errorLabel, Min: -reach, Max: reach}
	absoluteAxis := page.Axis{Label: absoluteErrorLabel, Max: reach}
	return d.annotate(&page.Page{
		Finding: "The median absolute error " + d.extremes(median, 3, " D") + ".",
		Notes: []string{"A box holds the middle half of the eyes. " +
			"Its whiskers reach the furthest eyes within 1.5 times its length."},
		Parts: append(
			boxParts(d, "signed", "Box plots of prediction error", signed, signedAxis),
			boxParts(d, "absolute", "Box plots of absolute error", absolute, absoluteAxis)...),
	}), nil
}

// furthestIn is the greatest value in any box, or a step of refraction if that is more.
func furthestIn(boxes []describe.Box) float64 {
	furthest := describe.Limits[0]
	for _, b := range boxes {
		furthest = max(furthest, b.High)
		if n := len(b.Outliers); n > 0 {
			furthest = max(furthest, b.Outliers[n-1])
		}
	}
	return furthest
}

func boxParts(d *division, name, title string, boxes []describe.Box, axis page.Axis) []page.Part {
	draw := func(rows []describe.Box) []page.Series { return boxSeries(rows, axis) }
	table := d.table(
		page.Numbers("whisker_low", "Low", 3, func(i int) float64 { return boxes[i].Low }),
		page.Numbers("hinge_low", "Q1", 3, func(i int) float64 { return boxes[i].Lower }),
		page.Numbers("median", "Median", 3, func(i int) float64 { return boxes[i].Median }),
		page.Numbers("hinge_high", "Q3", 3, func(i int) float64 { return boxes[i].Upper }),
		page.Numbers("whisker_high", "High", 3, func(i int) float64 { return boxes[i].High }),
		page.Counts("outliers", "Outliers", func(i int) int { return len(boxes[i].Outliers) }))
	return []page.Part{
		{Name: name, Title: title, Figure: figureOfCells(d, boxes, axis, draw)},
		{Name: name, Title: title, Table: table, Behind: true},
	}
}

func boxSeries(boxes []describe.Box, axis page.Axis) []page.Series {
	const places = 300 // along the axis; outliers that share one are drawn once
	zero := page.Series{Style: page.Dashed, Mark: ':'}
	outliers := page.Series{Name: "outlier", Mark: 'o'}
	whiskers := page.Series{Style: page.Solid, Mark: '-', Colour: 1}
	outlines := page.Series{Style: page.Solid, Mark: '=', Colour: 1}
	medians := page.Series{Name: "median", Style: page.Solid, Mark: '|', Colour: 2}
	if axis.Min < 0 {
		zero.Segment(0, -0.49, 0, float64(len(boxes))-0.51)
	}
	for i, b := range boxes {
		row := float64(i)
		top, bottom := row-rowHalfHeight, row+rowHalfHeight
		whiskers.Segment(b.Low, row, b.Lower, row)
		whiskers.Segment(b.Upper, row, b.High, row)
		outlines.X = append(outlines.X, b.Lower, b.Upper, b.Upper, b.Lower, b.Lower)
		outlines.Y = append(outlines.Y, top, top, bottom, bottom, top)
		outlines.Break()
		medians.Segment(b.Median, top, b.Median, bottom)
		previous := math.Inf(-1)
		for _, x := range b.Outliers {
			if x-previous >= (axis.Max-axis.Min)/places {
				outliers.Add(x, row)
				previous = x
			}
		}
	}
	return []page.Series{zero, outliers, whiskers, outlines, medians}
}
