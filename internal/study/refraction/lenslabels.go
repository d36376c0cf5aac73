package refraction

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"iolbench/loaders"
	"iolbench/loaders/table"
)

// lensModel is the field of the lenses without their toric steps. A data set has
// it only if some label holds a step.
var lensModel = &loaders.Role{Name: "lens_model", Label: true, Derived: true}

var (
	// numberInLabel finds a number that is a word of its own, as in "SN60WF +21.5 D" or "SN60WF(21,5)".
	numberInLabel = loaders.Pattern(
		`(?i)(?:^|[\s_(\[/@:;,]+|\b)([-+\x{2212}]?\s?\d{1,2}(?:[.,]\d{1,2})?)\s?(d|dpt)?(?:$|[\s_)\]/;,]+)`)

	// gluedNumbers find one that is run into the end of a name. Where that ends
	// in digits too, as in ZCB0021.5, only the implanted power can tell the two apart.
	gluedNumbers = []struct {
		pattern func() *regexp.Regexp
		perUnit float64
	}{
		{loaders.Pattern(`(?i)^(.+)(\d\d(?:[.,]\d\d?)?) ?d?$`), 1},
		{loaders.Pattern(`(?i)^(.+)(\d[.,]\d\d?) ?d?$`), 1},
		{loaders.Pattern(`^(.+)(\d\d[05])$`), 10}, // a catalogue's SN60WF.215
	}
)

// Powers up to this are written as a multifocal lens's addition is, which does make another lens.
const greatestAddition = 4.5

// numbered is a label with one of its numbers taken out.
type numbered struct {
	stem   string
	number float64
	// isPlain says that it has a sign, decimals or a unit, and is too large for an addition.
	isPlain bool
}

// numbersIn lists each way to read a label as a name with a number that could be a power.
func numbersIn(label string) []numbered {
	var all []numbered
	add := func(stem, digits string, perUnit float64, isMarked bool) {
		stem = strings.Trim(stem, " -+._")
		x, ok := table.ParseNumber(strings.NewReplacer(" ", "", ",", ".").Replace(digits))
		if x /= perUnit; ok && stem != "" && x == math.Round(4*x)/4 {
			all = append(all, numbered{stem: stem, number: x, isPlain: isMarked && (x < 0 || x > greatestAddition)})
		}
	}
	for from := 0; from < len(label); {
		at := numberInLabel().FindStringSubmatchIndex(label[from:])
		if at == nil {
			break
		}
		digits, hasUnit := label[from+at[2]:from+at[3]], at[4] >= 0
		add(label[:from+at[0]]+" "+label[from+at[1]:], digits, 1, hasUnit || strings.ContainsAny(digits, "+.,"))
		from += at[3]
	}
	for _, glued := range gluedNumbers {
		if parts := glued.pattern().FindStringSubmatch(label); parts != nil {
			last, _ := utf8.DecodeLastRuneInString(parts[1])
			add(parts[1], parts[2], glued.perUnit, unicode.IsLetter(last) && strings.ContainsAny(parts[2], ".,"))
		}
	}
	return all
}

// dropPowers takes the implanted power out of the lens labels that hold it.
func dropPowers(data *loaders.Dataset) {
	field := data.Field(loaders.Lens)
	if field == nil {
		return
	}
	support := supportForStems(field, data.Field(IOLPower))
	changed := false
	plain := field.Relabel(func(label string) string {
		best := 0
		for _, n := range numbersIn(label) {
			if eyes := support[loaders.Identity(n.stem)]; eyes > best {
				best, label, changed = eyes, n.stem, true
			}
		}
		return label
	})
	if changed {
		*field = *plain
		data.Note("In %q, a power typed beside the lens's name is not taken for another lens; "+
			"the constants view lists the lenses.", field.Header)
	}
}

// supportForStems counts for each name the eyes in which the number beside it is the implanted
// power, less those in which it is not. Where the power is not known, a plainly written one counts.
func supportForStems(lenses, powers *loaders.Field) map[string]int {
	numbers := make([][]numbered, len(lenses.Labels))
	votes := make([][]int, len(lenses.Labels))
	for code, label := range lenses.Labels {
		numbers[code] = numbersIn(label)
		votes[code] = make([]int, len(numbers[code]))
	}
	for row, code := range lenses.Codes {
		if code == loaders.NoLabel {
			continue
		}
		power := powers.Number(int32(row))
		for i, n := range numbers[code] {
			switch {
			case math.Abs(n.number) == math.Abs(power): // a hyphen may be a joiner or a sign
				votes[code][i]++
			case !math.IsNaN(power):
				votes[code][i]--
			case n.isPlain:
				votes[code][i]++
			}
		}
	}
	support := map[string]int{}
	for code := range numbers {
		for i, n := range numbers[code] {
			support[loaders.Identity(n.stem)] += votes[code][i]
		}
	}
	return support
}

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
func modelOf(label string) string {
	for _, n := range numbersIn(label) {
		if n.isPlain {
			return withoutToricStep(n.stem)
		}
	}
	return withoutToricStep(label)
}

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
