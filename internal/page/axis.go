package page

import (
	"math"
	"strconv"

	"iolbench/internal/say"
)

// Axis is a plot's scale.
type Axis struct {
	Label    string
	Min, Max float64  // if these are equal, the axis spans the data
	Log      bool     // the values are decimal logarithms
	Whole    bool     // ticks only at whole numbers
	Names    []string // a row for each name, from the top: the values 0, 1, ...
	Classes  []string // of a horizontal axis: the labels of the values 0, 1, ...
	Reversed bool     // the values fall to the right, or upwards
}

// spanning returns the axis with limits: its own, or else some that hold all the values.
func (a Axis) spanning(values [][]float64) Axis {
	if count := len(a.Names) + len(a.Classes); count > 0 {
		a.Min = -0.5
		a.Max = float64(count) - 0.5
	}
	if a.Min < a.Max {
		return a
	}

	low, high := finiteRange(values)
	margin := (high - low) / 25
	switch {
	case low > high: // nothing to show
		low, high = 0, 1
		margin = 0
	case margin < 1e-9*max(1, math.Abs(high)): // one value, but for rounding
		margin = max(0.5, math.Abs(high)/10)
	}
	a.Min = low - margin
	a.Max = high + margin

	if low == 0 && high > 0 { // counts and sizes stand on the axis
		a.Min = 0
	}
	if a.Log && high <= 0 { // p-values end at 1, and get at least a decade
		a.Min = min(a.Min, -1)
		a.Max = 0
	}
	return a
}

// finiteRange is the least and the greatest finite value. If there is none, low is above high.
func finiteRange(values [][]float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, series := range values {
		for _, v := range series {
			if isFinite(v) {
				low = min(low, v)
				high = max(high, v)
			}
		}
	}
	return low, high
}

// Tick is a labelled place on an axis.
type Tick struct {
	Value float64
	Label string
}

// Ticks returns round ticks, 1, 2 or 5 times a power of ten apart, which cut the
// axis into at most so many whole steps.
func (a Axis) Ticks(most int) (ticks []Tick) {
	if a.Classes != nil {
		for i, class := range a.Classes {
			ticks = append(ticks, Tick{Value: float64(i), Label: say.Clean(class)})
		}
		return ticks
	}
	rough := (a.Max - a.Min) / float64(max(most, 2))
	if rough <= 0 || !isFinite(rough) {
		return nil
	}
	step := roundStep(rough)
	if a.Whole || a.Log && a.Max-a.Min > 1.5 {
		step = max(step, 1)
	}

	const slack = 1e-9 // keeps a tick that rounding put just outside
	digits := max(0, int(-math.Floor(math.Log10(step)+slack)))
	first := math.Ceil(a.Min/step - slack)
	end := a.Max + step*slack
	// The count is a limit too, since far from zero k+1 can equal k.
	for k := first; k*step <= end && len(ticks) <= most+1; k++ {
		value := k * step
		ticks = append(ticks, Tick{Value: value, Label: a.tickLabel(value, step, digits)})
	}
	return ticks
}

// roundStep is the least of 1, 2 or 5 times a power of ten that is at least rough.
func roundStep(rough float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, multiple := range []float64{1, 2, 5, 10} {
		if power*multiple >= rough {
			return power * multiple
		}
	}
	return power
}

// tickLabel writes a tick's value, which on a log axis is the number and not its logarithm.
func (a Axis) tickLabel(value, step float64, digits int) string {
	switch {
	case !a.Log:
		return Fixed(value, digits)
	case value < -3 && step >= 1 || value > 6: // too many zeros to count
		return "1e" + Fixed(value, digits)
	}
	significant := max(digits+1, int(value)+1)
	return strconv.FormatFloat(math.Pow(10, value), 'g', significant, 64)
}
