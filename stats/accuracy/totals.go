package accuracy

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"iolbench/stats/describe"
	"iolbench/stats/parallel"
	"iolbench/stats/resample"
)

// totals holds the summed, centred loss of each patient, or of each block of patients.
type totals struct {
	losses   [][]float64 // by formula, then patient
	means    []float64   // that they were centred on
	eyes     []float64   // of each patient
	eyeCount float64
}

func (s Sample) totals(ctx context.Context, m Metric) (totals, error) {
	t := totals{
		losses:   make([][]float64, len(s.Errors)),
		means:    make([]float64, len(s.Errors)),
		eyes:     make([]float64, s.patients()),
		eyeCount: float64(s.Starts[s.patients()]),
	}
	for g := range t.eyes {
		t.eyes[g] = float64(s.Starts[g+1] - s.Starts[g])
	}
	owners := s.Patients()
	return t, parallel.For(ctx, len(s.Errors), func(j int) {
		losses := m.losses(s.Errors[j])
		t.means[j] = describe.Mean(losses)
		floats.AddConst(-t.means[j], losses)
		t.losses[j] = sumBy(losses, owners, len(t.eyes))
	})
}

// sumBy adds up the values of each owner. With one value each, the owners must be in order.
func sumBy(values []float64, ownerOf []int32, owners int) []float64 {
	if owners == len(values) {
		return values
	}
	sums := make([]float64, owners)
	for i, value := range values {
		sums[ownerOf[i]] += value
	}
	return sums
}

// variance is that of a mean, given the sum of the squares of its centred totals. It is sandwich::vcovCL's.
func (t totals) variance(squares float64) float64 { return t.varianceAmong(squares, t.eyeCount) }

func (t totals) varianceAmong(squares, eyes float64) float64 {
	patients := float64(len(t.eyes))
	return patients / ((patients - 1) * eyes * eyes) * squares
}

func squaredDistance(x, y []float64) (sum float64) {
	y = y[:len(x)]
	for i, v := range x {
		sum += (v - y[i]) * (v - y[i])
	}
	return sum
}

// blocks are the totals that are resampled.
type blocks struct {
	totals
	plan resample.Plan
}

func (t totals) deal(o Options) blocks {
	plan, blockOf := o.plan(len(t.eyes)).Deal()
	dealt := blocks{totals: t, plan: plan}
	dealt.eyes = sumBy(t.eyes, blockOf, plan.Units())
	dealt.losses = make([][]float64, len(t.losses))
	parallel.Each(len(t.losses), func(j int) { dealt.losses[j] = sumBy(t.losses[j], blockOf, plan.Units()) })
	return dealt
}

// sizesOf gives the size of one pair's t in each resample.
func (t blocks) sizesOf(pair [2]int) []float64 {
	t.losses = [][]float64{t.losses[pair[0]], t.losses[pair[1]]}
	sizes := make([]float64, t.plan.Resamples)
	keep := func(b int, _, sizesOfPairs []float64) { sizes[b] = sizesOfPairs[0] }
	_ = t.resample(context.Background(), [][2]int{{0, 1}}, keep) // it fails only when cancelled
	return sizes
}

// resample hands use, for each resample, the t of each formula's own mean and the size of each pair's t.
func (t blocks) resample(ctx context.Context, pairs [][2]int, use func(b int, ofFormulas, sizesOfPairs []float64)) error {
	// A unit's terms: its eyes n and n^2, each total s, each s n, each s^2, and each pair's (s_a - s_b)^2.
	k := len(t.losses)
	const plain = 2
	weighted := plain + k
	if t.eyeCount == float64(len(t.eyes)) { // n is 1, so s n is s
		weighted = plain
	}
	squares, gaps := weighted+k, weighted+2*k
	terms := func(g int, into []float64) {
		n := t.eyes[g]
		into[0], into[1] = n, n*n
		for j, losses := range t.losses {
			s := losses[g]
			into[plain+j], into[weighted+j], into[squares+j] = s, s*n, s*s
		}
		for i, pair := range pairs {
			d := into[plain+pair[0]] - into[plain+pair[1]]
			into[gaps+i] = d * d
		}
	}
	return t.plan.Sums(ctx, gaps+len(pairs), terms, func(b int, sums []float64) {
		perEye, perSquare := 1/sums[0], t.varianceAmong(1, sums[0])
		tOf := func(total, totalByEyes, sumOfSquares float64) float64 {
			shift := total * perEye
			return studentize(shift, perSquare*(sumOfSquares-2*shift*totalByEyes+shift*shift*sums[1]))
		}
		// Each t takes the place of its sum of squares.
		for j := range k {
			sums[squares+j] = tOf(sums[plain+j], sums[weighted+j], sums[squares+j])
		}
		for i, pair := range pairs {
			x, y := pair[0], pair[1]
			sums[gaps+i] = math.Abs(tOf(sums[plain+x]-sums[plain+y], sums[weighted+x]-sums[weighted+y], sums[gaps+i]))
		}
		use(b, sums[squares:gaps], sums[gaps:])
	})
}
