// Package dialog is the boxes that open over the panes: menus, prompts,
// questions, text to read, and the file picker.
package dialog

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"charm.land/bubbles/v2/list"
	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/tui/ui"
)

// choice is one line of a list.
type choice struct {
	label, note string
	run         func() tea.Cmd // nil for a heading
}

// FilterValue implements [list.Item].
func (c choice) FilterValue() string { return c.label }

// List is choices under headings, which a search narrows.
type List struct {
	desk       *ui.Desk
	choices    []choice
	shown      list.Model
	isStale    bool // choices have been added since they were listed
	search     string
	labelWidth int
	area       ui.Area
}

// NewList returns an empty list.
func NewList(desk *ui.Desk) *List {
	l := &List{desk: desk}
	l.shown = list.New(nil, rowDrawer{l}, 0, 0)
	l.shown.SetShowTitle(false)
	l.shown.SetShowStatusBar(false)
	l.shown.SetShowPagination(false)
	l.shown.SetShowHelp(false)
	// Its own filter runs as a command, so an Enter typed ahead would choose from the old list.
	l.shown.SetFilteringEnabled(false)
	return l
}

// Add appends a choice.
func (l *List) Add(label, note string, run func() tea.Cmd) {
	l.choices = append(l.choices, choice{label: say.Clean(label), note: note, run: run})
	l.isStale = true
}

// AddHeading appends a line that cannot be chosen.
func (l *List) AddHeading(text string) { l.Add(text, "", nil) }

// Preselect puts the cursor on the choice that was added last.
func (l *List) Preselect() {
	l.relist()
	l.shown.Select(len(l.choices) - 1)
}

// TakePlaceOf puts the cursor where it was in a list that this one replaces.
func (l *List) TakePlaceOf(old *List) {
	l.relist()
	l.shown.Select(min(old.shown.Index(), l.listed()-1))
}

// Narrow lists the choices that a search finds: first those whose label or note has its very words.
func (l *List) Narrow(search string) {
	l.search = search
	l.relist()
	l.shown.Select(0)
	l.Move(0)
}

// matches ranks the labels that hold the search, then the notes that do, then the labels that have its letters.
func (l *List) matches() []int {
	const shortestWord = 3
	holds := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(l.search)) }
	isNoted := func(i int) bool { return len(l.search) >= shortestWord && holds(l.choices[i].note) }
	labels := make([]string, len(l.choices))
	var exact, noted, scattered []int
	for i, c := range l.choices {
		if c.run != nil {
			labels[i] = c.label
		}
		if isNoted(i) && !holds(labels[i]) {
			noted = append(noted, i)
		}
	}
	for _, i := range ui.Matching(l.search, labels) {
		if holds(labels[i]) {
			exact = append(exact, i)
		} else if !isNoted(i) {
			scattered = append(scattered, i)
		}
	}
	return slices.Concat(exact, noted, scattered)
}

func (l *List) relist() {
	found := l.matches()
	items := make([]list.Item, len(found))
	l.labelWidth = 0
	for at, i := range found {
		items[at] = l.choices[i]
		if l.choices[i].note != "" {
			l.labelWidth = max(l.labelWidth, draw.Width(l.choices[i].label))
		}
	}
	l.shown.SetItems(items) // with no filter of its own it has no command
	l.isStale = false
}

func (l *List) listed() int { return len(l.shown.Items()) }

// at is a listed choice, or an empty heading past the ends.
func (l *List) at(i int) choice {
	if i < 0 || i >= l.listed() {
		return choice{}
	}
	return l.shown.Items()[i].(choice)
}

// Move goes down or up to a choice that is not a heading.
func (l *List) Move(down int) {
	from := ui.Clamp(l.shown.Index()+down, 0, l.listed()-1)
	onwards := 1
	if down < 0 {
		onwards = -1
	}
	for _, direction := range []int{onwards, -onwards} {
		for i := from; i >= 0 && i < l.listed(); i += direction {
			if l.at(i).run != nil {
				l.shown.Select(i)
				return
			}
		}
	}
}

// Chosen is what the choice under the cursor does, or nil.
func (l *List) Chosen() func() tea.Cmd { return l.at(l.shown.Index()).run }

// Point moves the cursor to the choice at a cell, and reports whether there is one.
func (l *List) Point(x, y int) bool {
	i := l.shown.Index() - l.shown.Cursor() + y - l.area.Y
	if !l.area.Holds(x, y) || l.at(i).run == nil {
		return false
	}
	l.shown.Select(i)
	return true
}

// Layout fits the list to an area.
func (l *List) Layout(area ui.Area) {
	if l.isStale {
		l.relist()
	}
	l.area = area
	l.shown.SetSize(area.Width, area.Height)
	l.Move(0)
}

// Place says which page of the choices is on show, if they are not all in sight.
func (l *List) Place() string {
	if pages := l.shown.Paginator; pages.TotalPages > 1 {
		return fmt.Sprintf("page %d of %d", pages.Page+1, pages.TotalPages)
	}
	return ""
}

// View draws the list at the size of its area.
func (l *List) View() string {
	if l.listed() == 0 {
		return l.desk.Theme.Render(nil, l.area.Width, l.area.Height)
	}
	return l.shown.View()
}

// rowDrawer implements [list.ItemDelegate].
type rowDrawer struct{ *List }

func (rowDrawer) Height() int                         { return 1 }
func (rowDrawer) Spacing() int                        { return 0 }
func (rowDrawer) Update(tea.Msg, *list.Model) tea.Cmd { return nil }

func (d rowDrawer) Render(w io.Writer, shown list.Model, index int, item list.Item) {
	c := item.(choice)
	mark, tone := "   ", draw.Plain
	switch {
	case c.run == nil:
		mark, tone = " ", draw.Heading
	case index == shown.Index():
		mark, tone = " > ", draw.Cursor
	}
	if width := min(d.labelWidth, d.area.Width/2); c.note != "" {
		c.label = draw.Text(tone, c.label).Fit(width).String()
	}
	line := draw.Text(draw.Accent, mark).Add(tone, c.label).Add(draw.Muted, "  "+c.note).Fit(d.area.Width - 1)
	fmt.Fprint(w, d.desk.Theme.Render([]draw.Line{line}, d.area.Width, 1))
}
