package page

import (
	"fmt"
	"math"
)

// LeastPlotted is the decimal logarithm of the least p-value that gets a height of its own.
const LeastPlotted = -20

// FlooredP is an axis of p-values in which none is drawn lower than [LeastPlotted].
var FlooredP = Axis{Label: "p (no lower than 1e-20)", Log: true}

// LevelLine marks the significance level on a logarithmic axis of p.
func LevelLine(alpha, from, to float64) Series {
	line := Series{Name: fmt.Sprintf("p = %g", alpha), Style: Dashed, Mark: '-'}
	line.Segment(from, math.Log10(alpha), to, math.Log10(alpha))
	return line
}
