package ui

import tea "charm.land/bubbletea/v2"

// Area is a rectangle of the screen.
type Area struct{ X, Y, Width, Height int }

// Holds reports whether a cell lies in the area.
func (a Area) Holds(x, y int) bool {
	return x >= a.X && x < a.X+a.Width && y >= a.Y && y < a.Y+a.Height
}

// Inside is what a frame leaves of the area.
func (a Area) Inside() Area {
	return Area{X: a.X + 1, Y: a.Y + 1, Width: a.Width - 2, Height: a.Height - 2}
}

// SplitTop divides the area after so many rows.
func (a Area) SplitTop(rows int) (top, rest Area) {
	top, rest = a, a
	top.Height = rows
	rest.Y += rows
	rest.Height -= rows
	return top, rest
}

// SplitLeft divides the area after so many columns.
func (a Area) SplitLeft(columns int) (left, rest Area) {
	left, rest = a, a
	left.Width = columns
	rest.X += columns
	rest.Width -= columns
	return left, rest
}

// Button is a place that the mouse can click.
type Button struct {
	Area
	Run func() tea.Cmd
}

// Buttons are those of one layout.
type Buttons []Button

// Click runs the button at a cell, and reports whether there is one.
func (all Buttons) Click(x, y int) (tea.Cmd, bool) {
	for _, b := range all {
		if b.Holds(x, y) {
			return b.Run(), true
		}
	}
	return nil, false
}

// Clamp brings a value within limits. The lower wins if they cross.
func Clamp(value, low, high int) int { return max(low, min(value, high)) }

// Cycle is the place one step on from another among so many, forwards or back, going round at the ends.
func Cycle(at, by, count int) int { return (at + by + count) % count }

// Scroll returns the first of count rows to show so that the cursor is among the visible ones.
func Scroll(first, cursor, visible, count int) int {
	return Clamp(Clamp(first, cursor-visible+1, cursor), 0, count-visible)
}
