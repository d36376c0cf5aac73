package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"iolbench/internal/page/draw"
	"iolbench/tui/bedside"
	"iolbench/tui/bench"
	"iolbench/tui/dataset"
	"iolbench/tui/dialog"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

const leastWidth, leastHeight = 50, 18

// Model is the workbench. It routes messages to its components.
type Model struct {
	desk    *ui.Desk
	bench   *bench.Bench
	bedside *bedside.Screen
	global  *global
	escapes escapes
	footer  string
}

// New returns the workbench, ready for tea.NewProgram.
func New(o Options) *Model {
	m := &Model{desk: ui.NewDesk(ui.Look{ASCII: o.ASCII, Colours: ui.ManyColours})}
	m.global = &global{desk: m.desk}
	flags := dataset.Opening{Settings: o.Settings, Flags: o.Flags}
	var sets []dataset.Opening
	for _, sources := range o.Sets {
		sets = append(sets, dataset.Opening{Sources: sources, Settings: o.Settings, Flags: o.Flags, View: o.View})
		flags = dataset.Opening{} // they were for the files named with them
	}
	m.bench = bench.New(m.desk, o.Kinds, m.global, sets, flags)
	m.bedside = bedside.New(m.desk, m.bench, bedside.Options{Settings: o.Settings, Drafts: o.Drafts, Quit: m.global.quit})
	m.global.bench, m.global.bedside = m.bench, m.bedside
	m.layout()
	return m
}

// Init implements tea.Model.
func (m *Model) Init() tea.Cmd {
	return tea.Batch(m.bench.Init(), m.bedside.LookForDraft(), m.layout())
}

// Close stops all work, and keeps what is typed at the bedside unless the user chose to quit and lose it.
func (m *Model) Close() error {
	m.desk.Jobs.Stop()
	if m.global.hasQuit {
		return nil
	}
	return m.bedside.KeepDraft()
}

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.desk.Width, m.desk.Height = msg.Width, msg.Height
	case tea.ColorProfileMsg:
		m.desk.Theme = ui.NewTheme(m.desk.Theme.Told(msg))
		if m.desk.Theme.Colours == ui.ManyColours {
			cmd = tea.RequestBackgroundColor // nothing waits for the answer
		}
	case tea.BackgroundColorMsg:
		m.desk.Theme = ui.NewTheme(m.desk.Theme.Told(msg))
	case tea.KeyPressMsg:
		if k, isWhole := m.escapes.rejoin(msg); isWhole {
			cmd = m.press(k)
		}
	case tea.PasteMsg:
		if m.desk.Top() != nil {
			cmd = m.press(tea.KeyPressMsg{Code: tea.KeyExtended, Text: msg.Content})
		}
	case tea.MouseClickMsg, tea.MouseWheelMsg:
		cmd = m.point(msg.(tea.MouseMsg).Mouse())
	default:
		cmd = m.desk.Jobs.Update(msg)
	}
	return m, tea.Batch(cmd, m.layout())
}

func (m *Model) press(k tea.KeyPressMsg) tea.Cmd {
	m.desk.ClearMessage()
	if cmd, isUrgent := m.global.urgentActions().Press(k); isUrgent {
		return cmd
	}
	if top := m.desk.Top(); top != nil {
		return top.Press(k)
	}
	if m.bench.Type(k) {
		return nil
	}
	cmd, _ := slices.Concat(m.bench.Actions(), m.global.actions()).Press(k)
	return cmd
}

var wheelKeys = map[tea.MouseButton]rune{
	tea.MouseWheelUp: tea.KeyUp, tea.MouseWheelDown: tea.KeyDown,
	tea.MouseWheelLeft: tea.KeyLeft, tea.MouseWheelRight: tea.KeyRight,
}

func (m *Model) point(mouse tea.Mouse) tea.Cmd {
	top := m.desk.Top()
	switch code, isWheel := wheelKeys[mouse.Button]; {
	case m.isTooSmall():
		return nil
	case isWheel:
		if top == nil {
			m.bench.PointAt(mouse.X, mouse.Y)
		}
		return m.press(tea.KeyPressMsg{Code: code})
	case top != nil:
		return top.Click(mouse.X, mouse.Y)
	}
	return m.bench.Click(mouse.X, mouse.Y)
}

func (m *Model) isTooSmall() bool { return m.desk.Width < leastWidth || m.desk.Height < leastHeight }

// layout runs after every message, so that View has nothing left to settle.
func (m *Model) layout() tea.Cmd {
	if m.isTooSmall() {
		return nil
	}
	m.desk.Layout()
	rows := lipgloss.Height(m.desk.Footer(nil, nil))
	cmd := m.bench.Layout(m.desk.Height - rows)
	m.footer = m.desk.Footer(m.bench.Actions(), m.global.actions())
	return cmd
}

// View implements tea.Model.
func (m *Model) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if reader, is := m.desk.Top().(*dialog.Reader); is && reader.IsBare {
		view.MouseMode = tea.MouseModeNone // let the terminal select text
	}
	if m.isTooSmall() {
		text := fmt.Sprintf("This window is too small: iolbench needs %dx%d. Enlarge it, or press %s to quit.",
			leastWidth, leastHeight, keys.Quit.Name())
		view.SetContent(m.desk.Theme.Render(draw.Wrap(draw.Plain, text, m.desk.Width), m.desk.Width, m.desk.Height))
		return view
	}
	view.SetContent(m.desk.View(func() string { return ui.Stack(m.bench.View(), m.footer) }))
	return view
}
