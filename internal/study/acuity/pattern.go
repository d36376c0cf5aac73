package acuity

import (
	"math"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/order"
)

// pattern is how a column's values lie within the sittings.
type pattern struct {
	varies  bool // within some sitting
	crossed bool // within some level of one
	// isOfLevel says that it changes in step with the level, as the size in pixels does.
	isOfLevel bool
	inRuns    bool
}

func (k *conditions) patternOf(f *loaders.Field) (p pattern) {
	if k.sittings == nil {
		fields := identityFields(k.data)
		k.sittings = loaders.FirstAlike(fields, k.data.Rows())
		k.levels = loaders.FirstAlike(append(fields, k.data.Field(stimulusRole)), k.data.Rows())
	}
	values := loaders.FirstAlike(append(identityFields(k.data), f), k.data.Rows())
	var levelCount, valueCount, runs int
	// A blank is a value of its own beside a mark in many rows, and a gap beside a note in a few.
	labelled := len(slices.DeleteFunc(slices.Clone(f.Codes), func(code int32) bool { return code == loaders.NoLabel }))
	blankCounts := !k.byTrial || 7*labelled > len(f.Codes) && 7*(len(f.Codes)-labelled) > len(f.Codes)
	firstCodes := slices.Repeat([]int32{loaders.NoLabel}, len(f.Codes)) // by sitting; a blank may be just a gap
	for i, code := range f.Codes {
		row := int32(i)
		if first := &firstCodes[k.sittings[row]]; *first == loaders.NoLabel {
			*first = code
		} else if code != loaders.NoLabel && code != *first {
			p.varies = true
		}
		if other := f.Codes[k.levels[row]]; code != other && (blankCounts || min(code, other) != loaders.NoLabel) {
			p.varies, p.crossed = true, true
		}
		if k.levels[row] == row {
			levelCount++
		}
		if values[row] == row {
			valueCount++
		}
		if row == 0 || values[row] != values[row-1] {
			runs++
		}
	}
	p.isOfLevel = !p.crossed && levelCount < 3*valueCount
	p.inRuns = 3*runs <= len(f.Codes) && runs <= 2*valueCount
	return p
}

// explainsRepeats reports whether a column tells apart most of the counts that repeat a level, and those are many.
func (k *conditions) explainsRepeats(f *loaders.Field) bool {
	repeats, told := 0, 0
	for row, first := range k.levels {
		if int(first) != row {
			repeats++
			if f.Codes[row] != f.Codes[first] {
				told++
			}
		}
	}
	return told >= 3 && 2*told >= repeats && 2*len(f.Labels) <= len(f.Codes)
}

// bearsOnAnswers reports whether one of a column's values goes with more right answers
// than its levels would give, by a score test over all the sittings.
func (k *conditions) bearsOnAnswers(f *loaders.Field) bool {
	const clearly = 3.5 // standard errors
	correct := k.data.Field(Correct).Numbers
	right, trials := make([]float64, len(correct)), make([]float64, len(correct))
	for row, first := range k.levels {
		if !math.IsNaN(correct[row]) {
			right[first] += correct[row]
			trials[first]++
		}
	}
	scores, variances := make([]float64, len(f.Labels)), make([]float64, len(f.Labels))
	share := 1 - 1/float64(max(2, len(f.Labels))) // of the variance that is left, once the level's rate is fitted
	for row, first := range k.levels {
		if code := f.Codes[row]; code != loaders.NoLabel && trials[first] > 1 && !math.IsNaN(correct[row]) {
			rate := right[first] / trials[first]
			scores[code] += correct[row] - rate
			variances[code] += rate * (1 - rate) * share * trials[first] / (trials[first] - 1)
		}
	}
	return slices.ContainsFunc(order.Identity(len(scores)), func(code int32) bool {
		return math.Abs(scores[code]) > clearly*math.Sqrt(variances[code])+order.Tolerance
	})
}
