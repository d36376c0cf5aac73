package page

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// levels are those that a reader holds a p-value against.
var levels = []float64{0.05, 0.01}

// Journal is [Cell.Display] with a p-value as journals print it: <.001, .032, .46 or >.99.
func (c Cell) Journal(digits int) string {
	if c.Kind != Probability {
		return c.Display(digits)
	}
	const scale = 1e14 // rounding drops the logarithm's error, so 0.05 stays 0.05
	return journalP(math.Round(math.Exp(c.Number)*scale) / scale)
}

func journalP(p float64) string {
	const mostDigits = 17 // tells any two floats apart
	digits := 3
	switch {
	case p < 0.001:
		return "<.001"
	case p > 0.99:
		return ">.99"
	case p >= 0.0995: // from here three decimals would round to .100
		digits = 2
	}
	for digits < mostDigits && roundsOntoLevel(p, digits) {
		digits++
	}
	return strings.TrimPrefix(Fixed(p, digits), "0")
}

// roundsOntoLevel reports whether rounding would hide on which side of a level p lies.
func roundsOntoLevel(p float64, digits int) bool {
	scale := math.Pow10(digits)
	rounded := math.Round(p*scale) / scale
	return rounded != p && slices.Contains(levels, rounded)
}

// statedP matches what [P] writes, after "p = ".
var statedP = regexp.MustCompile(`\bp = (\d\.\de-\d+|0\.0\d{3}|[01]\.\d{3})\b`)

// JournalProse puts the p-values of some sentences in journal style. It leaves alone
// any that lies within one of the verbatim texts, which are the user's own.
func JournalProse(text string, verbatim []string) string {
	return statedP.ReplaceAllStringFunc(text, func(stated string) string {
		isOwner := func(own string) bool { return strings.Contains(own, stated) }
		if slices.ContainsFunc(verbatim, isOwner) {
			return stated
		}
		return restate(stated)
	})
}

// restate takes a match of statedP. That has been rounded once already, so it keeps its digits
// where it may have been rounded onto a level, or where rounding again could differ from a table.
func restate(stated string) string {
	written := strings.TrimPrefix(stated, "p = ")
	p, err := strconv.ParseFloat(written, 64)
	if err != nil {
		return stated
	}
	styled := journalP(p)
	switch {
	case styled[0] != '.':
		return "p " + styled[:1] + " " + styled[1:]
	case strings.Contains(written, "e"): // 1.0e-3, rounded up from below
		return "p < .001"
	case slices.Contains(levels, p), strings.HasSuffix(written, "5"):
		return "p = " + strings.TrimPrefix(written, "0")
	}
	return "p = " + styled
}
