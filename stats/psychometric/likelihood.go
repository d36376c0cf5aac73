package psychometric

import (
	"math"
	"slices"
)

// likelihood is one patient's, on a stimulus t that runs from -1/2 at the
// hardest level to 1/2 at the easiest, so that every search has the same scale.
type likelihood struct {
	Model
	points        []point
	centre, width float64 // x = centre + width t
	penalised     bool    // add half the log determinant of the information
}

type point struct {
	t, right, wrong float64
	weight, growth  float64 // at the last curve: the information, and its log's derivative in eta
}

// curve is eta = a + b t, with b > 0.
type curve struct{ a, b float64 }

// symmetric is a 2 x 2 matrix in a and b.
type symmetric struct{ aa, ab, bb float64 }

func (s *symmetric) add(w, t float64) { s.aa, s.ab, s.bb = s.aa+w, s.ab+w*t, s.bb+w*t*t }

// solve returns the step s^-1 g, if s is positive definite.
func (s symmetric) solve(g curve) (curve, bool) {
	det := s.aa*s.bb - s.ab*s.ab
	return curve{(s.bb*g.a - s.ab*g.b) / det, (s.aa*g.b - s.ab*g.a) / det}, s.aa > 0 && det > 1e-14*s.aa*s.bb
}

// surface is the objective and its derivatives at one curve.
type surface struct {
	value              float64
	gradient           curve
	observed, expected symmetric
}

func newLikelihood(m Model, levels []Level) *likelihood {
	low, high := levels[0].X, levels[len(levels)-1].X
	l := &likelihood{Model: m, centre: (low + high) / 2, width: m.Direction() * (high - low), points: make([]point, len(levels))}
	for i, level := range levels {
		l.points[i] = point{t: (level.X - l.centre) / l.width, right: float64(level.Correct), wrong: float64(level.Trials - level.Correct)}
	}
	if !m.Rises {
		slices.Reverse(l.points)
	}
	return l
}

// through is the curve of slope b whose threshold is t.
func (l *likelihood) through(t, b float64) curve { return curve{l.Link.midpoint() - b*t, b} }

func (l *likelihood) threshold(c curve) float64 { return (l.Link.midpoint() - c.a) / c.b }

// logLikelihood is the point's, were the chances of right and wrong p and q.
func (pt point) logLikelihood(p, q float64) (sum float64) {
	if pt.right > 0 {
		sum += pt.right * math.Log(p)
	}
	if pt.wrong > 0 {
		sum += pt.wrong * math.Log(q)
	}
	return sum
}

func (l *likelihood) at(c curve) surface {
	const tiny = 1e-300
	var s surface
	span := l.span()
	for i := range l.points {
		pt := &l.points[i]
		below, above, density, bend := l.Link.at(c.a + c.b*pt.t)
		p, q := l.Guess+span*below+tiny, l.Lapse+span*above+tiny
		up, down := span*density/p, span*density/q
		score := pt.right*up - pt.wrong*down
		pt.weight, pt.growth = (pt.right+pt.wrong)*up*down, 2*bend-up+down
		s.value += pt.logLikelihood(p, q)
		s.gradient.a, s.gradient.b = s.gradient.a+score, s.gradient.b+score*pt.t
		s.observed.add(pt.right*up*up+pt.wrong*down*down-score*bend, pt.t)
		s.expected.add(pt.weight, pt.t)
	}
	if l.penalised {
		total, mean, scatter := l.information()
		s.value += math.Log(total*scatter) / 2
		for _, pt := range l.points {
			pull := pt.weight * pt.growth * (1/total + (pt.t-mean)*(pt.t-mean)/scatter) / 2
			s.gradient.a, s.gradient.b = s.gradient.a+pull, s.gradient.b+pull*pt.t
		}
	}
	if s.value != s.value {
		s.value = math.Inf(-1)
	}
	return s
}

// information describes the weights at the last curve. Its determinant is total * scatter.
func (l *likelihood) information() (total, mean, scatter float64) {
	for _, pt := range l.points {
		total, mean = total+pt.weight, mean+pt.weight*pt.t
	}
	mean /= total
	for _, pt := range l.points {
		scatter += pt.weight * (pt.t - mean) * (pt.t - mean)
	}
	return total, mean, scatter
}

// limits are what the likelihood reaches with no finite maximum: by a flat line,
// and by a step at one level.
func (l *likelihood) limits() (flat, step float64) {
	best := func(pt point) float64 {
		p := l.attainable(pt.right / (pt.right + pt.wrong))
		return pt.logLikelihood(p, 1-p)
	}
	seen := make([]float64, len(l.points)+1) // seen[i] is that of the points from i on, at the ceiling
	var all point
	for i, pt := range slices.Backward(l.points) {
		seen[i] = seen[i+1] + pt.logLikelihood(1-l.Lapse, l.Lapse)
		all.right, all.wrong = all.right+pt.right, all.wrong+pt.wrong
	}
	step, guessed := math.Inf(-1), 0.0
	for i, pt := range l.points {
		step = max(step, guessed+best(pt)+seen[i+1])
		guessed += pt.logLikelihood(l.Guess, 1-l.Guess)
	}
	return best(all), step
}
