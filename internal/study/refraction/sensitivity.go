package refraction

import (
	"context"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/stats/accuracy"
)

// Judge implements [study.Sensitive].
func (a *analysis) Judge(ctx context.Context, pair page.Pair) (study.Judgement, error) {
	return a.Contest().Judge(ctx, pair)
}

// Variants implements [study.Sensitive].
func (a *analysis) Variants(_ context.Context, main study.Judgement) ([]study.Variant, error) {
	const usualFolds = "10"
	with := func(choice string, setting *study.Setting, values ...string) study.Variant {
		return study.Variant{Choice: choice, Setting: setting, Values: values}
	}
	var own []study.Variant
	switch {
	case a.key.zero == zeroNone:
		own = append(own, with("when errors are zeroed", Zero.Setting, "true"))
	case a.key.folds > 0:
		own = append(own, with("without cross-validation", Folds.Setting))
	default:
		if a.hasErrorsAsFound() {
			own = append(own, with("when errors are left as found", Zero.Setting, "false"))
		}
		own = append(own, with("with cross-validated constants", Folds.Setting, usualFolds))
	}
	if a.cohort.has(doubtful) {
		own = append(own, with("with the outliers in", MaxError.Setting, fmt.Sprint(missingCodeLimit(a.key.maxError))))
	}
	if limit := a.outlierLimit(); limit < a.key.maxError {
		own = append(own, with(fmt.Sprintf("without outliers past %g D", limit), MaxError.Setting, fmt.Sprint(limit)))
	}
	return a.Contest().Variants(main, a.cohort.has(incomplete) || a.cohort.has(missingCode), own...)
}

// hasErrorsAsFound is false where a picked formula has none until its constant is optimised.
func (a *analysis) hasErrorsAsFound() bool {
	hasConstants := a.Data.Has(aConstant) || a.Settings.Has(Constant.Setting)
	return hasConstants || !slices.ContainsFunc(a.cohort.formulas, (*formula).computed)
}

// outlierLimit is three times the least RMSE, up to the next quarter of a dioptre.
func (a *analysis) outlierLimit() float64 {
	least := math.Inf(1)
	for _, f := range a.cohort.Formulas {
		least = min(least, accuracy.Metric{Kind: accuracy.RMSE}.Of(a.cohort.ErrorsOf(f)))
	}
	return max(0.25, math.Ceil(3*least/0.25)*0.25)
}
