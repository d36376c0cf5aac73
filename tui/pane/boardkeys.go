package pane

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page"
	"iolbench/tui/dialog"
	"iolbench/tui/keys"
	"iolbench/tui/ui"
)

// Actions are those of the board while it has the keys.
func (b *Board) Actions() keys.Actions {
	v := b.front()
	if v == nil {
		return nil
	}
	var actions keys.Actions
	if b.desk.Jobs.IsRunning(b.building) {
		actions = append(actions, keys.Back.Calls(func() { b.desk.Jobs.Drop(b.building) }))
	} else if v != b.main {
		actions = append(actions, keys.Back.Calls(func() { b.evidence = b.evidence[:len(b.evidence)-1] }).Hinted("back"))
	}
	switch shown := v.body().(type) {
	case *matrixBody:
		actions = append(actions, b.matrixActions(shown, v.cursor())...)
	case *tableBody:
		actions = append(actions, b.tableActions(shown, v)...)
	}
	// A matrix keeps the hint on its diagonal, so that the footer stands still.
	if evidence := v.detail().Evidence; evidence != nil || v.body().part().Matrix != nil {
		open := keys.Enter.Does(func() tea.Cmd { return b.openEvidence(evidence) })
		actions = append(keys.Actions{open.Hinted("evidence")}.Unless(actions), actions...)
	}
	if v.body().names() != nil {
		actions = append(actions, keys.Find.Does(b.askToJump))
	}
	return append(actions, keys.Moves(b.desk.PageRows(), b.move)...)
}

// PageActions are those that work from any pane.
func (b *Board) PageActions() keys.Actions {
	v := b.front()
	if v == nil {
		return nil
	}
	next := keys.NextPart.Calls(func() { v.turnTo(v.index() + 1) })
	if len(v.page.bodies) > 1 {
		next = next.Hinted("next part")
	}
	exclude := keys.Exclude.Does(func() tea.Cmd {
		return b.desk.Warn("Put the cursor on an eye first, in a table that lists them.")
	})
	if table := v.body().part().Table; table != nil && table.Eye != nil && table.Rows > 0 {
		exclude = keys.Exclude.Does(func() tea.Cmd { return b.owner.Exclude(table.Eye(v.cursor().row)) }).Hinted("exclude")
	}
	return keys.Actions{next, exclude}
}

func (b *Board) matrixActions(m *matrixBody, c *cursor) keys.Actions {
	zoomTo := func(k keys.Key, to zoom) keys.Action { return k.Calls(func() { c.zoom = to }) }
	var actions keys.Actions
	switch {
	case m.isOverview:
		actions = keys.Actions{zoomTo(keys.Enter, zoomedIn).Hinted("zoom in"), zoomTo(keys.Zoom, zoomedIn)}
	case m.canZoom():
		actions = keys.Actions{zoomTo(keys.Zoom, zoomedOut).Hinted("whole")}
		if c.zoom == zoomedIn {
			actions = append(actions, zoomTo(keys.Back, notChosen))
		}
	}
	if !m.IsSquare() {
		return actions
	}
	return append(actions, keys.Order.Does(func() tea.Cmd {
		b.noteSelection()
		return b.owner.NextOrder(m.HasGroups)
	}).Hinted("order"))
}

func (b *Board) tableActions(t *tableBody, v *viewer) (actions keys.Actions) {
	if action := t.action(v.cursor()); action != nil {
		actions = append(actions, keys.Enter.Does(func() tea.Cmd { return b.owner.Perform(action) }).Hinted(action.Hint))
	}
	if v == b.main {
		actions = append(actions, keys.Sort.Does(b.sort).Hinted("sort"))
	}
	return actions
}

func (b *Board) move(across, down int) tea.Cmd {
	b.front().move(across, down)
	b.noteSelection()
	return nil
}

// sort orders the table by the cursor's column, and shows its top.
func (b *Board) sort() tea.Cmd {
	t, c := b.main.body().(*tableBody), b.main.cursor()
	c.row, b.selected = 0, page.Pair{}
	return b.owner.SortBy(t.Shown[t.columns[c.column]].Name())
}

func (b *Board) askToJump() tea.Cmd {
	v := b.front()
	menu := dialog.NewMenu(b.desk, "Jump to", "")
	shown := v.body()
	for i, name := range shown.names() {
		menu.Add(name, "", func() tea.Cmd {
			if b.front() != v || v.body() != shown { // a new result has come meanwhile
				return nil
			}
			v.jump(i)
			v.cursor().zoom = zoomedIn
			b.noteSelection()
			return nil
		})
	}
	return menu.Open()
}

func (b *Board) openEvidence(evidence page.Evidence) (cmd tea.Cmd) {
	if evidence == nil {
		return b.desk.Warn("Put the cursor on a pair first.")
	}
	b.desk.Jobs.Drop(b.building)
	b.building, cmd = b.desk.Jobs.Start("Computing", func(ctx context.Context) ui.Outcome {
		p, err := Measure(ctx, evidence())
		return func() tea.Cmd {
			if err != nil {
				return b.desk.Warn(err.Error())
			}
			b.evidence = append(b.evidence, newViewer().show(p))
			return nil
		}
	})
	return cmd
}

// Click moves the cursor to a cell of the screen. A click on a companion also makes that the view on show.
func (b *Board) Click(x, y int) tea.Cmd {
	for _, v := range b.inSight {
		isOnHeader := false
		if at := v.bodyArea; at.Holds(x, y) {
			isOnHeader = v.body().click(v.cursor(), x-at.X, y-at.Y)
			v.settle()
			b.selectIn(v)
		}
		switch {
		case v != b.front() && v.box.Holds(x, y):
			return b.owner.OpenView(v.page.View)
		case isOnHeader && v == b.main:
			return b.sort()
		}
	}
	return nil
}
