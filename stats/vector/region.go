package vector

import (
	"math"
	"slices"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/normality"
	"iolbench/stats/order"
)

// Region is a convex polygon, by its corners, anticlockwise.
type Region []Vector

// Holds reports whether a point is inside.
func (r Region) Holds(point Vector) bool {
	for i, from := range r {
		edge, way := r[(i+1)%len(r)].Minus(from), point.Minus(from)
		if edge.X*way.Y < edge.Y*way.X {
			return false
		}
	}
	return len(r) > 0
}

// around is the k-th of n directions that are evenly spaced.
func around(k, n int) Vector {
	sin, cos := math.Sincos(2 * math.Pi * float64(k) / float64(n))
	return Vector{X: cos, Y: sin}
}

// ellipse has the points at a squared Mahalanobis distance from a centre.
func ellipse(centre Vector, c covariance, squared float64) Region {
	directions, variances := c.axes()
	major := directions[0].Times(math.Sqrt(squared * variances[0]))
	minor := directions[1].Times(math.Sqrt(squared * variances[1]))
	corners := make(Region, 120)
	for k := range corners {
		turn := around(k, len(corners))
		corners[k] = centre.Plus(major.Times(turn.X)).Plus(minor.Times(turn.Y))
	}
	return corners
}

// mostFitted is how many vectors a polygon rests on. More would not move it visibly.
const mostFitted = normality.ShapiroWilkLimit

// Scatter is the region in which a new eye lies, but for a share alpha: an ellipse, or where
// the vectors are clearly not normal a polygon by depth. It is nil for under five.
func (s Sample) Scatter(alpha float64) (region Region, isEllipse bool) {
	const fewest = 5
	n := float64(len(s.X))
	if n < fewest {
		return nil, false
	}
	variance := func(values []float64) float64 {
		_, sd := describe.MeanSD(values)
		return sd * sd
	}
	c := covarianceOf(variance(s.X), variance(s.Y), variance(s.each(sum)))
	if some := s.thinned(mostFitted); alpha*(n+1) >= 2 && !some.seemsNormal(c) {
		return some.deepest(alpha), false
	}
	return ellipse(s.Centroid(), c, (n+1)/n*criticalSquare(alpha, n-1)), true
}

// thinned takes at most so many vectors, evenly spaced.
func (s Sample) thinned(most int) Sample {
	if len(s.X) <= most {
		return s
	}
	var some Sample
	for i := range most {
		some.Add(s.At(i*len(s.X)/most), 0)
	}
	return some
}

// seemsNormal tests the vectors along their own two axes, so that turning them all changes nothing.
func (s Sample) seemsNormal(c covariance) bool {
	directions, _ := c.axes()
	return !slices.ContainsFunc(directions[:], func(direction Vector) bool {
		return normality.ShapiroWilk(order.Sorted(s.each(direction.Dot))).P.AtMost(infer.FromValue(0.025))
	})
}

// deepest is a region of projection depth (Zuo 2003, Ann Stat 31:1460). In each direction, a point lies out
// by its distance from the median, in units of the ninth decile's.
// The region ends at the rank that a new point would pass with chance alpha.
func (s Sample) deepest(alpha float64) Region {
	const directions, leastUnit = 32, 0.01
	var medians, units [directions]float64
	outlying := make([]float64, len(s.X))
	for k := range directions {
		reaches := s.each(around(k, directions).Dot)
		sorted := order.Sorted(reaches)
		medians[k] = order.Quantile(sorted, 0.5)
		units[k] = max(order.Quantile(sorted, 0.9)-medians[k], leastUnit)
		for i, reach := range reaches {
			outlying[i] = max(outlying[i], (reach-medians[k])/units[k])
		}
	}
	rank := int(math.Ceil((1 - alpha) * float64(len(outlying)+1)))
	limit := order.Sorted(outlying)[min(rank, len(outlying)-1)]
	const far = 1e3
	region := Region{{X: far, Y: far}, {X: -far, Y: far}, {X: -far, Y: -far}, {X: far, Y: -far}}
	for k := range directions {
		region = region.cut(around(k, directions), medians[k]+limit*units[k])
	}
	return region
}

// cut keeps what reaches no further than a limit in a direction.
func (r Region) cut(direction Vector, limit float64) (kept Region) {
	for i, from := range r {
		to := r[(i+1)%len(r)]
		before, after := from.Dot(direction)-limit, to.Dot(direction)-limit
		if before <= 0 {
			kept = append(kept, from)
		}
		if before*after < 0 {
			kept = append(kept, from.Plus(to.Minus(from).Times(before/(before-after))))
		}
	}
	return kept
}
