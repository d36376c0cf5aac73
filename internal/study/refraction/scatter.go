package refraction

import (
	"context"
	"errors"
	"fmt"
	"math"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/describe"
)

var (
	xColumn = study.Declare(study.Setting{
		Flag: "x", Value: "COLUMN", Section: study.Display, Suggest: suggestVariables,
		About: "the horizontal column of the scatter and trend plots",
	}, study.ParseText[string])

	yColumn = study.Declare(study.Setting{
		Flag: "y", Value: "COLUMN", Section: study.Display, Suggest: suggestVariables,
		About: "the scatter plot's vertical column",
	}, study.ParseText[string])
)

var scatterView = study.View{
	Name: "scatter", Title: "Scatter", Tab: study.DescribeTab,
	About:    "any two columns or formulas (--x, --y)",
	Build:    study.From((*analysis).scatterPage),
	Settings: []*study.Setting{xColumn.Setting, yColumn.Setting},
	Hints:    []study.Hint{xColumn.Hint("choose x, y")},
}

func suggestVariables(s *study.Study, picks []study.Pick) []study.Choice {
	var names []string
	for _, field := range s.Data.Fields {
		if !field.IsLabel() {
			names = append(names, field.Name)
		}
	}
	for _, pick := range picks {
		if pick.Picked {
			names = append(names, pick.Name)
		}
	}
	return study.Choices(names...)
}

// scatterAxes are the variables of --x and --y. By default they are the best
// formula against the axial length, or else the best two.
func (a *analysis) scatterAxes(ctx context.Context) (across, up variable, err error) {
	formulas, err := a.errorVariables(ctx)
	if err != nil {
		return across, up, err
	}
	across, up = formulas[0], formulas[min(1, len(formulas)-1)]
	if length := a.Data.Field(AL); length != nil {
		across, up = a.measurement(length), formulas[0]
	}
	if name := xColumn.In(a.Settings); name != "" {
		across, err = a.findVariable(name, formulas)
	}
	if name := yColumn.In(a.Settings); name != "" && err == nil {
		up, err = a.findVariable(name, formulas)
	}
	return across, up, err
}

func (a *analysis) scatterPage(ctx context.Context) (*page.Page, error) {
	across, up, err := a.scatterAxes(ctx)
	if err != nil {
		return nil, err
	}
	var x, y []float64
	var lines []int32
	allX, allY := across.values(), up.values()
	for i, row := range a.cohort.Rows {
		if !math.IsNaN(allX[i] + allY[i]) {
			x = append(x, allX[i])
			y = append(y, allY[i])
			lines = append(lines, a.Data.Lines[row])
		}
	}
	if len(x) == 0 {
		return nil, errors.New("no eye has both values")
	}
	line := describe.FitLine(x, y)
	title := up.noun() + " against " + across.noun()
	finding := fmt.Sprintf("%s: r = %s, slope %s, in %s.",
		title, page.Fixed(line.R, 3), page.Fixed(line.Slope, 4), say.Plural(len(x), "eye"))
	if math.IsNaN(line.R) {
		finding = title + ": one of them does not vary, so there is no correlation."
	}
	plot := &page.Plot{
		X:      page.Axis{Label: across.fullLabel()},
		Y:      page.Axis{Label: up.fullLabel()},
		Series: []page.Series{{X: x, Y: y}},
	}
	plot.X, plot.Y = plot.Axes()
	fitted := page.Series{Name: "least squares", Style: page.Solid, Mark: '=', Colour: 2}
	fitted.Segment(plot.X.Min, line.At(plot.X.Min), plot.X.Max, line.At(plot.X.Max))
	plot.Series = []page.Series{distinctPoints(plot, x, y), fitted}
	table := &page.Table{Rows: len(x), Columns: []page.Column{
		page.Counts("line", "Line", func(i int) int { return int(lines[i]) }),
		page.Numbers("x", across.name, 3, func(i int) float64 { return x[i] }),
		page.Numbers("y", up.name, 3, func(i int) float64 { return y[i] }),
	}}
	return &page.Page{Finding: finding, Parts: []page.Part{
		{Name: "scatter", Title: title, Figure: page.Single(plot)},
		{Name: "scatter", Title: title, Table: table, Behind: true},
	}}, nil
}

// distinctPoints keeps one point in each cell of a fine grid, which keeps every outlier.
func distinctPoints(plot *page.Plot, x, y []float64) page.Series {
	const columns, rows = 240, 140
	points := page.Series{Name: "eyes", Mark: '.', Colour: 1}
	taken := make([]bool, (columns+1)*(rows+1))
	for i := range x {
		column := int((x[i] - plot.X.Min) / (plot.X.Max - plot.X.Min) * columns)
		row := int((y[i] - plot.Y.Min) / (plot.Y.Max - plot.Y.Min) * rows)
		if cell := row*(columns+1) + column; !taken[cell] {
			taken[cell] = true
			points.Add(x[i], y[i])
		}
	}
	return points
}
