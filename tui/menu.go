package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/say"
)

// menu is a list of choices that typing narrows. With accept set, the typed text
// can itself be the answer, so a menu with no choices is a prompt.
type menu struct {
	title, intro string
	choices      []choice
	accept       func(text string) (tea.Cmd, error)
	searches     bool // with accept: typing narrows the choices first, and is the answer only if none is left
	instant      bool // a choice's first letter takes it

	input       input
	listed      []int
	cursor, top int
	problem     string
	list        area
}

type choice struct {
	label, note string
	run         func() tea.Cmd // nil for a heading
}

func newMenu(title string, accept func(string) (tea.Cmd, error)) *menu {
	return &menu{title: title, accept: accept}
}

func (u *menu) add(label, note string, run func() tea.Cmd) {
	u.listed, u.choices = append(u.listed, len(u.choices)), append(u.choices, choice{say.Clean(label), note, run})
}

// confirm asks a question whose safe answer is the one preselected.
func (m *Model) confirm(title, intro, yes string, run func() tea.Cmd) tea.Cmd {
	u := &menu{title: title, intro: intro, instant: true}
	u.add("no", "go back", func() tea.Cmd { return nil })
	u.add("yes", yes, run)
	return m.push(u)
}

func (u *menu) narrow() {
	search := u.input.Value()
	labels := make([]string, len(u.choices))
	for i, c := range u.choices {
		if c.run != nil {
			labels[i] = c.label
		}
	}
	u.listed, u.cursor = matching(search, labels), 0
	if u.accept != nil && !u.searches && search != "" {
		u.listed = nil
	}
	for i, c := range u.choices { // then those whose note has the very words
		if u.accept == nil && len(search) > 2 && c.run != nil && containsFold(c.note, search) && !slices.Contains(u.listed, i) {
			u.listed = append(u.listed, i)
		}
	}
	u.move(0)
}

// move goes down or up to a choice that is not a heading.
func (u *menu) move(down int) {
	u.cursor = clamp(u.cursor+down, 0, len(u.listed)-1)
	for _, direction := range []int{clamp(2*down+1, -1, 1), 1, -1} {
		for at := u.cursor; at >= 0 && at < len(u.listed); at += direction {
			if u.choices[u.listed[at]].run != nil {
				u.cursor = at
				return
			}
		}
	}
}

func (u *menu) choose(m *Model) tea.Cmd {
	if len(u.listed) > 0 && u.choices[u.listed[u.cursor]].run != nil {
		m.remove(u)
		return u.choices[u.listed[u.cursor]].run()
	}
	if u.accept == nil {
		return nil
	}
	cmd, err := u.accept(u.input.Value())
	if err != nil {
		u.problem = err.Error()
		return nil
	}
	m.remove(u)
	return cmd
}

func (u *menu) press(m *Model, k tea.KeyPressMsg) tea.Cmd {
	switch name := k.String(); name {
	case "esc":
		m.remove(u)
	case "enter":
		return u.choose(m)
	case "up", "ctrl+p", "shift+tab":
		u.move(-1)
	case "down", "ctrl+n", "tab":
		u.move(1)
	case "pgup":
		u.move(-m.pageRows())
	case "pgdown":
		u.move(m.pageRows())
	default:
		if u.instant {
			if i := slices.IndexFunc(u.choices, func(c choice) bool { return c.label[:1] == name }); i >= 0 {
				u.cursor = i
				return u.choose(m)
			}
			return nil
		}
		u.input.press(k)
		u.problem = ""
		u.narrow()
	}
	return nil
}

func (u *menu) click(m *Model, x, y int) tea.Cmd {
	if at := u.top + y - u.list.y; u.list.holds(x, y) && at < len(u.listed) && u.choices[u.listed[at]].run != nil {
		u.cursor = at
		return u.choose(m)
	}
	return nil
}

// rows draws the visible choices.
func (u *menu) rows(width, height int) (lines []draw.Line) {
	u.top = scroll(scroll(u.top, max(0, u.cursor-1), height, len(u.listed)), u.cursor, height, len(u.listed))
	visible, labelWidth := u.listed[u.top:min(u.top+max(height, 0), len(u.listed))], 0
	for _, i := range visible {
		if c := u.choices[i]; c.run != nil && c.note != "" {
			labelWidth = max(labelWidth, min(draw.Width(c.label), width/2))
		}
	}
	for at, i := range visible {
		c, mark, tone := u.choices[i], "  ", draw.Plain
		if u.top+at == u.cursor {
			mark, tone = "> ", draw.Cursor
		}
		if c.run == nil {
			mark, tone = "", draw.Heading
		} else if c.note != "" {
			c.label = draw.Left(draw.Shorten(c.label, labelWidth), labelWidth)
		}
		lines = append(lines, draw.Text(draw.Accent, mark).Add(tone, c.label).Add(draw.Muted, "  "+c.note))
	}
	return lines
}

func (u *menu) draw(m *Model, beneath []draw.Line) []draw.Line {
	width := dialogWidth(m) - 4
	lines, footnote := draw.Wrap(draw.Plain, u.intro, width), "y or n"
	if !u.instant {
		prompt := "Find: "
		if footnote = "enter chooses, esc goes back"; u.accept != nil {
			prompt, footnote = "Type: ", "enter accepts, esc goes back"
		}
		lines = append(lines, append(draw.Text(draw.Accent, prompt), u.input.line(width-len(prompt), true)...))
	}
	lines = append(lines, draw.Wrap(draw.Warning, u.problem, width)...)
	above, room := len(lines), min(len(u.choices), max(1, m.height-6-len(lines)))
	if len(u.listed) > room {
		footnote = say.Count(len(u.listed)) + " in all; " + footnote
	}
	screen, inside := dialog(m, beneath, u.title, footnote, append(lines, fit(u.rows(width, room), width, room)...))
	u.list = area{inside.x, inside.y + above, inside.width, room}
	return screen
}
