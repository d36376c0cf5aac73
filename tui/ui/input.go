package ui

import (
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
)

// Input is one line of typed text.
type Input struct {
	editor     textinput.Model
	isSelected bool // the text is a suggestion, which typing replaces
}

// NewInput returns an empty line.
func NewInput() *Input {
	in := &Input{editor: textinput.New()}
	in.editor.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program; the terminal's own paste works
	in.editor.SetVirtualCursor(false)
	in.editor.Focus()
	return in
}

// Value is the text without the spaces around it.
func (in *Input) Value() string { return strings.TrimSpace(in.editor.Value()) }

// Set replaces the text.
func (in *Input) Set(text string) {
	in.editor.SetValue(text)
	in.editor.CursorEnd()
	in.isSelected = false
}

// Suggest gives it a text that typing replaces.
func (in *Input) Suggest(text string) {
	in.Set(text)
	in.isSelected = text != ""
}

// Press edits the text.
func (in *Input) Press(k tea.KeyPressMsg) {
	if in.isSelected && (k.Text != "" || k.Code == tea.KeyBackspace) {
		in.Set("")
	}
	in.editor, _ = in.editor.Update(k) // its only commands are for the clipboard and a blinking cursor
	in.isSelected = false
}

// Line draws the text around its cursor, in the given width.
func (in *Input) Line(width int, isFocused bool) draw.Line {
	text, at := []rune(in.editor.Value()), in.editor.Position()
	switch {
	case !isFocused:
		return draw.Text(draw.Plain, string(text)).Fit(width)
	case in.isSelected:
		return draw.Text(draw.Cursor, string(text)).Fit(width)
	}
	text = append(text, ' ')
	line := draw.Text(draw.Plain, string(text[:at]))
	hidden := max(0, line.Width()-width+2)
	line = line.Add(draw.Cursor, string(text[at])).Add(draw.Plain, string(text[at+1:]))
	return line.From(hidden).Until(width)
}
