// Package refraction is the study of which IOL power formula predicts best, after
// Holladay et al. (2021). Its rows are eyes, and its items are formulas.
package refraction

import (
	"context"
	"slices"

	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
)

// Name is that of the kind of study.
const Name = "refraction"

// Kind is the refraction study.
type Kind struct{}

// Profile implements [study.Kind].
func (Kind) Profile() study.Profile {
	return study.Profile{
		Name:      Name,
		Title:     "IOL formula study",
		Item:      "formula",
		Picks:     "Formulas",
		HasSpares: true,
		Settings: slices.Concat(study.OfEyes, []*study.Setting{
			Include.Setting, Zero.Setting, contest.BothEyes.Setting, MaxError.Setting,
			Constant.Setting, Folds.Setting, FitHaigis.Setting, KIndex.Setting, Values.Setting,
		}),
		Defaults: sharedDefaults,
		Quantity: quantityOf,
		Cuts:     []study.Choice{{Value: byLength, Note: "short, medium and long eyes"}},
	}
}

// Layout implements [study.Kind].
func (Kind) Layout(settings study.Settings) loaders.Layout {
	return loaders.Layout{
		Name:      Name,
		Roles:     roles,
		Needs:     "a formula, the biometry (al, k1, k2, iol_power, seq)",
		Example:   "formula=HEADER",
		Saved:     savedRoles,
		Fillers:   loaders.WordList("refraction refractive rx mr minus neg negative ve plus"),
		Interpret: interpretHeader,
		Qualifies: qualifies,
		Recognise: recognise,
		Read:      func(sheet *loaders.Sheet) error { return read(sheet, Values.In(settings)) },
		Stack:     stack,
		Finish:    finish,
	}
}

// Views implements [study.Kind].
func (k Kind) Views() []study.View {
	return slices.Concat(contest.FamilyViews(k), []study.View{
		summaryView,
		cohortView,
		sharesView,
		boxesView,
		trendView,
		distributionView,
		normalityView,
		predictsView,
		scatterView,
	}, contest.Views(k), []study.View{
		contest.MethodsView,
		sampleSizeView,

		study.DataView,
		eyesView,
		constantsView,
		surgeonsView,
		auditView,
		protocolView,
	})
}

// Analyse implements [study.Kind].
func (Kind) Analyse(ctx context.Context, r *study.Request) (study.Analysis, error) {
	return analyse(ctx, r)
}
