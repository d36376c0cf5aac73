// Package chart is the study of whether one lens gives better sight than another, on the
// acuities that clinics record. Its rows are eyes at visits, and its items are groups, at each measure.
package chart

import (
	"context"
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
)

// Name is that of the kind of study.
const Name = "chart"

// Kind is the chart study.
type Kind struct{}

// Profile implements [study.Kind].
func (Kind) Profile() study.Profile {
	return study.Profile{
		Name:       Name,
		Title:      "Chart acuity study",
		Item:       "group",
		Picks:      "Compared",
		HidesItems: hidesGroups,
		Defaults:   sharedDefaults,
		Settings: slices.Concat(study.OfEyes, []*study.Setting{
			study.By.Setting, Measures.Setting, Control.Setting, Scale.Setting, OffChart.Setting,
		}),
	}
}

// Layout implements [study.Kind].
func (Kind) Layout(settings study.Settings) loaders.Layout {
	r := reading{scales: Scale.In(settings), grades: OffChart.In(settings)}
	return loaders.Layout{
		Name:      Name,
		Roles:     roles,
		Needs:     "a chart acuity (such as UDVA)",
		Example:   "acuity=HEADER",
		Interpret: interpretHeader,
		Qualifies: qualifies,
		Recognise: recognise,
		Read:      r.read,
		Stack:     stack,
		Finish:    finish,
	}
}

// Views implements [study.Kind].
func (Kind) Views() []study.View {
	return slices.Concat(familyViews(), []study.View{
		summaryView,
		defocusView,

		changeView,
		sensitivityView,
		sampleSizeView,

		study.DataView,
		eyesView,
	})
}

// Analyse implements [study.Kind].
func (Kind) Analyse(ctx context.Context, r *study.Request) (study.Analysis, error) {
	return analyse(ctx, r)
}
