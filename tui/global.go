package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/say"
	"iolbench/tui/bedside"
	"iolbench/tui/bench"
	"iolbench/tui/dataset"
	"iolbench/tui/dialog"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// global is what belongs to no one pane: help, the palette, quitting, and the way to the bedside.
type global struct {
	desk    *ui.Desk
	bench   *bench.Bench
	bedside *bedside.Screen

	quitting *dialog.Menu // the question, once it has been asked
	hasQuit  bool         // by the user's own choice
}

// OpenBedside implements [bench.Host].
func (g *global) OpenBedside() tea.Cmd { return g.bedside.Open() }

// Shown implements [bench.Host].
func (g *global) Shown(set *dataset.Set) tea.Cmd { return g.bedside.Refer(set) }

func (g *global) actions() keys.Actions {
	return keys.Actions{
		keys.OpenBedside.Does(g.OpenBedside),
		keys.Palette.Does(g.showPalette).Hinted("more"),
		keys.Help.Does(g.showHelp).Hinted("help"),
		keys.Quit.Does(g.quit).Hinted("quit"),
	}
}

// urgentActions work in any dialog.
func (g *global) urgentActions() keys.Actions {
	return keys.Actions{keys.Interrupt.Does(g.quit), keys.Suspend.Does(func() tea.Cmd { return tea.Suspend })}
}

// quit asks first if anything would be lost. Asked twice, it leaves.
func (g *global) quit() tea.Cmd {
	leave := func() tea.Cmd {
		g.hasQuit = true
		return tea.Quit
	}
	unsaved := say.Sentences(g.bench.Unsaved(), g.bedside.Unsaved())
	if unsaved == "" || g.desk.IsOpen(g.quitting) {
		return leave()
	}
	g.quitting = dialog.NewConfirmation(g.desk, "Quit?", unsaved, "quit and lose them", leave)
	return g.quitting.Open()
}

func (g *global) showHelp() tea.Cmd {
	all := slices.DeleteFunc(keys.All(g.bench.Settings()), func(k keys.Key) bool { return k.Section == keys.Bedside })
	return dialog.NewHelp(g.desk, all, "The mouse picks tabs, rows and cells; a click on a heading sorts.").Open()
}

func (g *global) showPalette() tea.Cmd {
	palette := dialog.NewMenu(g.desk, "Go to a view, a setting or an action", "")
	g.bench.AddToPalette(palette.List)
	listed := slices.Concat(keys.Tabs, []keys.Key{keys.Palette}) // the views are there by name
	for _, a := range slices.Concat(g.bench.Actions(), g.actions()).InForce() {
		isListed := slices.ContainsFunc(listed, func(k keys.Key) bool { return k.Name() == a.Name() })
		if a.Section != keys.Moving && !isListed {
			palette.Add(a.Help().Desc, "key "+a.Help().Key, a.Run)
		}
	}
	return palette.Open()
}
