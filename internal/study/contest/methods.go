package contest

import (
	"iolbench/internal/page"
	"iolbench/stats/accuracy"
)

// The sources of the tests of SDs.
var (
	wilcox2015 = page.Source{
		Citation: "Wilcox 2015",
		Reference: "Wilcox RR. Comparing the variances of two dependent variables. " +
			"J Stat Distrib Appl 2015;2:7.",
	}
	pitman1939 = page.Source{
		Citation:  "Pitman 1939",
		Reference: "Pitman EJG. A note on normal correlation. Biometrika 1939;31:9-12.",
	}
	mcCulloch1987 = page.Source{
		Citation: "McCulloch 1987",
		Reference: "McCulloch CE. Tests for equality of variance for paired data. " +
			"Commun Stat Theory Methods 1987;16:1377-1391.",
	}
	friedman1937 = page.Source{
		Citation: "Friedman 1937",
		Reference: "Friedman M. The use of ranks to avoid the assumption of normality implicit " +
			"in the analysis of variance. J Am Stat Assoc 1937;32:675-701.",
	}
)

// method begins the sentence on the primary comparison.
func (c *comparison) method(text *page.Prose) string {
	if c.key.equalMeans {
		return "Mean errors were not tested, since zeroing had made them zero"
	}
	return "The primary comparison was of " + c.metric.Title() + ", by " + c.testInFull(text)
}

func (c *comparison) testInFull(text *page.Prose) string {
	switch {
	case c.metric.Kind == accuracy.Within:
		return "McNemar's test with continuity correction"
	case c.metric.isCentroid():
		return "Hotelling's paired T-squared"
	case c.metric.isVectorSD():
		return "the paired t test of each eye's squared distance from its formula's centroid"
	case c.metric.Kind == accuracy.MedAE:
		return "the percentile bootstrap"
	case c.metric.Resampled():
		return "the paired bootstrap-t"
	case c.cohort.Key.Clustered:
		return "the Morgan-Pitman test with a cluster-robust (HC3) standard error"
	case c.test == mp:
		return "the Morgan-Pitman test (" + text.Cite(pitman1939) + ")"
	case c.test == sc:
		return "the Morgan-Pitman test with Spearman's correlation (" + text.Cite(mcCulloch1987) + ")"
	case c.test == nemenyi:
		return "Nemenyi's familywise test of absolute errors after Friedman's (" + text.Cite(friedman1937) + ")"
	}
	return "the heteroscedastic (HC4) Morgan-Pitman test (" + text.Cite(wilcox2015) + ")"
}

// SayWhichEyes says what was done about patients with two, given whether some second eye is left out.
func (e *Eyes) SayWhichEyes(text *page.Prose, hasSecondEyes bool) {
	if e.Key.Clustered {
		text.Say("Both eyes of a patient were kept, and tests and intervals were clustered by patient.")
	} else if hasSecondEyes {
		text.Say("One eye of each patient was chosen at random.")
	}
}
