package page

import "math"

// PointMarks tell a plot's series of points apart.
const PointMarks = "*o+x#"

// groupMarks tell groups apart where colour does not.
const groupMarks = "o#x+v*"

// OfGroup begins a series with the mark and the colour of the i-th of some groups.
func OfGroup(i int, name string, style Style) Series {
	return Series{Name: name, Style: style, Mark: groupMarks[i%len(groupMarks)], Colour: i + 1}
}

// Line joins a series' points, in its colour.
func (s Series) Line() Series {
	s.Name, s.Style, s.Mark = "", Solid, '.'
	return s
}

// beside is how far from the middle of a class the i-th of some groups stands, if together they take some width.
func beside(i, groups int, width float64) float64 {
	return width * ((float64(i)+0.5)/float64(groups) - 0.5)
}

// GroupedBars is one group's bar in each class of an axis.
func GroupedBars(i, groups int, name string, heights []float64) Series {
	const width = 0.8
	bars := OfGroup(i, name, Bars)
	bars.Width = width / float64(groups)
	for class, height := range heights {
		bars.Span(float64(class)+beside(i, groups, width), 0, height)
	}
	return bars
}

// Estimate is a value with its interval. Any of them may be NaN.
type Estimate struct{ Value, Low, High float64 }

// GroupedMeans is one group's estimate in each class of an axis, with the intervals, joined by a line.
func GroupedMeans(i, groups int, name string, estimates []Estimate) []Series {
	const width = 0.3
	points, whiskers := OfGroup(i, name, Points), OfGroup(i, "", Solid)
	whiskers.Mark = '|'
	for class, e := range estimates {
		if x := float64(class) + beside(i, groups, width); !math.IsNaN(e.Value) {
			points.Add(x, e.Value)
			whiskers.Segment(x, e.Low, x, e.High)
		}
	}
	return []Series{points.Line(), whiskers, points}
}
