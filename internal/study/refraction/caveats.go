package refraction

import (
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/loaders"
)

// caveats give the detail of what was done to the eyes and their errors.
func (a *analysis) caveats() []string {
	_, fitFailures := a.positionFits(a.cohort.formulas)
	return slices.Concat(
		say.NonEmpty(a.spareCaveat(), a.gapsCaveat(), a.rareCaveat(), a.flatCaveat(), a.offCentreCaveat()),
		a.gappyCaveats(),
		say.NonEmpty(a.patientsCaveat()),
		fitFailures)
}

func (a *analysis) spareCaveat() string {
	var names []string
	for _, f := range formulasOf(a.Data) {
		if f.computed() && !f.model.IsWangKoch() {
			names = append(names, f.Name)
		}
	}
	if names == nil || !bringsEnough(a.Data) || a.key.picks.NamesAll() {
		return ""
	}
	return "The file's own formulas are compared. " + say.And(names) + " can be computed too: --only picks them."
}

func (a *analysis) gapsCaveat() string {
	gaps := a.cohort.losses.gaps
	if len(gaps) == 0 || len(gaps) == 1 && gaps[0].lengths.known == 0 {
		return "" // the account says as much
	}
	var parts []string
	for _, gap := range gaps {
		parts = append(parts, fmt.Sprintf("%v, %s%v", gap.cause, say.Plural(gap.eyes, "eye"), gap.lengths))
	}
	return "Lost to gaps: " + strings.Join(parts, "; ") + "."
}

func (a *analysis) gappyCaveats() []string {
	var caveats []string
	for _, f := range a.passedOver() {
		caveats = append(caveats, fmt.Sprintf("%s starts unpicked: it has no value in %s%v, "+
			"which the others would lose. --only picks it.",
			f.Name, say.Plural(len(f.Gaps), "eye"), lengthsOf(a.Data, f.Gaps)))
	}
	return caveats
}

func (a *analysis) rareCaveat() string {
	rare := a.cohort.losses.rareLenses
	if rare == nil {
		return ""
	}
	return fmt.Sprintf("Left out, with under %d eyes to zero on: %s. --zero=false keeps them.",
		fewestToZero, say.ShortList(a.describeLenses(rare...)))
}

func (a *analysis) flatCaveat() string {
	flat := a.treated(shiftedFlat).lenses
	if flat == nil {
		return ""
	}
	return fmt.Sprintf("No plausible constant zeroes %s, as happens with powers near 0 D, "+
		"so those errors are shifted flat.", say.And(a.describeLenses(flat...)))
}

func (a *analysis) offCentreCaveat() string {
	var means []string
	for _, m := range a.offCentre {
		text := m.Name + " " + page.Signed(m.value, 3)
		if name := a.lensName(m.lens); name != "" && len(a.lenses.named()) > 1 {
			text += " for " + name
		}
		means = append(means, text)
	}
	if means == nil {
		return ""
	}
	if a.zeroed().formulas != nil {
		return "Some errors are as found, with means that are not zero (" + say.ShortList(means) + "). --zero shifts them."
	}
	return "Errors are as found, and some means are not zero (" + say.ShortList(means) + "). --zero shifts them."
}

func (a *analysis) patientsCaveat() string {
	if a.key.bothEyes && !a.Data.Has(loaders.Patient) {
		return "The file has no patient column, so --eyes both treats every eye as another patient's."
	}
	return ""
}
