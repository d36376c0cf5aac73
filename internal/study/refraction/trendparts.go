package refraction

import (
	"slices"

	"iolbench/internal/page"
	"iolbench/stats/describe"
	"iolbench/stats/infer"
)

func (t *trends) slopeTable() *page.Table {
	c := t.curves
	title := "D per " + t.slopeUnit()
	table := &page.Table{Rows: len(c), Columns: slices.Concat(
		[]page.Column{
			page.Texts("formula", "Formula", func(i int) string { return c[i].name }),
			page.Counts("n", "", func(int) int { return t.eyes }),
			page.Numbers("slope", title, 4, func(i int) float64 { return c[i].Slope.Difference }),
		},
		page.Intervals(t.alpha, 4, func(i int) (low, high float64) { return c[i].Slope.Interval(t.alpha) }),
		[]page.Column{
			page.PValues("p", "", func(i int) infer.P { return c[i].Slope.P }),
			page.PValues("p_adj", "Slope adj. p", func(i int) infer.P { return c[i].slopeP }),
			page.PValues("p_curvature", "", func(i int) infer.P { return c[i].Curvature }),
			page.PValues("p_curvature_adj", "Curve adj. p", func(i int) infer.P { return c[i].bendP }),
		})}
	table.Strong = func(i int) bool { return t.isSignificant(c[i].slopeP) || t.isSignificant(c[i].bendP) }
	return table
}

func (t *trends) curveTable() *page.Table {
	of := func(row int) *curve { return &t.curves[row/curvePoints] }
	band := func(row int) (low, high float64) { return of(row).low[row%curvePoints], of(row).high[row%curvePoints] }
	return &page.Table{Rows: len(t.curves) * curvePoints, Columns: append([]page.Column{
		page.Texts("formula", "Formula", func(row int) string { return of(row).name }),
		page.Numbers("x", t.across.name, 3, func(row int) float64 { return t.x[row%curvePoints] }),
		page.Numbers("error", "Mean error", 3, func(row int) float64 { return of(row).fitted[row%curvePoints] }),
	}, page.Intervals(t.alpha, 3, band)...)}
}

// frame is a plot with only the zero line, on axes that hold every formula's band.
func (t *trends) frame() *page.Plot {
	low, high := -describe.Limits[0], describe.Limits[0] // so that a trivial trend looks trivial
	for _, c := range t.curves {
		low, high = min(low, slices.Min(c.low)), max(high, slices.Max(c.high))
	}
	from, to := t.x[0], t.x[curvePoints-1]
	zero := page.Series{Style: page.Dashed, Mark: '-'}
	zero.Segment(from, 0, to, 0)
	return &page.Plot{
		X:      page.Axis{Label: t.across.fullLabel(), Min: from, Max: to},
		Y:      page.Axis{Label: errorLabel, Min: 1.04 * low, Max: 1.04 * high},
		Series: []page.Series{zero},
	}
}

func (t *trends) gallery() *page.Figure {
	return page.Gallery(t.curves, func(c curve) string { return c.name }, func(c curve) *page.Plot {
		plot := t.frame()
		plot.Title = c.name
		plot.Inset = []string{
			"slope " + page.Signed(c.Slope.Difference, 3) + ", adj. p " + page.Prob(c.slopeP).Journal(0),
			"curvature adj. p " + page.Prob(c.bendP).Journal(0),
		}
		band := page.Series{Name: page.Confidence(t.alpha), Style: page.Ribbon, Mark: ':', Colour: 1}
		band.X, band.Base, band.Y = t.x, c.low, c.high
		mean := page.Series{Name: "mean error", Style: page.Solid, Mark: '*', Colour: 1, X: t.x, Y: c.fitted}
		plot.Series = []page.Series{band, plot.Series[0], mean}
		return plot
	})
}

// together marks each curve at a few places, which tells them apart in grey.
func (t *trends) together() *page.Plot {
	const marksApart = 20
	plot := t.frame()
	for i, c := range t.curves {
		marks := page.OfGroup(i, c.name, page.Points)
		line := marks.Line()
		line.X, line.Y = t.x, c.fitted
		for k := (3*i + 2) % marksApart; k < curvePoints; k += marksApart {
			marks.Add(t.x[k], c.fitted[k])
		}
		plot.Series = slices.Insert(plot.Series, 1, line)
		plot.Series = append(plot.Series, marks)
	}
	return plot
}
