package psychometric

import (
	"cmp"
	"math"
	"slices"

	"github.com/tphakala/simd/f64"

	"iolbench/stats/order"
)

// likelihood is one patient's, on a standard stimulus t, so that every search has the same scale.
type likelihood struct {
	Model
	axis
	points    []point // from the hardest level to the easiest
	penalised bool    // add half the log determinant of the information

	// Each point's two answers, side by side, so that one call takes all the logarithms.
	chancesOf, logs []float64
}

// axis is the change of scale x = centre + width t. Evenly spaced levels run from
// t = -1/2 at the hardest to 1/2 at the easiest.
type axis struct{ centre, width float64 }

// newAxis goes by the levels' quartiles, so that a far level does not squeeze the others together.
func newAxis(m Model, levels []Level) axis {
	x := make([]float64, len(levels))
	for i, level := range levels {
		x[i] = level.X
	}
	width := 2 * (order.Quantile(x, 0.75) - order.Quantile(x, 0.25))
	return axis{centre: order.Quantile(x, 0.5), width: m.Direction() * cmp.Or(width, 1)}
}

func (a axis) standard(x float64) float64 { return (x - a.centre) / a.width }

func (a axis) stimulus(t float64) float64 { return a.centre + a.width*t }

type point struct {
	t, right, wrong float64
	weight, growth  float64 // at the last curve: the information, and its log's derivative in eta
}

// curve is eta = a + b t, with b > 0.
type curve struct{ a, b float64 }

// symmetric is a 2 x 2 matrix in a and b.
type symmetric struct{ aa, ab, bb float64 }

func (s symmetric) plus(w, t float64) symmetric {
	return symmetric{aa: s.aa + w, ab: s.ab + w*t, bb: s.bb + w*t*t}
}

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
	l := &likelihood{Model: m, axis: newAxis(m, levels), points: make([]point, len(levels))}
	const vector = 4 // floats; a shorter rest would be taken one by one
	l.chancesOf = slices.Repeat([]float64{1}, (2*len(levels)+vector-1)/vector*vector)
	l.logs = make([]float64, len(l.chancesOf))
	for i, level := range levels {
		l.points[i] = point{
			t:     l.standard(level.X),
			right: float64(level.Correct),
			wrong: float64(level.Trials - level.Correct),
		}
	}
	if !m.Rises {
		slices.Reverse(l.points)
	}
	return l
}

// through is the curve of slope b whose threshold is t.
func (l *likelihood) through(t, b float64) curve { return curve{l.Link.midpoint() - b*t, b} }

func (l *likelihood) threshold(c curve) float64 { return (l.Link.midpoint() - c.a) / c.b }

// tested is the hardest level and the easiest.
func (l *likelihood) tested() (hardest, easiest float64) {
	return l.points[0].t, l.points[len(l.points)-1].t
}

func (pt point) share() float64 { return pt.right / (pt.right + pt.wrong) }

// plus pools the answers of two points.
func (pt point) plus(other point) point {
	return point{right: pt.right + other.right, wrong: pt.wrong + other.wrong}
}

// total pools all the answers.
func (l *likelihood) total() (all point) {
	for _, pt := range l.points {
		all = all.plus(pt)
	}
	return all
}

// atChance is the point's log-likelihood, were the chance of a right answer p.
func (pt point) atChance(p float64) float64 { return pt.logLikelihood(p, 1-p) }

// atBest is the most that any curve of the model can make of a point.
func (m Model) atBest(pt point) float64 { return pt.atChance(m.attainable(pt.share())) }

// saturated is the log-likelihood with each level at its own share.
func (l *likelihood) saturated() (sum float64) {
	for _, pt := range l.points {
		sum += pt.atChance(pt.share())
	}
	return sum
}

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

// chances are those of a right and a wrong answer, given F and 1 - F. Neither is ever zero.
func (m *Model) chances(below, above float64) (p, q float64) {
	const tiny = 1e-300
	return m.Guess + m.span()*below + tiny, m.Lapse + m.span()*above + tiny
}

func (l *likelihood) at(c curve) surface {
	// The sums are variables, which stay in registers as the fields of so large a struct would not.
	var value float64
	var gradient curve
	var observed, expected symmetric
	span := l.span()
	for i := range l.points {
		pt := &l.points[i]
		below, above, density, bend := l.Link.at(c.a + c.b*pt.t)
		p, q := l.chances(below, above)
		up, down := span*density/p, span*density/q
		score := pt.right*up - pt.wrong*down
		pt.weight, pt.growth = (pt.right+pt.wrong)*up*down, 2*bend-up+down
		l.chancesOf[2*i], l.chancesOf[2*i+1] = p, q
		gradient = curve{a: gradient.a + score, b: gradient.b + score*pt.t}
		observed = observed.plus(pt.right*up*up+pt.wrong*down*down-score*bend, pt.t)
		expected = expected.plus(pt.weight, pt.t)
	}
	f64.Log(l.logs, l.chancesOf)
	for i := range l.points {
		value += l.points[i].right*l.logs[2*i] + l.points[i].wrong*l.logs[2*i+1]
	}
	s := surface{value: value, gradient: gradient, observed: observed, expected: expected}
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
	seen := make([]float64, len(l.points)+1) // seen[i] is that of the points from i on, at the ceiling
	for i, pt := range slices.Backward(l.points) {
		seen[i] = seen[i+1] + pt.logLikelihood(1-l.Lapse, l.Lapse)
	}
	step, guessed := math.Inf(-1), 0.0
	for i, pt := range l.points {
		step = max(step, guessed+l.atBest(pt)+seen[i+1])
		guessed += pt.atChance(l.Guess)
	}
	return l.atBest(l.total()), step
}
