package chart

import (
	"math"
	"slices"

	"iolbench/internal/va"
	"iolbench/stats/order"
)

// scale is what a plain number means.
type scale string

const (
	logMAR   scale = "logmar"
	decimal  scale = "decimal"
	letters  scale = "letters"
	feet     scale = "feet" // the denominator of a Snellen fraction
	metres   scale = "metres"
	nearCard scale = "jaeger"

	snellen scale = "snellen" // in a header, it leaves open whether a number is a decimal or a denominator
)

var scales = []scale{logMAR, decimal, letters, feet, metres, nearCard}

var scaleTitles = map[scale]string{
	logMAR: "logMAR", decimal: "decimal", letters: "ETDRS letters",
	feet: "Snellen denominators in feet", metres: "Snellen denominators in metres", nearCard: "Jaeger or N sizes",
}

// The acuities that an eye can have, in logMAR.
const bestAcuity, worstAcuity = -0.5, 3.1

func (s scale) isSmall() bool { return s == logMAR || s == decimal }

// convert gives the logMAR of a number, or NaN if it cannot be on the scale.
func (s scale) convert(x float64) float64 {
	switch {
	case s == logMAR:
		return x
	case s == decimal && x > 0:
		return va.FromDecimal(x)
	case s == letters && x >= 0 && x <= 100:
		return va.FromLetters(x)
	case s == feet && x > 0:
		return va.FromDecimal(va.Feet / x)
	case s == metres && x > 0:
		return va.FromDecimal(va.Metres / x)
	}
	return math.NaN()
}

var (
	// decimalLines are those of the usual decimal charts.
	decimalLines = []float64{0.01, 0.02, 0.025, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.12, 0.125, 0.13, 0.15, 0.16, 0.2, 0.25,
		0.3, 0.32, 0.33, 0.4, 0.5, 0.6, 0.63, 0.66, 0.67, 0.7, 0.75, 0.8, 0.9, 1, 1.2, 1.25, 1.33, 1.5, 1.6, 2}
	denominators = []float64{4, 4.8, 5, 6, 7.5, 9, 9.5, 10, 12, 12.5, 13, 15, 16, 18, 20, 24, 25, 30, 32, 36, 40, 50, 60, 63,
		70, 80, 100, 125, 160, 200, 400}
)

// source is the plain numbers of one measure in one column of a file. They have one scale for
// small numbers and one for large ones, so that logMAR and letters may be mixed.
type source struct {
	header, measure string
	named           scale // by the header, or else by its rows
	ofRow           scale // what its rows name

	smalls, larges []float64 // a sample of each
	small, large   scale     // "" if such numbers cannot be read
	isProven       bool      // to be logMAR, by the header or by its own values
	isAfter        bool      // its values may be from after surgery, and are no step, so that poor sight would be rare
}

// observe keeps the values of the sampled rows, and others while it has few.
func (s *source) observe(x float64, isSampled bool) {
	const few = 20
	switch {
	case x < bestAcuity: // a code for a missing value
	case x > worstAcuity && (isSampled || len(s.larges) < few):
		s.larges = append(s.larges, x)
	case x <= worstAcuity && (isSampled || len(s.smalls) < few || x < 0 && s.smalls[0] >= 0):
		s.smalls = append(s.smalls, x)
		if last := len(s.smalls) - 1; x < 0 { // one negative value is evidence, however far down
			s.smalls[0], s.smalls[last] = s.smalls[last], s.smalls[0]
		}
	}
}

func isFractional(x float64) bool { return x != math.Trunc(x) }

func areAllIn(values, list []float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return !slices.Contains(list, x) })
}

func median(values []float64) float64 { return order.MedianInPlace(slices.Clone(values)) }

// isMostlyLarge reports whether the small numbers are only the low end of a scale of large ones, as 0 letters is.
func (s *source) isMostlyLarge() bool {
	return len(s.larges) > 0 && !slices.ContainsFunc(s.smalls, isFractional) && 4*len(s.larges) > len(s.smalls)
}

// scaleOf is that of one of the numbers.
func (s *source) scaleOf(x float64) scale {
	if x > worstAcuity || s.small == "" {
		return s.large
	}
	return s.small
}

// settleAlone takes the scales that the user, the header or the values leave no doubt about.
// own is the user's --scale for this source, and general that for all; either may be "".
func (s *source) settleAlone(own, general scale, zerosTell bool) {
	hasNegative := len(s.smalls) > 0 && s.smalls[0] < 0
	hasZero := zerosTell && s.hasTellingZeros()
	isLetters := len(s.larges) > 0 && median(s.larges) > 30 && !slices.ContainsFunc(s.larges, isFractional) &&
		!areAllIn(s.larges, denominators) && (s.isMostlyLarge() || len(slices.Compact(order.Sorted(s.larges))) > 2)
	switch {
	case own != "" && !own.isSmall():
		s.large = own
		return
	case s.named == nearCard || s.named == letters && s.isMostlyLarge():
		s.large = s.named
	case general != "" && !general.isSmall() && (!s.named.isSmall() || s.isMostlyLarge()):
		s.large = general
	case isLetters && s.named != snellen:
		s.large = letters
	}
	switch {
	case own != "":
		s.small = own
	case len(s.smalls) == 0 || s.isMostlyLarge() || s.large == nearCard && !slices.ContainsFunc(s.smalls, isFractional):
	case s.named == decimal && !hasNegative:
		s.small = decimal
	case s.named == logMAR || hasNegative || hasZero && general != decimal:
		s.small, s.isProven = logMAR, true
	case s.areGrades() && general == "":
	case general.isSmall():
		s.small = general
	case s.named == snellen:
		s.small = decimal
	}
}

// hasTellingZeros reports whether the zeros are those of good sight in logMAR. On a decimal chart a few may stand for none.
func (s *source) hasTellingZeros() bool {
	others := slices.DeleteFunc(slices.Clone(s.smalls), func(x float64) bool { return x == 0 })
	zeros := len(s.smalls) - len(others)
	isRare := 10*zeros < len(s.smalls) && (areAllIn(others, decimalLines) || !s.isAfter)
	return zeros > 0 && median(s.smalls) < 0.5 && !isRare && !s.areGrades()
}

// areGrades reports whether the small numbers are all whole, as Jaeger's are, and not merely 0.
func (s *source) areGrades() bool {
	return len(s.smalls) > 0 && !slices.ContainsFunc(s.smalls, isFractional) && median(s.smalls) >= 1
}

// seemsGood reports whether the values would be usual after surgery as decimals, and very poor as logMAR.
func (s *source) seemsGood() bool {
	const goodSight = 0.75
	return s.isAfter && s.named == "" && len(s.smalls) > 0 && !s.isMostlyLarge() && s.smalls[0] >= 0 &&
		median(s.smalls) >= goodSight
}

// couldBeDecimal reports whether the values look more like a decimal chart's than a logMAR one's.
func (s *source) couldBeDecimal() bool {
	isOffATenth := func(x float64) bool { return math.Abs(math.Remainder(x, va.Line)) > order.Tolerance }
	return s.seemsGood() || areAllIn(s.smalls, decimalLines) && slices.ContainsFunc(s.smalls, isOffATenth)
}

func (s *source) lacksSmall() bool {
	return s.small == "" && len(s.smalls) > 0 && !s.isMostlyLarge() && s.large != nearCard
}

func (s *source) lacksLarge() bool { return s.large == "" && s.isMostlyLarge() }
