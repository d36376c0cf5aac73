package infer

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// Below this a tail is taken from its series, since gonum's is about to underflow.
const leastDirect = 1e-280

// Phi is the standard normal distribution function, accurate in its lower tail.
func Phi(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

// Normal is the two-sided p-value of a standard normal deviate.
func Normal(z float64) P {
	z = math.Abs(z)
	if z < 35 {
		return P(math.Log(math.Erfc(z / math.Sqrt2)))
	}
	r := 1 / (z * z) // the expansion of Mills' ratio
	return P(-z*z/2 + math.Log((1-r*(1-3*r*(1-5*r*(1-7*r))))/(z*math.Sqrt(math.Pi/2))))
}

// NormalAbove is the probability that a standard normal exceeds z.
func NormalAbove(z float64) P {
	if z < 0 {
		return P(math.Log1p(-Phi(z)))
	}
	return Normal(z) - math.Ln2
}

// StudentT is the two-sided p-value of t on df degrees of freedom.
func StudentT(t, df float64) P {
	if t != t || !(df > 0) || math.IsInf(t*t, 0) {
		return Untested
	}
	a, x, y := df/2, df/(df+t*t), t*t/(df+t*t)
	if t*t < 1 { // x is too near 1 to carry t
		return FromValue(1 - mathext.RegIncBeta(0.5, a, y))
	}
	if p := mathext.RegIncBeta(a, 0.5, x); p > leastDirect {
		return FromValue(p)
	}
	// The hypergeometric series of the incomplete beta function.
	sum := series(func(k float64) float64 { return x * (a + 0.5 + k) / (a + 1 + k) })
	return P(-a*math.Log1p(t*t/df) + math.Log(y)/2 - math.Log(a) - mathext.Lbeta(a, 0.5) + math.Log(sum))
}

// ChiSquare is the probability that a chi-square on df degrees of freedom exceeds x.
func ChiSquare(x, df float64) P {
	if !(x >= 0 && df > 0) || math.IsInf(x, 0) {
		return Untested
	}
	if p := (distuv.ChiSquared{K: df}).Survival(x); p > leastDirect {
		return FromValue(p)
	}
	// The asymptotic series of the incomplete gamma function.
	a, half := df/2, x/2
	logGamma, _ := math.Lgamma(a)
	sum := series(func(k float64) float64 { return (a - 1 - k) / half })
	return P((a-1)*math.Log(half) - half - logGamma + math.Log(sum))
}

// series sums 1 + r(0) + r(0) r(1) + ... until the terms vanish.
func series(ratio func(k float64) float64) float64 {
	sum := 1.0
	for k, term := 0.0, 1.0; math.Abs(term) > 1e-17*sum; k++ {
		term *= ratio(k)
		sum += term
	}
	return sum
}

// Range is the probability that the range of k standard normals exceeds q:
// the studentized range on infinite degrees of freedom.
func Range(q float64, k int) P {
	others := float64(k - 1)
	if q > 30 { // only one pair at a time lies so far apart
		return Normal(q/math.Sqrt2) + P(math.Log(float64(k)*others/2))
	}
	// Given the greatest value z, the chance that some other lies below z - q.
	const step = 1.0 / 16
	sum := 0.0
	for z := q/2 - 9; z < q/2+9; z += step {
		below := Phi(z)
		sum -= math.Exp(-z*z/2) * math.Pow(below, others) * math.Expm1(others*math.Log1p(-Phi(z-q)/below))
	}
	return FromValue(float64(k) * sum * step / math.Sqrt(2*math.Pi))
}
