package tui

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/loaders/table"
)

// tryApply changes one setting of the data set on show. Empty text restores its default.
func (m *Model) tryApply(setting study.Setting, text string) (tea.Cmd, error) {
	var values []string
	for value := range strings.SplitSeq(text, ";") {
		if value = strings.TrimSpace(value); value != "" {
			values = append(values, value)
		}
	}
	if !setting.Repeats && values != nil {
		values = []string{text}
	}
	settings, err := m.set().settings.With(setting.Flag, values...)
	if err != nil {
		return nil, err
	}
	return m.change(state{settings, m.set().view}), nil
}

func (m *Model) apply(setting study.Setting, text string) tea.Cmd {
	cmd, err := m.tryApply(setting, text)
	if err != nil {
		return m.warn(err.Error())
	}
	return cmd
}

// control is a setting's control: a switch flips, and any other steps to its
// next choice or asks.
func (m *Model) control(setting study.Setting, cycle bool) tea.Cmd {
	current := m.set().settings.Text(setting.Flag)
	switch {
	case setting.Value == "" && current == "":
		return m.apply(setting, "true")
	case setting.Value == "":
		return m.apply(setting, "")
	case cycle:
		return m.apply(setting, setting.Choices[(slices.Index(setting.Choices, current)+1)%len(setting.Choices)])
	}
	u := newMenu(setting.Flag, nil)
	u.intro = sentence(setting.About)
	choices := append(slices.Clone(setting.Choices), m.columnChoices(setting.Flag)...)
	if setting.Free || setting.Choices == nil {
		u.accept = func(text string) (tea.Cmd, error) { return m.tryApply(setting, text) }
	}
	if choices == nil {
		u.input.set(current, false)
		u.intro += " Leave it empty for the default."
		if setting.Repeats {
			u.intro += " Separate several with a semicolon."
		}
		if setting.Value == "FILTER" {
			u.intro += " Columns: " + study.Some(m.columnChoices("")) + "."
		}
		return m.push(u)
	}
	if setting.Default == "" {
		u.add("default", "", func() tea.Cmd { return m.apply(setting, "") })
	}
	for _, value := range choices {
		if value == current {
			u.cursor = len(u.choices)
		}
		u.add(value, choiceNotes[value], func() tea.Cmd { return m.apply(setting, value) })
	}
	return m.push(u)
}

var choiceNotes = map[string]string{
	"holm": "familywise, stepping down", "hochberg": "familywise, stepping up", "hommel": "familywise, a little stronger than Hochberg",
	"bonferroni": "familywise, the most cautious", "bh": "false discovery rate (Benjamini-Hochberg)", "by": "false discovery rate, under any dependence",
	"bky": "false discovery rate, in two stages", "romano-wolf": "familywise, for resampled metrics", "none": "no adjustment",
	"1/4": "Landolt C or tumbling E, four ways", "1/2": "two alternatives", "1/8": "Landolt C, eight ways", "1/10": "ten Sloan letters",
	"1/26": "any letter of the alphabet", "0": "guessing is impossible", "al:22,26": "short, medium and long eyes",
}

// columnChoices are the columns that suit a setting. For "" they are all.
func (m *Model) columnChoices(flag string) (names []string) {
	const fewLabels = 200
	s := m.set().study()
	if s == nil || s.Data == nil {
		return nil
	}
	axis := flag == "x" || flag == "y"
	if flag == "by" && s.Data.Field(loaders.AL) != nil {
		names = append(names, "al:22,26")
	}
	for _, f := range s.Data.Fields {
		if flag == "" || axis && !f.IsLabel() || flag == "by" && len(f.Labels) > 1 && len(f.Labels) <= fewLabels {
			names = append(names, f.Name)
		}
	}
	for _, pick := range m.set().picker.picks {
		if axis && pick.Picked {
			names = append(names, pick.Name)
		}
	}
	if flag == "" {
		for _, f := range s.Data.Formulas {
			names = append(names, f.Name)
		}
	}
	return names
}

// viewSettings are those to list first in a view.
var viewSettings = map[string][]string{
	"scatter": {"x", "y"}, "constants": {"constant", "haigis"}, "samplesize": {"difference", "power", "alpha", "sd", "correlation", "kurtosis", "pair"},
}

func (m *Model) addSettings(to *menu, prefix string) {
	set := m.set()
	settings := slices.Clone(study.Declared)
	slices.SortStableFunc(settings, func(a, b study.Setting) int {
		return cmp.Compare(uint(slices.Index(viewSettings[set.view], a.Flag)), uint(slices.Index(viewSettings[set.view], b.Flag)))
	})
	for _, setting := range settings {
		// The cursor says which part and item, and the terminal decides on ASCII.
		if set.has(setting) && !slices.Contains([]string{"part", "item", "ascii"}, setting.Flag) {
			note := setting.About
			if value := set.settings.Text(setting.Flag); value != "" {
				note = "[" + value + "] " + note
			}
			to.add(prefix+setting.Flag, note, func() tea.Cmd { return m.control(setting, false) })
		}
	}
}

func (m *Model) showSettings() tea.Cmd {
	u := newMenu("Settings of "+m.set().name(), nil)
	m.addSettings(u, "")
	return m.push(u)
}

func (m *Model) askGuess() tea.Cmd {
	m.control(study.Declaration("guess"), false)
	u := m.layers[len(m.layers)-1].(*menu)
	u.title, u.intro, u.cursor = "Guessing rate", "How often would a patient be right by guessing alone? That depends on the test, and the file does not say. Choose one, or type a rate.", 0
	u.choices = u.choices[1:]
	u.narrow()
	return nil
}

func (m *Model) askSheet(problem *table.SheetError) tea.Cmd {
	u := newMenu("Which sheet?", nil)
	u.intro = sentence(problem.Reason)
	for _, sheet := range problem.Sheets {
		u.add(sheet, "", func() tea.Cmd { return m.apply(study.Declaration("sheet"), sheet) })
	}
	return m.push(u)
}
