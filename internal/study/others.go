package study

import (
	"context"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/multitest"
)

// OtherKinds are those of the other studies that the same files hold.
func (s *Study) OtherKinds() []Kind {
	var kinds []Kind
	for _, kind := range s.kinds {
		if s.Data != nil && slices.Contains(s.Data.OtherKinds, kind.Profile().Name) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// UnaskedKinds is [Study.OtherKinds], unless the user has said which study is meant.
func (s *Study) UnaskedKinds(settings Settings) []Kind {
	if settings.Has(Which.Setting) {
		return nil
	}
	return s.OtherKinds()
}

func suggestKinds(s *Study, _ []Pick) []Choice {
	var choices []Choice
	for _, kind := range append([]Kind{s.Kind}, s.OtherKinds()...) {
		choices = append(choices, Choice{Value: kind.Profile().Name, Note: kind.Profile().Title})
	}
	return choices
}

// SettingsFor gives another study of the same files those of the settings that are not about this one's items.
func (s *Study) SettingsFor(other Kind, settings Settings) (Settings, error) {
	settings = settings.Only(settingsOf(other, other.Views())).Without(ofOnePage...)
	settings = settings.Without(Only.Setting, Except.Setting, Difference.Setting, PlannedSD.Setting)
	if Adjust.In(settings) == multitest.RomanoWolf { // it belongs to a metric
		settings = settings.Without(Adjust.Setting)
	}
	renames := slices.DeleteFunc(settings.Texts(Rename.Setting), func(text string) bool {
		rename, err := loaders.ParseRename(text)
		return err == nil && s.Data.Item(rename.New) != nil
	})
	settings, err := settings.With(Rename.Setting, renames...)
	if err != nil {
		return settings, err
	}
	return settings.With(Which.Setting, other.Profile().Name)
}

// Reopen reads the study's files again, under other settings.
func (s *Study) Reopen(ctx context.Context, settings Settings) (*Study, error) {
	return s.kinds.Open(ctx, s.input, settings)
}
