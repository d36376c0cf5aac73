package bench

import (
	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/tui/ui"
)

// layout is where the panes lie.
type layout struct {
	top               []draw.Line // the header and the tabs
	sets, picks, view ui.Area     // the first two are empty while they are hidden
	buttons           ui.Buttons
}

// Layout fits the screen to so many rows, and starts on any slow detail.
func (b *Bench) Layout(height int) tea.Cmd {
	s := b.current()
	area := ui.Area{Width: b.desk.Width, Height: height}
	b.layout = layout{}
	if s == nil {
		b.start.layout(area)
		return nil
	}
	cmd := s.detail.Update()
	l := &b.layout
	l.top = b.desk.Header(s.basis())
	l.top = append(l.top, s.tabLine(len(l.top), &l.buttons))
	_, l.view = area.SplitTop(len(l.top))
	l.view.Height -= s.detail.Layout()
	if b.showsSide(s) {
		var side ui.Area
		side, l.view = l.view.SplitLeft(b.sideWidth(s))
		l.sets, l.picks = side.SplitTop(b.Shelf.height())
		b.Shelf.layout(ui.Box{Area: l.sets, IsFocused: b.focus == onSets})
		isOnPicks := b.focus == onPicks
		s.picker.Layout(ui.Box{Area: l.picks, Title: ui.Title(s.itemsTitle(), isOnPicks), IsFocused: isOnPicks})
	}
	s.layout(ui.Box{Area: l.view, IsFocused: b.focus == onView}, b.isWide, &l.buttons)
	return cmd
}

func (b *Bench) showsSide(s *screen) bool {
	const narrowest = 70
	hasNothingToList := s.IsPlanner() && len(b.screens) == 1
	if b.isWide || hasNothingToList {
		return false
	}
	return b.desk.Width >= narrowest || b.focus != onView
}

// sideWidth grows for whole names before it does for their figures.
func (b *Bench) sideWidth(s *screen) int {
	names, all := s.picker.Widths()
	const narrowest = 20
	widest := b.desk.Width * 3 / 10
	if all > widest {
		return ui.Clamp(names, narrowest, widest)
	}
	return max(all, narrowest)
}

// View draws the screen.
func (b *Bench) View() string {
	s := b.current()
	if s == nil {
		return b.start.view()
	}
	panes := s.view()
	if b.layout.sets.Width > 0 {
		panes = ui.Beside(ui.Stack(b.Shelf.view(), s.picker.View()), panes)
	}
	return ui.Stack(b.desk.Theme.Render(b.layout.top, b.desk.Width, len(b.layout.top)), panes, s.detail.View())
}

// PointAt gives the keys to the pane at a cell.
func (b *Bench) PointAt(x, y int) {
	for pane, area := range []ui.Area{onView: b.layout.view, onPicks: b.layout.picks, onSets: b.layout.sets} {
		if area.Holds(x, y) {
			b.focus = focus(pane)
		}
	}
}

// Click acts on what is at a cell.
func (b *Bench) Click(x, y int) tea.Cmd {
	s := b.current()
	if s == nil {
		return b.start.click(x, y)
	}
	if cmd, isButton := b.layout.buttons.Click(x, y); isButton {
		return cmd
	}
	b.PointAt(x, y)
	switch b.focus {
	case onPicks:
		return s.picker.Click(x, y)
	case onSets:
		return b.Shelf.click(x, y)
	}
	return s.board.Click(x, y)
}
