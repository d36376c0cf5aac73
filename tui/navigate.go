package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
)

const mostTabs = 6

// tabs are the data set's views by group.
func (d *dataset) tabs() (tabs [][]study.View) {
	if d.study() == nil {
		return nil
	}
	for _, view := range d.shown.views {
		if last := len(tabs) - 1; last < 0 || tabs[last][0].Tab != view.Tab {
			tabs = append(tabs, nil)
		}
		tabs[len(tabs)-1] = append(tabs[len(tabs)-1], view)
	}
	return tabs
}

func (m *Model) openView(name string) tea.Cmd {
	set := m.set()
	set.settings = set.settings.Without(study.Sort.Setting)
	set.view, m.focus = name, viewPane
	for _, tab := range set.tabs() {
		if slices.Contains(study.ViewNames(tab), name) {
			set.lastInTab[tab[0].Tab] = name
		}
	}
	return m.refresh(set)
}

// openTab goes to the view last seen in a tab, or from within the tab to its next view.
func (m *Model) openTab(i int) tea.Cmd {
	set := m.set()
	tabs := set.tabs()
	if main := study.FamilyViews(); tabs == nil && i < len(main) { // still reading: every kind has these
		return m.openView(main[i].Name)
	}
	if i >= len(tabs) {
		return nil
	}
	names := study.ViewNames(tabs[i])
	if at := slices.Index(names, set.view); at >= 0 {
		return m.openView(names[(at+1)%len(names)])
	}
	return m.openView(names[max(0, slices.Index(names, set.lastInTab[tabs[i][0].Tab]))])
}

func (m *Model) stepView(by int) tea.Cmd {
	names := study.ViewNames(slices.Concat(m.set().tabs()...))
	if names == nil {
		return nil
	}
	return m.openView(names[(slices.Index(names, m.set().view)+by+len(names))%len(names)])
}

// partIndex is that of the part on show.
func (d *dataset) partIndex() int { return min(d.parts[d.shown.view], len(d.shown.bodies)-1) }

// body returns the part on show with its cursor, or nil if there is none.
func (d *dataset) body() (body, *cursor) {
	if d == nil || d.shown == nil || len(d.shown.bodies) == 0 {
		return nil, nil
	}
	b := d.shown.bodies[d.partIndex()]
	key := d.shown.view + " " + b.part().Name
	if d.cursors[key] == nil {
		d.cursors[key] = &cursor{}
	}
	b.settle(d.cursors[key])
	return b, d.cursors[key]
}

// goToStart shows the part and the item that the command line named.
func (d *dataset) goToStart() {
	d.parts[d.view] = max(0, slices.IndexFunc(d.shown.bodies, func(b body) bool { return b.part().Name == d.part }))
	pick := study.Pick{Shown: d.item}
	if i := slices.IndexFunc(d.shown.picks, func(p study.Pick) bool { return p.Shown == d.item }); i >= 0 {
		pick = d.shown.picks[i]
	}
	d.follow(pick)
	d.part, d.item = "", ""
}

// follow puts the cursor on an item, in another plot of this view if this one does not have it.
func (d *dataset) follow(pick study.Pick) {
	name := say.Clean(pick.Shown)
	current, _ := d.body()
	if current == nil {
		return
	}
	for offset := range d.shown.bodies {
		i := (d.partIndex() + offset) % len(d.shown.bodies)
		b := d.shown.bodies[i]
		at := slices.IndexFunc(b.names(), func(other string) bool { return other == name || other == name+pick.Mark })
		if at >= 0 && (offset == 0 || current.part().Figure != nil && b.part().Figure != nil) {
			d.parts[d.shown.view] = i
			_, c := d.body()
			b.jump(c, at)
			return
		}
	}
}

func (m *Model) nextPart() tea.Cmd {
	if b, _ := m.set().body(); b != nil {
		m.set().parts[m.set().shown.view] = (m.set().partIndex() + 1) % len(m.set().shown.bodies)
	}
	m.focus = viewPane
	return nil
}

func (m *Model) pageRows() int { return max(1, m.height-12) }

func (m *Model) move(across, down int) tea.Cmd {
	set := m.set()
	switch b, c := set.body(); {
	case set == nil:
		m.start.move(down)
	case m.focus == setPane:
		return m.activate(m.active + down)
	case m.focus == pickPane:
		if pick := set.picker.move(down); pick != nil {
			set.follow(*pick)
		}
	case b != nil:
		b.move(c, across, down)
	}
	return nil
}

func (m *Model) focusNext(by int) tea.Cmd {
	m.focus, m.wide = pane((int(m.focus)+by+int(panes))%int(panes)), false
	return nil
}

func (m *Model) toggleWide() tea.Cmd {
	m.wide, m.focus = !m.wide, viewPane
	return nil
}

func (m *Model) enter() tea.Cmd {
	set := m.set()
	switch action := set.action(); {
	case set == nil:
		return m.start.choose(m)
	case m.focus == pickPane:
		return m.togglePick()
	case m.focus == setPane:
		m.focus = viewPane
	case set.shown != nil && set.shown.err != nil:
		return m.refresh(set)
	case set.sources == nil:
		return m.showSettings()
	case action != nil:
		return m.perform(action)
	}
	return nil
}

// perform changes the setting that an action names, and goes to its view if it has one.
func (m *Model) perform(action *page.Action) tea.Cmd {
	setting, err := m.options.Kinds.Setting(action.Flag)
	if err != nil {
		return m.warn(err.Error())
	}
	next := m.set().state
	if next.settings, err = next.settings.With(setting, action.Values...); err != nil {
		return m.warn(err.Error())
	}
	for _, flag := range action.Keeps {
		if next.settings, err = m.keep(flag, next.settings); err != nil {
			return m.warn(err.Error())
		}
	}
	if action.View != "" {
		next.view = action.View
		next.settings = next.settings.Without(study.Sort.Setting)
	}
	return m.change(next)
}

// keep gives a setting the value that it has in the view on screen, though that be the view's default.
func (m *Model) keep(flag string, settings study.Settings) (study.Settings, error) {
	setting, err := m.options.Kinds.Setting(flag)
	if err != nil {
		return settings, err
	}
	return settings.With(setting, m.set().request().Text(setting))
}

// action is what Enter would do in the view, or nil.
func (d *dataset) action() *page.Action {
	if b, c := d.body(); b != nil && b.part().Table != nil && b.part().Table.Action != nil && b.part().Table.Rows > 0 {
		return b.part().Table.Action(c.row, c.column)
	}
	return nil
}

func (m *Model) back() tea.Cmd {
	switch set := m.set(); {
	case m.jobs.drop(m.writing):
		return m.warn("Cancelled; nothing was written.")
	case set == nil:
	case m.jobs.drop(set.job):
		if set.job = nil; set.shown == nil {
			set.shown = &result{state: set.state, err: context.Canceled}
		}
		set.revert()
		return m.warn("Cancelled.")
	case set.picker.input.Value() != "":
		set.picker.stopFinding()
	default:
		m.focus = viewPane
	}
	return nil
}

func (m *Model) find() tea.Cmd {
	set := m.set()
	b, c := set.body()
	if m.focus != viewPane || b == nil || b.names() == nil {
		m.focus, m.wide = pickPane, false
		set.picker.startFinding()
		return nil
	}
	jump := newMenu("Jump to", nil)
	for i, name := range b.names() {
		jump.add(name, "", func() tea.Cmd { b.jump(c, i); return nil })
	}
	return m.push(jump)
}

// sort orders the table by the cursor's column: rising, then falling, then as it was.
func (m *Model) sort() tea.Cmd {
	set := m.set()
	b, c := set.body()
	t, isTable := b.(*tableBody)
	if m.focus != viewPane || !isTable || set.view != set.shown.view {
		set.picker.nextOrder()
		return nil
	}
	name := t.Shown[c.column].Name()
	c.row = 0
	switch study.Sort.In(set.settings) {
	case name:
		name = "-" + name
	case "-" + name:
		name = ""
	}
	return m.apply(study.Sort.Setting, name)
}
