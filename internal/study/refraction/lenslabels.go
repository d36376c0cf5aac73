package refraction

import (
	"math"
	"regexp"
	"slices"

	"iolbench/loaders"
)

// lensModel is the field of the lenses without their toric steps. A data set has
// it only if some label holds a step.
var lensModel = &loaders.Role{Name: "lens_model", Label: true, Derived: true}

// labelsFollowPowers reports whether every lens goes with one power alone, as if its label held that.
func labelsFollowPowers(data *loaders.Dataset) bool {
	const fewestRepeats = 10 // fewer could be chance
	lenses, powers := data.Field(loaders.Lens), data.Field(IOLPower)
	if lenses == nil || powers == nil || len(lenses.Labels) < 3 {
		return false
	}
	first, repeats := loaders.MissingNumbers(len(lenses.Labels)), 0
	for row, code := range lenses.Codes {
		switch power := powers.Numbers[row]; {
		case code == loaders.NoLabel || math.IsNaN(power):
		case math.IsNaN(first[code]):
			first[code] = power
		case power != first[code]:
			return false
		default:
			repeats++
		}
	}
	return repeats >= fewestRepeats
}

// toricSteps match the ways in which makers and clinics write a toric lens's cylinder.
// The group of each is what is kept.
var toricSteps = []func() *regexp.Regexp{
	loaders.Pattern(`(?i)\b([A-Z]+\d[A-Z\d]*T|C[NC][AW][ET]T)[2-9]\b`),             // SN6AT3, CNWTT4
	loaders.Pattern(`(?i)\b(TF[AN]T)[2-6]0\b`),                                     // TFNT30
	loaders.Pattern(`(?i)\b(D[AF]T)[2-6]15\b`),                                     // DFT315
	loaders.Pattern(`(?i)\b(Z[CX][TUW]|DIU|DFW|D[ER]T|MX60E?T)[ -]?[1-6]\d[05]\b`), // ZCT225
	loaders.Pattern(`(?i)\b(MX60E?T|toric)[ -]+\+?[1-6][.,]\d\d?(?: ?D)?$`),        // MX60T 1.25
	loaders.Pattern(`(?i)(\S)[ _-]+T[2-9]\b`),                                      // Clareon Toric T3
	loaders.Pattern(`(?i)(\S)[ ,]+cyl\.? ?[-+]?\d(?:[.,]\d+)?(?: ?D)?\b`),          // AT TORBI cyl 1.5
	loaders.Pattern(`(?i)(\S)[ ,]+[-+]?\d(?:[.,]\d+)? ?D? ?cyl\b`),                 // AT TORBI 1.5 D cyl
}

func withoutToricStep(label string) string {
	for _, step := range toricSteps {
		label = step().ReplaceAllString(label, "$1")
	}
	return label
}

// modelOf is the lens that one typed label names.
func modelOf(label string) string { return withoutToricStep(loaders.WithoutPower(label)) }

// deriveModels gives the data its field of lens models, if it needs one.
func deriveModels(data *loaders.Dataset) {
	data.Fields = slices.DeleteFunc(data.Fields, func(f *loaders.Field) bool { return f.Name == lensModel.Name })
	field := data.Field(loaders.Lens)
	hasStep := func(label string) bool { return withoutToricStep(label) != label }
	if field == nil || !slices.ContainsFunc(field.Labels, hasStep) {
		return
	}
	models := field.Relabel(withoutToricStep)
	models.Name, models.Header = lensModel.Name, ""
	data.Fields = append(data.Fields, models)
}
