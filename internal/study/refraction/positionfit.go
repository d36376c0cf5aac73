package refraction

import (
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/say"
	"iolbench/internal/study"
)

// positionFits says what came of --haigis three in some formulas: whether a1 and
// a2 were fitted for any lens, and in a sentence each, where they were not.
func (a *analysis) positionFits(formulas []*formula) (fitted bool, failures []string) {
	for _, f := range formulas {
		var failed []string
		for lens, c := range f.lenses {
			fitted = fitted || c.fitted
			if c.fitFailure != nil && a.cohort.basis[lens] > 0 {
				failed = append(failed, fmt.Sprintf("%s (%v)", a.describeLenses(lens)[0], c.fitFailure))
			}
		}
		if failed != nil {
			slices.Sort(failed)
			failures = append(failures,
				fmt.Sprintf("In %s, a1 and a2 were not fitted for %s.", f.Name, say.ShortList(failed)))
		}
	}
	return fitted, failures
}

// checkFits refuses --haigis three if it could be honoured for no lens.
func (a *analysis) checkFits(formulas []*formula) error {
	if fitted, failures := a.positionFits(formulas); !fitted && failures != nil {
		return study.Usagef("--haigis three: %s", strings.TrimSuffix(failures[0], "."))
	}
	return nil
}
