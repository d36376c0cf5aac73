package astigmatism

import (
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/accuracy"
)

// Judge implements [study.Sensitive].
func (a *analysis) Judge(ctx context.Context, pair page.Pair) (study.Judgement, error) {
	return a.Contest().Judge(ctx, pair)
}

// Variants implements [study.Sensitive]. Mirroring changes no length, so it is a choice only for the other metrics.
func (a *analysis) Variants(_ context.Context, main study.Judgement) ([]study.Variant, error) {
	const largeCylinder = 1.5
	var own []study.Variant
	if kind := a.Contest().Measure().Kind; a.Data.Has(loaders.Eye) && (kind == accuracy.Mean || kind == accuracy.SD) {
		mirrored := study.Variant{Choice: "with left eyes mirrored", Setting: Mirror.Setting, Values: []string{"true"}}
		if a.key.isMirrored {
			mirrored = study.Variant{Choice: "with left eyes as they are", Setting: Mirror.Setting}
		}
		own = append(own, mirrored)
	}
	if size := achieved.field(a.Data, sizePart); size != nil {
		choice := fmt.Sprintf("without cylinders past %g D", largeCylinder)
		own = append(own, a.Filtered(choice, fmt.Sprintf("%s<=%g", size.Name, largeCylinder)))
	}
	return a.Contest().Variants(main, slices.Contains(a.cohort.fates, incomplete), own...)
}
