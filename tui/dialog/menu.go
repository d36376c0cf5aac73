package dialog

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// Accept takes a typed answer, or says what is wrong with it.
type Accept func(text string) (tea.Cmd, error)

// Menu is a list of choices that typing narrows. With Accept set, the typed text
// can itself be the answer, so a menu with no choices is a prompt.
type Menu struct {
	*List
	Title, Intro string
	Input        *ui.Input
	Accept       Accept
	// Searches has typing narrow the choices first, and be the answer only if none is left.
	Searches bool

	isInstant bool // a choice's first letter takes it
	problem   string
	box       ui.Area
	above     []draw.Line // the intro, the input and any problem, which stand above the list
}

// NewMenu returns a menu with no choices yet.
func NewMenu(desk *ui.Desk, title, intro string) *Menu {
	return &Menu{List: NewList(desk), Title: title, Intro: intro, Input: ui.NewInput()}
}

// NewPrompt returns a menu that takes typed text.
func NewPrompt(desk *ui.Desk, title, intro string, accept Accept) *Menu {
	m := NewMenu(desk, title, intro)
	m.Accept = accept
	return m
}

// NewQuestion returns a menu whose choices are taken by their first letters.
func NewQuestion(desk *ui.Desk, title, intro string) *Menu {
	m := NewMenu(desk, title, intro)
	m.isInstant = true
	return m
}

// NewConfirmation returns a question whose safe answer is the one preselected.
func NewConfirmation(desk *ui.Desk, title, intro, yes string, run func() tea.Cmd) *Menu {
	m := NewQuestion(desk, title, intro)
	m.Add("no", "go back", func() tea.Cmd { return nil })
	m.Add("yes", yes, run)
	return m
}

// Open puts the menu on the desk.
func (m *Menu) Open() tea.Cmd { return m.desk.Open(m) }

// isTyping reports whether the text is an answer of its own, and no search.
func (m *Menu) isTyping() bool { return m.Accept != nil && !m.Searches && m.Input.Value() != "" }

func (m *Menu) choose() tea.Cmd {
	if run := m.Chosen(); run != nil && !m.isTyping() {
		m.desk.Close(m)
		return run()
	}
	if m.Accept == nil {
		return nil
	}
	cmd, err := m.Accept(m.Input.Value())
	if err != nil {
		m.problem = err.Error()
		return nil
	}
	m.desk.Close(m)
	return cmd
}

func (m *Menu) actions() keys.Actions {
	enter := "chooses"
	if m.Accept != nil {
		enter = "accepts"
	}
	step := func(k keys.Key, down int) keys.Action { return k.Calls(func() { m.Move(down) }) }
	return keys.Actions{
		keys.Enter.Does(m.choose).Hinted(enter),
		keys.Back.Calls(func() { m.desk.Close(m) }).Hinted("goes back"),
		step(keys.PreviousChoice, -1), step(keys.NextChoice, 1),
		step(keys.PreviousPage, -m.area.Height), step(keys.NextPage, m.area.Height),
	}
}

// Press implements [ui.Layer].
func (m *Menu) Press(k tea.KeyPressMsg) tea.Cmd {
	if cmd, isKnown := m.actions().Press(k); isKnown {
		return cmd
	}
	if !m.isInstant {
		m.Input.Press(k)
		m.problem = ""
		m.Narrow(m.Input.Value())
		return nil
	}
	for i, c := range m.choices {
		if c.label[:1] == k.Text {
			m.shown.Select(i)
			return m.choose()
		}
	}
	return nil
}

// Click implements [ui.Layer].
func (m *Menu) Click(x, y int) tea.Cmd {
	if m.isTyping() || !m.Point(x, y) {
		return nil
	}
	return m.choose()
}

// Layout implements [ui.Layer]. The box keeps its height while a search narrows the list.
func (m *Menu) Layout() {
	const fewestRows = 3
	width := widthOn(m.desk) - 4
	mostLines := m.desk.Height - 4
	m.above = nil
	for paragraph := range strings.Lines(m.Intro) {
		m.above = append(m.above, draw.Wrap(draw.Plain, strings.TrimSpace(paragraph), width)...)
	}
	var below []draw.Line
	if m.above != nil {
		below = append(below, nil)
	}
	if !m.isInstant {
		prompt := "Find: "
		if m.Accept != nil {
			prompt = "Type: "
		}
		below = append(below, append(draw.Text(draw.Accent, prompt), m.Input.Line(width-len(prompt), true)...))
	}
	below = append(below, draw.Wrap(draw.Warning, m.problem, width)...)
	introRoom := max(0, mostLines-len(below)-min(len(m.choices), fewestRows))
	m.above = append(m.above[:min(len(m.above), introRoom)], below...)
	m.above = m.above[:min(len(m.above), mostLines)]

	rows := min(len(m.choices), mostLines-len(m.above))
	m.box = centred(m.desk, len(m.above)+rows)
	_, listArea := m.box.Inside().SplitTop(len(m.above))
	m.List.Layout(listArea)
}

// Area implements [ui.Layer].
func (m *Menu) Area() ui.Area { return m.box }

// View implements [ui.Layer].
func (m *Menu) View() string {
	theme := m.desk.Theme
	rows := theme.Render(nil, m.area.Width, m.area.Height)
	if !m.isTyping() && m.area.Height > 0 {
		rows = m.List.View()
	}
	text := ui.Stack(theme.Render(ui.Indented(m.above), m.area.Width, len(m.above)), rows)
	return theme.Frame(frame(m.box, m.Title, m.footnote()), text)
}

func (m *Menu) footnote() string {
	if !m.isInstant {
		return strings.Join(say.NonEmpty(m.Place(), hintsInWords(m.actions())), "; ")
	}
	var letters []string
	for _, c := range m.choices {
		letters = append(letters, c.label[:1])
	}
	return strings.Join(letters, " or ")
}

func hintsInWords(actions keys.Actions) string {
	var hints []string
	for _, hint := range actions.Hints() {
		hints = append(hints, hint.Help().Key+" "+hint.Help().Desc)
	}
	return strings.Join(hints, ", ")
}

func widthOn(desk *ui.Desk) int { return min(desk.Width-2, ui.Clamp(desk.Width*3/4, 76, 100)) }

// centred is the place of a dialog with so many lines.
func centred(desk *ui.Desk, lines int) ui.Area {
	width, height := widthOn(desk), lines+2
	return ui.Area{X: (desk.Width - width) / 2, Y: max(1, (desk.Height-height)/3), Width: width, Height: height}
}

func frame(area ui.Area, title, footnote string) ui.Box {
	return ui.Box{Area: area, Title: draw.Text(draw.Heading, title), Footnote: footnote, IsFocused: true}
}
