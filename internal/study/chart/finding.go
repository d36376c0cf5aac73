package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/infer"
	"iolbench/stats/means"
)

// mostClauses is how many pairs of groups a finding names.
const mostClauses = 3

func (c *comparison) finding(f *study.Family) string {
	pairs := pairsOf(f)
	differences := c.differences(f, pairs)
	if c.hasMargin() && len(pairs) > mostClauses && f.Rejected > 0 { // the verdict is what was asked for
		differences = f.CountDiffering("mean acuity")
	}
	return say.Sentences(c.marginFinding(pairs), differences, c.untested(pairs), c.disagreement(pairs))
}

// untested names what keeps some pairs from a test, and so from every verdict.
func (c *comparison) untested(pairs []study.Pair) string {
	var causes []string
	count := 0
	for _, p := range pairs {
		if p.P.Tested() {
			continue
		}
		count++
		at := c.measureAt(p.A).name
		cause := fmt.Sprintf("%s vs %s at %s (nothing varies)", c.itemName(p.A), c.itemName(p.B), at)
		for _, item := range []int{p.B, p.A} {
			if c.means[item].Patients < 2 {
				cause = fmt.Sprintf("%s at %s (%s)", c.itemName(item), at, c.whyUntested(item))
			}
		}
		if len(causes) <= mostClauses && !slices.Contains(causes, cause) {
			causes = append(causes, cause)
		}
	}
	switch {
	case count == 0:
		return ""
	case len(causes) > mostClauses:
		return say.Plural(count, "pair") + " cannot be tested, such as " + causes[0] + "."
	}
	return "There is no test of " + say.And(causes) + "."
}

// claim is something that holds of one group against another, at some measures.
type claim struct {
	subject, object string
	measures        []*measure
}

type claims []*claim

// find returns the claim of one group against another, or nil.
func (all claims) find(subject, object string) *claim {
	for _, c := range all {
		if c.subject == subject && c.object == object {
			return c
		}
	}
	return nil
}

func (all *claims) add(subject, object string, m *measure) {
	c := all.find(subject, object)
	if c == nil {
		c = &claim{subject: subject, object: object}
		*all = append(*all, c)
	}
	c.measures = append(c.measures, m)
}

// where names some measures. A run of steps is given by its ends.
func (c *comparison) where(measures []*measure) string {
	if len(measures) == len(c.shown) && len(measures) > 2 {
		return "every measure"
	}
	var names []string
	for from := 0; from < len(measures); from++ {
		to, first := from, slices.Index(c.shown, measures[from])
		isNext := func(m *measure) bool {
			return m.isStep() && m.curve() == measures[from].curve() && slices.Index(c.shown, m) == first+to+1-from
		}
		for measures[from].isStep() && to+1 < len(measures) && isNext(measures[to+1]) {
			to++
		}
		if to > from {
			names = append(names, stepText(measures[from].step)+" to "+measures[to].name)
			from = to
		} else {
			names = append(names, measures[from].name)
		}
	}
	return say.And(names)
}

// differences says which group sees better than which, and where.
func (c *comparison) differences(f *study.Family, pairs []study.Pair) string {
	switch {
	case f.Tested() == 0:
		return ""
	case len(pairs) == 1:
		return c.oneDifference(pairs[0])
	case f.Rejected == 0:
		return fmt.Sprintf("No difference between the groups is significant, in %s.", say.Plural(f.Tested(), "comparison"))
	}
	var all claims
	for _, p := range pairs {
		if better := c.better(p); p.Significant && len(all) <= mostClauses {
			all.add(c.itemName(better), c.itemName(otherOf(p, better)), c.measureAt(p.A))
		}
	}
	if len(all) > mostClauses {
		return say.Sentences(f.CountDiffering("mean acuity"), c.extremes(f))
	}
	slices.SortStableFunc(all, func(a, b *claim) int { return strings.Compare(a.subject, b.subject) })
	var text strings.Builder
	for i, claim := range all {
		switch {
		case i == 0:
			text.WriteString(claim.subject + " sees better")
		case all[i-1].subject == claim.subject:
			text.WriteString(", and")
		default:
			text.WriteString(". " + claim.subject + " sees better")
		}
		fmt.Fprintf(&text, " than %s at %s", claim.object, c.where(claim.measures))
	}
	return text.String() + "."
}

// extremes names the groups that see significantly better than each other one at some measure, or worse.
func (c *comparison) extremes(f *study.Family) string {
	var all claims
	k := len(c.groups)
	for _, end := range []struct {
		word string
		sign float64
	}{{"best", 1}, {"worst", -1}} {
		for item, own := range c.means {
			isBeyond := func(other means.Mean) bool { return end.sign*(other.Mean-own.Mean) < 0 }
			if f.DiffersFrom(item) == k-1 && !slices.ContainsFunc(c.means[item/k*k:][:k], isBeyond) {
				all.add(c.itemName(item), end.word, c.measureAt(item))
			}
		}
	}
	var clauses []string
	for i, claim := range all {
		verb := ""
		if i == 0 {
			verb = " sees"
		}
		clauses = append(clauses, fmt.Sprintf("%s%s %s at %s", claim.subject, verb, claim.object, c.where(claim.measures)))
	}
	if clauses == nil {
		return ""
	}
	return strings.Join(clauses, "; ") + "."
}

func (c *comparison) oneDifference(p study.Pair) string {
	better := c.better(p)
	other := otherOf(p, better)
	low, high := p.Interval(c.Alpha())
	if better == p.A {
		low, high = -high, -low
	}
	size := fmt.Sprintf("%s logMAR (%s %s; p = %s)", page.Fixed(math.Abs(p.Difference), digits),
		page.Confidence(c.Alpha()), page.Range(low, high, digits), page.P(p.P))
	leader, at := c.itemName(better), c.measureAt(p.A).name
	if p.Significant {
		return fmt.Sprintf("%s sees better than %s at %s, by %s.", leader, c.itemName(other), at, size)
	}
	return fmt.Sprintf("%s and %s do not differ significantly at %s: %[1]s leads by %[4]s.",
		leader, c.itemName(other), at, size)
}

// disagreement names the measures at which ranks find a difference that a few poor eyes may hide from the means.
func (c *comparison) disagreement(pairs []study.Pair) string {
	strict, level := infer.FromValue(c.Alpha()/float64(len(pairs))), infer.FromValue(c.Alpha())
	var measures []*measure
	for _, p := range pairs {
		onlyRanksDiffer := c.rankP(p).AtMost(strict) && p.P.Tested() && !p.P.AtMost(level)
		if m := c.measureAt(p.A); onlyRanksDiffer && !slices.Contains(measures, m) {
			measures = append(measures, m)
		}
	}
	if measures == nil {
		return ""
	}
	return "At " + c.where(measures) + " the ranks show a difference that the means do not; a few poor eyes can hide one."
}
