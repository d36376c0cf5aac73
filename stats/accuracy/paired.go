package accuracy

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/resample"
)

// Sample is the errors of several formulas on the same eyes.
type Sample struct {
	Errors [][]float64 // a column per formula
	Starts []int32     // patient g has rows Starts[g] to Starts[g+1]
}

func (s Sample) patients() int { return len(s.Starts) - 1 }

// Patients gives each row's.
func (s Sample) Patients() []int32 {
	owners := make([]int32, 0, s.Starts[s.patients()])
	for g := range s.patients() {
		for range s.Starts[g+1] - s.Starts[g] {
			owners = append(owners, int32(g))
		}
	}
	return owners
}

func (s Sample) plan(o Options) resample.Plan {
	return resample.Plan{Strata: []int{s.patients()}, Resamples: o.Resamples, Seed: o.Seed}
}

// Result is what one set of resamples says about some formulas.
type Result struct {
	Tests []Test // for each pair
	// Bounds gives each formula's own 1 - alpha interval: Wilson's for a share, the
	// percentile bootstrap for MedAE, and otherwise the equal-tailed bootstrap-t,
	// since losses are skewed.
	Bounds []func(alpha float64) (low, high float64)
}

// Compare tests the given pairs of formulas, and gives each formula an interval.
// To test SDs, use package spread.
func (s Sample) Compare(ctx context.Context, m Metric, pairs [][2]int, o Options) (Result, error) {
	switch {
	case s.patients() < 3:
		r := Result{Bounds: slices.Repeat([]func(float64) (float64, float64){infer.Untestable(0).Interval}, len(s.Errors))}
		for _, pair := range pairs {
			r.Tests = append(r.Tests, exact(infer.Untestable(m.Of(s.Errors[pair[0]])-m.Of(s.Errors[pair[1]]))))
		}
		return r, nil
	case m.Kind == Within:
		return s.totals(m).compareShares(pairs), nil
	case m.Kind == MedAE:
		return s.compareMedians(ctx, m, pairs, o)
	}
	return s.totals(m).compareMeans(ctx, m, pairs, o)
}

func (t totals) compareShares(pairs [][2]int) (r Result) {
	n := float64(len(t.Errors[0]))
	for _, pair := range pairs {
		a, b := pair[0], pair[1]
		difference, squares := t.means[a]-t.means[b], 0.0
		for g := range t.patients() { // with one eye each, this counts the discordant eyes
			d := t.of(g)[a] - t.of(g)[b] + difference*t.eyes(g)
			squares += d * d
		}
		r.Tests = append(r.Tests, corrected(difference, 100/n, math.Sqrt(math.Round(squares))/n))
	}
	for j := range t.Errors {
		r.Bounds = append(r.Bounds, t.wilson(j))
	}
	return r
}

func (s Sample) compareMedians(ctx context.Context, m Metric, pairs [][2]int, o Options) (r Result, err error) {
	medians, err := s.medians(ctx, o)
	if err != nil {
		return r, err
	}
	observed := make([]float64, len(s.Errors))
	for j, errors := range s.Errors {
		observed[j], r.Bounds = m.Of(errors), append(r.Bounds, expandedBounds(medians[j], s.patients()))
	}
	for _, pair := range pairs {
		r.Tests = append(r.Tests, percentile(observed[pair[0]]-observed[pair[1]], medians[pair[0]], medians[pair[1]]))
	}
	return r, nil
}

func (t totals) compareMeans(ctx context.Context, m Metric, pairs [][2]int, o Options) (r Result, err error) {
	contrasts := slices.Clone(pairs)
	for j := range t.Errors {
		contrasts = append(contrasts, [2]int{j, len(t.Errors)})
	}
	variances, null, err := t.bootstrap(ctx, contrasts, o)
	if err != nil {
		return r, err
	}
	patients := t.patients()
	if m.squared() { // squares of heavy-tailed errors vary like a third as many values
		patients = max(3, patients/3)
	}
	for i, contrast := range contrasts {
		a, b := t.means[contrast[0]], t.means[contrast[1]]
		if i < len(pairs) {
			r.Tests, null[i] = append(r.Tests, bootstrapT(a-b, variances[i], m.perLoss(a, b), describe.Abs(null[i]))), nil
			continue
		}
		se, bounds := math.Sqrt(max(0, variances[i])), expandedBounds(null[i], patients)
		r.Bounds = append(r.Bounds, func(alpha float64) (float64, float64) {
			low, high := bounds(alpha)
			return m.fromMean(a - high*se), m.fromMean(a - low*se)
		})
	}
	return r, nil
}

func (s Sample) medians(ctx context.Context, o Options) ([][]float64, error) {
	owners := s.Patients()
	sets := make([]resample.Observations, len(s.Errors))
	for j, errors := range s.Errors {
		sets[j] = resample.Observations{Values: describe.Abs(errors), Patients: owners}
	}
	return s.plan(o).Medians(ctx, sets)
}

// totals holds each patient's summed, centred loss under each formula. A last
// column of zeros lets one formula's own mean be treated as a difference.
type totals struct {
	Sample
	means []float64
	cells []float64
}

func (s Sample) totals(m Metric) totals {
	width := len(s.Errors) + 1
	t := totals{s, make([]float64, width), make([]float64, width*s.patients())}
	for j, errors := range s.Errors {
		losses := m.losses(errors)
		t.means[j] = describe.Mean(losses)
		for g := range s.patients() {
			t.cells[g*width+j] = floats.Sum(losses[s.Starts[g]:s.Starts[g+1]]) - t.means[j]*t.eyes(g)
		}
	}
	return t
}

func (t totals) of(g int) []float64 { return t.cells[g*len(t.means) : (g+1)*len(t.means)] }
func (t totals) eyes(g int) float64 { return float64(t.Starts[g+1] - t.Starts[g]) }

// bootstrap returns the variance of each pair's mean difference, which is
// sandwich::vcovCL's, and its t in every resample.
func (t totals) bootstrap(ctx context.Context, pairs [][2]int, o Options) (variances []float64, null [][]float64, err error) {
	// A patient's terms: eyes n and n^2, each total s, each s n, each pair's (s_a - s_b)^2.
	k := len(t.means)
	const plain = 2
	weighted, squares := plain+k, plain+2*k
	if t.patients() == len(t.Errors[0]) { // n is 1, so s n is s
		weighted, squares = plain, plain+k
	}
	terms := func(g int, into []float64) {
		n, s := t.eyes(g), t.of(g)
		into[0], into[1] = n, n*n
		for j, total := range s {
			into[plain+j], into[weighted+j] = total, total*n
		}
		for i, pair := range pairs {
			d := s[pair[0]] - s[pair[1]]
			into[squares+i] = d * d
		}
	}
	correction := float64(t.patients()) / float64(t.patients()-1)
	estimate := func(sums []float64, i int) (shift, variance float64) {
		a, b, n := pairs[i][0], pairs[i][1], sums[0]
		shift = (sums[plain+a] - sums[plain+b]) / n
		scatter := sums[squares+i] - 2*shift*(sums[weighted+a]-sums[weighted+b]) + shift*shift*sums[1]
		return shift, correction * scatter / (n * n)
	}
	null = grid(len(pairs), o.Resamples)
	observed, err := t.plan(o).Sums(ctx, squares+len(pairs), terms, func(b int, sums []float64) {
		for i := range pairs {
			null[i][b] = studentize(estimate(sums, i))
		}
	})
	variances = make([]float64, len(pairs))
	for i := range pairs {
		_, variances[i] = estimate(observed, i)
	}
	return variances, null, err
}
