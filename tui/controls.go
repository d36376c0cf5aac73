package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/loaders/table"
)

// tryApply changes one setting of the data set on show. Empty text restores its default.
func (m *Model) tryApply(setting *study.Setting, text string) (tea.Cmd, error) {
	var values []string
	for value := range strings.SplitSeq(text, ";") {
		if value = strings.TrimSpace(value); value != "" {
			values = append(values, value)
		}
	}
	if !setting.Repeats && values != nil {
		values = []string{text}
	}
	settings, err := m.set().settings.With(setting, values...)
	if err != nil {
		return nil, err
	}
	return m.change(state{settings: settings, view: m.set().view}), nil
}

func (m *Model) apply(setting *study.Setting, text string) tea.Cmd {
	cmd, err := m.tryApply(setting, text)
	if err != nil {
		return m.warn(err.Error())
	}
	return cmd
}

// control is a setting's control: a switch flips, and any other steps to its
// next choice or asks.
func (m *Model) control(setting *study.Setting, cycle bool) tea.Cmd {
	current := m.set().request().Text(setting)
	switch {
	case setting.IsSwitch():
		settings, err := m.set().request().Flipped(setting)
		if err != nil {
			return m.warn(err.Error())
		}
		return m.change(state{settings: settings, view: m.set().view})
	case cycle:
		values := setting.ChoiceValues()
		return m.apply(setting, values[(slices.Index(values, current)+1)%len(values)])
	}
	u := m.settingMenu(setting, setting.Flag, sentence(setting.About))
	choices := slices.Concat(setting.Choices, m.set().suggestions(setting))
	if choices == nil {
		u.input.set(current, false)
		u.intro += m.set().typingAdvice(setting)
		return m.push(u)
	}
	if setting.Default == "" {
		u.add("default", "", func() tea.Cmd { return m.apply(setting, "") })
	}
	m.addChoices(u, setting, choices)
	return m.push(u)
}

// settingMenu begins a menu, which takes typed text if the setting allows any.
func (m *Model) settingMenu(setting *study.Setting, title, intro string) *menu {
	u := newMenu(title, nil)
	u.intro = intro
	if setting.Free || setting.Choices == nil {
		u.accept = func(text string) (tea.Cmd, error) { return m.tryApply(setting, text) }
	}
	return u
}

// addChoices lists a setting's choices, with the cursor on the one in force.
func (m *Model) addChoices(u *menu, setting *study.Setting, choices []study.Choice) {
	for _, choice := range choices {
		if choice.Value == m.set().request().Text(setting) {
			u.cursor = len(u.choices)
		}
		u.add(choice.Value, choice.Note, func() tea.Cmd { return m.apply(setting, choice.Value) })
	}
}

// request is the study under the settings and the view that the user has asked for.
func (d *dataset) request() *study.Request {
	return &study.Request{Study: d.study(), Settings: d.settings, View: study.View{Name: d.view}}
}

// data is nil unless a file has been read.
func (d *dataset) data() *loaders.Dataset {
	if d.study() == nil {
		return nil
	}
	return d.study().Data
}

func (d *dataset) suggestions(setting *study.Setting) []study.Choice {
	if setting.Suggest == nil || d.data() == nil {
		return nil
	}
	return setting.Suggest(d.study(), d.picker.picks)
}

func (d *dataset) typingAdvice(setting *study.Setting) string {
	advice := " Leave it empty for the default."
	if strings.Contains(setting.Value, "=") {
		advice = " Write " + setting.Value + "." + advice
	}
	if setting.Repeats {
		advice += " Separate several with a semicolon."
	}
	if data := d.data(); setting.Filter && data != nil {
		var names []string
		for _, field := range slices.Concat(data.Fields, data.Items) {
			names = append(names, field.Name)
		}
		advice += " Columns: " + say.ShortList(names) + "."
	}
	return advice
}

// addSettings lists the data set's settings, those of the view on screen first.
func (m *Model) addSettings(to *menu, prefix string) {
	set := m.set()
	var own []*study.Setting
	if set.shown != nil {
		own = set.shown.current.Settings
	}
	others := slices.DeleteFunc(m.options.Kinds.Settings(), func(setting *study.Setting) bool {
		return slices.Contains(own, setting)
	})
	for _, setting := range slices.Concat(own, others) {
		if set.has(setting) && !setting.NoControl {
			to.add(prefix+setting.Flag, set.describe(setting), func() tea.Cmd { return m.control(setting, false) })
		}
	}
}

// describe says what a setting is for, after its value if it has one.
func (d *dataset) describe(setting *study.Setting) string {
	switch value := d.request().Text(setting); {
	case value == "":
		return setting.About
	case d.shown != nil && d.shown.isUnused(setting):
		return "[" + value + ", not in force here] " + setting.About
	default:
		return "[" + value + "] " + setting.About
	}
}

func (m *Model) showSettings() tea.Cmd {
	u := newMenu("Settings of "+m.set().name(), nil)
	m.addSettings(u, "")
	return m.push(u)
}

func (m *Model) askFor(missing *study.MissingSetting) tea.Cmd {
	u := m.settingMenu(missing.Setting, missing.Title, missing.Question)
	m.addChoices(u, missing.Setting, missing.Setting.Choices)
	return m.push(u)
}

func (m *Model) askSheet(problem *table.SheetError) tea.Cmd {
	u := newMenu("Which sheet?", nil)
	u.intro = sentence(problem.Reason)
	for _, sheet := range problem.Sheets {
		u.add(sheet, "", func() tea.Cmd { return m.apply(study.Sheet.Setting, sheet) })
	}
	return m.push(u)
}
