package contest

import (
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/accuracy"
	"iolbench/stats/order"
)

// wording is what the matrix, the step-up plot and the pair list say of formulas.
func (c *comparison) wording() study.Wording {
	w := study.Wording{
		Finding:     c.finding,
		About:       c.about,
		Method:      c.method,
		ReportCells: []study.CellKind{study.AdjustedCells, study.DifferenceCells},
	}
	if c.namesTheBetter() {
		w.Verdict = func(pair study.Pair) string {
			return say.Clean(c.ranked[pair.A].Name) + " is significantly better"
		}
	}
	if !c.cohort.Key.Clustered {
		w.SlowDetail = func(pair study.Pair) string {
			p := c.cohort.Wilcoxon(c.ranked[pair.A].Formula, c.ranked[pair.B].Formula)
			return "Wilcoxon on |error| p " + page.P(p)
		}
	}
	if c.test == nemenyi {
		w.Notes = []string{c.friedmanNote() + " Nemenyi's p is familywise, so it is not adjusted again."}
	}
	return w
}

// friedmanNote gives the overall test that comes before Nemenyi's.
func (c *comparison) friedmanNote() string {
	friedman := c.tests.friedman
	return fmt.Sprintf("Friedman's test of absolute errors: chi-square %s on %d df, p = %s.",
		page.Fixed(friedman.Statistic, 1), len(c.ranked)-1, page.P(friedman.P))
}

func (c *comparison) finding(f *study.Family) string {
	return say.Sentences(c.verdictOf(f), c.tiedMedians())
}

// tiedMedians warns that coarse errors leave the median blind.
func (c *comparison) tiedMedians() string {
	const coarse = 0.1 // D
	if c.metric.Kind != accuracy.MedAE || order.Decimal(c.ranked[0].Value-c.ranked[1].Value) != 0 {
		return ""
	}
	isFine := func(e float64) bool {
		gap := math.Abs(math.Abs(e) - c.ranked[0].Value)
		return gap > order.Tolerance && gap < coarse
	}
	if slices.ContainsFunc(c.cohort.ErrorsOf(c.ranked[0].Formula), isFine) {
		return ""
	}
	return "The errors are so coarsely rounded that medians tie; MAE can tell more."
}

func (c *comparison) verdictOf(f *study.Family) string {
	switch {
	case c.key.equalMeans:
		return equalMeansFinding
	case f.Tested() == 0:
		return "No pair can be tested: the errors are constant, or differ in too few eyes."
	case c.metric.Kind == accuracy.Mean:
		return f.CountDiffering(c.metric.Title())
	}
	extreme, side := "lowest", "below"
	if c.metric.higherIsBetter() {
		extreme, side = "highest", "above"
	} else if f.Familywise {
		side = "different in absolute error from"
	}
	value := func(item int) string { return page.Fixed(c.ranked[item].Value, f.Digits) }
	others := len(f.Items) - 1
	if f.Rejected == 0 {
		return fmt.Sprintf("The formulas cannot be told apart: %s runs from %s (%s) to %s (%s), "+
			"and no pair differs significantly.", f.Measure, value(0), f.ItemName(0), value(others), f.ItemName(others))
	}
	lead := fmt.Sprintf("%s has the %s %s (%s)", f.ItemName(0), extreme, f.Measure, value(0))
	switch beaten := f.DiffersFrom(0); {
	case beaten == 0:
		return lead + ", but cannot be told apart from any other formula."
	case others == 1:
		return fmt.Sprintf("%s, significantly %s %s.", lead, side, f.ItemName(1))
	case beaten == others:
		return fmt.Sprintf("%s, significantly %s each of the other %d.", lead, side, others)
	default:
		return fmt.Sprintf("%s, significantly %s %d of the other %d; it cannot be told apart from %s.",
			lead, side, beaten, others, rivalsOfFirst(f))
	}
}

// rivalsOfFirst names the formulas that do not differ from the first, or counts them if they are many.
func rivalsOfFirst(f *study.Family) string {
	const mostNamed = 3
	var names []string
	for item := 1; item < len(f.Items); item++ {
		if !f.Significant(0, item) {
			names = append(names, f.ItemName(item))
		}
	}
	if len(names) > mostNamed {
		return "the rest"
	}
	return say.And(names)
}

func (c *comparison) about(item int) []string {
	e := c.ranked[item]
	lines := []string{c.metric.Title() + " " + page.Fixed(e.Value, c.metric.Digits())}
	if c.cohort.Zeroing != nil {
		return append(lines, "errors "+c.cohort.Zeroing.Origin(e.Formula))
	}
	return lines
}
