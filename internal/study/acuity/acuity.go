// Package acuity is the study of whose visual acuity differs, after Mita et al.
// (2020). Its rows are trials or counts of answers, and its items are patients.
package acuity

import (
	"context"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
)

// Name is that of the kind of study.
const Name = "acuity"

// Kind is the acuity study.
type Kind struct{}

// Profile implements [study.Kind].
func (Kind) Profile() study.Profile {
	return study.Profile{
		Name:       Name,
		Title:      "Visual acuity study",
		Item:       "patient",
		Picks:      "Patients",
		HidesItems: func(*study.Request) bool { return true },
		Defaults:   sharedDefaults,
		// The groups of --by are never pooled into one fit, so it bears on every view.
		Settings: slices.Concat(study.OfEyes, []*study.Setting{
			Guess.Setting, Lapse.Setting, Link.Setting, study.By.Setting,
		}),
	}
}

// Layout implements [study.Kind].
func (Kind) Layout(settings study.Settings) loaders.Layout {
	return loaders.Layout{
		Name:      Name,
		Roles:     roles,
		Needs:     "acuity answers (a stimulus and correct)",
		Example:   "correct=HEADER",
		Interpret: interpretHeader,
		Recognise: recognise,
		Read:      func(sheet *loaders.Sheet) error { return read(sheet, settings.Has(Guess.Setting)) },
		Saved:     savedRoles,
		Fillers:   fillers,
		Prepare:   prepareFrACT,
		Finish:    dropCopies,
		Stack:     stack,
	}
}

// Views implements [study.Kind].
func (Kind) Views() []study.View {
	return slices.Concat(familyViews(), []study.View{
		thresholdsView,
		curvesView,

		groupsView,
		changeView,
		sensitivityView,
		powerView,

		study.DataView,
	})
}

// Analyse implements [study.Kind].
func (Kind) Analyse(ctx context.Context, r *study.Request) (study.Analysis, error) {
	return analyse(ctx, r)
}
