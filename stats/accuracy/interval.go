package accuracy

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"iolbench/stats/infer"
)

// Estimate is one formula's value of a metric, with its interval.
type Estimate struct{ Value, Low, High float64 }

// Estimates gives each formula's value with a 1 - alpha interval: Wilson's for a
// share, the percentile bootstrap for MedAE, and otherwise the equal-tailed
// bootstrap-t, since losses are skewed.
func (s Sample) Estimates(ctx context.Context, m Metric, alpha float64, o Options) ([]Estimate, error) {
	estimates := make([]Estimate, len(s.Errors))
	for j, errors := range s.Errors {
		estimates[j] = Estimate{m.Of(errors), math.NaN(), math.NaN()}
	}
	switch {
	case s.patients() < 3:
	case m.Kind == Within:
		totals := s.totals(m)
		for j := range estimates {
			estimates[j].Low, estimates[j].High = totals.wilson(j, alpha)
		}
	case m.Kind == MedAE:
		medians, err := s.medians(ctx, o)
		if err != nil {
			return nil, err
		}
		for j := range estimates {
			estimates[j].Low, estimates[j].High = percentileBounds(medians[j])(s.expanded(alpha, o))
		}
	default:
		alone := make([][2]int, len(estimates))
		for j := range alone {
			alone[j] = [2]int{j, len(estimates)}
		}
		totals := s.totals(m)
		variances, null, err := totals.bootstrap(ctx, alone, o)
		if err != nil {
			return nil, err
		}
		for j := range estimates {
			low, high := percentileBounds(null[j])(s.expanded(alpha, o))
			se := math.Sqrt(max(0, variances[j]))
			estimates[j].Low, estimates[j].High = m.fromMean(totals.means[j]-high*se), m.fromMean(totals.means[j]-low*se)
		}
	}
	return estimates, nil
}

// expanded narrows the tails as Student's t would, because a small sample shows
// the bootstrap too little of its own spread. It leaves a resample in each tail.
func (s Sample) expanded(alpha float64, o Options) float64 {
	n := float64(s.patients())
	t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(alpha / 2)
	return max(infer.Normal(t*math.Sqrt(n/(n-1))).Value(), min(alpha, 2/float64(o.Resamples+1)))
}

// wilson is the score interval on as many independent eyes as the patients are worth.
func (t totals) wilson(j int, alpha float64) (low, high float64) {
	share, n := t.means[j]/100, float64(len(t.Errors[j]))
	squares := 0.0
	for g := range t.patients() {
		squares += t.of(g)[j] * t.of(g)[j] / 1e4
	}
	if designEffect := squares / (n * share * (1 - share)); designEffect > 1 {
		n /= designEffect
	}
	z := infer.CriticalZ(alpha)
	centre, margin := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return 100 * (centre - margin) / (1 + z*z/n), 100 * (centre + margin) / (1 + z*z/n)
}
