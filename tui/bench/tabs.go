package bench

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/study"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// tabs are the data set's views by group.
func (s *screen) tabs() (tabs [][]study.View) {
	if s.Study() == nil {
		return nil
	}
	for _, view := range s.Shown.Views {
		if last := len(tabs) - 1; last < 0 || tabs[last][0].Tab != view.Tab {
			tabs = append(tabs, nil)
		}
		tabs[len(tabs)-1] = append(tabs[len(tabs)-1], view)
	}
	return tabs
}

// currentTab is the views of the tab on show, or nil.
func (s *screen) currentTab() []study.View {
	for _, tab := range s.tabs() {
		if slices.Contains(study.ViewNames(tab), s.View) {
			return tab
		}
	}
	return nil
}

// OpenView goes to a view, and gives it the keys.
func (s *screen) OpenView(name string) tea.Cmd {
	cmd := s.Set.OpenView(name)
	if tab := s.currentTab(); tab != nil {
		s.lastInTab[tab[0].Tab] = name
	}
	return tea.Batch(cmd, s.shelf.onChange())
}

// openTab goes to the view last seen in a tab, or from within the tab to its next view.
func (s *screen) openTab(i int) tea.Cmd {
	tabs := s.tabs()
	if main := study.FamilyViews(); tabs == nil && i < len(main) { // still reading: every kind has these
		return s.OpenView(main[i].Name)
	}
	if i >= len(tabs) {
		return nil
	}
	names := study.ViewNames(tabs[i])
	if at := slices.Index(names, s.View); at >= 0 {
		return s.OpenView(names[(at+1)%len(names)])
	}
	lastSeen := slices.Index(names, s.lastInTab[tabs[i][0].Tab])
	return s.OpenView(names[max(0, lastSeen)])
}

func (s *screen) stepView(by int) tea.Cmd {
	names := study.ViewNames(slices.Concat(s.tabs()...))
	if names == nil {
		return nil
	}
	return s.OpenView(names[ui.Cycle(slices.Index(names, s.View), by, len(names))])
}

func (s *screen) tabActions() keys.Actions {
	actions := keys.Actions{
		keys.NextView.Does(func() tea.Cmd { return s.stepView(1) }),
		keys.PreviousView.Does(func() tea.Cmd { return s.stepView(-1) }),
	}
	for i, k := range keys.Tabs {
		actions = append(actions, k.Does(func() tea.Cmd { return s.openTab(i) }))
	}
	return actions
}

// tabLine names the tabs, each of which can be clicked.
func (s *screen) tabLine(y int, buttons *ui.Buttons) (line draw.Line) {
	const roomForWords = 64
	for i, tab := range s.tabs() {
		label, tone := fmt.Sprintf(" %s %s ", keys.Tabs[i].Name(), tab[0].Tab), draw.Muted
		if s.Desk.Width < roomForWords {
			label = fmt.Sprintf(" %s %.4s ", keys.Tabs[i].Name(), tab[0].Tab)
		}
		if slices.Contains(study.ViewNames(tab), s.View) {
			label, tone = "["+strings.TrimSpace(label)+"]", draw.Accent
		}
		area := ui.Area{X: line.Width(), Y: y, Width: len(label), Height: 1}
		*buttons = append(*buttons, ui.Button{Area: area, Run: func() tea.Cmd { return s.openTab(i) }})
		line = line.Add(tone, label)
	}
	return line
}

// viewTitle names the views of the tab, each of which can be clicked.
func (s *screen) viewTitle(box ui.Box, buttons *ui.Buttons) (title draw.Line) {
	tab := s.currentTab()
	switch len(tab) {
	case 0:
		return ui.Title(s.Name(), box.IsFocused)
	case 1:
		return ui.Title(tab[0].Title, box.IsFocused)
	}
	for _, view := range tab {
		label, tone := view.Title, draw.Muted
		if view.Name == s.View {
			label, tone = "["+label+"]", draw.Accent
		}
		if title != nil {
			title = title.Add(draw.Plain, " ")
		}
		area := ui.Area{X: box.X + ui.TitleIndent + title.Width(), Y: box.Y, Width: len(label), Height: 1}
		*buttons = append(*buttons, ui.Button{Area: area, Run: func() tea.Cmd { return s.OpenView(view.Name) }})
		title = title.Add(tone, label)
	}
	return title
}
