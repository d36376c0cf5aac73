package tui

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/loaders/table"
)

// state is what undo restores.
type state struct {
	settings study.Settings
	view     string
}

// dataset is one open file, or several stacked, with its own settings.
type dataset struct {
	sources []loaders.Source // nil for the planner
	state                    // what is asked for
	past    []state
	undone  []state
	shown   *result // what is on screen; nil until the first result
	job     *job

	picker     picker
	parts      map[string]int     // the part on show in each view
	cursors    map[string]*cursor // by view and part
	lastInTab  map[string]string
	part, item string // from the command line, to go to once the view is built
}

func newDataset(sources []loaders.Source, settings study.Settings, view string) *dataset {
	return &dataset{
		sources: sources,
		state: state{
			settings: settings.Without(study.Part.Setting, study.Panel.Setting),
			view:     cmp.Or(view, study.MatrixName),
		},
		parts:     map[string]int{},
		cursors:   map[string]*cursor{},
		lastInTab: map[string]string{},
		part:      study.Part.In(settings),
		item:      study.Panel.In(settings),
	}
}

func (d *dataset) name() string {
	var names []string
	for _, source := range d.sources {
		names = append(names, source.Name())
	}
	return cmp.Or(strings.Join(names, "+"), "planner")
}

func (d *dataset) paths() (paths []string) {
	for _, source := range d.sources {
		paths = append(paths, source.Path)
	}
	return paths
}

func (d *dataset) study() *study.Study {
	if d.shown == nil {
		return nil
	}
	return d.shown.study
}

// has reports whether a setting applies to this data set. Until it is read, any may.
func (d *dataset) has(setting *study.Setting) bool {
	return d.study() == nil || slices.Contains(d.shown.usable, setting)
}

// change makes a state the one asked for, in a step that can be undone.
func (m *Model) change(next state) tea.Cmd {
	set := m.set()
	set.past, set.undone, set.state = append(set.past, set.state), nil, next
	return m.refresh(set)
}

func (m *Model) undo() tea.Cmd { return m.restore(&m.set().past, &m.set().undone, "Nothing to undo.") }
func (m *Model) redo() tea.Cmd { return m.restore(&m.set().undone, &m.set().past, "Nothing to redo.") }

// restore goes to the last of some states, and keeps the present one for the way back.
func (m *Model) restore(from, to *[]state, otherwise string) tea.Cmd {
	set := m.set()
	if len(*from) == 0 {
		return m.warn(otherwise)
	}
	last := len(*from) - 1
	*to = append(*to, set.state)
	set.state = (*from)[last]
	*from = (*from)[:last]
	return m.refresh(set)
}

// refresh computes the state asked for, in place of any work on an older one.
func (m *Model) refresh(set *dataset) (cmd tea.Cmd) {
	m.jobs.drop(set.job)
	asked, sources, loaded, label := set.state, set.sources, set.study(), "Computing"
	if loaded == nil || !asked.settings.ReadsLike(set.shown.settings) {
		loaded, label = nil, "Reading"
	}
	set.job, cmd = m.jobs.start(label, func(ctx context.Context) func() tea.Cmd {
		r := &result{state: asked, study: loaded}
		r.err = r.compute(ctx, m.options.Kinds, sources)
		return func() tea.Cmd { return m.accept(set, r) }
	})
	return cmd
}

// accept shows a result. Settings that cannot be are refused, and the old ones stay.
func (m *Model) accept(set *dataset, r *result) tea.Cmd {
	set.job = nil
	if study.IsUsageError(r.err) && set.shown != nil && set.shown.err == nil {
		set.revert()
		return m.warn(r.err.Error())
	}
	m.explainUnused(set.shown, r)
	set.shown, set.state = r, r.state
	set.picker.load(r.picks)
	if r.err == nil && set.part+set.item != "" {
		set.goToStart()
	}
	switch {
	case set != m.set():
	case len(m.layers) == 0:
		return m.askAbout(r.err)
	case m.layers[0] == layer(m.bedside) && r.study != nil && set.sources != nil:
		return m.bedside.refer(m, set)
	}
	return nil
}

// explainUnused says so when a setting that has just been given has no effect on screen.
func (m *Model) explainUnused(before, now *result) {
	if err := study.Refusal(now.refused); err != nil {
		m.warn(err.Error() + ".")
		return
	}
	for _, unused := range now.Unused {
		setting := unused.Setting
		if before == nil || !slices.Equal(before.settings.Texts(setting), now.settings.Texts(setting)) {
			m.warn("--" + setting.Flag + " is kept, but not in force: " + unused.Why + ".")
		}
	}
}

// revert goes back to the state on screen, so the header always describes the numbers.
func (d *dataset) revert() {
	if n := len(d.past); n > 0 && !slices.Equal(d.settings.Args(), d.shown.settings.Args()) {
		d.past = d.past[:n-1]
	}
	d.state = d.shown.state
	d.picker.load(d.shown.picks)
}

// askAboutShown opens the question that the data set on show raises, if any.
func (m *Model) askAboutShown() tea.Cmd {
	if m.set() == nil || m.set().shown == nil {
		return nil
	}
	return m.askAbout(m.set().shown.err)
}

// askAbout opens the question that an error amounts to, if it is one.
func (m *Model) askAbout(err error) tea.Cmd {
	if _, unclear := errors.AsType[*loaders.UnclearError](err); unclear {
		return m.showMapping()
	}
	if sheets, ok := errors.AsType[*table.SheetError](err); ok {
		return m.askSheet(sheets)
	}
	if missing, ok := errors.AsType[*study.MissingSetting](err); ok {
		return m.askFor(missing)
	}
	return nil
}
