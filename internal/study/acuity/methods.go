package acuity

import (
	"cmp"
	"fmt"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/psychometric"
)

var (
	mita2020 = page.Source{
		Citation: "Mita et al. 2020",
		Reference: "Mita N, Sasaki H, Yamauchi T, Kani K, Tabuchi A, Hara H. The visual acuity measurement " +
			"and its multiple testing for patients implanted with intraocular lenses during the cataract " +
			"surgery. Statistica Applicata - Italian Journal of Applied Statistics 2020;32. " +
			"doi:10.26398/IJAS.0032-015.",
	}
	wichmann2001 = page.Source{
		Citation: "Wichmann and Hill 2001",
		Reference: "Wichmann FA, Hill NJ. The psychometric function: I. Fitting, sampling, and " +
			"goodness of fit. Percept Psychophys 2001;63:1293-1313.",
	}
	landis1978 = page.Source{
		Citation: "Landis et al. 1978",
		Reference: "Landis JR, Heyman ER, Koch GG. Average partial association in three-way contingency " +
			"tables: a review and discussion of alternative tests. Int Stat Rev 1978;46:237-254.",
	}
	gehan1965 = page.Source{
		Citation: "Gehan 1965",
		Reference: "Gehan EA. A generalized Wilcoxon test for comparing arbitrarily singly-censored " +
			"samples. Biometrika 1965;52:203-223.",
	}
)

// Methods implements [study.Analysis].
func (a *analysis) Methods() page.Prose {
	var text page.Prose
	if len(a.picked) == 0 {
		return text
	}
	text.Say("A psychometric function with a %s link and a guessing rate of %s was fitted to each test of "+
		"an eye by maximum likelihood, and the threshold taken midway between its floor and ceiling (%s).",
		a.key.link, cmp.Or(sharedGuess(a.picked), "one over the number of alternatives"), text.Cite(mita2020))
	a.sayLapses(&text)
	if n := countWith(psychometric.Penalised, a.picked); n > 0 {
		text.Say("In %s the likelihood had no finite maximum, and was penalised by Jeffreys' prior.", a.ofAllFits(n))
	}
	if n := count(a.picked, (*fit).HasBound); n > 0 {
		text.Say("In %s the threshold lay outside the tested levels, and was reported as a bound.", a.ofAllFits(n))
	}
	if n := count(a.picked, (*fit).isUnplaced); n > 0 {
		text.Say("In %s the answers did not improve with size, and gave no threshold.", a.ofAllFits(n))
	}
	return text
}

func (a *analysis) sayLapses(text *page.Prose) {
	switch lapse := a.key.lapse; {
	case lapse.fitted:
		kept := "none of the fits"
		if n := count(a.picked, (*fit).hasSlips); n > 0 {
			kept = a.ofAllFits(n)
		}
		text.Say("A lapse rate of up to %g (%s) was added where it raised twice the log-likelihood by more "+
			"than 2.71 and either changed the kind of result or moved the threshold by more than its "+
			"standard error, which it did in %s.", psychometric.MostLapse, text.Cite(wichmann2001), kept)
	case lapse.rate > 0:
		text.Say("The lapse rate was fixed at %g.", lapse.rate)
	}
}

func (a *analysis) ofAllFits(n int) string {
	return fmt.Sprintf("%s of %s", say.Count(n), say.Plural(len(a.picked), "fit"))
}
