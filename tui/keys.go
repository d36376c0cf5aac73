package tui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"iolbench/internal/study"
)

// action is something that a key does. Help, the palette and the manual's key table are made from these.
type action struct {
	key.Binding
	section string
	needs   need
	run     func(m *Model) tea.Cmd
	setting *study.Setting
}

// need is what must be open for an action to apply.
type need uint8

const (
	nothing need = iota
	aSet
	aFile
)

const (
	moving = "Move"
	far    = 1 << 30
)

func bind(section string, needs need, keys, about string, run func(*Model) tea.Cmd) action {
	names := strings.Fields(keys)
	return action{Binding: key.NewBinding(key.WithKeys(names...), key.WithHelp(keys, about)), section: section, needs: needs, run: run}
}

func step(keys, about string, across, down int) action {
	return bind(moving, nothing, keys, about, func(m *Model) tea.Cmd { return m.move(across, down) })
}

// keyMap lists every action. None is on [ or O, nor on A to D: those are what a
// slow link leaves of an arrow key.
func keyMap(kinds study.Catalogue) []action {
	actions := []action{
		step("up k", "up", 0, -1), step("down j", "down", 0, 1), step("left h", "left", -1, 0), step("right l", "right", 1, 0),
		bind(moving, nothing, "pgup ctrl+u", "a page up", func(m *Model) tea.Cmd { return m.move(0, -m.pageRows()) }),
		bind(moving, nothing, "pgdown ctrl+d", "a page down", func(m *Model) tea.Cmd { return m.move(0, m.pageRows()) }),
		step("home g", "to the top", 0, -far), step("end G", "to the bottom", 0, far), step("0", "to the left end", -far, 0), step("$", "to the right end", far, 0),
		bind(moving, aFile, "tab", "next pane", func(m *Model) tea.Cmd { return m.focusNext(1) }),
		bind(moving, aFile, "shift+tab", "previous pane", func(m *Model) tea.Cmd { return m.focusNext(-1) }),
		bind(moving, nothing, "enter", "open or apply what is under the cursor", (*Model).enter),
		bind(moving, nothing, "esc", "cancel the work in hand, or go back", (*Model).back),
	}
	for i := range mostTabs {
		about := []string{"matrix", "step-up plot", "adjusted-p table", "describing views; again for the next", "comparing views; again for the next", "data views; again for the next"}[i]
		actions = append(actions, bind("Views", aSet, fmt.Sprint(i+1), about, func(m *Model) tea.Cmd { return m.openTab(i) }))
	}
	actions = append(actions,
		bind("Views", aSet, ">", "next view", func(m *Model) tea.Cmd { return m.stepView(1) }),
		bind("Views", aSet, "<", "previous view", func(m *Model) tea.Cmd { return m.stepView(-1) }),
		bind("Views", aSet, "v", "next table or plot of this view", (*Model).nextPart),
		bind("Views", aSet, "n", "notes on this view and the data", (*Model).showNotes),
		bind("Views", aFile, "w", "wide: hide or show the side panes", (*Model).toggleWide),
		bind("Views", aSet, "/", "find: jump to an item, or narrow the list to pick from", (*Model).find),
		bind("Views", aSet, "s", "sort the table by this column, or the list to pick from", (*Model).sort),
		bind("Pick", aFile, "space", "pick or unpick", (*Model).togglePick),
		bind("Pick", aFile, study.ExcludeHint.Key, "exclude the eye under the cursor, with a reason", (*Model).askToExclude),
		bind("Pick", aFile, "+", "pick all that are listed", func(m *Model) tea.Cmd { return m.pickListed(func(bool) bool { return true }) }),
		bind("Pick", aFile, "-", "pick none of those listed", func(m *Model) tea.Cmd { return m.pickListed(func(bool) bool { return false }) }),
		bind("Pick", aFile, "*", "invert the picks", func(m *Model) tea.Cmd { return m.pickListed(func(was bool) bool { return !was }) }),
	)
	for _, setting := range kinds.Settings() {
		if setting.Key != "" {
			about, _, _ := strings.Cut(setting.About, " (default")
			a := bind("Settings", aSet, setting.Key, setting.Flag+": "+about, func(m *Model) tea.Cmd { return m.control(setting, setting.Cycles) })
			a.setting = setting
			actions = append(actions, a)
		}
	}
	return append(actions,
		bind("Settings", aSet, ",", "all settings", (*Model).showSettings),
		bind("Settings", aSet, "u", "undo", (*Model).undo),
		bind("Settings", aSet, "U ctrl+r", "redo", (*Model).redo),
		bind("Files", nothing, "o", "open a file or a sample", func(m *Model) tea.Cmd { return m.browse(".") }),
		bind("Files", aFile, "M", "map columns to roles", (*Model).showMapping),
		bind("Files", aFile, "J", "join another file or sheet, by patient and eye", (*Model).askToJoin),
		bind("Files", aFile, "N", "rename or merge a formula or a label", func(m *Model) tea.Cmd { return m.control(study.Rename.Setting, false) }),
		bind("Files", aFile, "S", "stack the open files of this kind into one data set", (*Model).stack),
		bind("Files", aSet, "X", "close this data set", (*Model).closeSet),
		bind("Files", aSet, "e", "export this view", (*Model).exportView),
		bind("Files", aFile, "R", "write a report of every view", (*Model).exportReport),
		bind("Files", aSet, "y", "show and copy the command for this view", (*Model).showCommand),
		bind("More", nothing, "b", "bedside check of one patient", (*Model).openBedside),
		bind("More", nothing, "p", "plan a sample size, with no file", (*Model).openPlanner),
		bind("More", nothing, ":", "find any view, setting or action by name", (*Model).showPalette),
		bind("More", nothing, "?", "help", (*Model).showHelp),
		bind("More", nothing, "q", "quit", (*Model).quit),
	)
}

// available lists the actions that apply to what is open.
func (m *Model) available() []action {
	set := m.set()
	return slices.DeleteFunc(slices.Clone(m.actions), func(a action) bool {
		return a.needs >= aSet && set == nil || a.needs == aFile && set.sources == nil || a.setting != nil && !set.has(a.setting)
	})
}

// Key is one line of the key reference.
type Key struct{ Section, Keys, About string }

// Keys is the key reference, for the manual.
func Keys(kinds study.Catalogue) (keys []Key) {
	for _, a := range keyMap(kinds) {
		keys = append(keys, Key{a.section, a.Help().Key, a.Help().Desc})
	}
	for _, k := range bedsideKeys {
		keys = append(keys, Key{"Bedside", k.key, k.about})
	}
	return keys
}
