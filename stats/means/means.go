// Package means compares groups of eyes, of which a patient may give two.
//
// Every eye has the same weight. Variances are clustered by patient, in the
// form that Bell and McCaffrey (2002, Survey Methodology 28:169) call CR2, which is
// sandwich::vcovCL with type HC2. With one eye each, the test of two groups is
// then Welch's (1947). Where each patient has an eye in both, it is the paired t test.
package means

import (
	"math"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
)

// Sample is values, each with its patient.
type Sample struct {
	Values   []float64
	Patients []int32 // in ascending order
}

// Add appends a value, unless it is missing.
func (s *Sample) Add(value float64, patient int32) {
	if !math.IsNaN(value) {
		s.Values = append(s.Values, value)
		s.Patients = append(s.Patients, patient)
	}
}

// share is one patient's part of some sum.
type share struct {
	patient int32
	value   float64
}

// byPatient sums a term over each patient's values, and passes that sum and their number through a function.
func (s Sample) byPatient(term func(i int) float64, finish func(sum, count float64) float64) []share {
	shares := make([]share, 0, len(s.Values))
	for from, to := 0, 0; from < len(s.Values); from = to {
		sum := 0.0
		for ; to < len(s.Values) && s.Patients[to] == s.Patients[from]; to++ {
			sum += term(to)
		}
		shares = append(shares, share{patient: s.Patients[from], value: finish(sum, float64(to-from))})
	}
	return shares
}

// products sums those of the two shares of each patient who is in both lists, and counts such patients.
func products(a, b []share) (sum, patients float64) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].patient < b[0].patient:
			a = a[1:]
		case a[0].patient > b[0].patient:
			b = b[1:]
		default:
			sum += a[0].value * b[0].value
			patients++
			a, b = a[1:], b[1:]
		}
	}
	return sum, patients
}

// Mean is that of a sample.
type Mean struct {
	N, Patients int
	Mean, SD    float64 // NaN for too few values
	Variance    float64 // of the mean; NaN for under two patients

	pulls []share // how far each patient moves the mean
}

// Of describes a sample.
func Of(s Sample) Mean {
	m := Mean{N: len(s.Values), Mean: math.NaN(), SD: math.NaN(), Variance: math.NaN()}
	if m.N == 0 {
		return m
	}
	m.Mean, m.SD = describe.MeanSD(s.Values)
	n := float64(m.N)
	residual := func(i int) float64 { return s.Values[i] - m.Mean }
	m.pulls = s.byPatient(residual, func(sum, count float64) float64 { return sum / math.Sqrt(n*(n-count)) })
	if m.Patients = len(m.pulls); m.Patients > 1 {
		m.Variance, _ = products(m.pulls, m.pulls)
	}
	return m
}

func (m Mean) spread() infer.Spread {
	return infer.Spread{Variance: m.Variance, DF: float64(m.Patients - 1), Size: float64(m.Patients)}
}

// Test compares the mean with zero. Its interval is that of the mean.
func (m Mean) Test() infer.Comparison { return test(m.Mean, m.Variance, m.spread().DF) }

// Minus compares two groups' means.
func (m Mean) Minus(other Mean) infer.Comparison {
	variance, df := m.VarianceOfDifference(other)
	return test(m.Mean-other.Mean, variance, df)
}

// VarianceOfDifference is that of two groups' means, with its degrees of freedom.
func (m Mean) VarianceOfDifference(other Mean) (variance, df float64) {
	covariance, inBoth := products(m.pulls, other.pulls)
	return m.Variance + other.Variance - 2*covariance, infer.WelchDF(m.spread(), other.spread(), inBoth)
}

// test has no result where nothing varies, though rounding may leave a trace of a variance.
func test(difference, variance, df float64) infer.Comparison {
	const trace = 1e-18
	if variance < trace {
		return infer.Untestable(difference)
	}
	return infer.TTest(difference, math.Sqrt(variance), df)
}
