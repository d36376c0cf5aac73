package chart

import (
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
)

func (c *comparison) hasMargin() bool { return c.Settings.Has(study.Margin.Setting) }
func (c *comparison) margin() float64 { return study.Margin.In(c.Settings) }

func (c *comparison) marginTest() study.MarginTest {
	return study.MarginTest{Margin: c.margin(), Alpha: c.Alpha()}
}

func (a *analysis) oneSided() string { return fmt.Sprintf("%.6g%%", 100*(1-a.Alpha()/2)) }

// judged lists the items of a pair that get a verdict: both, or where there is a control, the one against it.
func (c *comparison) judged(p study.Pair) []int {
	switch {
	case c.control == nil:
		return []int{p.A, p.B}
	case c.groupAt(p.B) == c.control:
		return []int{p.A}
	}
	return nil
}

// marginVerdict is that of one pair, in a few words.
func (c *comparison) marginVerdict(p study.Pair) string {
	judged := c.judged(p)
	switch {
	case !p.P.Tested():
		return ""
	case len(judged) == 2 && c.marginTest().IsNonInferior(p, p.A) && c.marginTest().IsNonInferior(p, p.B):
		return "each non-inferior"
	}
	if len(judged) == 1 {
		return c.marginTest().Standing(p, p.A)
	}
	var verdicts []string
	for _, item := range judged {
		verdicts = append(verdicts, c.itemName(item)+" "+c.marginTest().Standing(p, item))
	}
	return strings.Join(verdicts, "; ")
}

func (c *comparison) marginFinding(pairs []study.Pair) string {
	pairs = slices.DeleteFunc(slices.Clone(pairs), func(p study.Pair) bool { return !p.P.Tested() || c.judged(p) == nil })
	opening := fmt.Sprintf("With a margin of %g logMAR, ", c.margin())
	switch {
	case len(pairs) == 0 || !c.hasMargin():
		return ""
	case len(c.shown) == 1 && len(pairs) <= 2:
		return opening + c.marginWithBounds(pairs)
	case c.control == nil && len(c.groups) > 2 || len(c.groups) > mostClauses+1:
		return opening + c.marginCounts(pairs)
	}
	return opening + c.marginByGroup(pairs)
}

func (c *comparison) marginWithBounds(pairs []study.Pair) string {
	var sentences []string
	for _, p := range pairs {
		for _, item := range c.judged(p) {
			bound := c.boundInWords(p, item)
			verdict := strings.Replace(c.marginTest().Standing(p, item), study.NotShown, "not shown to be non-inferior", 1)
			sentences = append(sentences, fmt.Sprintf("%s is %s to %s at %s (%s, by the one-sided %s bound).",
				c.itemName(item), verdict, c.itemName(otherOf(p, item)), c.measureAt(item).name, bound, c.oneSided()))
		}
	}
	return say.Sentences(sentences...)
}

// boundInWords gives the end of the interval that an item's verdict rests on.
func (c *comparison) boundInWords(p study.Pair, item int) string {
	switch least, most := c.marginTest().Loss(p, item); {
	case c.marginTest().IsInferior(p, item):
		return "at least " + page.Fixed(least, digits) + " worse"
	case most < 0:
		return "at least " + page.Fixed(-most, digits) + " better"
	case c.marginTest().IsNonInferior(p, item):
		return "at most " + page.Fixed(most, digits) + " worse"
	default:
		return "up to " + page.Fixed(most, digits) + " worse"
	}
}

func (c *comparison) marginCounts(pairs []study.Pair) string {
	count := 0
	for _, p := range pairs {
		if !slices.ContainsFunc(c.judged(p), func(item int) bool { return !c.marginTest().IsNonInferior(p, item) }) {
			count++
		}
	}
	share := say.Count(count) + " of " + say.Plural(len(pairs), "comparison")
	if c.control != nil {
		return share + " with the control show non-inferiority."
	}
	return fmt.Sprintf("%s show non-inferiority both ways; the pairs view has each verdict, "+
		"and --%s names the group to judge against.", share, Control.Flag)
}

func (c *comparison) marginByGroup(pairs []study.Pair) string {
	var everywhere, shown, notShown claims
	for _, p := range pairs {
		for _, item := range c.judged(p) {
			list := &notShown
			if c.marginTest().IsNonInferior(p, item) {
				list = &shown
			}
			subject, object := c.itemName(item), c.itemName(otherOf(p, item))
			list.add(subject, object, c.measureAt(item))
			everywhere.add(subject, object, c.measureAt(item))
		}
	}
	var sentences []string
	for _, pair := range everywhere {
		yes, no := shown.find(pair.subject, pair.object), notShown.find(pair.subject, pair.object)
		if yes == nil {
			sentences = append(sentences, pair.subject+" is nowhere shown to be non-inferior to "+pair.object+".")
			continue
		}
		text := fmt.Sprintf("%s is non-inferior to %s at %s", pair.subject, pair.object, c.where(yes.measures))
		if no != nil {
			text += "; that is not shown at " + c.where(no.measures)
		}
		sentences = append(sentences, text+".")
	}
	return say.Sentences(sentences...)
}
