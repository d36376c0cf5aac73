package acuity

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
)

// GroupMean is the normal distribution that best explains one group's thresholds,
// with each bound counted as a censored value. Each patient has the same weight,
// shared among their eyes.
type GroupMean struct {
	// Mean and SD are NaN unless two patients have a threshold, and a quarter of
	// all: from fewer the interval does not hold its level. With no bounds and one
	// eye each, they are the sample's own.
	Mean, SD float64

	// pulls say how far each patient moves the mean, scaled as a value's distance
	// from a plain mean is. The standard error comes from them.
	pulls map[int]float64
	df    float64
}

// weighted is an eye with its share of its patient.
type weighted struct {
	Eye
	weight float64
}

// NewGroupMean fits the eyes of one group. Those of which nothing is known are left out.
func NewGroupMean(eyes []Eye) GroupMean {
	eyes = slices.DeleteFunc(slices.Clone(eyes), func(e Eye) bool { return !e.IsKnown() })
	eyesOf, measured := map[int]float64{}, map[int]bool{}
	for _, eye := range eyes {
		eyesOf[eye.Patient]++
		if eye.IsExact() {
			measured[eye.Patient] = true
		}
	}
	if len(measured) < 2 || 4*len(measured) < len(eyesOf) {
		return GroupMean{Mean: math.NaN(), SD: math.NaN()}
	}
	n, m := float64(len(eyesOf)), float64(len(measured))
	// Sums in this order are the same to the last bit, however the eyes came.
	slices.SortFunc(eyes, func(a, b Eye) int {
		return cmp.Or(cmp.Compare(a.Low, b.Low), cmp.Compare(a.High, b.High),
			cmp.Compare(eyesOf[a.Patient], eyesOf[b.Patient]))
	})
	values := make([]float64, len(eyes))
	for i, eye := range eyes {
		values[i] = eye.Value()
	}
	centre, unit := describe.MeanSD(values)
	g := GroupMean{Mean: centre, pulls: map[int]float64{}, df: m - 1}
	sample := make(censoredSample, len(eyes))
	for i, eye := range eyes {
		g.pulls[eye.Patient] = 0
		eye.Limits = Limits{Low: (eye.Low - centre) / unit, High: (eye.High - centre) / unit}
		sample[i] = weighted{Eye: eye, weight: 1 / eyesOf[eye.Patient]}
	}
	if unit == 0 {
		return g
	}
	best, ok := sample.maximum()
	if !ok {
		return GroupMean{Mean: math.NaN(), SD: math.NaN()}
	}
	g.Mean = centre + unit*best.mean()
	g.SD = unit / best.precision * math.Sqrt(n/(n-1))

	// The SD rests mostly on the patients with a threshold, so their number sets the small-sample factor.
	// The more have none, the more the mean leans on that SD, which costs up to one more of them.
	bounded := 1 - m/n
	scale := unit * n * math.Sqrt(m/(m-1-bounded)*(n-1)/n)
	curvature := sample.at(best).curvature
	for _, eye := range sample {
		move := curvature.solve(eye.at(best).gradient)
		g.pulls[eye.Patient] += scale * (move.shift - best.mean()*move.precision) / best.precision
	}
	return g
}

// Minus compares two groups' means. With no bounds it is Welch's test for separate
// patients and the paired t test for the same ones; in between, the patients in
// both groups supply the covariance.
func (g GroupMean) Minus(other GroupMean) infer.Comparison {
	if g.pulls == nil || other.pulls == nil {
		return infer.Untestable(math.NaN())
	}
	var paired [][2]float64
	for patient, pull := range g.pulls {
		if otherPull, found := other.pulls[patient]; found {
			paired = append(paired, [2]float64{pull, otherPull})
		}
	}
	na, nb, both := float64(len(g.pulls)), float64(len(other.pulls)), float64(len(paired))
	va, vb := g.variance(), other.variance()
	variance := va + vb
	if both > 1 {
		variance -= 2 * both * correlation(paired) * math.Sqrt(va*vb/(na*nb))
	}
	a := infer.Spread{Variance: va, DF: g.df, Size: na}
	b := infer.Spread{Variance: vb, DF: other.df, Size: nb}
	return infer.TTest(g.Mean-other.Mean, math.Sqrt(variance), infer.WelchDF(a, b, both))
}

// Interval is that of the mean, or NaN if it has none.
func (g GroupMean) Interval(alpha float64) (low, high float64) {
	if g.pulls == nil {
		return math.NaN(), math.NaN()
	}
	return infer.TTest(g.Mean, math.Sqrt(g.variance()), g.df).Interval(alpha)
}

// variance is that of the mean.
func (g GroupMean) variance() float64 {
	_, sd := describe.MeanSD(slices.Sorted(maps.Values(g.pulls)))
	return sd * sd / float64(len(g.pulls))
}

// correlation is 0 where one side is constant. It sorts the pairs, so that their order cannot matter.
func correlation(pairs [][2]float64) float64 {
	slices.SortFunc(pairs, func(a, b [2]float64) int { return slices.Compare(a[:], b[:]) })
	x, y := make([]float64, len(pairs)), make([]float64, len(pairs))
	for i, pair := range pairs {
		x[i], y[i] = pair[0], pair[1]
	}
	if r := stat.Correlation(x, y, nil); !math.IsNaN(r) {
		return r
	}
	return 0
}
