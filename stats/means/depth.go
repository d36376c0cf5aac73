package means

import (
	"context"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"iolbench/stats/infer"
	"iolbench/stats/order"
	"iolbench/stats/resample"
)

// Reach is how far a defocus curve stays within a limit, in dioptres. Its ends are equal
// where the curve crosses the limit. High is infinite where it never does.
type Reach struct{ Low, High float64 }

// unknown is the reach of a curve that has no value at 0 D.
var unknown = Reach{High: math.Inf(1)}

// IsExact reports whether the curve crosses the limit.
func (r Reach) IsExact() bool { return r.Low == r.High }

// Minus is all that the difference of two reaches could be.
func (r Reach) Minus(other Reach) Reach {
	return Reach{Low: r.Low - other.High, High: r.High - other.Low}
}

// DepthOfFocus follows a curve from 0 D towards minus, to where it first rises above a limit.
// The steps descend, and the curve is straight between those that have a value.
func DepthOfFocus(steps, curve []float64, limit float64) (reach Reach, isKnown bool) {
	lastStep, last := math.NaN(), math.NaN()
	for i, step := range steps {
		value := curve[i]
		switch {
		case math.IsNaN(value):
			continue
		case step < 0 && math.IsNaN(last):
			return unknown, false
		case step < 0 && lastStep > 0: // the curve has no step at 0 D
			last += (value - last) * lastStep / (lastStep - step)
			lastStep = 0
		}
		if step == 0 && value > limit+order.Tolerance || step < 0 && last > limit+order.Tolerance {
			return Reach{}, true
		}
		if step < 0 && value > limit+order.Tolerance {
			depth := -lastStep + (lastStep-step)*max(0, limit-last)/(value-last)
			return Reach{Low: depth, High: depth}, true
		}
		lastStep, last = step, value
	}
	if !(lastStep < 0) {
		return unknown, false
	}
	return Reach{Low: -lastStep, High: math.Inf(1)}, true
}

// Depth is a group's depth of focus, or the difference of two, with its resamples.
type Depth struct {
	Reach
	IsKnown  bool
	Patients int

	resampled []Reach
	units     int // that were resampled
}

// Minus is the difference of two groups' depths.
func (d Depth) Minus(other Depth) Depth {
	difference := Depth{
		Reach:   d.Reach.Minus(other.Reach),
		IsKnown: d.IsKnown && other.IsKnown,
		units:   min(d.units, other.units),
	}
	for b, reach := range d.resampled {
		difference.resampled = append(difference.resampled, reach.Minus(other.resampled[b]))
	}
	return difference
}

// Interval is the percentile one, at the level of [infer.Expanded].
// An end is infinite if the curves that never cross leave it open, and NaN if there is none.
func (d Depth) Interval(alpha float64) (low, high float64) {
	const fewest = 5
	if !d.IsKnown || d.units < fewest {
		return math.NaN(), math.NaN()
	}
	tail := infer.Expanded(alpha, d.units) / 2
	lows, highs := make([]float64, len(d.resampled)), make([]float64, len(d.resampled))
	for b, reach := range d.resampled {
		lows[b], highs[b] = reach.Low, reach.High
	}
	slices.Sort(lows)
	slices.Sort(highs)
	beyond := max(0, int(tail*float64(len(lows)+1))-1)
	return lows[beyond], highs[len(highs)-1-beyond]
}

// Curves are some groups' acuities at each step of defocus.
type Curves struct {
	Steps   []float64  // descending
	Samples [][]Sample // by group, then step
	Limit   float64
}

// Depths gives each group the depth of focus of its mean curve, and resamples the patients.
func (c Curves) Depths(ctx context.Context, resamples int, seed uint64) ([]Depth, error) {
	numbered := c.stratify()
	width := 2 * len(c.Steps) * len(c.Samples) // a sum and a count for each
	plan, blockOf := resample.Plan{Strata: numbered.sizes, Resamples: resamples, Seed: seed}.Deal()
	terms := make([]float64, plan.Units()*width)
	depths := make([]Depth, len(c.Samples))
	for g, samples := range c.Samples {
		for step, s := range samples {
			at := 2 * (g*len(c.Steps) + step)
			for i, patient := range s.Patients {
				row := terms[int(blockOf[numbered.of[patient]])*width+at:]
				row[0] += s.Values[i]
				row[1]++
			}
		}
		depths[g] = Depth{Patients: numbered.patients[g], resampled: make([]Reach, resamples)}
		depths[g].units = min(depths[g].Patients, resample.MostBlocks)
	}
	observed := make([]float64, width)
	for row := range slices.Chunk(terms, width) {
		floats.Add(observed, row)
	}
	termsOf := func(unit int, into []float64) { copy(into, terms[unit*width:]) }
	err := plan.Sums(ctx, width, termsOf, func(b int, sums []float64) {
		for g := range depths {
			depths[g].resampled[b], _ = c.reach(sums, g)
		}
	})
	for g := range depths {
		depths[g].Reach, depths[g].IsKnown = c.reach(observed, g)
	}
	return depths, err
}

func (c Curves) reach(sums []float64, group int) (Reach, bool) {
	curve := make([]float64, len(c.Steps))
	for step := range curve {
		at := 2 * (group*len(c.Steps) + step)
		curve[step] = sums[at] / sums[at+1]
	}
	return DepthOfFocus(c.Steps, curve, c.Limit)
}

// strata number the patients for resampling. Each group's own are a stratum, and so are those who are in several.
type strata struct {
	of       []int // each patient's new number
	sizes    []int
	patients []int // by group
}

func (c Curves) stratify() strata {
	const none, several = -1, -2
	u := strata{patients: make([]int, len(c.Samples))}
	var home, lastSeenIn []int // by patient
	for g, samples := range c.Samples {
		for _, s := range samples {
			for _, patient := range s.Patients {
				for int(patient) >= len(home) {
					home, lastSeenIn = append(home, none), append(lastSeenIn, none)
				}
				if lastSeenIn[patient] == g {
					continue
				}
				u.patients[g]++
				if lastSeenIn[patient] == none {
					home[patient] = g
				} else {
					home[patient] = several
				}
				lastSeenIn[patient] = g
			}
		}
	}
	members := map[int][]int{}
	for patient, stratum := range home {
		if stratum != none {
			members[stratum] = append(members[stratum], patient)
		}
	}
	u.of = make([]int, len(home))
	next := 0
	for _, stratum := range slices.Sorted(maps.Keys(members)) {
		for _, patient := range members[stratum] {
			u.of[patient] = next
			next++
		}
		u.sizes = append(u.sizes, len(members[stratum]))
	}
	return u
}
