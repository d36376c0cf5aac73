package regress

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/order"
)

const (
	lineTerms = 2 // an intercept and a slope
	mostTerms = 4 // a spline has as many terms as knots

	fewestForThreeKnots = 20
	fewestForFourKnots  = 100
)

// ErrNoSlope says that a predictor cannot bear a line.
var ErrNoSlope = errors.New("a slope needs three patients, and values that vary in more than one of them")

// Predictor is the values against which responses are fitted.
type Predictor struct {
	// Knots are those of the spline. They are nil if the values allow only a line.
	Knots []float64

	mean, sd     float64 // the terms are in SDs from the mean, which keeps them well conditioned
	line, spline *design
}

// NewPredictor prepares the fits on x. Patients says whose each value is; a patient's must be adjacent.
func NewPredictor(x []float64, patients []int32) (*Predictor, error) {
	p := &Predictor{}
	if p.mean, p.sd = describe.MeanSD(x); !(p.sd > 0) {
		return nil, ErrNoSlope
	}
	if p.line = p.designOn(x, patients); p.line == nil {
		return nil, ErrNoSlope
	}
	if p.Knots = knotsOf(x); p.Knots != nil {
		p.spline = p.designOn(x, patients)
	}
	if p.spline == nil {
		p.Knots, p.spline = nil, p.line
	}
	return p, nil
}

// knotsOf puts the outer knots inside the data, so that a few extreme values cannot bend the ends.
func knotsOf(x []float64) []float64 {
	knots := []float64{0.05, 0.35, 0.65, 0.95}
	switch {
	case len(x) < fewestForThreeKnots:
		return nil
	case len(x) < fewestForFourKnots:
		knots = []float64{0.1, 0.5, 0.9}
	}
	sorted := order.Sorted(x)
	for i, share := range knots {
		knots[i] = order.Quantile(sorted, share)
	}
	knots = slices.CompactFunc(knots, func(a, b float64) bool { return math.Abs(a-b) < order.Tolerance })
	if len(knots) <= lineTerms {
		return nil
	}
	return knots
}

func (p *Predictor) designOn(x []float64, patients []int32) *design {
	terms := max(lineTerms, len(p.Knots))
	rows := make([]float64, 0, terms*len(x))
	for _, value := range x {
		rows = p.appendTerms(rows, value)
	}
	return newDesign(rows, terms, patients)
}

// appendTerms appends the truncated-power basis of a natural spline, whose first two terms are the line.
func (p *Predictor) appendTerms(terms []float64, x float64) []float64 {
	terms = append(terms, 1, (x-p.mean)/p.sd)
	last := len(p.Knots) - 1
	cube := func(k int) float64 {
		beyond := max(0, x-p.Knots[k]) / p.sd
		return beyond * beyond * beyond
	}
	divided := func(k int) float64 { return (cube(k) - cube(last)) * p.sd / (p.Knots[last] - p.Knots[k]) }
	for k := range last - 1 {
		terms = append(terms, divided(k)-divided(last-1))
	}
	return terms
}

// Trend is how a response changes with a predictor.
type Trend struct {
	Slope     infer.Comparison // of the straight line, against zero
	Curvature infer.P          // of Wald's F test that the spline is a straight line

	predictor *Predictor
	curve     estimate
}

// Fit takes a response for each of the predictor's values.
func (p *Predictor) Fit(y []float64) Trend {
	line, curve := p.line.fit(y), p.spline.fit(y)
	se := math.Sqrt(line.covariance.At(1, 1))
	return Trend{
		Slope:     infer.TTest(line.coefficients[1]/p.sd, se/p.sd, line.df),
		Curvature: curve.curvature(),
		predictor: p,
		curve:     curve,
	}
}

func (e estimate) curvature() infer.P {
	bends := e.coefficients[lineTerms:]
	if len(bends) == 0 {
		return infer.Untested
	}
	var precision mat.SymDense
	if !invert(&precision, e.covariance.SliceSym(lineTerms, len(e.coefficients)).(*mat.SymDense)) {
		return infer.Untested
	}
	wald := quadratic(&precision, bends)
	if len(bends) == 1 {
		return infer.StudentT(math.Sqrt(wald), e.df)
	}
	// The log of F's tail on two degrees of freedom has a closed form, which cannot underflow.
	return infer.P(-e.df / 2 * math.Log1p(wald/e.df))
}

func quadratic(a mat.Matrix, x []float64) float64 {
	vector := mat.NewVecDense(len(x), x)
	return max(0, mat.Inner(vector, a, vector))
}

// At gives the curve at some values, with its pointwise 1 - alpha band.
func (t Trend) At(x []float64, alpha float64) (fitted, low, high []float64) {
	critical := infer.CriticalT(alpha, t.curve.df)
	for _, value := range x {
		terms := t.predictor.appendTerms(nil, value)
		y := floats.Dot(terms, t.curve.coefficients)
		margin := critical * math.Sqrt(quadratic(t.curve.covariance, terms))
		fitted = append(fitted, y)
		low = append(low, y-margin)
		high = append(high, y+margin)
	}
	return fitted, low, high
}
