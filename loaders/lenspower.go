package loaders

import (
	"math"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"iolbench/loaders/table"
)

var (
	// numberInLabel finds a number that is a word of its own, as in "SN60WF +21.5 D" or "SN60WF(21,5)".
	numberInLabel = Pattern(
		`(?i)(?:^|[\s_(\[/@:;,]+|\b)([-+\x{2212}]?\s?\d{1,2}(?:[.,]\d{1,2})?)\s?(d|dpt)?(?:$|[\s_)\]/;,]+)`)

	// gluedNumbers find one that is run into the end of a name. Where that ends
	// in digits too, as in ZCB0021.5, only the implanted power can tell the two apart.
	gluedNumbers = []struct {
		pattern func() *regexp.Regexp
		perUnit float64
	}{
		{Pattern(`(?i)^(.+)(\d\d(?:[.,]\d\d?)?) ?d?$`), 1},
		{Pattern(`(?i)^(.+)(\d[.,]\d\d?) ?d?$`), 1},
		{Pattern(`^(.+)(\d\d[05])$`), 10}, // a catalogue's SN60WF.215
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

// DropLensPowers takes the implanted power out of the lens labels that hold it. The powers may be nil.
func (d *Dataset) DropLensPowers(powers *Field) {
	field := d.Field(Lens)
	if field == nil {
		return
	}
	support := supportForStems(field, powers)
	changed := false
	plain := field.Relabel(func(label string) string {
		best := 0
		for _, n := range numbersIn(label) {
			if eyes := support[Identity(n.stem)]; eyes > best {
				best, label, changed = eyes, n.stem, true
			}
		}
		return label
	})
	if changed {
		*field = *plain
		d.Note("In %q, a power typed beside the lens's name is not taken for another lens.", field.Header)
	}
}

// supportForStems counts for each name the eyes in which the number beside it is the implanted
// power, less those in which it is not. Where the power is not known, a plainly written one counts.
func supportForStems(lenses, powers *Field) map[string]int {
	numbers := make([][]numbered, len(lenses.Labels))
	votes := make([][]int, len(lenses.Labels))
	for code, label := range lenses.Labels {
		numbers[code] = numbersIn(label)
		votes[code] = make([]int, len(numbers[code]))
	}
	for row, code := range lenses.Codes {
		if code == NoLabel {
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
			support[Identity(n.stem)] += votes[code][i]
		}
	}
	return support
}

// WithoutPower is a lens's label without a power that is plainly written in it.
func WithoutPower(label string) string {
	for _, n := range numbersIn(label) {
		if n.isPlain {
			return n.stem
		}
	}
	return label
}
