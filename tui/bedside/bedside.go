// Package bedside is the screen for checking one patient.
package bedside

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/tui/dataset"
	"iolbench/tui/dialog"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// check is one of the two forms.
type check interface {
	// kind names the study that can be its cohort.
	kind() string
	// title says what is checked, for the header.
	title() string
	// prepare makes a study ready to be the cohort, off the UI loop. Calling adopt then makes it so.
	prepare(ctx context.Context, s *study.Study, settings study.Settings) (adopt func(), err error)
	// cohort is the name of that study, or "".
	cohort() string
	forgetCohort()
	fields() *form
	// actions are its own keys. The first goes to the next field, and is the only one that works among words.
	actions() keys.Actions
	// leave is the key that goes to the other form.
	leave() (k keys.Key, hint string)
	// command takes a key that means something only in one field, and reports whether it did.
	command(k tea.KeyPressMsg) bool
	// update recomputes the result from what is typed.
	update()
	// entered is drawn under the fields, and result beside them.
	entered(height int) []draw.Line
	result(width, height int) []draw.Line
	toSave() (store.Entry, error)
	// saved readies the form for the next entry, and says how it stands.
	saved(store.Entry) string
	draft() store.Form
	restore(store.Form)
	filled() bool
	clear()
}

// Sets is the open data sets, as the bedside needs them.
type Sets interface {
	Current() *dataset.Set
	SettingsOfFile(path string) study.Settings
	Reread(path string) tea.Cmd
	AskAbout() tea.Cmd
}

// Options are what the bedside needs of the program.
type Options struct {
	Settings study.Settings // of the command line
	Drafts   store.Drafts
	Quit     func() tea.Cmd
}

// Screen keeps its entries while it is closed.
type Screen struct {
	desk    *ui.Desk
	sets    Sets
	options Options

	checks   []check // nil until it is first opened
	current  int
	paths    map[string]string // by kind of check: the file that it was last saved in
	isSaving bool

	footer       string
	entry, shown ui.Area
}

// New returns the screen, closed.
func New(desk *ui.Desk, sets Sets, o Options) *Screen {
	return &Screen{desk: desk, sets: sets, options: o, paths: map[string]string{}}
}

func (s *Screen) check() check { return s.checks[s.current] }

func (s *Screen) makeChecks() {
	if s.checks != nil {
		return
	}
	s.checks = newChecks(func(kind string) study.Settings {
		if set := s.sets.Current(); set.Data() != nil && set.Data().Kind == kind {
			return set.Settings
		}
		return s.options.Settings
	})
}

// Open shows the check that suits the data set on show, with that for its cohort.
func (s *Screen) Open() tea.Cmd {
	s.makeChecks()
	for _, c := range s.checks {
		c.forgetCohort()
	}
	set := s.sets.Current()
	if i := s.checkOf(set); i >= 0 && s.Unsaved() == "" {
		s.current = i
	}
	s.check().update()
	s.desk.Open(s)
	return s.Refer(set)
}

// checkOf is the index of the check whose cohort a data set can be, or -1.
func (s *Screen) checkOf(set *dataset.Set) int {
	return slices.IndexFunc(s.checks, func(c check) bool { return set.Data() != nil && c.kind() == set.Data().Kind })
}

// Refer makes a data set the cohort that its kind of check is compared with, if the screen is open.
func (s *Screen) Refer(set *dataset.Set) tea.Cmd {
	i := s.checkOf(set)
	if i < 0 || !s.desk.IsOpen(s) {
		return nil
	}
	c, shown, settings := s.checks[i], set.Study(), set.Shown.Settings
	return s.desk.Jobs.Run("Preparing the cohort", func(ctx context.Context) ui.Outcome {
		adopt, err := c.prepare(ctx, shown, settings)
		return func() tea.Cmd {
			if err != nil {
				return s.desk.Warn("No comparison with " + set.Name() + ": " + err.Error())
			}
			adopt()
			c.update()
			return nil
		}
	})
}

// Unsaved says what quitting would lose, or is "".
func (s *Screen) Unsaved() string {
	if slices.ContainsFunc(s.checks, check.filled) {
		return "The bedside check has entries that are not saved."
	}
	return ""
}

// actions make letters commands only in a field that holds a number. Elsewhere they are typed.
func (s *Screen) actions() keys.Actions {
	c, f := s.check(), s.check().fields()
	other := func() { s.current = (s.current + 1) % len(s.checks) }
	save := keys.AppendAny.Does(s.askToSave)
	turn := keys.OtherCheck.Calls(other)
	next := keys.NextChoice.Calls(func() { f.step(1) })
	previous := keys.PreviousChoice.Calls(func() { f.step(-1) })
	own := c.actions()
	if f.focused().words {
		return keys.Actions{own[0], next, previous, save.Hinted("save"), turn.Hinted("other check")}
	}
	leave, hint := c.leave()
	return append(own,
		keys.Append.Does(s.askToSave).Hinted("save"), leave.Calls(other).Hinted(hint),
		keys.Clear.Does(s.askToClear).Hinted("clear"), keys.Help.Does(s.showHelp), keys.Quit.Does(s.options.Quit),
		next, previous, save, turn)
}

func (s *Screen) back() keys.Actions {
	return keys.Actions{keys.Back.Calls(func() { s.desk.Close(s) }).Hinted("back")}
}

func (s *Screen) askToClear() tea.Cmd {
	c := s.check()
	clearIt := func() tea.Cmd {
		c.clear()
		c.update()
		return nil
	}
	if !c.filled() {
		return clearIt()
	}
	return dialog.NewConfirmation(s.desk, "Clear the form?", "What is typed here is not saved.", "clear it", clearIt).Open()
}

func (s *Screen) showHelp() tea.Cmd {
	own := slices.DeleteFunc(keys.All(nil), func(k keys.Key) bool { return k.Section != keys.Bedside })
	const note = "Up, down and tab move between fields. Letters are keys in number fields."
	return dialog.NewHelp(s.desk, own, note).Open()
}

// Press implements [ui.Layer].
func (s *Screen) Press(k tea.KeyPressMsg) tea.Cmd {
	if s.isSaving {
		return nil
	}
	cmd, isKnown := append(s.actions(), s.back()...).Press(k)
	if c := s.check(); !isKnown && !c.command(k) {
		c.fields().focused().problem = ""
		c.fields().focused().Press(k)
	}
	s.check().update()
	return cmd
}

// Click implements [ui.Layer].
func (s *Screen) Click(x, y int) tea.Cmd {
	if in := s.entry.Inside(); in.Holds(x, y) {
		s.check().fields().click(y-in.Y, in.Width)
	}
	return nil
}

// Area implements [ui.Layer].
func (s *Screen) Area() ui.Area { return s.desk.Area() }

// Layout implements [ui.Layer].
func (s *Screen) Layout() {
	s.footer = s.desk.Footer(s.actions(), s.back())
	_, area := s.Area().SplitTop(1)
	area.Height -= lipgloss.Height(s.footer)
	s.entry, s.shown = area.SplitLeft(ui.Clamp(area.Width/3, 32, 48))
}

// View implements [ui.Layer].
func (s *Screen) View() string {
	c, theme := s.check(), s.desk.Theme
	basis := []string{"bedside check of " + c.title()}
	if c.cohort() != "" {
		basis = append(basis, "cohort "+c.cohort())
	}
	lines := c.fields().lines(s.entry.Inside().Width)
	lines = append(lines, c.entered(s.entry.Inside().Height-len(lines))...)
	result := c.result(s.shown.Width-4, s.shown.Inside().Height)
	panes := ui.Beside(
		theme.Box(ui.Box{Area: s.entry, Title: ui.Title("Entry", true), IsFocused: true}, lines),
		theme.Box(ui.Box{Area: s.shown, Title: ui.Title("Result", false)}, ui.Indented(result)))
	return ui.Stack(theme.Render(s.desk.Header(basis), s.desk.Width, 1), panes, s.footer)
}
