package bench

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/tui/dataset"
	"iolbench/tui/dialog"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// Shelf is the open data sets, and the pane that lists them.
type Shelf struct {
	desk     *ui.Desk
	kinds    study.Catalogue
	host     Host
	later    dataset.Opening // the flags for files that are opened from here
	onChange func() tea.Cmd  // is called when the view should have the keys again

	screens     []*screen
	active, top int
	box         ui.Box
}

// current is the screen on show, or nil.
func (h *Shelf) current() *screen {
	if len(h.screens) == 0 {
		return nil
	}
	return h.screens[h.active]
}

// Current is the data set on show, or nil.
func (h *Shelf) Current() *dataset.Set {
	if s := h.current(); s != nil {
		return s.Set
	}
	return nil
}

func (h *Shelf) add(opening dataset.Opening) int {
	h.screens = append(h.screens, newScreen(h, dataset.New(h.desk, h.kinds, opening)))
	return len(h.screens) - 1
}

func (h *Shelf) activate(i int) tea.Cmd {
	h.active = ui.Clamp(i, 0, len(h.screens)-1)
	switch s := h.current(); {
	case s == nil:
		return h.onChange()
	case s.Shown == nil && !s.IsBusy():
		return s.Refresh()
	}
	return nil
}

// open adds a data set, or reads it again if it is open already.
func (h *Shelf) open(sources []loaders.Source) tea.Cmd {
	i := slices.IndexFunc(h.screens, func(s *screen) bool { return s.IsOpenedBy(sources) })
	if i < 0 {
		opening := h.later
		opening.Sources = sources
		i = h.add(opening)
	}
	h.screens[i].forget()
	return tea.Batch(h.activate(i), h.onChange())
}

func (h *Shelf) openPath(path string) tea.Cmd { return h.open([]loaders.Source{{Path: path}}) }
func (h *Shelf) openPlanner() tea.Cmd         { return h.open(nil) }

func (h *Shelf) askToClose() tea.Cmd {
	s := h.current()
	closeIt := func() tea.Cmd {
		s.Stop()
		h.screens = slices.DeleteFunc(h.screens, func(other *screen) bool { return other == s })
		return h.activate(h.active)
	}
	if !s.IsUnsaved() {
		return closeIt()
	}
	intro := unsavedIn([]string{s.Name()})
	return dialog.NewConfirmation(h.desk, "Close it?", intro, "close it and lose them", closeIt).Open()
}

// Unsaved says what quitting would lose, or is "".
func (h *Shelf) Unsaved() string {
	var names []string
	for _, s := range h.screens {
		if s.IsUnsaved() {
			names = append(names, s.Name())
		}
	}
	if names == nil {
		return ""
	}
	return unsavedIn(names)
}

func unsavedIn(names []string) string {
	return "Changes to the mapping or the exclusions of " + say.And(names) + " are not saved. " +
		"Go back, and " + keys.Save.Name() + " saves them as a study."
}

// stack opens the files of the current kind as one data set, in the view that compares them.
func (h *Shelf) stack() tea.Cmd {
	current := h.current()
	opening := dataset.Opening{Settings: current.Settings}
	for _, s := range h.screens {
		isAlike := s.Data() != nil && current.Data() != nil && s.Data().Kind == current.Data().Kind
		mayBeAlike := s.Shown == nil && study.Which.In(s.Settings) == study.Which.In(current.Settings)
		if len(s.Sources) == 1 && s.StudyPath() == "" && (isAlike || mayBeAlike) {
			opening.Sources = append(opening.Sources, s.Sources...)
		}
	}
	if len(opening.Sources) < 2 {
		return h.desk.Warn("Open another file of the same kind first (" + keys.Open.Name() + ").")
	}
	views := h.kinds.Views()
	if current.Study() != nil {
		views = current.Shown.Views
	}
	if i := slices.IndexFunc(views, func(view study.View) bool { return view.ComparesFiles }); i >= 0 {
		opening.View = views[i].Name
	}
	return h.activate(h.add(opening))
}

func (h *Shelf) inputs() (paths []string) {
	for _, s := range h.screens {
		paths = append(paths, s.Inputs()...)
	}
	return paths
}

// SettingsOfFile are those under which a file is open, or else those for any file.
func (h *Shelf) SettingsOfFile(path string) study.Settings {
	for _, s := range h.screens {
		if s.Reads(path) {
			return s.Settings
		}
	}
	return h.later.Settings
}

// Reread reads again the data sets that a file is part of.
func (h *Shelf) Reread(path string) tea.Cmd {
	for _, s := range h.screens {
		if s.Reads(path) {
			s.forget()
		}
	}
	return h.activate(h.active)
}

func (h *Shelf) actions() keys.Actions {
	return keys.Moves(h.desk.PageRows(), func(_, down int) tea.Cmd { return h.activate(h.active + down) })
}

func (h *Shelf) click(x, y int) tea.Cmd {
	if in := h.box.Inside(); in.Holds(x, y) {
		return h.activate(h.top + y - in.Y)
	}
	return nil
}

func (h *Shelf) height() int { return min(len(h.screens), 4) + 2 }

func (h *Shelf) layout(box ui.Box) {
	h.box = box
	h.box.Title = ui.Title("Data sets", box.IsFocused)
	if h.current().IsUnsaved() {
		h.box.Footnote = "unsaved: " + keys.Save.Name()
	}
	h.top = ui.Scroll(h.top, h.active, box.Inside().Height, len(h.screens))
}

func (h *Shelf) view() string {
	var lines []draw.Line
	for _, s := range h.screens[h.top:] {
		mark, tone, name := " ", draw.Plain, say.Clean(s.Name())
		if s.Shown != nil && s.Study() == nil {
			tone, name = draw.Warning, "! "+name
		}
		if s == h.current() {
			mark = ">"
		}
		if s == h.current() && h.box.IsFocused {
			tone = draw.Cursor
		}
		lines = append(lines, draw.Text(draw.Accent, mark).Add(tone, draw.Shorten(name, h.box.Inside().Width-1)))
	}
	return h.desk.Theme.Box(h.box, lines)
}
