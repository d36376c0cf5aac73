package astigmatism

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/stats/order"
	"iolbench/stats/vector"
)

var vectorsView = study.View{
	Name: "vectors", Title: "Vectors", Tab: study.DescribeTab,
	About:    "double-angle plots of each formula's error, and of the astigmatism before and after surgery",
	Build:    study.From((*analysis).vectorsPage),
	Settings: describingSettings,
	Report:   study.Placement{Order: study.BeforeFamily + 1, Heading: "Double-angle plots"},
}

func (a *analysis) vectorsPage(ctx context.Context) (*page.Page, error) {
	all, err := a.clouds(ctx)
	if err != nil {
		return nil, err
	}
	p := &page.Page{Finding: surgeryFinding(all.surgery), Notes: []string{
		"Each eye is a plus cylinder at twice its axis, so with the rule is to the left. " +
			"The region of the eyes is an ellipse, or a polygon where they are clearly not normal.",
	}}
	p.Methods.Say(
		"Double-angle plots show the centroid with its confidence ellipse, and the region expected to hold %g%% of eyes: "+
			"an ellipse, or a convex polygon by projection depth where the Shapiro-Wilk test rejected normality.",
		order.Decimal(100*(1-a.Alpha())),
	)
	if len(all.errors) > 0 {
		p.Finding = biasFinding(all.errors, a.Alpha())
		p.Parts = a.plotParts("errors", "Each formula's vector error", all.errors)
	}
	if all.surgery != nil {
		p.Parts = append(p.Parts, a.plotParts("astigmatism", "Astigmatism before and after surgery", all.surgery)...)
	}
	return p, nil
}

// plotParts are the plots of some clouds on one scale, with the points behind them.
func (a *analysis) plotParts(name, title string, panels []*cloud) []page.Part {
	rings := ringsFor(panels)
	nameOf := func(c *cloud) string { return c.name }
	figure := page.Gallery(panels, nameOf, func(c *cloud) *page.Plot { return a.doubleAngle(c, rings) })
	return []page.Part{
		{Name: name, Title: title, Figure: figure},
		{Name: name, Title: title, Table: a.pointsTable(panels), Behind: true},
	}
}

// ringsFor gives up to four rings of one round size. They hold all but
// the furthest hundredth of each cloud, so that a slip does not shrink the rest.
func ringsFor(panels []*cloud) (rings []float64) {
	const most = 4
	reach := 0.5
	for _, c := range panels {
		if sorted := order.Sorted(c.lengths); len(sorted) > 0 {
			reach = max(reach, order.Decimal(sorted[len(sorted)-1-len(sorted)/100]))
		}
	}
	steps := []float64{0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 20}
	step := steps[slices.IndexFunc(steps, func(step float64) bool { return most*step >= reach })]
	for k := 1.0; (k-1)*step < reach; k++ {
		rings = append(rings, k*step)
	}
	return rings
}

// mostPlotted keeps a plot quick to draw.
const mostPlotted = 3000

// plotted takes at most [mostPlotted] of some eyes, evenly spaced among them.
func plotted(eyes []int32) []int32 {
	shown := make([]int32, min(len(eyes), mostPlotted))
	for i := range shown {
		shown[i] = eyes[i*len(eyes)/len(shown)]
	}
	return shown
}

func (a *analysis) doubleAngle(c *cloud, rings []float64) *page.Plot {
	byLength := order.Ascending(c.lengths)
	slices.Reverse(byLength)
	shown := plotted(byLength)
	outer := rings[len(rings)-1]
	at := func(i int) (x, y float64) {
		v := c.At(int(shown[i]))
		v = v.Times(outer / max(outer, v.Length()))
		return v.X, v.Y
	}
	eyes := page.Series{Name: say.Plural(len(c.X), "eye"), Mark: '.', Colour: 1}
	if len(shown) < len(c.X) {
		eyes.Name = say.Count(len(shown)) + " of " + eyes.Name
	}
	beyond := page.Series{Name: "beyond the ring", Mark: 'x', Colour: 1}
	for i, eye := range shown {
		if c.lengths[eye] > outer+order.Tolerance {
			beyond.Add(at(i))
		} else {
			eyes.Add(at(i))
		}
	}
	level := fmt.Sprintf("%g%%", order.Decimal(100*(1-a.Alpha())))
	scatter, _ := c.Scatter(a.Alpha())
	ofEyes := page.Series{Name: level + " of eyes", Style: page.Dashed, Mark: '-', Colour: 3}
	ofCentroid := page.Series{Name: level + " CI of centroid", Style: page.Solid, Mark: '*', Colour: 2}
	centroid := page.Series{Name: "centroid " + contest.Cylinder(c.centroid.Vector), Mark: '+', Colour: 2}
	centroid.Add(c.centroid.X, c.centroid.Y)
	plot := &page.Plot{
		Title: c.name, X: page.Axis{Label: "D"}, Rings: rings, Spokes: []string{"0", "45", "90", "135"},
		Series: []page.Series{
			eyes, beyond,
			outline(ofEyes, scatter, outer),
			outline(ofCentroid, c.centroid.Region(a.Alpha()), outer),
			centroid,
		},
	}
	if len(shown) > 0 {
		plot.Cursor = &page.Cursor{Last: len(shown) - 1, At: at, Detail: func(i int) page.Detail {
			d := a.eyeDetail(c.rows[shown[i]])
			d.Lines = slices.Insert(d.Lines, 0, c.name+" "+contest.Cylinder(c.At(int(shown[i]))))
			return d
		}}
	}
	return plot
}

// outline traces as much of a region's edge as lies within a ring.
func outline(line page.Series, region vector.Region, ring float64) page.Series {
	for i, from := range region {
		edge := region[(i+1)%len(region)].Minus(from)
		steps := math.Ceil(min(40*edge.Length()/ring, 100))
		for k := 0.0; k <= steps; k++ {
			if at := from.Plus(edge.Times(k / max(steps, 1))); at.Length() <= ring {
				line.Add(at.X, at.Y)
			} else {
				line.Break()
			}
		}
	}
	return line
}

// pointsTable has a row for each panel and eye.
func (a *analysis) pointsTable(panels []*cloud) *page.Table {
	type point struct {
		of    *cloud
		place int32
	}
	points := sync.OnceValue(func() (all []point) {
		for _, c := range panels {
			places := order.Identity(len(c.rows))
			slices.SortFunc(places, func(i, j int32) int { return int(c.rows[i] - c.rows[j]) })
			for _, place := range places {
				all = append(all, point{of: c, place: place})
			}
		}
		return all
	})
	table := &page.Table{}
	for _, c := range panels {
		table.Rows += len(c.rows)
	}
	at := func(i int) vector.Vector { return points()[i].of.At(int(points()[i].place)) }
	table.Columns = []page.Column{
		page.Texts("panel", "Panel", func(i int) string { return points()[i].of.name }),
		page.Counts("line", "Line", func(i int) int { return int(a.Data.Lines[points()[i].of.rows[points()[i].place]]) }),
		page.Numbers("x", "x", 3, func(i int) float64 { return at(i).X }),
		page.Numbers("y", "y", 3, func(i int) float64 { return at(i).Y }),
	}
	return table
}
