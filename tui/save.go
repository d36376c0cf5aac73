package tui

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/loaders"
)

func (b *bedside) askToSave(m *Model) tea.Cmd {
	c := b.check()
	entry, err := c.toSave()
	if err != nil {
		return m.warn("Not saved: " + err.Error() + ".")
	}
	u := newMenu("Append to a CSV file", func(path string) (tea.Cmd, error) {
		if path == "" {
			return nil, errors.New("type a file name")
		}
		b.paths[c.kind()], b.saving = path, true
		reading := study.ReadingOf(m.settingsOfFile(path))
		_, cmd := m.jobs.start("Saving", func(ctx context.Context) func() tea.Cmd {
			notice, err := store.Append(ctx, expandHome(path), entry, reading)
			return func() tea.Cmd {
				if b.saving = false; err != nil {
					return m.warn("Not saved: " + err.Error())
				}
				advice := cmp.Or(notice, "The form is clear for the next patient.")
				m.say("Saved " + entry.Labels[loaders.Patient] + " in " + path + ". " + advice)
				return b.saved(m, c, path)
			}
		})
		return cmd, nil
	})
	u.intro = "Rows that are there already stay as they are. iolbench opens the file like any other."
	u.input.set(cmp.Or(b.paths[c.kind()], m.openFileFor(c), "entries.csv"), true)
	return m.push(u)
}

// openFileFor is the text file on show if it is a study of a check's kind, or else "".
func (m *Model) openFileFor(c check) string {
	set := m.set()
	if set == nil || set.data() == nil || set.data().Kind != c.kind() || len(set.sources) != 1 {
		return ""
	}
	if source := set.sources[0]; source.Data == nil && !source.IsSample() && set.data().Files[0].Sheet == "" {
		return source.Path
	}
	return ""
}

// reads reports whether the data set is read from a file.
func (d *dataset) reads(path string) bool {
	return slices.ContainsFunc(study.InputPaths(d.paths(), d.settings), func(own string) bool {
		return filepath.Clean(own) == filepath.Clean(expandHome(path))
	})
}

// settingsOfFile are those under which a file is open, or else those of a command line that named no file.
func (m *Model) settingsOfFile(path string) study.Settings {
	for _, set := range m.sets {
		if set.reads(path) {
			return set.settings
		}
	}
	if len(m.options.Sets) > 0 {
		return study.Settings{}
	}
	return m.options.Settings
}

// saved clears the form, and reads again any open file that has just grown.
func (b *bedside) saved(m *Model, c check, path string) tea.Cmd {
	c.clear()
	b.refresh()
	for _, set := range m.sets {
		if set.reads(path) {
			m.jobs.drop(set.job)
			set.shown, set.job = nil, nil
		}
	}
	if m.set() == nil {
		return m.listStartFolder()
	}
	return m.activate(m.active)
}
