package refraction

import (
	"context"
	"slices"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/iol"
)

// analysis is a refraction study under one value of the settings.
type analysis struct {
	*study.Request
	key       cohortKey
	lenses    lenses
	cohort    *cohort
	account   *study.Account
	audit     *targetAudit // nil in every view but its own
	offCentre []lensMean   // the means of errors as found that are not zero
}

func analyse(ctx context.Context, r *study.Request) (*analysis, error) {
	a := &analysis{Request: r, key: cohortKeyOf(r), lenses: lensesOf(r.Data)}
	if err := a.checkTuning(); err != nil {
		return nil, err
	}
	var err error
	if a.cohort, err = cohortStage.Get(ctx, r.Study, a.key); err != nil {
		return nil, err
	}
	if err := a.checkFits(a.cohort.formulas); err != nil {
		return nil, err
	}
	a.account = a.newAccount()
	if r.View.Name == auditName {
		a.audit = a.newAudit()
	}
	if a.offCentre, err = a.findOffCentre(ctx); err != nil {
		return nil, err
	}
	return a, nil
}

// checkTuning refuses or declines the settings of formulas that the data cannot give.
func (a *analysis) checkTuning() error {
	for _, constant := range a.key.constants.all() {
		if err := constant.check(a.Data); err != nil {
			return err
		}
	}
	computable := slices.DeleteFunc(iol.Formulas(), func(model iol.Formula) bool {
		return lacking(a.Data, &model) != nil
	})
	if !slices.ContainsFunc(computable, func(model iol.Formula) bool { return model.Has(iol.A1) }) {
		a.Decline(FitHaigis.Setting, "Haigis cannot be computed from this file")
	}
	if a.key.zero == zeroNone {
		a.Decline(Folds.Setting, "nothing is zeroed")
	}
	if len(a.Data.Items) == 0 {
		a.Decline(Values.Setting, "the file brings no formula of its own")
	}
	switch cornea, _ := corneaRoles(a.Data); {
	case len(computable) == 0:
		a.Decline(KIndex.Setting, "no formula can be computed from this file")
	case cornea == r1:
		a.Decline(KIndex.Setting, "the file gives the cornea's radii, which need no index")
	}
	return nil
}

// Overview implements [study.Analysis].
func (a *analysis) Overview() study.Overview {
	if a.audit != nil {
		return a.auditOverview()
	}
	return study.Overview{
		Account:  a.account,
		Basis:    a.basisOf(a.account, a.cohort.Rows, a.zeroingBasis()),
		Provisos: a.provisos(),
		Caveats:  a.caveats(),
		Absent:   a.absences(),
	}
}

// zeroingBasis says in a word how the errors came about, or is "".
func (a *analysis) zeroingBasis() string {
	switch {
	case len(a.cohort.Rows) == 0 || len(a.cohort.formulas) == 0:
	case a.isCrossValidated():
		return "cross-validated"
	case a.treated(fixed, converted, fromFile).formulas != nil:
		return "fixed constants"
	case a.offCentre != nil:
		return string(asFound)
	case a.treated(asFound).formulas == nil:
		return "zeroed"
	}
	return ""
}

func (a *analysis) basisOf(account *study.Account, rows []int32, zeroing string) []string {
	basis := []string{account.Headline(say.Plural(account.In, "eye"))}
	basis = append(basis, say.NonEmpty(a.VisitBasis(a.cohort.choice, rows), zeroing)...)
	if a.key.include != "" {
		basis = append(basis, "include "+a.ShownFilter(a.key.include))
	}
	return basis
}

// grouping follows --by, or else takes the first of some ways to divide the eyes, then files, lenses or groups.
func (a *analysis) grouping(preferred ...string) (*study.Grouping, error) {
	usual := []string{loaders.FileName.Name, loaders.Lens.Name, loaders.Group.Name}
	if a.lenses.field != nil {
		usual[1] = a.lenses.field.Name
	}
	return a.Grouping(study.By.In(a.Settings), append(preferred, usual...)...)
}
