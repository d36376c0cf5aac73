package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"iolbench/internal/page"
)

var muted = color.NRGBA{R: 110, G: 110, B: 110, A: 255}

// palette begins with Okabe and Ito's, which colour-blind readers can tell apart.
var palette = []color.NRGBA{
	{R: 0, G: 114, B: 178, A: 255},   // blue
	{R: 213, G: 94, B: 0, A: 255},    // vermilion
	{R: 0, G: 158, B: 115, A: 255},   // bluish green
	{R: 204, G: 121, B: 167, A: 255}, // reddish purple
	{R: 230, G: 159, B: 0, A: 255},   // orange
	{R: 86, G: 180, B: 233, A: 255},  // sky blue
	{R: 0, G: 0, B: 0, A: 255},       // black
	{R: 136, G: 34, B: 85, A: 255},   // wine
	{R: 153, G: 153, B: 51, A: 255},  // olive
	{R: 51, G: 34, B: 136, A: 255},   // indigo
	{R: 140, G: 81, B: 10, A: 255},   // brown
}

func colourOf(index int) color.NRGBA {
	if index == 0 {
		return muted
	}
	return palette[(index-1)%len(palette)]
}

// dashes are lengths of ink and gap in turn. There is one more than there are
// colours, so the two come round together only after 132 series.
var dashes = [][]vg.Length{
	nil, {5, 2.5}, {1.2, 1.8}, {7, 2, 1.2, 2}, {2.8, 2.8}, {11, 2.5},
	{5, 1.6, 1.2, 1.6, 1.2, 1.6}, {1.2, 4.5}, {9, 2, 3.5, 2}, {1.2, 1.4, 1.2, 5}, {5, 6}, {3.5, 1.4, 3.5, 5},
}

// Places in dashes.
const solid, dotted = 0, 2

// dashOfMark is the dashes that stand for a terminal's mark. Any other is dotted.
var dashOfMark = map[byte]int{'-': 1, '=': 3, '~': 4}

// look is what tells a series from others in a terminal.
type look struct {
	style  page.Style
	mark   byte
	colour int
	isThin bool
}

func lookOf(s page.Series) look {
	return look{style: s.Style, mark: s.Mark, colour: s.Colour, isThin: s.IsThin}
}

// looks gives the series of a figure dashes, shapes and fills by which they differ in grey as they do in colour.
type looks struct {
	dashes, shapes allotment
	barColours     []int
	isStacked      bool
}

func newLooks(plots []*page.Plot) *looks {
	l := &looks{dashes: allotment{}, shapes: allotment{}}
	var all []page.Series
	for _, p := range plots {
		all = append(all, p.Series...)
	}
	for _, s := range all {
		switch {
		case len(s.X) == 0:
		case s.Style == page.Dashed:
			l.dashes.allot(lineLook(s), wantedDash(s), len(dashes))
		case s.Style == page.Points && s.Name != "":
			l.shapes.allot(lookOf(s), shapeOfMark[s.Mark], len(shapes))
		case s.Style == page.Bars:
			l.addBars(s)
		}
	}
	slices.SortStableFunc(all, func(a, b page.Series) int { return a.Colour - b.Colour })
	for _, s := range all { // after the dashed lines, which have the first choice
		if isCurve(s) {
			l.dashes.allot(lineLook(s), solid, len(dashes))
		}
	}
	return l
}

func (l *looks) addBars(s page.Series) {
	if !slices.Contains(l.barColours, s.Colour) {
		l.barColours = append(l.barColours, s.Colour)
	}
	l.isStacked = l.isStacked || slices.ContainsFunc(s.Base, func(base float64) bool { return base > 0 })
}

func wantedDash(s page.Series) int {
	if dash, has := dashOfMark[s.Mark]; has {
		return dash
	}
	return dotted
}

// lineLook is the same for solid lines of one colour, whatever their marks.
func lineLook(s page.Series) look {
	if s.Style == page.Solid {
		s.Mark = 0
	}
	return lookOf(s)
}

// isCurve holds for a solid line that only its colour tells from others.
// Guides, intervals, the sides of boxes and a crowd of thin lines stay solid.
func isCurve(s page.Series) bool {
	if s.Style != page.Solid || s.Colour == 0 || s.IsThin {
		return false
	}
	for i := 1; i < len(s.X); i++ {
		isSlanted := math.Abs(s.X[i]-s.X[i-1]) > 0 && math.Abs(s.Y[i]-s.Y[i-1]) > 0
		if isSlanted {
			return true
		}
	}
	isSegments := len(s.X) > 2 && math.IsNaN(s.X[2])
	return len(s.X) > 1 && !isSegments // steps, or a level line
}

// dress gives a series its ink.
func (l *looks) dress(s page.Series) *series {
	dressed := &series{Series: s, colour: colourOf(s.Colour)}
	switch {
	case s.Style == page.Dashed || isCurve(s):
		dressed.dashes = dashes[l.dashes[lineLook(s)]]
	case s.Style == page.Points:
		index, isAllotted := l.shapes[lookOf(s)]
		if !isAllotted {
			index = shapeOfMark[s.Mark]
		}
		dressed.shape = shapes[index]
	case s.Style == page.Bars && len(s.X) > 0:
		rank := slices.Index(l.barColours, s.Colour)
		dressed.fill = barFill(dressed.colour, rank, len(l.barColours), l.isStacked)
	}
	return dressed
}

// allotment holds which of some patterns each look has.
type allotment map[look]int

// allot gives a look the pattern that it wants, or else the first that is free. When none is, they come round again.
func (a allotment) allot(l look, wanted, patterns int) {
	if _, has := a[l]; has {
		return
	}
	isTaken := make([]bool, patterns)
	for _, pattern := range a {
		isTaken[pattern] = true
	}
	first := 0
	if l.style == page.Dashed { // which must not turn solid
		first = solid + 1
	}
	switch free := slices.Index(isTaken[first:], false); {
	case !isTaken[wanted]:
		a[l] = wanted
	case free >= 0:
		a[l] = first + free
	default:
		a[l] = first + len(a)%(patterns-first)
	}
}
