package psychometric

import (
	"math"

	"iolbench/stats/infer"
)

// Interval is the 1 - alpha profile-likelihood interval of the threshold, from
// the penalised likelihood for a penalised fit. An end is infinite where the data
// set no limit within ten times the tested range.
func (f *Fit) Interval(alpha float64) (low, high float64) {
	if !f.HasThreshold() {
		return math.NaN(), math.NaN()
	}
	l := newLikelihood(f.Model, f.Levels)
	l.penalised = f.penalised
	top, z := l.at(f.curve).value, infer.CriticalZ(alpha)
	centre, se := l.threshold(f.curve), math.Sqrt(f.Variance)/math.Abs(l.width)
	end := func(side float64) float64 {
		// The signed root of the deviance is nearly straight in the threshold.
		excess := func(distance float64) float64 { return math.Sqrt(max(0, 2*(top-l.profile(centre+side*distance)))) - z }
		return l.centre + l.width*(centre+side*firstRoot(excess, -z, min(z*se, 0.5)))
	}
	low, high = end(-1), end(1)
	return min(low, high), max(low, high)
}

// firstRoot finds where f, which is atZero < 0 at 0, turns positive, by doubling
// and then false position in its Illinois form.
func firstRoot(f func(float64) float64, atZero, guess float64) float64 {
	a, fa, b, fb := 0.0, atZero, guess, f(guess)
	for fb < 0 {
		if b > 10 {
			return math.Inf(1)
		}
		a, fa, b, fb = b, fb, 2*b, f(2*b)
	}
	for i := 0; i < 60 && math.Abs(fb) > 1e-7 && math.Abs(b-a) > 1e-10; i++ {
		next := (a + b) / 2
		if !math.IsInf(fa-fb, 0) {
			next = b - fb*(b-a)/(fb-fa)
		}
		value := f(next)
		if value*fb < 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = next, value
	}
	return b
}

// profile is the objective's greatest value among curves with threshold t.
func (l *likelihood) profile(t float64) float64 {
	const first, last, stride = -3.0, 7.0, 1.0 // in the log of the slope
	at := func(logSlope float64) (value, derivative float64) {
		s := l.at(l.through(t, math.Exp(logSlope)))
		return s.value, s.gradient.b - t*s.gradient.a
	}
	best, rising := at(first)
	for from := first; from < last; from += stride {
		value, derivative := at(from + stride)
		best = max(best, value)
		if rising > 0 && derivative < 0 {
			peak := firstRoot(func(d float64) float64 { _, slope := at(from + d); return -slope }, -rising, stride)
			value, _ = at(from + peak)
			best = max(best, value)
		}
		rising = derivative
	}
	return best
}
