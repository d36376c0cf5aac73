package tui

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
)

// pane is one of the panes that can have the keys.
type pane uint8

const (
	viewPane pane = iota
	pickPane
	setPane
	panes
)

// layer is something on top of the panes, which has all the keys while it is there.
type layer interface {
	press(m *Model, k tea.KeyPressMsg) tea.Cmd
	// draw returns the layer over the screen beneath it.
	draw(m *Model, beneath []draw.Line) []draw.Line
	click(m *Model, x, y int) tea.Cmd
}

// Model is the workbench.
type Model struct {
	options       Options
	actions       []action
	theme         theme
	width, height int

	sets    []*dataset
	active  int
	focus   pane
	wide    bool
	start   *menu
	layers  []layer
	bedside *bedside
	hasQuit bool // by the user's own choice

	message  draw.Span // until the next key
	escapes  escapes
	jobs     jobs
	writing  *job // an export
	slow     slowDetail
	hotspots []hotspot
}

// hotspot is a place on the last frame that the mouse can click.
type hotspot struct {
	area
	pane  pane
	click func(x, y int) tea.Cmd // within the area
}

// New returns the workbench, ready for tea.NewProgram.
func New(o Options) *Model {
	m := &Model{options: o, actions: keyMap(o.Kinds), theme: newTheme(o.ASCII), width: 80, height: 24}
	for _, sources := range o.Sets {
		m.sets = append(m.sets, newDataset(sources, o.Settings, o.View))
	}
	m.start = m.startMenu(nil)
	return m
}

// Init starts reading the first data set, or the folder for the start screen.
func (m *Model) Init() tea.Cmd {
	if m.set() == nil {
		return tea.Batch(m.listStartFolder(), m.lookForDraft())
	}
	return tea.Batch(m.refresh(m.set()), m.lookForDraft())
}

// Close stops all work and waits for it, so that no half-written file is left.
func (m *Model) Close() { m.jobs.stop() }

// set is the data set on show, or nil on the start screen.
func (m *Model) set() *dataset {
	if len(m.sets) == 0 {
		return nil
	}
	return m.sets[m.active]
}

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		if k, whole := m.escapes.rejoin(msg); whole {
			cmd = m.press(k)
		}
	case tea.PasteMsg:
		if len(m.layers) > 0 {
			cmd = m.press(tea.KeyPressMsg{Code: tea.KeyExtended, Text: msg.Content})
		}
	case tea.MouseClickMsg:
		cmd = m.click(msg.X, msg.Y)
	case tea.MouseWheelMsg:
		cmd = m.wheel(tea.Mouse(msg))
	case finished:
		cmd = m.jobs.finish(msg)
	case tick:
		cmd = m.jobs.tick()
	}
	return m, tea.Batch(cmd, m.fetchSlowDetail())
}

func (m *Model) press(k tea.KeyPressMsg) tea.Cmd {
	m.message = draw.Span{}
	switch {
	case k.String() == "ctrl+c":
		return m.quit()
	case k.String() == "ctrl+z":
		return tea.Suspend
	case len(m.layers) > 0:
		return m.layers[len(m.layers)-1].press(m, k)
	case m.set() != nil && m.set().picker.finding && m.set().picker.press(k):
		return nil
	}
	for _, a := range m.available() {
		if key.Matches(k, a.Binding) {
			return a.run(m)
		}
	}
	return nil
}

func (m *Model) click(x, y int) tea.Cmd {
	if len(m.layers) > 0 {
		return m.layers[len(m.layers)-1].click(m, x, y)
	}
	for _, spot := range m.hotspots {
		if spot.holds(x, y) {
			m.focus = spot.pane
			return spot.click(x-spot.x, y-spot.y)
		}
	}
	return nil
}

func (m *Model) wheel(mouse tea.Mouse) tea.Cmd {
	code := map[tea.MouseButton]rune{tea.MouseWheelUp: tea.KeyUp, tea.MouseWheelDown: tea.KeyDown, tea.MouseWheelLeft: tea.KeyLeft, tea.MouseWheelRight: tea.KeyRight}[mouse.Button]
	if i := slices.IndexFunc(m.hotspots, func(spot hotspot) bool { return spot.holds(mouse.X, mouse.Y) }); i >= 0 && len(m.layers) == 0 {
		m.focus = m.hotspots[i].pane
	}
	return m.press(tea.KeyPressMsg{Code: code})
}

func (m *Model) push(l layer) tea.Cmd {
	m.layers = append(m.layers, l)
	return nil
}

func (m *Model) remove(l layer) {
	m.layers = slices.DeleteFunc(m.layers, func(other layer) bool { return other == l })
}

func (m *Model) say(text string) tea.Cmd {
	m.message = draw.Span{Text: text, Tone: draw.Significant}
	return nil
}

func (m *Model) warn(text string) tea.Cmd {
	m.message = draw.Span{Text: text, Tone: draw.Warning}
	return nil
}

func (m *Model) quit() tea.Cmd {
	const question = "Quit?"
	asking := slices.ContainsFunc(m.layers, func(l layer) bool { open, ok := l.(*menu); return ok && open.title == question })
	leave := func() tea.Cmd {
		m.hasQuit = true
		return tea.Quit
	}
	if m.bedside == nil || !m.bedside.unsaved() || asking {
		return leave()
	}
	return m.confirm(question, "The bedside check has entries that are not saved.", "quit and lose them", leave)
}
