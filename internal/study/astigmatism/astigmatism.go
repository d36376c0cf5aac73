// Package astigmatism is the study of which toric formula predicts best, after Holladay
// et al. (2022), and of what surgery did to the cylinder. Its rows are eyes, and its items are formulas.
package astigmatism

import (
	"context"
	"slices"

	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
)

// Name is that of the kind of study.
const Name = "astigmatism"

// Kind is the astigmatism study.
type Kind struct{}

// Profile implements [study.Kind].
func (Kind) Profile() study.Profile {
	return study.Profile{
		Name:      Name,
		Title:     "Astigmatism study",
		Item:      "formula",
		Picks:     "Formulas",
		HasSpares: true,
		Settings:  slices.Concat(study.OfEyes, []*study.Setting{contest.BothEyes.Setting, Mirror.Setting, Sign.Setting}),
		Defaults:  contest.Defaults,
	}
}

// Layout implements [study.Kind].
func (Kind) Layout(settings study.Settings) loaders.Layout {
	return loaders.Layout{
		Name:      Name,
		Roles:     roles,
		Needs:     "a cylinder with its axis",
		Example:   "cylinder=HEADER",
		Interpret: interpretHeader,
		Qualifies: qualifies,
		Recognise: recognise,
		Read:      func(sheet *loaders.Sheet) error { return read(sheet, Sign.In(settings)) },
		Stack:     stack,
		Finish:    finish,
	}
}

// Views implements [study.Kind].
func (k Kind) Views() []study.View {
	return slices.Concat(
		contest.FamilyViews(k),
		[]study.View{summaryView, vectorsView, cumulativeView, alpinsView},
		contest.Views(k),
		[]study.View{study.DataView, eyesView})
}

// Analyse implements [study.Kind].
func (Kind) Analyse(ctx context.Context, r *study.Request) (study.Analysis, error) {
	return analyse(ctx, r)
}

// HasVectors implements [contest.Kind].
func (Kind) HasVectors() bool { return true }

// Measurements implements [contest.Kind]. They are sizes, so that the same eyes are resampled however the axes are turned.
func (Kind) Measurements(data *loaders.Dataset) []*loaders.Field {
	fields := slices.Clone(data.Items)
	for _, q := range []quantity{achieved, corneaBefore} {
		if size := q.field(data, sizePart); size != nil {
			fields = append(fields, size)
		}
	}
	return fields
}
