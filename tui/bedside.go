package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/store"
	"iolbench/internal/study"
)

// check is one of the two bedside forms.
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
	// command takes a key that is not typing, and reports whether it knew it.
	command(key string) bool
	// update recomputes the result from what is typed.
	update()
	// entered is drawn under the fields, and result beside them.
	entered(height int) []draw.Line
	result(width, height int) []draw.Line
	toSave() (store.Entry, error)
	draft() store.Form
	restore(store.Form)
	filled() bool
	clear()
}

// bedside is the screen for checking one patient. It keeps its entries while it is closed.
type bedside struct {
	checks  [2]check
	current int
	paths   map[string]string // that each kind of check was last saved in
	saving  bool
	owners  []*field
}

func (m *Model) ensureBedside() *bedside {
	if m.bedside == nil {
		m.bedside = &bedside{checks: newChecks(m.settingsFor), paths: map[string]string{}}
	}
	return m.bedside
}

func (m *Model) openBedside() tea.Cmd {
	b, set := m.ensureBedside(), m.set()
	for _, c := range b.checks {
		c.forgetCohort()
	}
	defer b.refresh()
	m.push(b)
	if set == nil || set.data() == nil {
		return nil
	}
	if i := b.checkOf(set); i >= 0 && !b.unsaved() {
		b.current = i
	}
	return b.refer(m, set)
}

// settingsFor are those of the open data set if it is of a kind, and else those of the command line.
func (m *Model) settingsFor(kind string) study.Settings {
	if set := m.set(); set != nil && set.data() != nil && set.data().Kind == kind {
		return set.settings
	}
	return m.options.Settings
}

// checkOf is the index of the check whose cohort a data set can be, or -1.
func (b *bedside) checkOf(set *dataset) int {
	return slices.IndexFunc(b.checks[:], func(c check) bool { return c.kind() == set.data().Kind })
}

// refer makes a data set the cohort that its kind of check is compared with.
func (b *bedside) refer(m *Model, set *dataset) tea.Cmd {
	i, shown := b.checkOf(set), set.shown
	if i < 0 {
		return nil
	}
	_, cmd := m.jobs.start("Preparing the cohort", func(ctx context.Context) func() tea.Cmd {
		adopt, err := b.checks[i].prepare(ctx, shown.study, shown.settings)
		return func() tea.Cmd {
			if err != nil {
				return m.warn("No comparison with " + set.name() + ": " + err.Error())
			}
			adopt()
			b.refresh()
			return nil
		}
	})
	return cmd
}

func (b *bedside) check() check  { return b.checks[b.current] }
func (b *bedside) refresh()      { b.check().update() }
func (b *bedside) unsaved() bool { return b.checks[0].filled() || b.checks[1].filled() }

func (b *bedside) press(m *Model, k tea.KeyPressMsg) tea.Cmd {
	if b.saving {
		return nil
	}
	defer b.refresh()
	f, key := b.check().fields(), k.String()
	if f.focused().words && k.Text != "" {
		key = ""
	}
	switch key {
	case "esc":
		m.remove(b)
	case "q":
		return m.quit()
	case "?":
		return m.push(&reader{title: "Bedside keys", text: bedsideHelp})
	case "ctrl+t", "e", "a":
		b.current = 1 - b.current
	case "s", "ctrl+s":
		return b.askToSave(m)
	case "c":
		return m.confirm("Clear the form?", "What is typed here is not saved.", "clear it", func() tea.Cmd { b.check().clear(); b.refresh(); return nil })
	case "up", "shift+tab":
		f.step(-1)
	case "down", "tab":
		f.step(1)
	default:
		if !b.check().command(key) {
			f.focused().problem = ""
			f.focused().press(k)
		}
	}
	return nil
}

func bedsideHelp(int) (lines []draw.Line) {
	for _, k := range bedsideKeys {
		lines = append(lines, draw.Text(draw.Accent, draw.Left(k.key, 7)).Add(draw.Plain, k.about))
	}
	return append(lines, nil, draw.Text(draw.Muted, "Up, down and tab move between fields. Letters are keys in number fields."))
}

func (b *bedside) click(_ *Model, x, y int) tea.Cmd {
	if y -= 2; x < formWidth && y >= 0 && y < len(b.owners) {
		b.check().fields().goTo(b.owners[y])
	}
	return nil
}

const formWidth = 32

func (b *bedside) draw(m *Model, _ []draw.Line) []draw.Line {
	c := b.check()
	basis := []string{"bedside check of " + c.title()}
	if c.cohort() != "" {
		basis = append(basis, "cohort "+c.cohort())
	}
	var hints []string
	for _, k := range bedsideKeys {
		if (k.only == "" || k.only == c.kind()) && (k.key == "enter" || !c.fields().focused().words) {
			hints = append(hints, k.key, k.hint)
		}
	}
	if c.fields().focused().words {
		hints = append(hints, "tab", "next field", "ctrl+s", "save", "ctrl+t", "other check")
	}
	header, footer := m.header(basis)[:1], m.footer(hints, "esc", "back")
	height := m.height - 1 - len(footer)
	var lines []draw.Line
	lines, b.owners = c.fields().draw(formWidth - 2)
	lines = append(lines, c.entered(height-2-len(lines))...)
	left := m.theme.box(draw.Text(draw.Accent, "Entry"), "", lines, formWidth, height, true)
	right := m.theme.box(draw.Text(draw.Heading, "Result"), "", indented(c.result(m.width-formWidth-4, height-2)), m.width-formWidth, height, false)
	return fit(slices.Concat(header, beside(left, right), footer), m.width, m.height)
}
