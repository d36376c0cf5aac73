package tui

import (
	"errors"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/study"
	"iolbench/loaders"
)

// askToExclude asks why the eye under the cursor is to be left out.
func (m *Model) askToExclude() tea.Cmd {
	b, c := m.set().body()
	if b == nil || b.part().Table == nil || b.part().Table.Eye == nil || b.part().Table.Rows == 0 {
		return m.warn("Put the cursor on an eye first, in a table that lists them.")
	}
	who := b.part().Table.Eye(c.row)
	title := "Exclude " + who
	if study.Anonymise.In(m.set().settings) {
		title = "Exclude this eye"
	}
	u := newMenu(title, func(reason string) (tea.Cmd, error) {
		if strings.TrimSpace(reason) == "" {
			return nil, errors.New("type the reason")
		}
		return m.give(loaders.Give(study.Exclude.Flag, who+"="+reason, "")), nil
	})
	u.intro = "Why? A report prints the reason, so leave names out of it. u takes the exclusion back."
	return m.push(u)
}
