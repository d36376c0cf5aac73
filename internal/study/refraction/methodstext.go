package refraction

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/iol"
)

// Methods implements [study.Analysis].
func (a *analysis) Methods() page.Prose {
	var text page.Prose
	if a.key.include != "" {
		text.Say("The inclusion criteria were: %s.", a.ShownFilter(a.key.include))
	}
	text.Say("Prediction error was the achieved minus the predicted spherical equivalent, "+
		"and all formulas were compared on the same eyes (%s).", text.Cite(holladay2021))
	if visit := a.VisitBasis(a.cohort.choice, a.cohort.Rows); visit != "" {
		text.Say("The outcome was that of %s.", visit)
	}
	a.cohort.SayWhichEyes(&text, a.cohort.has(secondEye))
	if a.cohort.has(doubtful) || a.cohort.failures != nil {
		text.Say("An eye was left out if the error of every formula, picked or not, was beyond %g D, "+
			"and kept otherwise.", a.key.maxError)
	}
	a.sayComputed(&text)
	a.sayZeroing(&text)
	if a.isCrossValidated() {
		text.Say("Errors were cross-validated: patients were dealt into %d parts, and each was zeroed on the others.",
			a.key.folds)
	}
	fitted, failures := a.positionFits(a.cohort.formulas)
	switch {
	case fitted && failures == nil:
		text.Say("Haigis's a1 and a2 were fitted by regression.")
	case fitted:
		text.Say("Haigis's a1 and a2 were fitted by regression where they could be. %s",
			strings.Join(failures, " "))
	}
	return text
}

// sayComputed cites the formulas that were computed, with what they assume.
func (a *analysis) sayComputed(text *page.Prose) {
	var cited []string
	for _, f := range a.cohort.formulas {
		if !f.computed() {
			continue
		}
		citation := text.Cite(formulaSources[cmp.Or(f.model.Base, f.Name)])
		if f.model.IsWangKoch() {
			citation += "; " + text.Cite(wang2011)
		}
		cited = append(cited, fmt.Sprintf("%s (%s)", f.Name, citation))
	}
	if cited == nil {
		return
	}
	cornea := fmt.Sprintf("a keratometer index of %g", a.key.kIndex)
	if first, _ := corneaRoles(a.Data); first == r1 {
		cornea = "the corneal radii"
	} else if a.Data.Has(kIndexRole) {
		cornea = fmt.Sprintf("each eye's own keratometer index (%g where none was given)", a.key.kIndex)
	}
	text.Say("%s %s computed from biometry, with %s and a vertex distance of %d mm.",
		say.And(cited), say.Agreeing(len(cited), "was", "were"), cornea, iol.Vertex)
	if slices.ContainsFunc(a.cohort.formulas, isUnchecked) {
		text.Say(uncheckedWangKoch)
	}
}

// sayZeroing has a sentence for each way in which some errors came about.
func (a *analysis) sayZeroing(text *page.Prose) {
	present := a.scopeOf(func(calibration) bool { return true }).lenses
	tell := func(s scope, sentence string) {
		if s.formulas == nil {
			return
		}
		which := ""
		switch {
		case len(s.lenses) < len(present):
			which = " for " + say.And(a.describeLenses(s.lenses...))
		case len(present) > 1:
			which = " for each lens"
		}
		text.Say(sentence, say.And(s.formulas), which)
	}
	tell(a.treated(optimised), "In %s the lens constant was optimised to a mean error of zero%s.")
	tell(a.treated(fixed), "In %s the lens constant was fixed%s, as the constants table shows.")
	tell(a.treated(converted), "In %s the lens constant%s was converted from the fixed one, "+
		"to the same refraction in an average eye.")
	tell(a.treated(fromFile), "In %s the lens constant%s came from each eye's A-constant, "+
		"converted where need be to the same refraction in an average eye.")
	if a.Data.Has(IOLPower) {
		tell(a.treated(moved), "The supplied errors of %s were brought to a mean of zero%s, "+
			"each in proportion to the effect of lens position on that eye's refraction.")
	} else {
		tell(a.treated(moved), "The supplied errors of %s were shifted to a mean of zero%s.")
	}
	tell(a.treated(shiftedFlat), "The errors of %s were shifted flat to a mean of zero%s, "+
		"since no plausible constant did that.")
	if a.scopeOf(func(c calibration) bool { return c.how == shiftedFlat && !math.IsNaN(c.constant) }).formulas != nil {
		text.Say("Before that shift, formulas were computed with the file's A-constant, or else with %g.", iol.TypicalA)
	}
	tell(a.treated(asFound), "The errors of %s were used as supplied%s, with no zeroing.")
	if apart := a.scopeOf(func(c calibration) bool { return c.apart }).lenses; apart != nil {
		text.Say("With under %d eyes of a lens (%s), each eye was zeroed on the others alone.",
			fewestToZeroSelf, say.ShortList(a.describeLenses(apart...)))
	}
	isZeroed := a.zeroed().formulas != nil
	if isZeroed && a.lenses.field == nil {
		text.Say("No lens was named, so all eyes were taken to have the same one.")
	}
	if isZeroed && a.key.where != "" {
		text.Say("Zeroing came before the filter.")
	}
}
