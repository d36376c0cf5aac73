package acuity

import (
	"fmt"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/infer"
)

// needsExplaining reports whether a visit's row shows a difference, or would mislead by itself.
func (c *groupComparison) needsExplaining(t *groupTest) bool {
	curves, ranks := c.verdicts(t)
	farEffect, _ := c.farEyes(t)
	return curves || ranks || farEffect != "" || !t.curves.raw.Tested()
}

// farEyes says what a few far eyes do, if anything, and what the result is without them.
func (c *groupComparison) farEyes(t *groupTest) (effect, withoutThem string) {
	rest := t.withoutFar
	if rest == nil {
		return "", ""
	}
	subject, with, without := "the difference", t.curves.raw, rest.curves.raw
	result := "p = " + page.P(without)
	swayed := c.agree(t) != c.agree(rest) || c.isSignificant(with) != c.isSignificant(without)
	if all, d := t.differences[0], rest.differences[0]; len(t.groups) == 2 && d.P.Tested() {
		subject, with, without = "the difference of means", all.P, d.P
		result = "the difference is " + c.differenceInWords(d) + ", and " + result
		low, high := d.Interval(c.Alpha())
		swayed = swayed || all.Difference < low || all.Difference > high
	}
	n := len(t.far)
	switch {
	case c.isSignificant(without) && !c.isSignificant(with):
		effect = say.Agreeing(n, "hides ", "hide ") + subject
	case c.isSignificant(with) && !c.isSignificant(without):
		effect = say.Agreeing(n, "accounts for ", "account for ") + subject
	case swayed:
		effect = say.Agreeing(n, "lies far from the rest, and sways", "lie far from the rest, and sway") + " the result"
	default:
		return "", ""
	}
	them := say.Agreeing(n, "that eye", "those eyes")
	return c.nameEyes(t.far) + " " + effect + ".", "Without " + them + " " + result + "."
}

func (c *groupComparison) nameEyes(fits []*fit) string {
	const mostNamed = 3
	if len(fits) == 1 {
		return fmt.Sprintf("One eye (%s, %s)", inProse(c.markedName(fits[0])), c.scale.result(&fits[0].Fit))
	}
	eyes := say.Plural(len(fits), "eye")
	if len(fits) > mostNamed {
		return eyes
	}
	names := make([]string, len(fits))
	for i, f := range fits {
		names[i] = inProse(c.markedName(f))
	}
	return eyes + " (" + strings.Join(names, ", ") + ")"
}

// disagreement says why the curves, the ranks and the means do not all agree.
// It is "" if they do, or if the far eyes are the cause.
func (c *groupComparison) disagreement(t *groupTest) string {
	curves, ranks := c.verdicts(t)
	meansDiffer := len(t.groups) == 2 && c.isSignificant(t.differences[0].P)
	if curves == ranks {
		if !curves && meansDiffer {
			return "The interval of the means alone suggests a difference."
		}
		if curves && len(t.groups) == 2 && t.differences[0].P.Tested() && !meansDiffer && t.withoutFar == nil {
			return "The means do not clearly differ, so the difference may be one of spread."
		}
		return ""
	}
	const near = 3 // times the level
	fits := t.fits()
	switch {
	case t.withoutFar != nil && !c.agree(t) && c.agree(t.withoutFar):
		return ""
	case max(t.curves.adjusted, t.ranks.adjusted).AtMost(infer.FromValue(near * c.Alpha())):
		return "The evidence is borderline."
	case ranks && 2*count(fits, t.risesInStrata) < len(fits):
		return "Most curves rise outside the strata."
	case ranks:
		return "Most eyes are shifted, but the wide spread of the rest hides that in the curves."
	case 4*count(fits, (*fit).HasThreshold) < 3*len(fits):
		return "Many eyes have no threshold, and ranks cannot tell those apart."
	case meansDiffer:
		return "The difference comes from some of the eyes, and is not a shift of most."
	}
	return "The curves differ in shape or spread more than in their typical threshold."
}

func (t *groupTest) risesInStrata(f *fit) bool {
	start, end := f.Rise()
	return start <= t.strata[len(t.strata)-1] && end >= t.strata[0]
}
