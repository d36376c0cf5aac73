package refraction

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/describe"
	"iolbench/stats/normality"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

var distributionView = study.View{
	Name: "distribution", Title: "Distribution", Tab: study.DescribeTab,
	About: "densities over the normal curve, and Q-Q plots",
	Build: study.From((*analysis).distributionPage),
}

// densityPoints is how many points draw a density, over four SDs each way.
const densityPoints = 161

// shape is a variable's distribution, or that of its size, reduced to what can be drawn.
type shape struct {
	variable
	absolute          bool
	summary           describe.Summary
	x, density        []float64 // nil if the variable does not vary
	scores, quantiles []float64 // of a Q-Q plot
}

func (a *analysis) distributionPage(ctx context.Context) (*page.Page, error) {
	formulas, err := a.errorVariables(ctx)
	if err != nil {
		return nil, err
	}
	signed, err := shapesOf(ctx, formulas, false)
	if err != nil {
		return nil, err
	}
	if len(signed) == 0 {
		return nil, errors.New("the errors do not vary, so they have no distribution")
	}
	absolute, err := shapesOf(ctx, formulas, true)
	if err != nil {
		return nil, err
	}
	measurements, err := shapesOf(ctx, a.biometryVariables(), false)
	if err != nil {
		return nil, err
	}
	return &page.Page{
		Finding: distributionFinding(signed),
		Parts: slices.Concat(
			shapeParts("signed", "prediction error", signed),
			shapeParts("absolute", "absolute error", absolute),
			shapeParts("biometry", "biometry and preoperative refraction", measurements)),
	}, nil
}

// distributionFinding describes the tails. The normality view tests them.
func distributionFinding(shapes []shape) string {
	var kurtoses []float64
	for _, s := range shapes {
		kurtoses = append(kurtoses, s.summary.Kurtosis)
	}
	least, greatest := page.Fixed(slices.Min(kurtoses), 2), page.Fixed(slices.Max(kurtoses), 2)
	switch least {
	case "":
		return "There are too few eyes to say how heavy the tails are."
	case greatest:
		return "The errors' excess kurtosis is " + least + "; a normal's is 0, and heavier tails have more."
	}
	return fmt.Sprintf("The errors' excess kurtosis runs from %s to %s; a normal's is 0, "+
		"and heavier tails have more.", least, greatest)
}

// shapesOf estimates the distribution of each variable that varies.
func shapesOf(ctx context.Context, variables []variable, absolute bool) ([]shape, error) {
	shapes, err := parallel.Map(ctx, len(variables), func(i int) shape {
		return shapeOf(variables[i], absolute)
	})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(shapes, func(s shape) bool { return s.x == nil }), nil
}

func shapeOf(v variable, absolute bool) shape {
	values := v.present()
	if absolute {
		values = describe.Abs(values)
	}
	s := shape{variable: v, absolute: absolute, summary: describe.Summarise(values)}
	if !(s.summary.SD > 0) {
		return s
	}
	low, high := s.summary.Mean-4*s.summary.SD, s.summary.Mean+4*s.summary.SD
	if absolute {
		low, high = 0, 4*s.summary.RMSE
	}
	sorted := order.Sorted(values)
	s.x, s.density = describe.Density(sorted, low, high, densityPoints, absolute)
	s.scores, s.quantiles = normality.QQ(sorted)
	return s
}

func shapeParts(name, quantity string, shapes []shape) []page.Part {
	if len(shapes) == 0 {
		return nil
	}
	nameOf := func(s shape) string { return s.name }
	title := "Density of " + quantity
	parts := []page.Part{
		{Name: name, Title: title, Figure: page.Gallery(shapes, nameOf, shape.densityPlot)},
		{Name: name, Title: title, Table: densityTable(shapes), Behind: true},
	}
	if shapes[0].absolute {
		return parts
	}
	return append(parts, page.Part{
		Name: name + "-qq", Title: "Q-Q plot of " + quantity,
		Figure: page.Gallery(shapes, nameOf, shape.qqPlot),
	})
}

// normalDensity is that of the normal with the shape's mean and SD, or for sizes its folded form.
func (s shape) normalDensity(x float64) float64 {
	if s.absolute {
		return 2 * distuv.Normal{Sigma: s.summary.RMSE}.Prob(x)
	}
	return distuv.Normal{Mu: s.summary.Mean, Sigma: s.summary.SD}.Prob(x)
}

func (s shape) densityPlot() *page.Plot {
	from, to := s.x[0], s.x[len(s.x)-1]
	normal := page.Series{Name: "normal", Style: page.Dashed, Mark: '.', Colour: 2}
	normal.Trace(from, to, s.normalDensity)
	observed := page.Series{Name: "observed", Style: page.Solid, Mark: '*', Colour: 1, X: s.x, Y: s.density}
	peak := max(slices.Max(s.density), s.normalDensity(s.summary.Mean), s.normalDensity(from))
	label := s.axisLabel()
	if s.absolute {
		label = absoluteErrorLabel
	}
	return &page.Plot{
		Title:  s.title(),
		Inset:  inset(s.summary),
		X:      page.Axis{Label: label, Min: from, Max: to},
		Y:      page.Axis{Label: "Density", Max: 1.05 * peak},
		Series: []page.Series{normal, observed},
	}
}

// title is a formula's name, or a measurement's in full.
func (s shape) title() string {
	if q, isKnown := s.quantity(); isKnown {
		return say.Capitalised(q.noun)
	}
	return s.name
}

func densityTable(shapes []shape) *page.Table {
	of := func(row int) *shape { return &shapes[row/densityPoints] }
	x := func(row int) float64 { return of(row).x[row%densityPoints] }
	return &page.Table{Rows: len(shapes) * densityPoints, Columns: []page.Column{
		page.Texts("variable", "Variable", func(row int) string { return of(row).name }),
		page.Numbers("x", "x", 3, x),
		page.Numbers("density", "Density", 4, func(row int) float64 { return of(row).density[row%densityPoints] }),
		page.Numbers("normal", "Normal", 4, func(row int) float64 { return of(row).normalDensity(x(row)) }),
	}}
}

func (s shape) qqPlot() *page.Plot {
	reach, mean, sd := -s.scores[0], s.summary.Mean, s.summary.SD
	normal := page.Series{Name: "normal", Style: page.Dashed, Mark: '.', Colour: 2}
	normal.Segment(-reach, mean-reach*sd, reach, mean+reach*sd)
	observed := page.Series{Name: "observed", Mark: '*', Colour: 1, X: s.scores, Y: s.quantiles}
	return &page.Plot{
		Title:  s.title(),
		Inset:  shapeInset(s.summary),
		X:      page.Axis{Label: "Normal quantile"},
		Y:      page.Axis{Label: s.axisLabel()},
		Series: []page.Series{normal, observed},
	}
}
