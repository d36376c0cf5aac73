package acuity

import (
	"slices"

	"iolbench/internal/page"
	"iolbench/stats/psychometric"
)

// forestPlot marks each threshold by its group, if it is given several, and otherwise by its status.
func (a *analysis) forestPlot(fits []*fit, groups []group, intervalAt func(i int) interval) *page.Plot {
	var ofGroups []page.Series
	groupOf := map[*fit]int{}
	for g := 0; len(groups) > 1 && g < len(groups); g++ {
		ofGroups = append(ofGroups, page.OfGroup(g, groups[g].label, page.Points))
		for _, f := range groups[g].fits {
			groupOf[f] = g
		}
	}
	intervals := page.Series{Name: page.Confidence(a.Alpha()), Style: page.Solid, Mark: '-'}
	ok := page.Series{Name: "threshold", Mark: '#', Colour: 1}
	penalised := page.Series{Name: "penalised (!)", Mark: 'o', Colour: 2}
	below := page.Series{Name: "below this level", Mark: '<', Colour: 3}
	above := page.Series{Name: "above this level", Mark: '>', Colour: 4}

	if ofGroups != nil { // a fit that is in no group is not to pass for one that is
		ok.Mark, ok.Colour = '.', 0
		penalised.Mark, penalised.Colour = '!', 0
	}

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
		plot.Y.Names = append(plot.Y.Names, a.markedName(f))
		row := float64(i)
		own := intervalAt(i)
		intervals.Segment(max(own.low, low-reach), row, min(own.high, high+reach), row)
		switch g, isGrouped := groupOf[f]; {
		case isGrouped && f.HasThreshold():
			ofGroups[g].Add(at(i))
		case f.Status == psychometric.OK:
			ok.Add(at(i))
		case f.isPenalised():
			penalised.Add(at(i))
		case f.isUnplaced():
		case liesBelowBound(&f.Fit):
			below.Add(at(i))
		default:
			above.Add(at(i))
		}
	}
	plot.Series = slices.Concat([]page.Series{intervals, ok, penalised}, ofGroups, []page.Series{below, above})
	// An interval that goes further runs off the edge, so that it does not seem to end.
	plot.X, _ = plot.Axes()
	plot.X.Min = max(plot.X.Min, low-reach)
	plot.X.Max = min(plot.X.Max, high+reach)
	plot.Cursor = &page.Cursor{Last: len(fits) - 1, At: at}
	return plot
}
