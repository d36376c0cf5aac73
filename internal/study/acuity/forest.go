package acuity

import (
	"iolbench/internal/page"
	"iolbench/stats/psychometric"
)

func (a *analysis) forestPlot(fits []*fit, name func(*fit) string, intervalAt func(i int) interval) *page.Plot {
	intervals := page.Series{Name: page.Confidence(a.Alpha()), Style: page.Solid, Mark: '-'}
	ok := page.Series{Name: "threshold", Mark: '#', Colour: 1}
	penalised := page.Series{Name: "penalised (!)", Mark: 'o', Colour: 2}
	below := page.Series{Name: "below this level", Mark: '<', Colour: 3}
	above := page.Series{Name: "above this level", Mark: '>', Colour: 4}

	low, high := testedRange(fits)
	reach := (high - low) / 4 // an interval is drawn this far past the tested levels
	plot := &page.Plot{X: page.Axis{Label: a.scale.Title}}
	at := func(i int) (x, y float64) {
		if fits[i].isUnplaced() {
			return low, float64(i)
		}
		return limitsOf(&fits[i].Fit).Value(), float64(i)
	}
	for i, f := range fits {
		plot.Y.Names = append(plot.Y.Names, name(f))
		row := float64(i)
		own := intervalAt(i)
		intervals.Segment(max(own.low, low-reach), row, min(own.high, high+reach), row)
		switch {
		case f.Status == psychometric.OK:
			ok.Add(at(i))
		case f.Status == psychometric.Penalised:
			penalised.Add(at(i))
		case f.isUnplaced():
		case f.Better == f.Rises:
			below.Add(at(i))
		default:
			above.Add(at(i))
		}
	}
	plot.Series = []page.Series{intervals, ok, penalised, below, above}
	// An interval that goes further runs off the edge, so that it does not seem to end.
	plot.X, _ = plot.Axes()
	plot.X.Min = max(plot.X.Min, low-reach)
	plot.X.Max = min(plot.X.Max, high+reach)
	plot.Cursor = &page.Cursor{Last: len(fits) - 1, At: at}
	return plot
}
