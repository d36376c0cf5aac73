package vector

import (
	"math"

	"iolbench/stats/infer"
	"iolbench/stats/means"
)

// Estimate is a centroid, or the difference of two, with its covariance clustered by patient.
type Estimate struct {
	Vector
	covariance covariance
	df         float64

	// along are the means of x, y and x + y, whose three variances give the covariance.
	along [3]means.Mean
}

// covariance is that of x and y.
type covariance struct{ xx, yy, xy float64 }

func covarianceOf(x, y, sum float64) covariance {
	return covariance{xx: x, yy: y, xy: (sum - x - y) / 2}
}

// axes are the directions of the most and the least variance, with those variances.
func (c covariance) axes() (directions [2]Vector, variances [2]float64) {
	middle, half := (c.xx+c.yy)/2, math.Hypot((c.xx-c.yy)/2, c.xy)
	sin, cos := math.Sincos(math.Atan2(2*c.xy, c.xx-c.yy) / 2)
	return [2]Vector{{X: cos, Y: sin}, {X: -sin, Y: cos}}, [2]float64{middle + half, max(0, middle-half)}
}

func sum(v Vector) float64 { return v.X + v.Y }

// Estimate gives the sample's centroid with its uncertainty.
func (s Sample) Estimate() Estimate {
	var e Estimate
	for i, values := range [][]float64{s.X, s.Y, s.each(sum)} {
		e.along[i] = means.Of(means.Sample{Values: values, Patients: s.Patients})
	}
	e.Vector = Vector{X: e.along[0].Mean, Y: e.along[1].Mean}
	e.covariance = covarianceOf(e.along[0].Variance, e.along[1].Variance, e.along[2].Variance)
	e.df = float64(e.along[0].Patients - 1)
	return e
}

// Apart is the difference of two groups' centroids. They need not vary alike, and a patient may be in both.
func (e Estimate) Apart(other Estimate) Estimate {
	var variances, dfs [3]float64
	for i, own := range e.along {
		variances[i], dfs[i] = own.VarianceOfDifference(other.along[i])
	}
	return Estimate{
		Vector:     e.Minus(other.Vector),
		covariance: covarianceOf(variances[0], variances[1], variances[2]),
		df:         min(dfs[0], dfs[1]),
	}
}

// Test compares the vector with zero by Hotelling's T-squared. Its difference is the vector's length.
func (e Estimate) Test() infer.Comparison {
	const trace = 1e-9 // what rounding leaves of nothing
	directions, variances := e.covariance.axes()
	major, minor := e.Dot(directions[0]), e.Dot(directions[1])
	isFlat := variances[1] <= trace*variances[0]
	switch {
	case !(e.df >= 2) || variances[0] < trace*trace || isFlat && math.Abs(minor) > trace:
		return infer.Untestable(e.Length())
	case isFlat: // all lie on one line through zero
		t := major / math.Sqrt(variances[0])
		return infer.Comparison{Difference: e.Length(), Statistic: t * t, P: infer.StudentT(t, e.df)}
	}
	squared := major*major/variances[0] + minor*minor/variances[1]
	// This is the tail of F on 2 and df - 1 degrees of freedom.
	p := infer.P(-(e.df - 1) / 2 * math.Log1p(squared/e.df))
	return infer.Comparison{Difference: e.Length(), Statistic: squared, P: p}
}

// criticalSquare is the T-squared whose tail holds alpha.
func criticalSquare(alpha, df float64) float64 { return df * (math.Pow(alpha, -2/(df-1)) - 1) }

// Region is the ellipse of the centroids that the test would not reject. It is nil for under three patients.
func (e Estimate) Region(alpha float64) Region {
	if !(e.df >= 2) {
		return nil
	}
	return ellipse(e.Vector, e.covariance, criticalSquare(alpha, e.df))
}

// LengthBounds are the least and the greatest length in that region, or NaN.
func (e Estimate) LengthBounds(alpha float64) (low, high float64) {
	region := e.Region(alpha)
	if region == nil {
		return math.NaN(), math.NaN()
	}
	low = math.Inf(1)
	for _, corner := range region {
		low, high = min(low, corner.Length()), max(high, corner.Length())
	}
	if region.Holds(Vector{}) {
		low = 0
	}
	return low, high
}

// CompareSDs tests two samples on the same eyes, by the paired t of each eye's squared distance from
// its own centroid. The variance of x + y would not do, since it changes with their correlation.
func CompareSDs(a, b Sample) infer.Comparison {
	differences, others := a.Deviations(), b.Deviations()
	for i, own := range differences {
		differences[i] = own*own - others[i]*others[i]
	}
	test := means.Of(means.Sample{Values: differences, Patients: a.Patients}).Test()
	first, second := a.SD(), b.SD()
	test.Difference = first - second
	if ofVariances := test.Bounds; ofVariances != nil && test.P.Tested() {
		test.Bounds = func(alpha float64) (float64, float64) {
			low, high := ofVariances(alpha)
			return low / (first + second), high / (first + second)
		}
	}
	return test
}

// Covariation is the t statistic of how two samples on the same eyes vary together, in x and y at once.
// It is 0 if one does not vary.
func (s Sample) Covariation(other Sample) float64 {
	own, theirs := s.Centroid(), other.Centroid()
	var product, squares, otherSquares float64
	for i := range s.X {
		a, b := s.At(i).Minus(own), other.At(i).Minus(theirs)
		product, squares, otherSquares = product+a.Dot(b), squares+a.Dot(a), otherSquares+b.Dot(b)
	}
	if min(squares, otherSquares) < 1e-12 {
		return 0
	}
	r := product / math.Sqrt(squares*otherSquares)
	return r * math.Sqrt(float64(2*len(s.X)-3)/max(1-r*r, 1e-12))
}
