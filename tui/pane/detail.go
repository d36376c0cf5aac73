package pane

import (
	"cmp"
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/tui/ui"
)

// Detail is the strip that says what is under a board's cursor.
type Detail struct {
	desk  *ui.Desk
	board *Board

	shown page.Detail
	at    spot
	lines []draw.Line
	rows  int // the most that this body has needed, so that the panes keep their size as the cursor moves

	slow     string // the detail's last line, once it is ready
	slowJob  *ui.Job
	slowTook time.Duration // the last time
}

// spot is a place in one part of one page. In a table the whole row has one detail.
type spot struct {
	body        body
	row, column int
}

// NewDetail returns the detail of a board.
func NewDetail(desk *ui.Desk, board *Board) *Detail { return &Detail{desk: desk, board: board} }

// Update follows the cursor, and starts on any slow line.
func (d *Detail) Update() tea.Cmd {
	var now spot
	v := d.board.front()
	if v != nil {
		now = spot{body: v.body(), row: v.cursor().row, column: v.cursor().column}
		if now.body.part().Table != nil {
			now.column = 0
		}
	}
	if now == d.at {
		return nil
	}
	if now.body == nil || d.at.body == nil || now.body.part().Name != d.at.body.part().Name {
		d.rows = 0
	}
	d.desk.Jobs.Drop(d.slowJob)
	d.at, d.shown, d.slow = now, page.Detail{}, ""
	if v != nil {
		d.shown = v.detail()
	}
	if d.shown.Slow == nil {
		return nil
	}
	return d.fetch(d.shown.Slow)
}

// fetch first waits for the cursor to rest where the line is costly, so that moving stays quick.
func (d *Detail) fetch(slow func() string) (cmd tea.Cmd) {
	rest := min(2*d.slowTook, 400*time.Millisecond)
	d.slowTook = cmp.Or(d.slowTook, 25*time.Millisecond) // until one has finished, take the next to be costly
	d.slowJob, cmd = d.desk.Jobs.Start("", func(ctx context.Context) ui.Outcome {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(rest):
		}
		start := time.Now()
		text := slow()
		took := time.Since(start)
		return func() tea.Cmd {
			d.slow, d.slowTook = text, took
			return nil
		}
	})
	return cmd
}

// Layout wraps the detail to the screen, and returns its height.
func (d *Detail) Layout() int {
	const mostRows, separator = 3, " | "
	if d.shown.Title == "" {
		d.lines = nil
		return d.rows
	}
	pieces := []draw.Line{draw.Text(draw.Accent, d.shown.Title)}
	for _, text := range say.NonEmpty(append(slices.Clone(d.shown.Lines), d.slow)...) {
		pieces = append(pieces, draw.Text(draw.Plain, text))
	}
	d.lines = draw.FlowLines(pieces, separator, d.desk.Width-2)
	d.rows = ui.Clamp(len(d.lines), d.rows, mostRows)
	return d.rows
}

// View draws the strip.
func (d *Detail) View() string {
	return d.desk.Theme.Render(ui.Indented(d.lines), d.desk.Width, d.rows)
}
