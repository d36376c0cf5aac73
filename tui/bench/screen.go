package bench

import (
	"context"
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/tui/controls"
	"iolbench/tui/dataset"
	"iolbench/tui/keys"
	"iolbench/tui/pane"
	"iolbench/tui/ui"
)

// screen is one data set with its panes.
type screen struct {
	controls.Controls
	shelf  *Shelf
	board  *pane.Board
	picker *pane.Picker
	detail *pane.Detail
	output *controls.Output

	hasOffered  bool              // the files' other studies have been put on the shelf
	lastInTab   map[string]string // by tab: the view last seen there
	box         ui.Box
	placeholder []draw.Line // stands in for the board while that has nothing to show
}

func newScreen(shelf *Shelf, set *dataset.Set) *screen {
	s := &screen{Controls: controls.Controls{Set: set}, shelf: shelf, lastInTab: map[string]string{}}
	s.board = pane.NewBoard(set.Desk, s)
	s.detail = pane.NewDetail(set.Desk, s.board)
	s.output = &controls.Output{Set: set, Board: s.board, Inputs: shelf.inputs}
	applyPicks := func(picks []study.Pick) tea.Cmd { return set.ChangeSettings(set.Settings.WithPicks(picks)) }
	s.picker = pane.NewPicker(set.Desk, applyPicks, s.board.Follow)
	set.OnShown = s.shown
	return s
}

func (s *screen) forget() {
	s.Forget()
	s.board.Show(nil, nil)
}

// shown hands a result to the panes.
func (s *screen) shown(before *dataset.Result) tea.Cmd {
	r := s.Shown
	s.picker.Load(r.Picks)
	if r == before {
		return nil
	}
	s.explainUnused(before)
	s.offerOtherStudies()
	var companions []*pane.Page
	for _, sheet := range r.Companions {
		companions = append(companions, sheet.Measured)
	}
	s.board.Show(r.Measured, companions)
	if !s.board.IsEmpty() {
		s.goToPlace()
	}
	switch {
	case s != s.shelf.current():
		return nil
	case s.Desk.Top() == nil:
		return s.AskAbout()
	}
	return s.shelf.host.Shown(s.Set)
}

// offerOtherStudies lists each other study of the same files as a data set, which is read when it is chosen.
func (s *screen) offerOtherStudies() {
	if s.Study() == nil || s.hasOffered {
		return
	}
	s.hasOffered = true
	for _, kind := range s.Study().UnaskedKinds(s.Settings) {
		settings, err := s.Study().SettingsFor(kind, s.Settings)
		if err != nil {
			s.Desk.Warn(err.Error())
			continue
		}
		s.shelf.add(dataset.Opening{Sources: s.Sources, Settings: settings})
	}
}

// goToPlace turns to the part and the item that a command line or a study file named. From then on the cursor says where.
func (s *screen) goToPlace() {
	r := s.Shown
	s.board.TurnTo(study.Part.In(r.Settings))
	if item := study.Panel.In(r.Settings); item != "" {
		pick := study.Pick{Shown: item}
		if i := slices.IndexFunc(r.Picks, func(p study.Pick) bool { return p.Shown == item }); i >= 0 {
			pick = r.Picks[i]
		}
		s.board.Follow(pick)
	}
	r.InForce = r.InForce.Without(study.Part.Setting, study.Panel.Setting)
	r.Settings = r.Settings.Without(study.Part.Setting, study.Panel.Setting)
	s.Settings = r.Settings
}

// explainUnused says so when a setting that has just been given has no effect on screen.
func (s *screen) explainUnused(before *dataset.Result) {
	now := s.Shown
	if err := study.Refusal(now.Refused); err != nil {
		s.Desk.Warn(err.Error() + ".")
		return
	}
	for _, unused := range now.Unused {
		setting := unused.Setting
		isNew := before == nil || !slices.Equal(before.Settings.Texts(setting), now.Settings.Texts(setting))
		usesIt := func(sheet dataset.Sheet) bool { return !sheet.IsUnused(setting) }
		isUsedBeside := s.board.IsTogether() && slices.ContainsFunc(now.Companions, usesIt)
		if isNew && !unused.IsSaved && !isUsedBeside {
			s.Desk.Warn("--" + setting.Flag + " is kept, but not in force: " + unused.Why + ".")
		}
	}
}

func (s *screen) basis() []string {
	if s.Shown == nil || s.Shown.Basis == nil {
		return []string{s.Name()}
	}
	return s.Shown.Basis
}

func (s *screen) itemsTitle() string {
	if s.Study() == nil {
		return "Items"
	}
	return s.Study().Kind.Profile().Picks
}

func (s *screen) layout(box ui.Box, isAlone bool, buttons *ui.Buttons) {
	box.Title = s.viewTitle(box, buttons)
	s.box, s.placeholder = box, nil
	if s.board.IsEmpty() || s.View != s.Shown.View && s.Desk.Jobs.Lasting() != nil {
		s.placeholder = s.whyEmpty(box.Width - 4)
		return
	}
	s.board.Layout(pane.Frame{Box: box, Braille: study.Braille.In(s.Shown.Settings), IsAlone: isAlone})
}

func (s *screen) view() string {
	if s.placeholder != nil {
		return pane.Message(s.Desk.Theme, s.box, s.placeholder)
	}
	return s.board.View()
}

func (s *screen) whyEmpty(width int) []draw.Line {
	switch {
	case s.IsBusy() || s.Shown == nil:
		return ui.Paragraphs(draw.Muted, width, "Working...")
	case s.Shown.Err == nil:
		return ui.Paragraphs(draw.Plain, width, s.Shown.Page.Finding)
	case errors.Is(s.Shown.Err, context.Canceled):
		return ui.Paragraphs(draw.Plain, width, "Cancelled. Enter starts again.")
	}
	problem := s.Shown.Err.Error()
	settings, undo, columns := keys.AllSettings.Name(), keys.Undo.Name(), keys.Columns.Name()
	advice := "Every flag is a setting here: press " + settings + " to change one, or " + undo + " to undo."
	if unclear, is := errors.AsType[*loaders.UnclearError](s.Shown.Err); is {
		problem = unclear.Questions[0].Text
		advice = columns + " shows the answers to choose from, and " + undo + " undoes the last change."
	} else if s.Study() == nil && s.StudyPath() != "" {
		advice = "Correct the study file in an editor. Enter then reads it again."
	} else if s.Study() == nil {
		advice = "Enter reads the file again, " + columns + " maps its columns, and " +
			settings + " has the encoding and the sheet."
	}
	return append(ui.Paragraphs(draw.Warning, width, ui.Sentence(problem)), ui.Paragraphs(draw.Muted, width, advice)...)
}
