package contest

import (
	"fmt"
	"slices"

	"iolbench/internal/say"
	"iolbench/stats/infer"
)

// equalMeansFinding stands in for the tests of means that are zero by construction.
const equalMeansFinding = "Zeroing made every mean error zero, so the means are not tested; " +
	"--zero=false compares them as found."

// leaders are the first formula and those that no test at a level shows to be worse.
func (r *ranking) leaders(alpha float64) []string {
	var names []string
	for i, p := range r.places {
		if i == 0 || !r.beats(p, alpha) {
			names = append(names, p.Name)
		}
	}
	return names
}

// beats reports whether the first formula differs from another at a level.
func (r *ranking) beats(other place, alpha float64) bool {
	_, adjusted := r.family.PValues(r.places[0].item, other.item)
	return adjusted.AtMost(infer.FromValue(alpha))
}

// verdict says as much about which formula is best as the tests bear out.
func (r *ranking) verdict(alpha float64) string {
	leaders := r.leaders(alpha)
	switch {
	case r.family.Tested() == 0:
		return "the formulas cannot be tested"
	case len(leaders) == 1:
		return leaders[0] + " ranks first by a significant margin"
	case len(leaders) < len(r.places):
		return say.And(leaders) + " lead, and cannot be told apart"
	case r.anyDiffer(alpha):
		return "no formula is clearly ahead"
	}
	return "the formulas cannot be told apart"
}

func (r *ranking) anyDiffer(alpha float64) bool {
	if r.family.Tested() == 0 {
		return false
	}
	_, least := r.family.PValues(r.family.ItemsAtRank(0))
	return least.AtMost(infer.FromValue(alpha))
}

// finding rests on the leading metric alone. Six metrics would be six chances of a false first place.
func (rs rankings) finding(lead *ranking, alpha float64) string {
	if lead.key.equalMeans {
		return equalMeansFinding
	}
	text := fmt.Sprintf("On %s, %s", lead.title(), lead.verdict(alpha))
	leaders := lead.leaders(alpha)
	if len(leaders) > 1 {
		return text + "."
	}
	var alsoOn []string
	for _, r := range rs {
		if r != lead && slices.Equal(r.leaders(alpha), leaders) {
			alsoOn = append(alsoOn, r.title())
		}
	}
	if alsoOn != nil {
		text += ", as on " + say.And(alsoOn)
	}
	return text + "."
}
