package psychometric

import "math"

// highest returns the best curve found by climbing from the best threshold at each slope.
func (l *likelihood) highest() (best curve, value float64) {
	thresholds := l.startThresholds()
	value = math.Inf(-1)
	for _, slope := range startSlopes(thresholds) {
		if c, v := l.climb(l.bestAt(slope, thresholds)); v > value || best.b == 0 {
			best, value = c, v
		}
	}
	return best, value
}

// bestAt is the likeliest curve of one slope through any of some thresholds.
func (l *likelihood) bestAt(slope float64, thresholds []float64) curve {
	best, value := l.through(0, slope), math.Inf(-1)
	for _, t := range thresholds {
		if v := l.at(l.through(t, slope)).value; v > value {
			best, value = l.through(t, slope), v
		}
	}
	return best
}

// startSlopes run from nearly flat over all the thresholds to a step between the closest two.
func startSlopes(thresholds []float64) []float64 {
	const gentle, steep, stride = 2.0, 2.0, 2.5
	last := len(thresholds) - 1
	closest := math.Inf(1)
	for i := range last {
		closest = min(closest, thresholds[i+1]-thresholds[i])
	}
	const fewest = 5
	slope := gentle / (thresholds[last] - thresholds[0])
	slopes := []float64{slope}
	for len(slopes) < fewest || slope*closest < steep {
		slope *= stride
		slopes = append(slopes, slope)
	}
	return slopes
}

// startThresholds are the levels and the points between them, 41 at most.
func (l *likelihood) startThresholds() []float64 {
	last := len(l.points) - 1
	gaps := min(last, 20)
	thresholds := []float64{l.points[0].t}
	for i := 1; i <= gaps; i++ {
		previous, level := thresholds[len(thresholds)-1], l.points[i*last/gaps].t
		thresholds = append(thresholds, (previous+level)/2, level)
	}
	return thresholds
}

// climb goes uphill to a maximum: by Fisher scoring, by Newton's faster steps
// where the surface is concave, and with each step halved until it gains.
func (l *likelihood) climb(c curve) (curve, float64) { return l.climbUpTo(c, math.Inf(1)) }

// climbUpTo is climb that stops once it is above a bar.
func (l *likelihood) climbUpTo(c curve, bar float64) (curve, float64) {
	here := l.at(c)
	for steps := 0; steps < 200 && here.value <= bar; steps++ {
		step, ok := l.curvature(c, here).solve(here.gradient)
		if !ok {
			ridged := here.expected
			ridged.aa, ridged.bb = ridged.aa*(1+1e-8)+1e-12, ridged.bb*(1+1e-8)+1e-12
			step, _ = ridged.solve(here.gradient)
		}
		promised := step.a*here.gradient.a + step.b*here.gradient.b
		if !(promised > 1e-18) {
			break
		}
		length := min(1, (3+c.b/2)/(math.Abs(step.a)+math.Abs(step.b)/2))
		if step.b < 0 {
			length = min(length, -0.9*c.b/step.b)
		}
		next, there := c, here
		for ; length > 1e-10; length /= 2 {
			next = curve{c.a + length*step.a, c.b + length*step.b}
			// Within rounding of the top the value cannot judge a step, and the gradient still can.
			if there = l.at(next); there.value >= here.value-1e-12 {
				break
			}
		}
		if length <= 1e-10 {
			break
		}
		c, here = next, there
		if promised < 1e-11 || c.b < 1e-7 {
			break
		}
	}
	return c, here.value
}

// curvature is minus the objective's second derivative. The penalty's has no short form.
func (l *likelihood) curvature(c curve, here surface) symmetric {
	if !l.penalised {
		return here.observed
	}
	const h = 1e-6
	byA, byB := l.at(curve{c.a + h, c.b}).gradient, l.at(curve{c.a, c.b + h}).gradient
	g := here.gradient
	return symmetric{(g.a - byA.a) / h, (g.b - byA.b) / h, (g.b - byB.b) / h}
}
