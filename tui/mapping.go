package tui

import (
	"errors"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
)

// showMapping lists the columns with their roles and first values. Any questions come first.
func (m *Model) showMapping() tea.Cmd {
	set := m.set()
	if set.shown == nil {
		return nil
	}
	u := newMenu("Columns of "+set.name(), nil)
	u.intro = "Choose a column to change what it is taken for."
	var columns []loaders.Mapping
	if unclear, ok := errors.AsType[*loaders.UnclearError](set.shown.err); ok {
		columns = unclear.Columns
		m.addQuestions(u, unclear)
	} else if set.study() != nil {
		columns = set.study().Data.Mappings()
	} else {
		return m.warn("The file could not be read as a table, so it has no columns to map.")
	}
	width := 0
	for _, column := range columns {
		width = max(width, len(column.Role.Name))
	}
	for i, column := range columns {
		label := strings.TrimPrefix(column.Reference, "#") + " " + column.Header
		note := draw.Left(column.Role.Name, width) + "  " + strings.Join(column.Preview, ", ")
		u.add(label, note, func() tea.Cmd { return m.askRole(columns, i) })
	}
	if given := set.settings.Texts(study.Columns.Setting); given != nil {
		forget := func() tea.Cmd { return m.apply(study.Columns.Setting, "") }
		u.add("start again", "forget "+strings.Join(given, ", "), forget)
	}
	return m.push(u)
}

// addQuestions lists each question's answers. Of several, one choice takes all the best guesses.
func (m *Model) addQuestions(u *menu, unclear *loaders.UnclearError) {
	u.title = say.Plural(len(unclear.Questions), "question") + " about " + m.set().name()
	isAlone := len(unclear.Questions) == 1
	if guess := unclear.BestGuess(); !isAlone && guess.Flags != nil {
		u.add("take the best guess for each", guess.Command(), func() tea.Cmd { return m.give(guess) })
	}
	var texts []string
	for i, q := range unclear.Questions {
		text := sentence(q.Text)
		if !isAlone {
			text = fmt.Sprintf("%d. %s", i+1, text)
		}
		if !isAlone && q.Answers != nil {
			u.add(fmt.Sprintf("Question %d", i+1), "", nil)
		}
		if q.Answers == nil && strings.Contains(q.Advice, "--"+study.Join.Flag) {
			text += " After Esc, J joins another file."
		} else if q.Answers == nil && !strings.Contains(q.Advice, "--"+study.Columns.Flag) {
			text += " " + sentence(q.Advice)
		}
		texts = append(texts, text)
		for rank, answer := range q.Answers {
			note := answer.Command()
			if rank == 0 && !q.NoGuess {
				note = "best guess: " + note
			}
			u.add(answer.Meaning, note, func() tea.Cmd { return m.give(answer) })
		}
	}
	u.intro = strings.Join(texts, " ")
	u.add("Columns: choose one to change what it is taken for", "", nil)
	u.move(0)
}

// give adds an answer's flags to the settings, as one step.
func (m *Model) give(answer loaders.Answer) tea.Cmd {
	next := m.set().state
	for _, flag := range answer.Flags {
		setting, err := m.options.Kinds.Setting(flag.Name)
		if err == nil {
			next.settings, err = next.settings.Add(setting, flag.Value)
		}
		if err != nil {
			return m.warn(err.Error())
		}
	}
	return m.change(next)
}

func (m *Model) askRole(columns []loaders.Mapping, position int) tea.Cmd {
	column := columns[position]
	title := fmt.Sprintf("What is column %s, %s?", strings.TrimPrefix(column.Reference, "#"), column.Header)
	u := newMenu(title, nil)
	u.intro = "It begins " + strings.Join(column.Preview, ", ") + ". Now: " + column.As + "."
	for i, role := range m.options.Kinds.Roles() {
		if role == column.Role {
			u.cursor = i
		}
		u.add(role.Name, role.About, func() tea.Cmd { return m.assign(columns, position, role) })
	}
	return m.push(u)
}

func (m *Model) assign(columns []loaders.Mapping, position int, role *loaders.Role) tea.Cmd {
	set := m.set()
	var values []string
	for _, a := range loaders.Reassign(study.Columns.In(set.settings), columns, position, role) {
		values = append(values, a.String())
	}
	settings, err := set.settings.With(study.Columns.Setting, values...)
	if err != nil {
		return m.warn(err.Error())
	}
	return m.change(state{settings: settings, view: set.view})
}
