package acuity

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/psychometric"
)

// The marks that follow a name wherever its fit is not the paper's.
const (
	penalisedMark = "!"
	slipsMark     = "+"
)

func markOf(fits ...*psychometric.Fit) string {
	mark := ""
	if slices.ContainsFunc(fits, func(f *psychometric.Fit) bool { return f.Status == psychometric.Penalised }) {
		mark += penalisedMark
	}
	if slices.ContainsFunc(fits, func(f *psychometric.Fit) bool { return f.Slips }) {
		mark += slipsMark
	}
	return mark
}

// markNotes explain the marks that some fits have.
func markNotes(fits []*fit) []string {
	var notes []string
	if countWith(psychometric.Penalised, fits) > 0 {
		notes = append(notes, penalisedMark+" marks a penalised fit: a step fits those answers as well as "+
			"any curve, so the estimate rests on Jeffreys' penalty.")
	}
	if slices.ContainsFunc(fits, (*fit).hasSlips) {
		notes = append(notes, slipsMark+" marks a fit that allows for slips: misses on targets that were "+
			"easily seen would have changed its result.")
	}
	return notes
}

// statusNotes explain the marks, and the statuses that give no threshold.
func statusNotes(fits []*fit) []string {
	notes := markNotes(fits)
	if countWith(psychometric.Beyond, fits) > 0 {
		notes = append(notes, "Beyond: the threshold lies outside the tested levels, so it has only a bound.")
	}
	if countWith(psychometric.Flat, fits) > 0 {
		notes = append(notes, "Flat: the answers do not improve with size. "+
			"If they are all near chance, or nearly all right, they still give a bound.")
	}
	return notes
}

// outcome is a fit's result in words.
func (s Scale) outcome(f *psychometric.Fit) string {
	var remarks []string
	if f.Status == psychometric.Penalised {
		remarks = append(remarks, "penalised")
	}
	if f.Slips {
		remarks = append(remarks, "allowing for slips")
	}
	if remarks == nil {
		return s.result(f)
	}
	return s.result(f) + " (" + strings.Join(remarks, ", ") + ")"
}

// namedOutcome is a sentence with a fit's name and its result.
func (a *analysis) namedOutcome(f *fit) string {
	return a.nameOf(f) + ": " + a.scale.outcome(&f.Fit) + "."
}

// result is a fit's threshold, or its bound, or why it has neither.
func (s Scale) result(f *psychometric.Fit) string {
	switch {
	case f.HasThreshold():
		return s.Title + " " + page.Fixed(f.Threshold, s.digitsOf(f))
	case f.HasBound():
		return fmt.Sprintf("%s than %s %s", betterOrWorse(f.Better), s.Title, s.level(f.Bound))
	case len(f.Levels) < 2:
		return "one level alone gives no threshold"
	}
	return "answers do not improve with size"
}

func betterOrWorse(better bool) string {
	if better {
		return "better"
	}
	return "worse"
}

// whyNoThreshold counts the fits that have none, by cause.
func whyNoThreshold(fits []*fit) string {
	var causes []string
	add := func(n int, one, several string) {
		if n > 0 {
			causes = append(causes, say.Count(n)+" "+say.Agreeing(n, one, several))
		}
	}
	add(count(fits, (*fit).isBetterThanTested), "sees better than the levels tested", "see better than the levels tested")
	add(count(fits, (*fit).isWorseThanTested), "sees worse than the levels tested", "see worse than the levels tested")
	add(count(fits, (*fit).isUnplaced), "does not improve with size", "do not improve with size")
	return strings.Join(causes, ", ")
}

// inProse keeps a patient's number from reading as a count.
func inProse(name string) string {
	if strings.IndexFunc(name, unicode.IsDigit) == 0 {
		return "Patient " + name
	}
	return name
}

// interval is that of a threshold, from the profile likelihood. Its ends are NaN if there is none.
type interval struct {
	alpha     float64
	low, high float64
}

func intervalOf(f *psychometric.Fit, alpha float64) interval {
	low, high := f.Interval(alpha)
	return interval{alpha: alpha, low: low, high: high}
}

func (i interval) text(digits int) string {
	return page.Confidence(i.alpha) + " " + page.Range(i.low, i.high, digits)
}

// describe gives a fit's result, then its interval and its threshold on the other scales.
func (s Scale) describe(f *psychometric.Fit, i interval) []string {
	if !f.HasThreshold() {
		return []string{s.outcome(f)}
	}
	return append([]string{s.outcome(f), i.text(s.digitsOf(f))}, s.otherScales(f.Threshold*f.Direction())...)
}
