// Package bench is the workbench's main screen: the open data sets, each with
// its panes, or the start screen while there is none.
package bench

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/study"
	"iolbench/tui/dataset"
	"iolbench/tui/dialog"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// focus is the pane that has the keys.
type focus uint8

const (
	onView focus = iota
	onPicks
	onSets
	panes
)

// Host is what the screen asks of the program around it.
type Host interface {
	OpenBedside() tea.Cmd
	// Shown is told of each new result of the data set on show.
	Shown(*dataset.Set) tea.Cmd
}

// Bench is the main screen.
type Bench struct {
	*Shelf
	desk     *ui.Desk
	settings []*study.Setting
	start    *start

	focus  focus
	isWide bool
	layout layout
}

// New returns the screen with some data sets on its shelf. Later ones are opened with the given flags.
func New(desk *ui.Desk, kinds study.Catalogue, host Host, sets []dataset.Opening, later dataset.Opening) *Bench {
	b := &Bench{desk: desk, settings: kinds.Settings()}
	b.Shelf = &Shelf{desk: desk, kinds: kinds, host: host, later: later}
	b.onChange = b.shelfChanged
	b.start = newStart(desk, b.files(), host.OpenBedside, b.openPlanner)
	for _, opening := range sets {
		b.add(opening)
	}
	return b
}

// Init starts reading the first data set, or the folder for the start screen.
func (b *Bench) Init() tea.Cmd { return b.activate(0) }

func (b *Bench) shelfChanged() tea.Cmd {
	b.focus = onView
	if b.current() == nil {
		return b.start.listFolder()
	}
	return nil
}

func (b *Bench) files() dialog.Picker { return dialog.Picker{Desk: b.desk, Open: b.openPath} }

// Type gives a key to a search that is being typed, and reports whether it was used.
func (b *Bench) Type(k tea.KeyPressMsg) bool {
	s := b.current()
	return s != nil && s.picker.IsFinding() && s.picker.Type(k)
}

// Settings are those that apply to the data set on show.
func (b *Bench) Settings() []*study.Setting {
	s := b.current()
	isForeign := func(setting *study.Setting) bool { return s == nil || !s.Has(setting) }
	return slices.DeleteFunc(slices.Clone(b.settings), isForeign)
}

// Actions is what the keys do now, with those most worth a hint first.
func (b *Bench) Actions() keys.Actions {
	open := keys.Open.Does(func() tea.Cmd { return b.files().Browse(".") })
	plan := keys.Plan.Does(b.openPlanner)
	s := b.current()
	if s == nil {
		return append(b.start.actions(), open.Hinted("find a file"), plan.Hinted("plan"))
	}
	if s.picker.IsFinding() {
		return s.picker.SearchActions()
	}
	closeSet := keys.Close.Does(b.askToClose)
	var first keys.Actions
	if cancel := s.cancelling(); cancel != nil {
		first = keys.Actions{keys.Back.Does(cancel)}
	}
	switch {
	case b.focus == onPicks:
		first = slices.Concat(first, s.picker.Actions(), keys.Actions{b.nextPane().Hinted("pane")})
	case b.focus == onSets:
		first = slices.Concat(first, b.Shelf.actions(), keys.Actions{
			open.Hinted("open"), closeSet.Hinted("close"), keys.Stack.Does(b.stack).Hinted("stack"),
			keys.Enter.Calls(func() { b.focus = onView }), b.nextPane().Hinted("pane"),
		})
	default:
		first = append(first, s.viewActions()...)
	}
	rest := slices.Concat(s.actions(b.Settings()), keys.Actions{open, plan, closeSet}, b.paneActions(s))
	if b.focus != onView {
		rest = rest.Unhinted()
	}
	return append(first, rest...)
}

func (b *Bench) nextPane() keys.Action { return keys.NextPane.Calls(func() { b.focusOn(b.focus + 1) }) }

func (b *Bench) focusOn(pane focus) { b.focus, b.isWide = pane%panes, false }

// paneActions move the keys between the panes.
func (b *Bench) paneActions(s *screen) keys.Actions {
	if s.IsPlanner() {
		return nil
	}
	return keys.Actions{
		b.nextPane(),
		keys.PreviousPane.Calls(func() { b.focusOn(b.focus + panes - 1) }),
		keys.Pick.Calls(func() { b.focusOn(onPicks) }).Hinted("pick"),
		keys.Wide.Calls(func() { b.isWide, b.focus = !b.isWide, onView }).Hinted("wide"),
		keys.Stack.Does(b.stack),
		keys.Sort.Calls(s.picker.NextOrder),
		keys.Find.Calls(func() {
			b.focusOn(onPicks)
			s.picker.Find()
		}),
		keys.Back.Calls(func() {
			if !s.picker.ClearSearch() {
				b.focus = onView
			}
		}),
	}
}

// AddToPalette lists the views and settings of the data set on show.
func (b *Bench) AddToPalette(palette *dialog.List) {
	s := b.current()
	if s == nil {
		return
	}
	for _, view := range slices.Concat(s.tabs()...) {
		palette.Add(view.Name, view.About, func() tea.Cmd { return s.OpenView(view.Name) })
	}
	s.AddSettings(palette, "set ")
	s.AddChoices(palette)
}

// AskAbout opens the question that the data set on show raises, if any.
func (b *Bench) AskAbout() tea.Cmd {
	if s := b.current(); s != nil {
		return s.AskAbout()
	}
	return nil
}
