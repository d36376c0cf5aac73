package controls

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/study/studyfile"
	"iolbench/loaders"
	"iolbench/tui/dialog"
	"iolbench/tui/ui"
)

// Save asks where to write the study file.
func (o *Output) Save() tea.Cmd {
	const intro = "The file names the data, and holds the mapping, exclusions, settings and view, but no measurements."
	set := o.Set
	switch {
	case set.IsBusy():
		return set.Desk.Warn("The study is still being computed; save it when that is done.")
	case set.Data() == nil:
		return set.Desk.Warn("There is no study to save until the file can be read.")
	}
	settings, err := o.atCursor(set.Shown.Settings)
	if err != nil {
		return set.Desk.Warn(err.Error())
	}
	saving := studyfile.Saving{Study: set.Study(), Sources: set.Sources, Settings: settings, View: set.Shown.View}
	suggested := cmp.Or(set.StudyPath(), besideData(set.Sources[0]))
	return dialog.NewPathPrompt(set.Desk, "Save the study", intro, suggested, func(path string) (tea.Cmd, error) {
		if !studyfile.Is(path) && filepath.Ext(path) == "" {
			path += studyfile.Extension
		}
		isOwn := set.OwnsFile(path)
		return o.replacing(path, saving.Check(path, isOwn), func(force bool) tea.Cmd {
			return o.save(saving, path, force || isOwn)
		})
	}).Open()
}

func besideData(source loaders.Source) string {
	path := source.OnDisk()
	if source.IsSample() {
		path = source.Name()
	}
	return strings.TrimSuffix(path, filepath.Ext(path)) + studyfile.Extension
}

func (o *Output) save(saving studyfile.Saving, path string, force bool) tea.Cmd {
	set := o.Set
	return o.write(func(ctx context.Context) (ui.Outcome, error) {
		if err := saving.Write(ctx, path, force); err != nil {
			return nil, err
		}
		file, err := studyfile.Read(set.Kinds, path)
		return func() tea.Cmd {
			if err != nil {
				return set.Desk.Warn("Wrote " + path + ", but it cannot be read back: " + err.Error())
			}
			set.Desk.Say("Saved the study in " + path)
			return set.MarkSaved(file, saving.Settings)
		}, nil
	})
}
