package dataset

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/study"
	"iolbench/internal/study/studyfile"
)

// StudyPath is that of its study file, or "".
func (s *Set) StudyPath() string {
	switch sources := s.opening.Sources; {
	case s.file != nil:
		return s.file.Path
	case len(sources) == 1 && studyfile.Is(sources[0].Path):
		return sources[0].Path
	}
	return ""
}

// readStudyFile runs on the UI loop, since the file is small, and a key typed ahead must change its settings.
func (s *Set) readStudyFile() error {
	if s.file != nil || s.StudyPath() == "" {
		return nil
	}
	file, err := studyfile.Read(s.Kinds, s.StudyPath())
	if err != nil {
		return err
	}
	view := cmp.Or(s.opening.View, file.View)
	settings, err := file.Override(s.Kinds, view, s.opening.Flags)
	if err != nil {
		return err
	}
	s.file, s.Sources, s.kept = file, file.Sources, settings
	s.State = State{Settings: settings, View: view}
	return nil
}

// OwnsFile reports whether a path is its study file, which nobody has changed since.
func (s *Set) OwnsFile(path string) bool {
	return s.file != nil && s.file.Path == path && s.file.IsAsRead()
}

// MarkSaved makes a study file, just written from some settings, the set's own.
// If the findings announce changes since the last one, it reads the data again, since those are now saved.
func (s *Set) MarkSaved(file *studyfile.File, settings study.Settings) tea.Cmd {
	s.file, s.kept = file, settings
	s.isStale = s.Study() != nil && s.Study().Changes != nil
	if s.isStale {
		return s.Refresh()
	}
	return nil
}

// IsUnsaved reports whether quitting would lose work on the mapping or the exclusions.
func (s *Set) IsUnsaved() bool {
	differs := func(setting *study.Setting) bool {
		return !slices.Equal(s.Settings.Texts(setting), s.kept.Texts(setting))
	}
	return !s.Settings.ReadsLike(s.kept) || differs(study.Exclude.Setting) || differs(study.Visits.Setting)
}
