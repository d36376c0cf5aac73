package accuracy

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"iolbench/stats/infer"
	"iolbench/stats/parallel"
	"iolbench/stats/resample"
)

// Sample is the errors of several formulas on the same eyes.
type Sample struct {
	Errors [][]float64 // a column per formula
	Starts []int32     // patient g has rows Starts[g] to Starts[g+1]
}

func (s Sample) patients() int { return len(s.Starts) - 1 }

// Patients gives each row's patient.
func (s Sample) Patients() []int32 {
	owners := make([]int32, 0, s.Starts[s.patients()])
	for g := range s.patients() {
		for range s.Starts[g+1] - s.Starts[g] {
			owners = append(owners, int32(g))
		}
	}
	return owners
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
		return s.untested(m, pairs), nil
	case m.Kind == MedAE:
		return s.compareMedians(ctx, pairs, o)
	}
	t, err := s.totals(ctx, m)
	if err != nil {
		return Result{}, err
	}
	if m.Kind == Within {
		return t.compareShares(ctx, pairs)
	}
	return t.compareMeans(ctx, m, pairs, o)
}

// untested is the result for too few patients: the differences, with no p-value and no interval.
func (s Sample) untested(m Metric, pairs [][2]int) Result {
	noInterval := infer.Untestable(0).Interval
	r := Result{Bounds: slices.Repeat([]func(float64) (float64, float64){noInterval}, len(s.Errors))}
	for _, pair := range pairs {
		difference := m.Of(s.Errors[pair[0]]) - m.Of(s.Errors[pair[1]])
		r.Tests = append(r.Tests, exact(infer.Untestable(difference)))
	}
	return r
}

func (s Sample) compareMedians(ctx context.Context, pairs [][2]int, o Options) (r Result, err error) {
	owners := s.Patients()
	sets := make([]resample.Observations, len(s.Errors))
	for j, errors := range s.Errors {
		sets[j] = resample.Observations{Values: errors, Patients: owners}
	}
	medians, err := mediansOf(ctx, o.plan(s.patients()), sets)
	if err != nil {
		return r, err
	}
	for _, median := range medians {
		r.Bounds = append(r.Bounds, expandedBounds(median.Resampled, s.patients()))
	}
	r.Tests, err = percentileTests(ctx, medians, pairs)
	return r, err
}

func (t totals) compareShares(ctx context.Context, pairs [][2]int) (r Result, err error) {
	n := t.eyeCount
	for j := range t.losses {
		r.Bounds = append(r.Bounds, t.wilson(j))
	}
	r.Tests, err = parallel.Map(ctx, len(pairs), func(i int) Test {
		a, b := pairs[i][0], pairs[i][1]
		difference, squares := t.means[a]-t.means[b], 0.0
		for g, eyes := range t.eyes { // with one eye each, this counts the discordant eyes
			d := t.losses[a][g] - t.losses[b][g] + difference*eyes
			squares += d * d
		}
		return corrected(difference, 100/n, math.Sqrt(math.Round(squares))/n)
	})
	return r, err
}

func (t totals) compareMeans(ctx context.Context, m Metric, pairs [][2]int, o Options) (r Result, err error) {
	gaps, err := parallel.Map(ctx, len(pairs), func(i int) meanGap {
		a, b := pairs[i][0], pairs[i][1]
		return meanGap{
			difference: t.means[a] - t.means[b],
			variance:   t.variance(squaredDistance(t.losses[a], t.losses[b])),
			scale:      m.perLoss(t.means[a], t.means[b]),
		}
	})
	if err != nil {
		return r, err
	}
	dealt := t.deal(o)
	var again func(i int) []float64
	if o.FewIntervals {
		again = func(i int) []float64 { return dealt.sizesOf(pairs[i]) }
	}
	boot := newBootstrapT(gaps, o.Resamples, again)
	own := grid(len(t.losses), o.Resamples)
	err = dealt.resample(ctx, pairs, func(b int, ofFormulas, sizesOfPairs []float64) {
		boot.add(b, sizesOfPairs)
		for j, value := range ofFormulas {
			own[j][b] = value
		}
	})
	if err != nil {
		return r, err
	}
	patients := len(t.eyes)
	if m.squared() { // squares of heavy-tailed errors vary like a third as many values
		patients = max(3, patients/3)
	}
	for j, mean := range t.means {
		se := math.Sqrt(t.variance(floats.Dot(t.losses[j], t.losses[j])))
		bounds := expandedBounds(own[j], patients)
		r.Bounds = append(r.Bounds, func(alpha float64) (float64, float64) {
			low, high := bounds(alpha)
			return m.fromMean(mean - high*se), m.fromMean(mean - low*se)
		})
	}
	r.Tests = boot.tests()
	return r, nil
}
