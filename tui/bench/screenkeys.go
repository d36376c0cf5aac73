package bench

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/study"
	"iolbench/tui/dialog"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// cancelling is what stops the work in hand, or nil if there is none.
func (s *screen) cancelling() func() tea.Cmd {
	switch {
	case s.output.IsWriting():
		return s.output.Cancel
	case s.IsBusy():
		return s.Cancel
	}
	return nil
}

// viewActions are those of the view's pane while it has the keys.
func (s *screen) viewActions() keys.Actions {
	switch {
	case s.IsPlanner():
		return append(keys.Actions{keys.Enter.Does(s.ShowSettings).Hinted("change the plan")}, s.board.Actions()...)
	case !s.board.IsEmpty():
		return append(s.board.Actions(), s.board.PageActions()...)
	}
	return keys.Actions{
		keys.Undo.Does(s.Undo).Hinted("undo"),
		keys.Columns.Does(s.ShowMapping).Hinted("columns"),
		keys.AllSettings.Does(s.ShowSettings).Hinted("settings"),
		keys.Enter.Does(func() tea.Cmd {
			if s.Study() == nil {
				s.forget()
			}
			return s.Refresh()
		}),
	}
}

// actions are those that work from any pane.
func (s *screen) actions(settings []*study.Setting) keys.Actions {
	actions := s.hintedSettings()
	if s.Has(study.Alpha.Setting) {
		lower := keys.LowerLevel.Does(func() tea.Cmd { return s.StepLevel(-1) })
		raise := keys.RaiseLevel.Does(func() tea.Cmd { return s.StepLevel(1) })
		if s.Shown != nil && s.Shown.Current.ShowsPairs {
			lower, raise = lower.Hinted("stricter"), raise.Hinted("looser")
		}
		actions = append(actions, lower, raise)
	}
	for _, setting := range settings {
		if setting.Key == "" {
			continue
		}
		action := s.settingAction(setting)
		if setting == study.Where.Setting {
			action.Hint = "filter"
		}
		actions = append(actions, action)
	}
	actions = append(actions, keys.Export.Does(s.output.ExportView).Hinted("export"))
	if !s.IsPlanner() {
		actions = append(actions,
			keys.Save.Does(s.output.Save).Hinted("save"),
			keys.Report.Does(s.output.ExportReport).Hinted("report"),
			keys.Columns.Does(s.ShowMapping),
			keys.Join.Does(s.AskToJoin),
			keys.Rename.Does(func() tea.Cmd { return s.Control(study.Rename.Setting, false) }))
	}
	return slices.Concat(actions, s.board.PageActions(), s.picker.ListActions(), s.tabActions(), keys.Actions{
		keys.Notes.Does(s.showNotes).Hinted("notes"),
		keys.Undo.Does(s.Undo).Hinted("undo"),
		keys.Redo.Does(s.Redo),
		keys.AllSettings.Does(s.ShowSettings),
		keys.Command.Does(s.output.ShowCommand),
	})
}

// hintedSettings are those that the view on show names as most worth knowing.
func (s *screen) hintedSettings() (actions keys.Actions) {
	if s.board.IsEmpty() || s.board.Place().IsEvidence {
		return nil
	}
	for _, hint := range s.Shown.Current.Hints {
		actions = append(actions, s.settingAction(hint.Setting).Hinted(hint.Word))
	}
	return actions
}

// settingAction is that of the key which reaches a setting.
func (s *screen) settingAction(setting *study.Setting) keys.Action {
	switch {
	case setting == study.Columns.Setting:
		return keys.Columns.Does(s.ShowMapping)
	case setting.Key == "":
		return keys.AllSettings.Does(s.ShowSettings)
	}
	return keys.OfSetting(setting).Does(func() tea.Cmd { return s.Control(setting, setting.Cycles) })
}

func (s *screen) showNotes() tea.Cmd {
	if s.board.IsEmpty() {
		return nil
	}
	p := s.board.Place().Page
	notes := slices.Concat([]string{p.Finding}, page.NoticeTexts(p.Notices), p.Notes)
	return dialog.NewReader(s.Desk, "Notes: "+p.Title, func(width int) []draw.Line {
		basis := draw.Flow(draw.Muted, p.Basis, "; ", width)
		return append(ui.Paragraphs(draw.Plain, width, notes...), basis...)
	}).Open()
}
