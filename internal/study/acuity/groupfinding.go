package acuity

import (
	"fmt"
	"math"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

// finding gives the first row in full, the other visits in short, and who is left out.
func (c *groupComparison) finding() string {
	return say.Sentences(c.account(c.tests[0]), c.otherVisits(), c.leftOut())
}

// account is all that there is to say of one visit.
func (c *groupComparison) account(t *groupTest) string {
	lines := c.accountLines(t)
	switch {
	case t.label == "":
	case t == c.tests[0] && c.ordered && c.lopsided == nil:
		lines[0] = "At the last visit (" + t.label + ") " + lowerFirst(lines[0])
	default:
		lines[0] = "At " + t.label + " " + lowerFirst(lines[0])
	}
	return say.Sentences(lines...)
}

func lowerFirst(sentence string) string { return strings.ToLower(sentence[:1]) + sentence[1:] }

// accountLines put the causes before the means, since a small screen shows only the start.
func (c *groupComparison) accountLines(t *groupTest) []string {
	farEffect, withoutFar := c.farEyes(t)
	return say.NonEmpty(c.verdict(t), chartsDiffer(t), farEffect, c.disagreement(t),
		c.meansInWords(t), withoutFar, withoutThreshold(t))
}

// verdicts are those of the two tests, after allowing for the other visits.
// Where the curves cannot be compared, the ranks speak for both.
func (c *groupComparison) verdicts(t *groupTest) (curves, ranks bool) {
	ranks = c.isSignificant(t.ranks.adjusted)
	if !t.curves.raw.Tested() {
		return ranks, ranks
	}
	return c.isSignificant(t.curves.adjusted), ranks
}

// agree reports whether the two tests do, at one visit by itself.
func (c *groupComparison) agree(t *groupTest) bool {
	return c.isSignificant(t.curves.raw) == c.isSignificant(t.ranks.raw)
}

func (c *groupComparison) verdict(t *groupTest) string {
	groups := fmt.Sprintf("The %d groups", len(t.groups))
	p, rank := "p = "+page.P(t.curves.adjusted), "rank p = "+page.P(t.ranks.adjusted)
	if c.hasVisits() {
		p, rank = "adj. "+p, "adj. "+rank
	}
	both := p + ", " + rank
	if !t.curves.raw.Tested() {
		both = rank
	}
	switch curves, ranks := c.verdicts(t); {
	case curves && ranks:
		return fmt.Sprintf("%s differ%s (%s).", groups, c.betterGroup(t), both)
	case curves:
		return fmt.Sprintf("%s differ in their curves (%s), but the rank test disagrees (%s).", groups, p, rank)
	case ranks:
		return fmt.Sprintf("The tests disagree: ranks show a difference (%s), and curves miss it (%s).", rank, p)
	case len(t.fits()) < fewestToPermute:
		return fmt.Sprintf("%s have only %s in all, too few to show a difference.", groups, say.Plural(len(t.fits()), "eye"))
	}
	return fmt.Sprintf("%s show no clear difference (%s).", groups, both)
}

// fewestToPermute is the least number of eyes with which two groups can reach p = 0.05.
const fewestToPermute = 7

// betterGroup names one of two, where the interval of their difference bears it out, or the ranks if there is none.
func (c *groupComparison) betterGroup(t *groupTest) string {
	d := t.differences[0]
	if len(t.groups) > 2 || d.P.Tested() && !c.isSignificant(d.P) {
		return ""
	}
	better := d.b
	if t.lead()*c.picked[0].Direction() < 0 {
		better = d.a
	}
	return ", in favour of " + better
}

// lead has the sign of the first group's thresholds minus the second's.
func (t *groupTest) lead() float64 {
	if d := t.differences[0]; d.P.Tested() {
		return d.Difference
	}
	return t.rankLead
}

// chartsDiffer says why the curves are not compared, if they are not.
func chartsDiffer(t *groupTest) string {
	g, isOff := t.offChart()
	if !isOff {
		return ""
	}
	return "The curves cannot be compared: most of " + g.label + " lie beyond a chart that ends sooner than the others'."
}

// meansInWords gives the difference of two groups, or the range of more.
func (c *groupComparison) meansInWords(t *groupTest) string {
	var unknown []string
	lowest, highest := 0, 0
	for g, mean := range t.means {
		switch {
		case math.IsNaN(mean.Mean):
			unknown = append(unknown, t.groups[g].label)
		case mean.Mean < t.means[lowest].Mean:
			lowest = g
		case mean.Mean > t.means[highest].Mean:
			highest = g
		}
	}
	if unknown != nil {
		return "There are too few thresholds to give a mean for " + say.And(unknown) + "."
	}
	if d := t.differences[0]; len(t.groups) == 2 {
		return fmt.Sprintf("Mean %s, %s minus %s: %s.", c.scale.Title, d.a, d.b, c.differenceInWords(d))
	}
	mean := func(g int) string {
		return page.Fixed(t.means[g].Mean, c.scale.thresholdDigits(c.picked)) + " (" + t.groups[g].label + ")"
	}
	return fmt.Sprintf("Mean %s runs from %s to %s.", c.scale.Title, mean(lowest), mean(highest))
}

func (c *groupComparison) differenceInWords(d meanDifference) string {
	digits := c.scale.differenceDigits(c.picked)
	text := page.Fixed(d.Difference, digits)
	if low, high := d.Interval(c.Alpha()); !math.IsNaN(low) {
		text += " (" + interval{alpha: c.Alpha(), low: low, high: high}.text(digits) + ")"
	}
	return text
}

// withoutThreshold says how such eyes count, and in which groups they are.
func withoutThreshold(t *groupTest) string {
	tally := func(what string, holds func(*fit) bool) string {
		var counts []string
		for _, g := range t.groups {
			if n := count(g.fits, holds); n > 0 {
				counts = append(counts, fmt.Sprintf("%s of %s %s", say.Count(n), say.Count(len(g.fits)), g.label))
			}
		}
		if counts == nil {
			return ""
		}
		return what + ": " + say.ShortList(counts) + "."
	}
	return say.Sentences(
		tally("Better than the levels tested, and counted as bounds", (*fit).isBetterThanTested),
		tally("Worse than the levels tested, and counted as bounds", (*fit).isWorseThanTested),
		tally("Not improving with size, and counted in p alone", (*fit).isUnplaced))
}

// otherVisits sorts all but the first row by verdict.
func (c *groupComparison) otherVisits() string {
	var differ, disagree, unclear []string
	for _, t := range c.tests[1:] {
		switch curves, ranks := c.verdicts(t); {
		case curves && ranks:
			differ = append(differ, t.label+c.direction(t))
		case curves || ranks:
			disagree = append(disagree, t.label)
		default:
			unclear = append(unclear, t.label)
		}
	}
	return say.Sentences(
		listing("The groups differ at ", differ),
		listing("The tests disagree at ", disagree),
		listing("There is no clear difference at ", unclear))
}

// direction says which way two groups differ at a visit, and marks one that reverses the first row's.
func (c *groupComparison) direction(t *groupTest) string {
	if len(c.division.groups) > 2 {
		return ""
	}
	favour := c.betterGroup(t)
	if t.lead()*c.tests[0].lead() < 0 {
		favour = ", the other way round" + favour
	}
	if favour == "" {
		return ""
	}
	return " (" + strings.TrimPrefix(favour, ", ") + ")"
}

func listing(opening string, labels []string) string {
	if labels == nil {
		return ""
	}
	return opening + say.And(labels) + "."
}

func (c *groupComparison) leftOut() string {
	var said []string
	if c.staggered {
		said = append(said, "The groups were tested at different visits.")
	}
	if c.hasVisits() && !c.ordered {
		said = append(said, "The labels do not say which visit is the last.")
	}
	said = append(said, listing("Only one group was tested at ", c.lopsided))
	if c.ungrouped > 0 {
		said = append(said, fmt.Sprintf("Left out with no %s: %s.", c.column, say.Plural(c.ungrouped, nounFor(c.picked))))
	}
	return say.Sentences(said...)
}
