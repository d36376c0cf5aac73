package chart

import (
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
)

var (
	welch1947 = page.Source{
		Citation: "Welch 1947",
		Reference: "Welch BL. The generalization of Student's problem when several different population variances " +
			"are involved. Biometrika 1947;34:28-35.",
	}
	bell2002 = page.Source{
		Citation: "Bell and McCaffrey 2002",
		Reference: "Bell RM, McCaffrey DF. Bias reduction in standard errors for linear regression with multi-stage " +
			"samples. Surv Methodol 2002;28:169-181.",
	}
	hesterberg2015 = page.Source{
		Citation: "Hesterberg 2015",
		Reference: "Hesterberg TC. What teachers should know about the bootstrap: resampling in the undergraduate " +
			"statistics curriculum. Am Stat 2015;69:371-386.",
	}
)

// Methods implements [study.Analysis].
func (a *analysis) Methods() page.Prose {
	var text page.Prose
	text.Say("Acuities were converted to logMAR, with 0.02 for each letter.")
	rows := slices.Concat(a.rowsInView()...)
	if slices.ContainsFunc(a.shown, func(m *measure) bool { return m.offChart(rows) > 0 }) {
		g := OffChart.In(a.Settings)
		text.Say("Counting fingers, hand movements, light perception and none were taken as %g, %g, %g and %g.",
			g[0], g[1], g[2], g[3])
	}
	if a.schedule.IsOwn {
		text.Say("Each eye was analysed at its %s.", a.visitName(a.visit))
	} else if name := a.visitName(a.visit); name != "" {
		text.Say("The visit analysed was %s.", name)
	}
	if slices.ContainsFunc(a.shown, func(m *measure) bool { return m.isBinocular }) {
		text.Say("A binocular acuity counted once for each patient.")
	}
	if eyes, patients := a.eyesSeen(a.fates); eyes > patients {
		text.Say("Both eyes counted, with every variance clustered by patient (%s).", text.Cite(bell2002))
	}
	return text
}

// method begins the sentence on the pairs. That on a margin goes before it.
func (c *comparison) method(text *page.Prose) string {
	if c.hasMargin() {
		text.Say("A group was non-inferior to another if the one-sided %s bound of their difference was within %g logMAR.",
			c.oneSided(), c.margin())
	}
	test := "the " + pairedTest + ", since each patient had an eye in both"
	if c.Tests.Name != pairedTest {
		test = "Welch's test of means (" + text.Cite(welch1947) + ")"
		if mixed, _ := c.inTwoGroups(); mixed > 0 {
			test += ", less the covariance of the " + say.Plural(mixed, "patient") + " with an eye in each of two groups"
		}
	}
	check := "the Mann-Whitney test"
	if eyes, patients := c.eyesSeen(c.fates); eyes > patients {
		check += " with its variance clustered by patient"
	}
	return "Each pair of groups was compared at each measure by " + test + ", and as a check by " + check
}

func (a *analysis) defocusMethods() page.Prose {
	var text page.Prose
	text.Say("Depth of focus was the defocus from 0 D towards minus at which a group's mean curve first crossed logMAR %g, "+
		"by linear interpolation; its interval was the expanded percentile one (%s), from %s of patients.",
		usefulAcuity, text.Cite(hesterberg2015), say.Plural(a.resamples(), "resample"))
	study.SayBlocks(&text, a.Overview().Account.In)
	return text
}

func (a *analysis) changeMethods(changes, corrections int) page.Prose {
	var text page.Prose
	if changes > 0 {
		text.Say("For change, the earlier visits counted too, which made %s. "+
			"They were compared within each group by the paired t test, and those p-values were %s.",
			say.Plural(len(slices.Concat(a.rowsInView()...)), "row"), study.AdjustedBy(&text, a.procedure()))
	}
	if corrections > 0 {
		text.Say("Uncorrected acuity was compared with corrected by the paired t test, in a family of its own.")
	}
	return text
}
