package means

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"iolbench/stats/infer"
)

// PatientsNeeded is the size of each of two groups at which a t test, two-sided at level alpha, finds a
// difference of so many SDs with some power. It is that of R's power.t.test, rounded up.
func PatientsNeeded(effect, alpha, power float64) float64 {
	// Guenther's (1981, Am Stat 35:243) approximation is within a patient or two, and beyond this within rounding.
	const large = 1000
	z := infer.CriticalZ(alpha)
	sum := z + distuv.UnitNormal.Quantile(power)
	n := max(2, math.Ceil(2*sum*sum/(effect*effect)+z*z/4))
	if n > large {
		return n
	}
	isEnough := func(n float64) bool {
		t := distuv.NoncentralT{Nu: 2*n - 2, Mu: effect * math.Sqrt(n/2)}
		return 1-t.CDF(infer.CriticalT(alpha, t.Nu)) >= power
	}
	for n > 2 && isEnough(n-1) {
		n--
	}
	for n < 2*large && !isEnough(n) {
		n++
	}
	return n
}
