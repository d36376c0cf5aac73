package page

import "math"

// Plot is one graph, drawn alike in the terminal and in figure files.
type Plot struct {
	Title  string
	X, Y   Axis
	Series []Series
	Inset  []string // short results that belong with it, such as a slope
	// Rings are the radii, in ascending order, of a round plot about zero, which has them in place of axes.
	Rings []float64
	// Spokes label so many directions of a round plot, evenly spaced, anticlockwise from the right.
	Spokes []string
	Cursor *Cursor // nil if there is nothing to point at
}

// Axes returns both axes with their limits settled.
func (p *Plot) Axes() (x, y Axis) {
	var xs, ys [][]float64
	for _, s := range p.Series {
		xs = append(xs, s.X)
		ys = append(ys, s.Y, s.Base)
	}
	return p.X.spanning(xs), p.Y.spanning(ys)
}

// Style is how a series is drawn.
type Style uint8

// The styles.
const (
	Points Style = iota
	Solid
	Dashed
	Ribbon // the area between Base and Y
	Bars   // from Base to Y
)

// Series is points or a line.
type Series struct {
	Name   string // its entry in the legend; it has none if this is empty
	Style  Style
	Mark   byte      // the character that draws it in a terminal; figure files map it to a shape
	Colour int       // an index into the output's palette; 0 is muted
	X, Y   []float64 // a NaN breaks a line

	Base   []float64 // of a ribbon or of bars, at each X
	Width  float64   // of a bar, along X
	IsThin bool      // it is one of many lines
}

// Span appends a stretch of a ribbon, or a bar.
func (s *Series) Span(x, base, y float64) {
	s.Add(x, y)
	s.Base = append(s.Base, base)
}

// Add appends a point.
func (s *Series) Add(x, y float64) {
	s.X = append(s.X, x)
	s.Y = append(s.Y, y)
}

// Segment appends a line that is joined to no other.
func (s *Series) Segment(x0, y0, x1, y1 float64) {
	s.X = append(s.X, x0, x1, math.NaN())
	s.Y = append(s.Y, y0, y1, math.NaN())
}

// Trace appends a function's graph, joined to no other line.
func (s *Series) Trace(from, to float64, f func(x float64) float64) {
	const steps = 100
	for i := range steps + 1 {
		x := from + (to-from)*float64(i)/steps
		s.Add(x, f(x))
	}
	s.Break()
}

// Break ends a line, so that the next point begins another.
func (s *Series) Break() { s.Add(math.NaN(), math.NaN()) }

// Cursor is the points that can be stepped through.
type Cursor struct {
	First, Last int // the range of i, with both ends
	Start       int // where the cursor is at first
	At          func(i int) (x, y float64)
	Detail      func(i int) Detail
	// PointOf finds a pair's i, which may be out of the range. It is nil unless the points are pairs.
	PointOf func(Pair) (i int, found bool)
}

// OnRing is the point at a distance from zero in the k-th of some directions, anticlockwise from the right.
func OnRing(radius float64, k, directions int) (x, y float64) {
	sin, cos := math.Sincos(2 * math.Pi * float64(k) / float64(directions))
	return radius * cos, radius * sin
}
