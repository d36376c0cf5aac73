package controls

import (
	"errors"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/tui/dialog"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// ShowMapping lists the columns with their roles and first values. Any questions come first.
func (c Controls) ShowMapping() tea.Cmd {
	if c.Shown == nil {
		return nil
	}
	menu := dialog.NewMenu(c.Desk, "Columns of "+c.Name(), "Choose a column to change what it is taken for.")
	var columns []loaders.Mapping
	if unclear, ok := errors.AsType[*loaders.UnclearError](c.Shown.Err); ok {
		columns = unclear.Columns
		c.addQuestions(menu, unclear)
	} else if c.Study() != nil {
		columns = c.Study().Data.Mappings()
	} else {
		return c.Desk.Warn("The file could not be read as a table, so it has no columns to map.")
	}
	width := 0
	for _, column := range columns {
		width = max(width, len(column.Role.Name))
	}
	for i, column := range columns {
		label := strings.TrimPrefix(column.Reference, "#") + " " + column.Header
		note := draw.Left(column.Role.Name, width) + "  " + strings.Join(column.Preview, ", ")
		menu.Add(label, note, func() tea.Cmd { return c.askRole(columns, i) })
	}
	if given := c.Settings.Texts(study.Columns.Setting); given != nil {
		forget := func() tea.Cmd { return c.apply(study.Columns.Setting, "") }
		menu.Add("start again", "forget "+strings.Join(given, ", "), forget)
	}
	return menu.Open()
}

// addQuestions lists each question's answers. Of several, one choice takes all the best guesses.
func (c Controls) addQuestions(menu *dialog.Menu, unclear *loaders.UnclearError) {
	menu.Title = say.Plural(len(unclear.Questions), "question") + " about " + c.Name()
	isAlone := len(unclear.Questions) == 1
	if guess := unclear.BestGuess(); !isAlone && guess.Flags != nil {
		menu.Add("take the best guess for each", guess.Command(), func() tea.Cmd { return c.give(guess) })
	}
	var texts []string
	for i, q := range unclear.Questions {
		text := ui.Sentence(q.Text)
		if !isAlone {
			text = fmt.Sprintf("%d. %s", i+1, text)
		}
		if !isAlone && q.Answers != nil {
			menu.AddHeading(fmt.Sprintf("Question %d", i+1))
		}
		if q.Answers == nil && strings.Contains(q.Advice, "--"+study.Join.Flag) {
			text += " After Esc, " + keys.Join.Name() + " joins another file."
		} else if q.Answers == nil && !strings.Contains(q.Advice, "--"+study.Columns.Flag) {
			text += " " + ui.Sentence(q.Advice)
		}
		texts = append(texts, text)
		for rank, answer := range q.Answers {
			note := answer.Command()
			if rank == 0 && !q.NoGuess {
				note = "best guess: " + note
			}
			menu.Add(answer.Meaning, note, func() tea.Cmd { return c.give(answer) })
		}
	}
	menu.Intro = strings.Join(texts, "\n")
	menu.AddHeading("Columns: choose one to change what it is taken for")
}

// give adds an answer's flags to the settings, as one step.
func (c Controls) give(answer loaders.Answer) tea.Cmd {
	next := c.State
	for _, flag := range answer.Flags {
		var err error
		if next.Settings, err = c.Kinds.Add(next.Settings, flag.Name, flag.Value); err != nil {
			return c.Desk.Warn(err.Error())
		}
	}
	return c.Change(next)
}

func (c Controls) askRole(columns []loaders.Mapping, position int) tea.Cmd {
	column := columns[position]
	title := fmt.Sprintf("What is column %s, %s?", strings.TrimPrefix(column.Reference, "#"), column.Header)
	intro := "It begins " + strings.Join(column.Preview, ", ") + ". Now: " + column.As + "."
	menu := dialog.NewMenu(c.Desk, title, intro)
	for _, role := range c.Kinds.Roles() {
		menu.Add(role.Name, role.About, func() tea.Cmd { return c.assign(columns, position, role) })
		if role == column.Role {
			menu.Preselect()
		}
	}
	return menu.Open()
}

func (c Controls) assign(columns []loaders.Mapping, position int, role *loaders.Role) tea.Cmd {
	var values []string
	for _, a := range loaders.Reassign(study.Columns.In(c.Settings), columns, position, role) {
		values = append(values, a.String())
	}
	return c.ChangeSettings(c.Settings.With(study.Columns.Setting, values...))
}
