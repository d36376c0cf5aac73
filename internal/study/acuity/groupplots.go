package acuity

import (
	"fmt"
	"math"

	"iolbench/internal/page"
	stat "iolbench/stats/acuity"
)

// occasionsOf are those at which a division's groups are compared, or nil if their order is unknown.
func (a *analysis) occasionsOf(d *division) []occasion {
	if d.column == "" || len(d.groups) < 2 {
		return nil
	}
	s, err := a.scheduleOf(d)
	if err != nil { // the groups view says why
		return nil
	}
	return s.occasions
}

// byOccasion has a panel for each visit, if there are several.
func byOccasion(occasions []occasion, plot func(occasion) *page.Plot) *page.Figure {
	if len(occasions) == 1 {
		return page.Single(plot(occasions[0]))
	}
	return page.Gallery(occasions, func(o occasion) string { return o.label }, plot)
}

// meanCurve draws, in the manner of a series, the mean of some fitted curves.
func meanCurve(series page.Series, over page.Axis, fits []*fit) page.Series {
	series.Style = page.Solid
	series.Trace(over.Min, over.Max, func(x float64) float64 {
		sum := 0.0
		for _, f := range fits {
			sum += f.At(x)
		}
		return sum / float64(len(fits))
	})
	return series
}

func (a *analysis) meanCurves(o occasion) *page.Plot {
	plot := a.scale.shareAxes(testedRange(a.picked))
	plot.Title = o.label
	for i, g := range o.groups {
		plot.Series = append(plot.Series, meanCurve(page.OfGroup(i, g.label, page.Solid), plot.X, g.fits))
	}
	return plot
}

// figure has each group's thresholds, beside their mean with its interval.
func (c *groupComparison) figure() *page.Figure {
	means := map[string][]stat.GroupMean{}
	for _, t := range c.tests {
		means[t.label] = t.means
	}
	return byOccasion(c.occasions, func(o occasion) *page.Plot { return c.groupsPlot(o, means[o.label]) })
}

func (c *groupComparison) groupsPlot(o occasion, means []stat.GroupMean) *page.Plot {
	const spread, aside = 0.3, 0.25 // of the points, and of the mean from their middle
	plot := &page.Plot{Title: o.label, X: page.Axis{Label: c.column}, Y: page.Axis{Label: c.scale.Title}}
	thresholds := page.Series{Name: "threshold", Mark: 'o', Colour: 1}
	bounds := page.Series{Name: "bound", Mark: 'x', Colour: 3}
	whiskers := page.Series{Name: page.Confidence(c.Alpha()), Style: page.Solid, Mark: '|', Colour: 2}
	centres := page.Series{Name: "mean", Mark: '#', Colour: 2}
	for i, g := range o.groups {
		x := float64(i)
		plot.X.Classes = append(plot.X.Classes, fmt.Sprintf("%s (%d)", g.label, len(g.fits)))
		for k, f := range g.fits {
			_, place := math.Modf(float64(k) * math.Phi) // neighbours in threshold stand apart
			series := &thresholds
			if f.HasBound() {
				series = &bounds
			}
			if !f.isUnplaced() {
				series.Add(x+spread*(place-0.7), limitsOf(&f.Fit).Value())
			}
		}
		low, high := means[i].Interval(c.Alpha())
		whiskers.Segment(x+aside, low, x+aside, high)
		centres.Add(x+aside, means[i].Mean)
	}
	plot.Series = []page.Series{thresholds, bounds, whiskers, centres}
	return plot
}
