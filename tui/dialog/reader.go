package dialog

import (
	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// Reader is text to read, which scrolls.
type Reader struct {
	// IsBare gives it the whole screen and no frame, so that the text can be selected and copied whole.
	IsBare bool

	desk  *ui.Desk
	title string
	text  func(width int) []draw.Line
	port  viewport.Model
	box   ui.Area
}

// NewReader returns a reader of some text, which is wrapped anew at each width.
func NewReader(desk *ui.Desk, title string, text func(width int) []draw.Line) *Reader {
	return &Reader{desk: desk, title: title, text: text, port: viewport.New()}
}

// Open puts the reader on the desk.
func (r *Reader) Open() tea.Cmd { return r.desk.Open(r) }

func (r *Reader) actions() keys.Actions {
	scroll := func(_, down int) tea.Cmd {
		r.port.SetYOffset(r.port.YOffset() + down)
		return nil
	}
	nextPage := keys.Pick.Does(func() tea.Cmd { return scroll(0, r.port.Height()) })
	return append(keys.Moves(r.port.Height(), scroll), nextPage)
}

// Press implements [ui.Layer]. Any key that does not scroll closes it.
func (r *Reader) Press(k tea.KeyPressMsg) tea.Cmd {
	if _, scrolls := r.actions().Press(k); !scrolls {
		r.desk.Close(r)
	}
	return nil
}

// Click does nothing, since a click may begin a selection.
func (r *Reader) Click(int, int) tea.Cmd { return nil }

// Layout implements [ui.Layer].
func (r *Reader) Layout() {
	width := widthOn(r.desk) - 2
	lines := ui.Indented(r.text(width - 2))
	if r.IsBare {
		width = r.desk.Width
		lines = r.text(width)
	}
	rows := min(len(lines), r.desk.Height-4)
	r.box = centred(r.desk, rows)
	if r.IsBare {
		r.box, rows = r.desk.Area(), r.desk.Height-3
	}
	r.port.SetWidth(width)
	r.port.SetHeight(rows)
	r.port.SetContent(r.desk.Theme.Render(lines, width, len(lines)))
	r.port.SetYOffset(r.port.YOffset()) // brings it back within the text
}

// Area implements [ui.Layer].
func (r *Reader) Area() ui.Area { return r.box }

// View implements [ui.Layer].
func (r *Reader) View() string {
	theme := r.desk.Theme
	footnote := keys.Back.Name() + " goes back"
	if r.port.TotalLineCount() > r.port.Height() {
		footnote = keys.Up.Name() + " and " + keys.Down.Name() + " scroll, " + footnote
	}
	if !r.IsBare {
		return theme.Frame(frame(r.box, r.title, footnote), r.port.View())
	}
	return ui.Stack(
		theme.Render([]draw.Line{draw.Text(draw.Heading, r.title)}, r.box.Width, 2),
		r.port.View(),
		theme.Render([]draw.Line{draw.Text(draw.Muted, footnote)}, r.box.Width, 1))
}

// NewHelp returns a reader of some keys by section, with a last word.
func NewHelp(desk *ui.Desk, all []keys.Key, note string) *Reader {
	const keyWidth = 17
	return NewReader(desk, "Keys", func(width int) (lines []draw.Line) {
		for i, k := range all {
			if i > 0 && k.Section != all[i-1].Section {
				lines = append(lines, nil)
			}
			if i == 0 || k.Section != all[i-1].Section {
				lines = append(lines, draw.Text(draw.Heading, string(k.Section)))
			}
			name := "  " + k.Help().Key
			for _, about := range draw.Wrap(draw.Plain, k.Help().Desc, width-keyWidth) {
				lines = append(lines, append(draw.Text(draw.Accent, draw.Left(name, keyWidth)), about...))
				name = ""
			}
		}
		lines = append(lines, nil)
		return append(lines, draw.Wrap(draw.Muted, note, width)...)
	})
}
