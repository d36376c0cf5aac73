package contest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/study"
)

// mostGaps is the share of the other formulas' eyes that one may cost them, and still start picked.
const mostGaps = 0.1

// Gappy is a formula with the rows for which it has no error.
type Gappy struct {
	*Formula
	Gaps []int32
}

// PickByDefault takes the two most complete of some formulas, then each that costs few more of
// the rows that are in. It returns the others too, with those of their gaps that are in such rows.
func PickByDefault(candidates []Gappy, fates []study.Exclusion) (picked, others []Gappy) {
	queue := make([]Gappy, len(candidates))
	for i, f := range candidates {
		queue[i] = Gappy{Formula: f.Formula, Gaps: study.StillIn(f.Gaps, fates)}
	}
	slices.SortFunc(queue, func(x, y Gappy) int {
		return cmp.Or(len(x.Gaps)-len(y.Gaps), strings.Compare(x.Name, y.Name))
	})
	fates = slices.Clone(fates)
	complete := study.CountOf(fates, study.Included)
	for i, f := range queue {
		cost := study.StillIn(f.Gaps, fates)
		if i >= 2 && float64(len(cost)) > mostGaps*float64(complete) {
			others = append(others, f)
			continue
		}
		picked = append(picked, f)
		complete -= len(cost)
		study.Mark(fates, cost, study.Excluded)
	}
	return picked, others
}

// AddEstimates marks the cohort's formulas among the picks, which are by ID, and gives each its figure.
func (a Contest) AddEstimates(ctx context.Context, picks []study.Pick) error {
	for _, f := range a.Cohort.Formulas {
		picks[f.ID].Picked = true
	}
	if len(a.Cohort.Rows) == 0 {
		return nil
	}
	measure := a.Measure()
	estimates, err := a.Cohort.Estimates(ctx, a.Study, measure)
	for _, estimate := range estimates {
		picks[estimate.ID].Estimate = estimate.Value
		picks[estimate.ID].Figure = page.Fixed(estimate.Value, measure.Digits())
	}
	return err
}
