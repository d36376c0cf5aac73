package bedside

import (
	"cmp"
	"context"
	"errors"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/say"
	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/tui/dialog"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

var errNoPatient = errors.New("name the patient, then " + keys.AppendAny.Name())

func (s *Screen) askToSave() tea.Cmd {
	const intro = "Rows that are there already stay as they are. iolbench opens the file like any other."
	c := s.check()
	entry, err := c.toSave()
	if err != nil {
		return s.desk.Warn("Not saved: " + err.Error() + ".")
	}
	labels := say.NonEmpty(entry.Labels[loaders.Patient], entry.Labels[loaders.Eye], entry.Labels[loaders.Visit])
	whose := "This entry is for " + strings.Join(labels, " ") + ".\n"
	suggested := cmp.Or(s.paths[c.kind()], s.openFileFor(c), "entries.csv")
	return dialog.NewPathPrompt(s.desk, "Append to a CSV file", whose+intro, suggested, func(path string) (tea.Cmd, error) {
		return s.save(c, entry, path), nil
	}).Open()
}

func (s *Screen) save(c check, entry store.Entry, path string) tea.Cmd {
	s.paths[c.kind()], s.isSaving = path, true
	reading := study.ReadingOf(s.sets.SettingsOfFile(path))
	return s.desk.Jobs.Run("Saving", func(ctx context.Context) ui.Outcome {
		notice, err := store.Append(ctx, path, entry, reading)
		return func() tea.Cmd {
			s.isSaving = false
			if err != nil {
				return s.desk.Warn("Not saved: " + err.Error())
			}
			saved := "Saved " + entry.Labels[loaders.Patient] + " in " + path + "."
			s.desk.Say(say.Sentences(saved, notice, c.saved(entry)))
			c.update()
			return s.sets.Reread(path)
		}
	})
}

// openFileFor is the text file on show if it is a study of a check's kind, or else "".
func (s *Screen) openFileFor(c check) string {
	set := s.sets.Current()
	if set.Data() == nil || set.Data().Kind != c.kind() || len(set.Sources) != 1 {
		return ""
	}
	if source := set.Sources[0]; source.Data == nil && !source.IsSample() && set.Data().Files[0].Sheet == "" {
		return source.Path
	}
	return ""
}
