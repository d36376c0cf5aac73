package refraction

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"iolbench/internal/say"
	"iolbench/internal/study/contest"
	"iolbench/stats/iol"
)

// fewLost is the share of eyes that can be lost at random without a word in the finding.
const fewLost = 0.05

// provisos are what a reader of any finding must know.
func (a *analysis) provisos() []string {
	provisos := say.NonEmpty(
		a.VisitProviso(a.cohort.choice, a.cohort.Rows),
		a.cohort.choice.Proviso(),
		a.lossProviso(),
		a.codeProviso(),
		a.doubtProviso(),
		a.failureProviso(),
		a.gappyProviso(),
		a.constantProviso(),
		a.wangKochProviso(),
	)
	return append(provisos, a.cohort.doubts.sentences()...)
}

func (a *analysis) lossProviso() string {
	l := &a.cohort.losses
	lost, of := l.lost()
	if float64(lost) <= fewLost*float64(of) && !l.areExtreme {
		return ""
	}
	var causes []string
	if l.gaps != nil {
		causes = append(causes, "gaps in "+say.And(l.gapNames()))
	}
	if l.rareLenses != nil {
		causes = append(causes, "rare lenses")
	}
	if l.counts[noConstant] > 0 {
		causes = append(causes, "want of a lens constant")
	}
	text := fmt.Sprintf("%s of %s %s left out for %s", say.Count(lost), say.Plural(of, "eye"),
		say.Agreeing(lost, "is", "are"), strings.Join(causes, ", and for "))
	if l.areExtreme {
		return text + "; they are more often short or long than the rest."
	}
	return text + "."
}

func (a *analysis) codeProviso() string {
	l := &a.cohort.losses
	eyes := l.counts[missingCode]
	if eyes == 0 {
		return ""
	}
	return fmt.Sprintf("%s beyond %g D for %s %s left out, as a missing code or a slip%s.",
		say.Plural(eyes, "eye"), missingCodeLimit(a.key.maxError), say.And(l.coded),
		say.Agreeing(eyes, "is", "are"), a.inputAdvice(l.coded))
}

// inputAdvice points to the biometry if a computed formula is among some that are far off.
func (a *analysis) inputAdvice(names []string) string {
	isComputed := func(f *formula) bool { return f.computed() && slices.Contains(names, f.Name) }
	if !slices.ContainsFunc(a.cohort.formulas, isComputed) {
		return ""
	}
	return "; check the biometry and the power there"
}

func (a *analysis) doubtProviso() string {
	eyes := a.cohort.losses.counts[doubtful]
	if eyes == 0 {
		return ""
	}
	return fmt.Sprintf("%s with every formula beyond %g D %s left out.",
		say.Plural(eyes, "eye"), a.key.maxError, say.Agreeing(eyes, "is", "are"))
}

func (a *analysis) failureProviso() string {
	const mostLines = 4
	var names, failures []string
	for _, f := range a.cohort.failures {
		where := say.Plural(len(f.rows), "eye")
		if len(f.rows) <= mostLines && len(a.Data.Files) == 1 {
			var lines []string
			for _, row := range f.rows {
				lines = append(lines, strconv.Itoa(int(a.Data.Lines[row])))
			}
			where += say.Agreeing(len(lines), ", line ", ", lines ") + strings.Join(lines, ", ")
		}
		names = append(names, f.Name)
		failures = append(failures, fmt.Sprintf("%s (%s)", f.Name, where))
	}
	if failures == nil {
		return ""
	}
	return fmt.Sprintf("Errors beyond %g D count against %s%s.", a.key.maxError, say.And(failures), a.inputAdvice(names))
}

// passedOver lists the formulas that are out for their gaps, and not by the user's choice.
func (a *analysis) passedOver() []contest.Gappy {
	if a.key.picks.NamesAll() {
		return nil
	}
	return a.cohort.defaults.gappy
}

func (a *analysis) gappyProviso() string {
	var names []string
	for _, f := range a.passedOver() {
		names = append(names, f.Name)
	}
	if names == nil {
		return ""
	}
	return say.And(names) + say.Agreeing(len(names), " has", " have") + " too many gaps to be compared."
}

func (a *analysis) constantProviso() string {
	given, unzeroed := a.treated(fixed).formulas, a.treated(fixed, converted, fromFile, asFound)
	rivals := a.zeroed().formulas
	isRival := func(name string) bool { return !slices.Contains(given, name) }
	switch {
	case a.key.zero == zeroAll && given != nil && slices.ContainsFunc(rivals, isRival):
		return fmt.Sprintf("The constant is fixed for %s while the others are zeroed, which favours them.",
			say.And(given))
	case a.key.zero == zeroUnfixed && unzeroed.lenses != nil:
		return fmt.Sprintf("With --constant, no formula is zeroed for %s.", say.And(a.describeLenses(unzeroed.lenses...)))
	case a.treated(converted, fromFile).formulas != nil:
		return "The lens constants are as given or converted, not optimised."
	}
	return ""
}

// isUnchecked reports whether a formula rests on coefficients that nobody has held against their paper.
func isUnchecked(f *formula) bool {
	if !f.computed() || !f.model.IsWangKoch() {
		return false
	}
	given := f.lenses[len(f.lenses)-1].fixedCoefficients // those that name no lens
	return !slices.Contains(given, iol.Slope) || !slices.Contains(given, iol.Intercept)
}

const uncheckedWangKoch = "The Wang-Koch (WK) coefficients have not been checked against their paper."

func (a *analysis) wangKochProviso() string {
	if slices.ContainsFunc(a.cohort.formulas, isUnchecked) {
		return uncheckedWangKoch
	}
	return ""
}
