package chart

import (
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/study"
)

// forest has each difference with its interval. Where there is a control, it has only those from that.
func (c *comparison) forest(f *study.Family) page.Part {
	pairs := slices.DeleteFunc(pairsOf(f), func(p study.Pair) bool { return c.judged(p) == nil })
	plot := &page.Plot{X: page.Axis{Label: "difference (logMAR)"}}
	plot.Inset = []string{"under 0, the first sees better"}
	intervals := page.Series{Name: page.Confidence(f.Alpha), Style: page.Solid, Mark: '-'}
	significant := page.Series{Name: "significant after adjustment", Mark: '#', Colour: 1}
	others := page.Series{Name: "not", Mark: 'o', Colour: 1}
	for i, p := range pairs {
		y := float64(i)
		plot.Y.Names = append(plot.Y.Names, c.measureAt(p.A).name+": "+c.itemName(p.A)+" - "+c.itemName(p.B))
		low, high := p.Interval(f.Alpha)
		intervals.Segment(low, y, high, y)
		if p.Significant {
			significant.Add(p.Difference, y)
		} else {
			others.Add(p.Difference, y)
		}
	}
	top, bottom := -1.0, float64(len(pairs))
	zero := page.Series{Style: page.Dashed, Mark: '|'}
	zero.Segment(0, top, 0, bottom)
	margin := page.Series{Name: "margin", Style: page.Dashed, Mark: ':', Colour: 2}
	if c.hasMargin() {
		margin.Segment(c.margin(), top, c.margin(), bottom)
	}
	if c.hasMargin() && c.control == nil {
		margin.Segment(-c.margin(), top, -c.margin(), bottom)
	}
	plot.Series = []page.Series{zero, margin, intervals, significant, others}
	plot.Cursor = &page.Cursor{
		Last:   len(pairs) - 1,
		At:     func(i int) (x, y float64) { return pairs[i].Difference, float64(i) },
		Detail: func(i int) page.Detail { return f.Detail(pairs[i].A, pairs[i].B) },
	}
	return page.Part{Name: "forest", Title: "Differences in mean logMAR", Figure: page.Single(plot)}
}
