package bedside

import (
	"strings"

	"iolbench/internal/page/draw"
	"iolbench/tui/ui"
)

// field is one line of a form.
type field struct {
	*ui.Input
	label, unit string
	words       bool // it takes letters, so they are not commands there
	problem     string
}

// form is fields, one of which has the keys.
type form struct {
	fields []*field
	focus  int
}

func (f *form) add(label, unit, text string, words bool) *field {
	added := &field{Input: ui.NewInput(), label: label, unit: unit, words: words}
	added.Set(text)
	f.fields = append(f.fields, added)
	return added
}

func (f *form) focused() *field { return f.fields[f.focus] }

// goTo focuses a field with its text selected, so that typing replaces it.
func (f *form) goTo(target *field) {
	for i, other := range f.fields {
		if other == target {
			f.focus = i
			other.Suggest(other.Value())
		}
	}
}

func (f *form) step(by int) { f.goTo(f.fields[ui.Cycle(f.focus, by, len(f.fields))]) }

// refuse puts a problem under a field and goes there, keeping everything typed.
func (f *form) refuse(at *field, err error) {
	at.problem = err.Error()
	f.goTo(at)
}

const (
	labelWidth = 11
	valueWidth = 9
)

func (f *form) lines(width int) (lines []draw.Line) {
	for _, item := range f.fields {
		lines = append(lines, item.lines(width, item == f.focused())...)
	}
	return lines
}

// click goes to the field on one of the form's lines.
func (f *form) click(line, width int) {
	for _, item := range f.fields {
		line -= len(item.lines(width, false))
		if line < 0 {
			f.goTo(item)
			return
		}
	}
}

// lines gives words the whole width, and prints again below any that are longer still.
func (f *field) lines(width int, isFocused bool) []draw.Line {
	mark, tone := " ", draw.Plain
	if isFocused {
		mark, tone = ">", draw.Accent
	}
	room, unit := valueWidth, f.unit
	if f.words && (f.Value() != "" || unit == "") {
		room, unit = width-labelWidth-len(">[]"), ""
	}
	line := draw.Text(tone, mark+draw.Left(f.label, labelWidth)).Add(draw.Muted, "[")
	line = append(line, f.Line(room, isFocused)...)
	lines := []draw.Line{line.Add(draw.Muted, strings.TrimSpace("] "+unit))}
	if f.words && draw.Width(f.Value()) >= room {
		lines = append(lines, ui.Indented(draw.Wrap(draw.Plain, f.Value(), width-1))...)
	}
	return append(lines, ui.Indented(draw.Wrap(draw.Warning, f.problem, width-1))...)
}
