// Package controls is the dialogs that change a data set or write it out.
package controls

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/loaders/table"
	"iolbench/tui/dataset"
	"iolbench/tui/dialog"
	"iolbench/tui/keys"
)

// Controls are those of one data set.
type Controls struct{ *dataset.Set }

// AskAbout opens the question that the result on show amounts to, if it is one.
func (c Controls) AskAbout() tea.Cmd {
	if c.Shown == nil {
		return nil
	}
	if _, isUnclear := errors.AsType[*loaders.UnclearError](c.Shown.Err); isUnclear {
		return c.ShowMapping()
	}
	if sheets, is := errors.AsType[*table.SheetError](c.Shown.Err); is {
		return c.askSheet(sheets)
	}
	if missing, is := errors.AsType[*study.MissingSetting](c.Shown.Err); is {
		return c.askFor(missing)
	}
	return nil
}

// Perform changes the setting that an action names, and goes to its view if it has one.
func (c Controls) Perform(action *page.Action) tea.Cmd {
	next := c.State
	for i, flag := range append([]string{action.Flag}, action.Keeps...) {
		setting, err := c.Kinds.Setting(flag)
		if err != nil {
			return c.Desk.Warn(err.Error())
		}
		values := action.Values
		if i > 0 { // one of Keeps: it holds the value that it has on screen, even if that is only this view's default
			values = []string{c.Request().Text(setting)}
		}
		if next.Settings, err = next.Settings.With(setting, values...); err != nil {
			return c.Desk.Warn(err.Error())
		}
	}
	if action.View != "" {
		next.View = action.View
		next.Settings = next.Settings.Without(study.Sort.Setting)
	}
	return c.Change(next)
}

// SortBy orders the tables by a column: rising, then falling, then as they were.
func (c Controls) SortBy(column string) tea.Cmd {
	if c.View != c.Shown.View {
		return nil
	}
	switch study.Sort.In(c.Settings) {
	case column:
		column = "-" + column
	case "-" + column:
		column = ""
	}
	return c.apply(study.Sort.Setting, column)
}

// NextOrder steps through the orders of a matrix.
func (c Controls) NextOrder(hasGroups bool) tea.Cmd {
	orders := slices.DeleteFunc(study.Order.ChoiceValues(), func(order string) bool {
		return !hasGroups && order == string(study.ByGroup)
	})
	return c.cycle(study.Order.Setting, orders)
}

// levels are the usual significance levels, in order.
var levels = []float64{0.0001, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25}

// StepLevel goes to the next usual significance level, down or up.
func (c Controls) StepLevel(by int) tea.Cmd {
	at, isUsual := slices.BinarySearch(levels, study.Alpha.In(c.Settings))
	if isUsual || by < 0 {
		at += by
	}
	if at < 0 || at >= len(levels) {
		return c.Desk.Warn("That is as far as the steps go; " + study.Alpha.Key + " takes any level.")
	}
	return c.apply(study.Alpha.Setting, strconv.FormatFloat(levels[at], 'f', -1, 64))
}

// Exclude asks why an eye is to be left out.
func (c Controls) Exclude(eye string) tea.Cmd {
	title := "Exclude " + eye
	if study.Anonymise.In(c.Settings) {
		title = "Exclude this eye"
	}
	intro := "Why? A report prints the reason, so leave names out of it. " + keys.Undo.Name() + " takes the exclusion back."
	return dialog.NewPrompt(c.Desk, title, intro, func(reason string) (tea.Cmd, error) {
		if reason == "" {
			return nil, errors.New("type the reason")
		}
		return c.give(loaders.Give(study.Exclude.Flag, eye+"="+reason, "")), nil
	}).Open()
}

// AskToJoin offers the other files in the data set's folder.
func (c Controls) AskToJoin() tea.Cmd {
	const intro = "Its columns are added by patient and eye. Choose a file, or type a path or a sheet of this workbook."
	join := func(name string) tea.Cmd { return c.give(loaders.Give(study.Join.Flag, name, "")) }
	menu := dialog.NewPrompt(c.Desk, "Join to "+c.Name(), intro, func(typed string) (tea.Cmd, error) {
		if typed == "" {
			return nil, errors.New("type a path, or the name of a sheet")
		}
		return join(dialog.ExpandHome(typed)), nil
	})
	menu.Searches = true
	menu.Open()
	own := c.Sources[0].OnDisk()
	return dialog.WithFolder(c.Desk, filepath.Dir(own), func(f *dialog.Folder) {
		for _, name := range f.Files {
			if name != filepath.Base(own) {
				menu.Add(name, "", func() tea.Cmd { return join(filepath.Join(f.Path, name)) })
			}
		}
		if joined := c.Settings.Texts(study.Join.Setting); joined != nil {
			undo := func() tea.Cmd { return c.apply(study.Join.Setting, "") }
			menu.Add("none", "undo the join of "+strings.Join(joined, ", "), undo)
		}
	})
}
