package psychometric

import "math"

// Status says what kind of answer the data allow.
type Status string

const (
	// OK is a finite maximum with its threshold within the tested levels.
	OK Status = "ok"
	// Penalised means that a step fits as well as any curve. The estimate
	// maximises the likelihood with Jeffreys' penalty.
	Penalised Status = "penalised"
	// Beyond means that the threshold lies outside the tested levels. Only a bound is known.
	Beyond Status = "beyond"
	// Flat means that answers do not depend on size, or do so the wrong way round.
	Flat Status = "flat"
)

// Fit is one patient's psychometric function.
type Fit struct {
	Model
	Levels []Level
	Status Status
	// These are NaN unless the fit has a threshold.
	Alpha, Beta, Threshold, Variance float64
	// A Beyond fit sees Better than the hardest level, or worse than the easiest. Bound is that level.
	Bound  float64
	Better bool

	curve     curve   // zero for a flat line
	height    float64 // of that line
	penalised bool
}

// HasThreshold reports whether the fit can enter a test of thresholds.
func (f *Fit) HasThreshold() bool { return f.Status == OK || f.Status == Penalised }

// A curve must beat a flat line and a step by this much to count as a maximum.
const margin = 1e-6

// Fit estimates the function from one patient's levels.
func (m Model) Fit(levels []Level) Fit {
	nan := math.NaN()
	f := Fit{Model: m, Levels: Pool(levels), Status: Flat, Alpha: nan, Beta: nan, Threshold: nan, Variance: nan, Bound: nan, height: nan}
	if len(f.Levels) == 0 {
		return f
	}
	if len(f.Levels) == 1 {
		return f.asFlatLine()
	}
	l := newLikelihood(m, f.Levels)
	flat, step := l.limits()
	best, value := l.highest()
	f.Status = OK
	if value <= max(flat, step)+margin {
		if flat >= step-margin {
			return f.asFlatLine()
		}
		f.Status, f.penalised, l.penalised = Penalised, true, true
		best, _ = l.highest()
	}
	f.curve = best
	t := l.threshold(best)
	if math.Abs(t) > 0.5+1e-9 {
		return f.asBeyond(t < 0)
	}
	l.at(best)
	total, mean, scatter := l.information()
	f.Beta = best.b / l.width
	f.Alpha, f.Threshold = best.a-f.Beta*l.centre, l.centre+l.width*t
	// The paper's equation 4, in a form that also holds at alpha = 0.
	f.Variance = (1/total + (t-mean)*(t-mean)/scatter) / (f.Beta * f.Beta)
	return f
}

func (f Fit) asFlatLine() Fit {
	var total Level
	for _, level := range f.Levels {
		total.Correct, total.Trials = total.Correct+level.Correct, total.Trials+level.Trials
	}
	f.Status, f.height = Flat, f.attainable(total.Share())
	if f.height == f.Guess || f.height == 1-f.Lapse {
		return f.asBeyond(f.height > f.Guess)
	}
	return f
}

func (f Fit) asBeyond(better bool) Fit {
	f.Status, f.Better, f.Bound = Beyond, better, f.Levels[len(f.Levels)-1].X
	if better == f.Rises {
		f.Bound = f.Levels[0].X
	}
	return f
}

// At is the fitted chance of a right answer at x. Every status has a curve.
func (f *Fit) At(x float64) float64 {
	if f.curve.b == 0 {
		return f.height
	}
	low, high := f.Levels[0].X, f.Levels[len(f.Levels)-1].X
	t := f.Direction() * (x - (low+high)/2) / (high - low)
	below, _, _, _ := f.Link.at(f.curve.a + f.curve.b*t)
	return f.Guess + f.span()*below
}

// Midway is the share of right answers at the threshold.
func (m Model) Midway() float64 { return m.Guess + m.span()/2 }

// Next says which level to test next, on a chart whose levels are step apart,
// and whether the levels so far bracket the threshold: some answered better than
// midway, and some worse. The fit must have a level.
func (f *Fit) Next(step float64) (level float64, bracketed bool) {
	var seen, missed bool
	for _, l := range f.Levels {
		seen, missed = seen || l.Share() >= f.Midway(), missed || l.Share() < f.Midway()
	}
	switch {
	case f.HasThreshold() && seen && missed:
		return math.Round(f.Threshold/step)*step + 0, true
	case !missed || seen && f.Better:
		return f.asBeyond(true).Bound - f.Direction()*step, false
	}
	return f.asBeyond(false).Bound + f.Direction()*step, false
}
