package studyfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/filter"
	"iolbench/loaders"
)

// Settle holds a study that has just been read, with digests, to what was saved. It returns
// the settings with each exclusion on its own eye, and with any saved default that is no longer the default.
func (f *File) Settle(ctx context.Context, s *study.Study, settings study.Settings) (study.Settings, error) {
	if kind := s.Kind.Profile().Name; f.document.Study != "" && kind != f.document.Study {
		return settings, f.errorAt("study", fmt.Errorf("the data are now read as a study of %s", kind))
	}
	saved := f.Settings
	if f.changedSources(s.Data) != nil {
		var err error
		if settings, err = f.followChanges(s.Data, settings); err != nil {
			return settings, err
		}
		if saved, _, err = follow(f.document.Exclusions, s.Data, saved); err != nil {
			saved = saved.Without(study.Exclude.Setting) // the user has taken that exclusion back
		}
	}
	if err := f.checkValues(ctx, s, settings); err != nil {
		return settings, err
	}
	settings, kept, err := f.keepDefaults(ctx, s, saved, settings)
	f.Announce(s, settings, kept...)
	return settings, err
}

// Announce has every finding of a study say how its files differ from the saved ones.
func (f *File) Announce(s *study.Study, settings study.Settings, more ...string) {
	changed := f.changedSources(s.Data)
	if changed == nil && settings.ReadsLike(f.Settings) && !f.isReadAlike(s.Data) {
		more = append(more, "Some columns are not read as when the study was saved; the data view lists them.")
	}
	if changed == nil && more == nil {
		return
	}
	s.Changes = func(r *study.Request) []string {
		var names []string
		for _, i := range changed {
			names = append(names, r.FileName(i))
		}
		if names == nil {
			return more
		}
		return append([]string{"The data have changed since the study was saved: " + say.ShortList(names) + "."}, more...)
	}
}

// changedSources lists those whose bytes no saved source had. One that a flag joins is no change.
func (f *File) changedSources(data *loaders.Dataset) []int {
	var changed []int
	for i, file := range data.Sources() {
		saved := f.savedAs(file)
		isEdited := saved != nil && saved.SHA256 != file.SHA256
		isNew := saved == nil && f.joins(file)
		if isEdited || isNew {
			changed = append(changed, i)
		}
	}
	return changed
}

func (f *File) savedAs(file loaders.File) *source {
	for i, saved := range f.document.Sources {
		if f.locate(saved.Path) == file.Path && saved.Joined == file.IsJoined {
			return &f.document.Sources[i]
		}
	}
	return nil
}

// joins reports whether the saved settings join a file. A saved pattern may match one that is new.
func (f *File) joins(file loaders.File) bool {
	joined := loaders.JoinedSources(f.Sources[0], study.Join.In(f.Settings))
	return slices.ContainsFunc(joined, func(s loaders.Source) bool { return s.Path == file.Path })
}

func (f *File) isReadAlike(data *loaders.Dataset) bool {
	return !slices.ContainsFunc(data.Sources(), func(file loaders.File) bool {
		saved := f.savedAs(file)
		return saved != nil && saved.Columns != nil && !slices.Equal(saved.Columns, columnsOf(file))
	})
}

// followChanges moves the saved exclusions with their eyes, and refuses what goes by a place that may have moved.
func (f *File) followChanges(data *loaders.Dataset, settings study.Settings) (study.Settings, error) {
	for _, setting := range settings.Given() {
		if !settings.IsSaved(setting) || !setting.Filter {
			continue
		}
		if parsed, err := filter.Parse(settings.Text(setting)); err == nil && parsed.UsesLines() {
			return settings, f.errorAt("settings."+setting.Flag, errors.New("the data have changed, so this filter's "+
				"lines may be other eyes now; give the filter again as a flag, or exclude those eyes instead"))
		}
	}
	if err := f.checkPositions(data); err != nil {
		return settings, err
	}
	followed, at, err := follow(f.document.Exclusions, data, settings)
	if err != nil {
		return settings, f.errorAt(keyOf("exclude", at, "eye"), fmt.Errorf("the data have changed, and %w. "+
			"If the eye is gone, delete this exclusion. "+
			"Otherwise make sure that it names the right eye, and delete its check", err))
	}
	return followed, nil
}

// checkPositions refuses a column that is named by its number, if another header stands there now.
func (f *File) checkPositions(data *loaders.Dataset) error {
	for _, assignment := range f.Settings.Texts(study.Columns.Setting) {
		for _, file := range data.Sources() {
			saved := f.savedAs(file)
			for i, column := range file.Columns {
				isMeant := saved != nil && i < len(saved.Columns) && strings.HasSuffix(assignment, "="+column.Reference)
				if isMeant && !strings.HasPrefix(saved.Columns[i], column.Header+readAs) {
					return f.errorAt("settings.col", fmt.Errorf("the data have changed, and %s is now %q; "+
						"name the column by its header", column.Reference, column.Header))
				}
			}
		}
	}
	return nil
}

// checkValues finds the saved setting, if any, that the data refuse.
func (f *File) checkValues(ctx context.Context, s *study.Study, settings study.Settings) error {
	_, fault := s.Analyse(ctx, settings)
	if !study.IsUsageError(fault) {
		return ctx.Err() // any other fault is the view's to report
	}
	for _, setting := range settings.Given() {
		if !settings.IsSaved(setting) || setting.Rereads {
			continue
		}
		if _, err := s.Analyse(ctx, settings.Without(setting)); err == nil || err.Error() != fault.Error() {
			return f.errorAt(f.keyOfSetting(setting, s.Data), fault)
		}
	}
	return ctx.Err()
}

func (f *File) keyOfSetting(setting *study.Setting, data *loaders.Dataset) string {
	if setting == study.Exclude.Setting {
		unfound := slices.IndexFunc(f.document.Exclusions, func(e exclusion) bool {
			_, err := e.eye().Rows(data)
			return err != nil
		})
		return keyOf("exclude", max(0, unfound), "eye")
	}
	if _, isChosen := f.document.Settings[setting.Flag]; isChosen {
		return "settings." + setting.Flag
	}
	return "defaults." + setting.Flag
}

// keepDefaults gives each saved default that this release, on these data, would not take by itself.
func (f *File) keepDefaults(
	ctx context.Context, s *study.Study, saved, settings study.Settings,
) (_ study.Settings, sentences []string, _ error) {
	request := &study.Request{Study: s, Settings: saved, View: study.View{Name: f.View}}
	defaults, err := request.Defaults(ctx)
	if err != nil { // flags may have replaced what is at fault, and otherwise the view reports it
		return settings, nil, ctx.Err()
	}
	for _, setting := range s.SettingsOf(s.Views()...) {
		text, isSaved := f.varying[setting]
		if !isSaved || settings.Has(setting) || saved.Has(setting) || defaults[setting] == text {
			continue
		}
		if settings, err = settings.WithSaved(setting, text); err != nil {
			return settings, nil, f.errorAt("defaults."+setting.Flag, err)
		}
		sentences = append(sentences, fmt.Sprintf("The study keeps --%s as it was saved; the default would now be %s.",
			setting.Flag, cmp.Or(defaults[setting], "to give none")))
	}
	if sentences != nil {
		err = f.checkValues(ctx, s, settings)
	}
	return settings, sentences, err
}

// Explain gives an error from reading the data, or from a view, the line of the saved setting that it names.
func (f *File) Explain(err error, settings study.Settings) error {
	if _, isQuestion := errors.AsType[*loaders.UnclearError](err); err == nil || isQuestion {
		return err
	}
	for _, setting := range settings.Given() {
		_, isChosen := f.document.Settings[setting.Flag]
		flag := "--" + setting.Flag
		isNamed := strings.Contains(err.Error(), flag+" ") || strings.Contains(err.Error(), flag+":")
		if isChosen && settings.IsSaved(setting) && isNamed {
			return f.errorAt("settings."+setting.Flag, err)
		}
	}
	return err
}
