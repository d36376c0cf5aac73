// Package dataset is an open data set without its screen: what is asked for,
// the result on show, undo, and its study file.
package dataset

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/studyfile"
	"iolbench/loaders"
	"iolbench/stats/parallel"
	"iolbench/tui/ui"
)

// State is what undo restores.
type State struct {
	Settings study.Settings
	View     string
}

// Opening says what to open, and how.
type Opening struct {
	Sources  []loaders.Source // one study file, some files of data, or none for the planner
	Settings study.Settings
	Flags    []loaders.Flag // the same settings as typed, to go over a study file's
	View     string         // "" for the usual one
}

// Set is one open file, or several stacked, with its own settings.
type Set struct {
	State                    // what is asked for
	Sources []loaders.Source // of data
	Shown   *Result          // nil until the first result
	// OnShown is called when Shown has been set.
	OnShown func(before *Result) tea.Cmd

	Desk  *ui.Desk
	Kinds study.Catalogue

	opening      Opening
	shelf        loaders.Shelf
	file         *studyfile.File  // nil unless it was opened from one, or saved
	isSettled    bool             // the data have been checked against that file
	isStale      bool             // the files are to be read again, though a result is on show
	lastRead     *loaders.Dataset // to notice files that change on disk
	kept         study.Settings   // those that quitting would not lose
	past, undone []State
	job          *ui.Job
}

// New returns a set that has not been read yet.
func New(desk *ui.Desk, kinds study.Catalogue, o Opening) *Set {
	s := &Set{Desk: desk, Kinds: kinds, opening: o, Sources: o.Sources, kept: o.Settings}
	s.State = State{Settings: o.Settings, View: cmp.Or(o.View, study.MatrixName)}
	return s
}

// Name is what the list of data sets calls it.
func (s *Set) Name() string {
	if path := s.StudyPath(); path != "" {
		return filepath.Base(path)
	}
	var names []string
	for _, source := range s.Sources {
		names = append(names, source.Name())
	}
	name := cmp.Or(strings.Join(names, "+"), "planner")
	if kind := study.Which.In(s.Settings); kind != "" {
		return kind + ": " + name
	}
	return name
}

// IsOpenedBy reports whether it is the set that some sources would open.
func (s *Set) IsOpenedBy(sources []loaders.Source) bool {
	if path := s.StudyPath(); path != "" {
		return len(sources) == 1 && filepath.Clean(sources[0].Path) == filepath.Clean(path)
	}
	return slices.Equal(loaders.Paths(s.Sources), loaders.Paths(sources))
}

// IsPlanner reports whether it has no file.
func (s *Set) IsPlanner() bool { return len(s.Sources) == 0 }

// Inputs lists the files that it is read from.
func (s *Set) Inputs() []string {
	inputs := study.InputPaths(loaders.Paths(s.Sources), s.Settings)
	return append(inputs, say.NonEmpty(s.StudyPath())...)
}

// Reads reports whether a file is among its inputs.
func (s *Set) Reads(path string) bool {
	return slices.ContainsFunc(s.Inputs(), func(own string) bool { return filepath.Clean(own) == filepath.Clean(path) })
}

// Study is nil unless the files have been read.
func (s *Set) Study() *study.Study {
	if s == nil || s.Shown == nil {
		return nil
	}
	return s.Shown.Study
}

// Data is nil unless it has files, and they have been read.
func (s *Set) Data() *loaders.Dataset {
	if s.Study() == nil {
		return nil
	}
	return s.Study().Data
}

// Request is the study under the settings and the view that the user has asked for.
func (s *Set) Request() *study.Request {
	return &study.Request{Study: s.Study(), Settings: s.Settings, View: study.View{Name: s.View}}
}

// Has reports whether a setting applies. Until the set is read, any may.
func (s *Set) Has(setting *study.Setting) bool {
	return s.Study() == nil || slices.Contains(s.Shown.usable, setting)
}

// IsBusy reports whether what is asked for is still being computed.
func (s *Set) IsBusy() bool { return s.job != nil }

// Change makes a state the one asked for, in a step that can be undone.
func (s *Set) Change(next State) tea.Cmd {
	s.past = append(s.past, s.State)
	s.undone = nil
	s.State = next
	return s.Refresh()
}

// ChangeSettings is Change for the result of a method of [study.Settings].
func (s *Set) ChangeSettings(settings study.Settings, err error) tea.Cmd {
	if err != nil {
		return s.Desk.Warn(err.Error())
	}
	return s.Change(State{Settings: settings, View: s.View})
}

// Undo goes back one change.
func (s *Set) Undo() tea.Cmd { return s.restore(&s.past, &s.undone, "Nothing to undo.") }

// Redo makes again the change that was undone last.
func (s *Set) Redo() tea.Cmd { return s.restore(&s.undone, &s.past, "Nothing to redo.") }

// restore goes to the last of some states, and keeps the present one for the way back.
func (s *Set) restore(from, to *[]State, otherwise string) tea.Cmd {
	if len(*from) == 0 {
		return s.Desk.Warn(otherwise)
	}
	last := len(*from) - 1
	*to = append(*to, s.State)
	s.State = (*from)[last]
	*from = (*from)[:last]
	return s.Refresh()
}

// Refresh computes the state asked for, in place of any work on an older one.
func (s *Set) Refresh() (cmd tea.Cmd) {
	s.Stop()
	if err := s.readStudyFile(); err != nil {
		return s.show(&Result{State: s.State, Err: err})
	}
	w := work{
		kinds: s.Kinds, sources: s.Sources, shelf: &s.shelf,
		before: s.Shown, file: s.file, isSettled: s.isSettled, lastRead: s.lastRead,
	}
	w.mayChooseView = s.lastRead == nil && s.opening.View == ""
	r, label := &Result{State: s.State, Study: s.Study()}, "Computing"
	if r.Study == nil || s.isStale || !s.Settings.ReadsLike(s.Shown.Settings) {
		r.Study, label = nil, "Opening"
	}
	s.job, cmd = s.Desk.Jobs.Start(label, func(ctx context.Context) ui.Outcome {
		// Quitting waits for every job, and some steps of this one cannot be stopped.
		err := parallel.Promptly(ctx, func() error { return w.compute(ctx, r) })
		return func() tea.Cmd {
			r.Err = err
			return s.accept(r)
		}
	})
	return cmd
}

// OpenView goes to a view, which is no step for undo. One that stands ready beside
// this one is shown at once, so that a key typed straight after is for it.
func (s *Set) OpenView(name string) tea.Cmd {
	wasSorted := s.Settings.Has(study.Sort.Setting)
	s.State = State{Settings: s.Settings.Without(study.Sort.Setting), View: name}
	if s.Shown == nil || s.IsBusy() || wasSorted {
		return s.Refresh()
	}
	if turned := s.Shown.turnedTo(name); turned != nil {
		return s.show(turned)
	}
	return s.Refresh()
}

// accept shows a result. Settings that cannot be are refused, and the old ones stay.
func (s *Set) accept(r *Result) tea.Cmd {
	s.job = nil
	if study.IsUsageError(r.Err) && s.Shown != nil && s.Shown.Err == nil {
		return tea.Batch(s.revert(), s.Desk.Warn(r.Err.Error()))
	}
	// A change on disk is news only if a result is on show. Otherwise the files were read again on purpose.
	hasChanged := false
	if r.Study != nil {
		if s.file != nil && !s.isSettled && len(s.past) == 0 {
			s.kept = r.Settings
		}
		hasChanged = s.Shown != nil && s.lastRead != nil && s.lastRead.ChangedIn(r.Study.Data)
		s.lastRead, s.isSettled, s.isStale = r.Study.Data, true, false
	}
	if r.movedExclusions { // the old lines are other eyes now
		s.past, s.undone = nil, nil
	}
	shown := s.show(r)
	if hasChanged {
		return tea.Batch(shown, s.Desk.Warn("The file has changed on disk. These results are from the new data."))
	}
	return shown
}

func (s *Set) show(r *Result) tea.Cmd {
	before := s.Shown
	s.Shown, s.State = r, r.State
	return s.OnShown(before)
}

// revert goes back to the state on screen, so that the header always describes the numbers.
func (s *Set) revert() tea.Cmd {
	if n := len(s.past); n > 0 && !slices.Equal(s.Settings.Args(), s.Shown.Settings.Args()) {
		s.past = s.past[:n-1]
	}
	return s.show(s.Shown)
}

// Stop drops the work in hand.
func (s *Set) Stop() {
	s.Desk.Jobs.Drop(s.job)
	s.job = nil
}

// Cancel stops the work in hand, and goes back to what is on screen.
func (s *Set) Cancel() tea.Cmd {
	s.Stop()
	if s.Shown == nil {
		s.Shown = &Result{State: s.State, Err: context.Canceled}
	}
	return tea.Batch(s.revert(), s.Desk.Warn("Cancelled."))
}

// Forget has the next Refresh read the files again.
func (s *Set) Forget() {
	s.Stop()
	s.Shown = nil
	if !s.isSettled { // the study file may have been corrected
		s.file = nil
	}
}
