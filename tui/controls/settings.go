package controls

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders/table"
	"iolbench/tui/dialog"
	"iolbench/tui/ui"
)

// tryApply changes one setting of the data set on show. Empty text restores its default.
func (c Controls) tryApply(setting *study.Setting, text string) (tea.Cmd, error) {
	var values []string
	for value := range strings.SplitSeq(text, ";") {
		value = strings.TrimSpace(value)
		if value != "" {
			values = append(values, value)
		}
	}
	if !setting.Repeats && values != nil {
		values = []string{text}
	}
	settings, err := c.Settings.With(setting, values...)
	if err != nil {
		return nil, err
	}
	return c.ChangeSettings(settings, nil), nil
}

func (c Controls) apply(setting *study.Setting, text string) tea.Cmd {
	cmd, err := c.tryApply(setting, text)
	if err != nil {
		return c.Desk.Warn(err.Error())
	}
	return cmd
}

// Control is a setting's control: a switch flips, and any other steps to its
// next choice or asks.
func (c Controls) Control(setting *study.Setting, cycle bool) tea.Cmd {
	current := c.Request().Text(setting)
	switch {
	case setting.IsSwitch():
		return c.ChangeSettings(c.Request().Flipped(setting))
	case cycle:
		return c.cycle(setting, setting.ChoiceValues())
	}
	menu := c.settingMenu(setting, setting.Flag, ui.Sentence(setting.About))
	choices := slices.Concat(setting.Choices, c.suggestions(setting))
	if choices == nil {
		menu.Input.Set(current)
		menu.Intro += c.typingAdvice(setting)
		return menu.Open()
	}
	if setting.Default == "" {
		menu.Add("default", "", func() tea.Cmd { return c.apply(setting, "") })
	}
	c.addChoices(menu, setting, choices)
	return menu.Open()
}

func (c Controls) cycle(setting *study.Setting, values []string) tea.Cmd {
	next := slices.Index(values, c.Request().Text(setting)) + 1
	return c.apply(setting, values[next%len(values)])
}

// settingMenu begins a menu, which takes typed text if the setting allows any.
func (c Controls) settingMenu(setting *study.Setting, title, intro string) *dialog.Menu {
	menu := dialog.NewMenu(c.Desk, title, intro)
	if setting.Free || setting.Choices == nil {
		menu.Accept = func(text string) (tea.Cmd, error) { return c.tryApply(setting, text) }
	}
	return menu
}

// addChoices lists a setting's choices, with the cursor on the one in force.
func (c Controls) addChoices(menu *dialog.Menu, setting *study.Setting, choices []study.Choice) {
	for _, choice := range choices {
		menu.Add(choice.Value, choice.Note, func() tea.Cmd { return c.apply(setting, choice.Value) })
		if choice.Value == c.Request().Text(setting) {
			menu.Preselect()
		}
	}
}

func (c Controls) suggestions(setting *study.Setting) []study.Choice {
	if setting.Suggest == nil || c.Data() == nil {
		return nil
	}
	return setting.Suggest(c.Study(), c.Shown.Picks)
}

func (c Controls) typingAdvice(setting *study.Setting) string {
	advice := " Leave it empty for the default."
	if strings.Contains(setting.Value, "=") {
		advice = " Write " + setting.Value + "." + advice
	}
	if setting.Repeats {
		advice += " Separate several with a semicolon."
	}
	if data := c.Data(); setting.Filter && data != nil {
		var names []string
		for _, field := range slices.Concat(data.Fields, data.Items) {
			names = append(names, field.Name)
		}
		advice += " Columns: " + say.ShortList(names) + "."
	}
	return advice
}

// AddSettings lists the data set's settings, those of the view on screen first.
func (c Controls) AddSettings(to *dialog.List, prefix string) {
	var own []*study.Setting
	if c.Shown != nil {
		own = c.Shown.Current.Settings
	}
	others := slices.DeleteFunc(c.Kinds.Settings(), func(setting *study.Setting) bool {
		return slices.Contains(own, setting)
	})
	for _, setting := range slices.Concat(own, others) {
		if c.Has(setting) && !setting.NoControl {
			to.Add(prefix+setting.Flag, c.describe(setting), func() tea.Cmd { return c.Control(setting, false) })
		}
	}
}

// describe says what a setting is for, after its value if it has one.
func (c Controls) describe(setting *study.Setting) string {
	switch value := c.Request().Text(setting); {
	case value == "":
		return setting.About
	case c.Shown != nil && c.Shown.IsUnused(setting):
		return "[" + value + ", not in force here] " + setting.About
	default:
		return "[" + value + "] " + setting.About
	}
}

// AddChoices lists each choice of each setting, so that a search finds it by any of its names.
func (c Controls) AddChoices(to *dialog.List) {
	for _, setting := range c.Kinds.Settings() {
		for _, choice := range setting.Choices {
			if c.Has(setting) {
				apply := func() tea.Cmd { return c.apply(setting, choice.Value) }
				to.Add("set "+setting.Flag+" "+choice.Value, choice.Note, apply)
			}
		}
	}
}

// ShowSettings lists them all, each with its value.
func (c Controls) ShowSettings() tea.Cmd {
	menu := dialog.NewMenu(c.Desk, "Settings of "+c.Name(), "")
	c.AddSettings(menu.List, "")
	return menu.Open()
}

func (c Controls) askFor(missing *study.MissingSetting) tea.Cmd {
	menu := c.settingMenu(missing.Setting, missing.Title, missing.Question)
	c.addChoices(menu, missing.Setting, missing.Setting.Choices)
	return menu.Open()
}

func (c Controls) askSheet(problem *table.SheetError) tea.Cmd {
	menu := dialog.NewMenu(c.Desk, "Which sheet?", ui.Sentence(problem.Reason))
	for _, sheet := range problem.Sheets {
		menu.Add(sheet, "", func() tea.Cmd { return c.apply(study.Sheet.Setting, sheet) })
	}
	return menu.Open()
}
