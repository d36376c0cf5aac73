package refraction

import (
	"fmt"
	"math"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/describe"
)

// reasons words each fate of a row.
func (a *analysis) reasons() []study.Reason {
	losses := &a.cohort.losses
	coded := fmt.Sprintf("an impossible error, beyond %g D, for %s",
		missingCodeLimit(a.key.maxError), say.ShortList(losses.coded))
	return a.cohort.choice.Reasons([]study.Reason{
		ineligible:  {Text: "fails the inclusion criteria"},
		filtered:    study.Filtered,
		incomplete:  {Text: "no usable value for " + say.ShortList(losses.gapNames()), BadCell: true},
		missingCode: {Text: coded},
		rareLens:    {Text: fmt.Sprintf("a lens of under %d eyes cannot be zeroed", fewestToZero)},
		noConstant:  {Text: "no " + aConstant.Name + " or --constant for the lens", BadCell: true},
		doubtful:    {Text: fmt.Sprintf("every formula's error is beyond %g D", a.key.maxError)},
		secondEye:   {Text: "the patient's other eye is used"},
	})
}

func (a *analysis) newAccount() *study.Account {
	account := study.NewAccount(a.Data, a.cohort.fates, a.reasons())
	causes := causesOfGaps(a.Data, a.cohort.formulas)
	account.Explain = func(row int32) string {
		switch a.cohort.fates[row] {
		case incomplete:
			return explainIncomplete(causes, row)
		case missingCode:
			return a.explainBeyond(row, missingCodeLimit(a.key.maxError), "which is taken for a code or a slip")
		case doubtful:
			return a.explainBeyond(row, a.key.maxError, "as is every other formula's")
		case rareLens:
			return a.explainRare(row)
		}
		return a.cohort.choice.Explain(row)
	}
	return account
}

// errorAsFound is a formula's error before any shift.
func (f *formula) errorAsFound(row int32) float64 {
	if f.computed() {
		return f.Errors[row]
	}
	return f.field.Numbers[row]
}

func (a *analysis) explainBeyond(row int32, limit float64, remark string) string {
	for _, f := range a.cohort.formulas {
		if e := f.errorAsFound(row); !describe.IsWithin(e, limit) && !math.IsNaN(e) {
			return fmt.Sprintf("%s has an error of %.4g D, beyond %g D, %s", f.Name, e, limit, remark)
		}
	}
	return ""
}

func explainIncomplete(causes []cause, row int32) string {
	var missing []string
	for _, c := range causes {
		if c.applies(row) {
			missing = append(missing, c.String())
		}
	}
	return "no value for " + say.ShortList(missing)
}

func (a *analysis) explainRare(row int32) string {
	if name := a.lensName(int(a.lenses.of(row))); name != "" {
		return fmt.Sprintf("%s has under %d eyes, too few to zero", name, fewestToZero)
	}
	return fmt.Sprintf("no value for %s, and under %d such eyes are too few to zero",
		columnName(a.Data.Field(loaders.Lens)), fewestToZero)
}
