package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/report"
	"iolbench/internal/study"
	"iolbench/loaders"
)

// open adds a data set, or goes to it if it is open already.
func (m *Model) open(sources []loaders.Source, view string) tea.Cmd {
	added := newDataset(sources, m.options.Settings, view)
	if len(m.options.Sets) > 0 { // the flags were for the files named with them
		added = newDataset(sources, study.Defaults(), view)
	}
	i := slices.IndexFunc(m.sets, func(set *dataset) bool { return slices.Equal(set.paths(), added.paths()) })
	if i < 0 {
		i, m.sets = len(m.sets), append(m.sets, added)
	} else {
		m.sets[i].shown = nil // the file may have changed
	}
	m.focus = viewPane
	return m.activate(i)
}

func (m *Model) activate(i int) tea.Cmd {
	if m.active = clamp(i, 0, len(m.sets)-1); m.set().shown == nil && m.set().job == nil {
		return m.refresh(m.set())
	}
	return nil
}

func (m *Model) openPlanner() tea.Cmd { return m.open(nil, report.Planner) }

func (m *Model) closeSet() tea.Cmd {
	m.jobs.drop(m.set().job)
	if m.sets = slices.Delete(m.sets, m.active, m.active+1); len(m.sets) == 0 {
		m.active, m.focus = 0, viewPane
		return m.listStartFolder()
	}
	return m.activate(m.active)
}

func (m *Model) stack() tea.Cmd {
	current := m.set()
	var sources []loaders.Source
	for _, set := range m.sets {
		if len(set.sources) == 1 && (set.study() == nil && set.shown == nil || set.study() != nil && current.study() != nil && set.study().Kind() == current.study().Kind()) {
			sources = append(sources, set.sources...)
		}
	}
	if len(sources) < 2 {
		return m.warn("Open another file of the same kind first (o).")
	}
	m.sets = append(m.sets, newDataset(sources, current.settings, "groups"))
	return m.activate(len(m.sets) - 1)
}
