// Package ui is what the workbench's components share: the screen's size and
// theme, the dialogs that are open, the work in hand and the footer.
//
// Every component has the same three steps. An action changes its state, Layout
// then fits it to its area, and View draws it and changes nothing.
package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"iolbench/internal/page/draw"
)

// Desk is the screen with all that lies on it.
type Desk struct {
	Width, Height int
	Theme         *Theme
	Jobs          Jobs

	layers  []Layer
	message draw.Span // until the next key
}

// Layer is something on top of the panes, which has all the keys while it is there.
type Layer interface {
	Press(tea.KeyPressMsg) tea.Cmd
	Click(x, y int) tea.Cmd
	Layout()
	// Area is where it lies since its last Layout.
	Area() Area
	View() string
}

// NewDesk returns an empty desk of the usual size.
func NewDesk(look Look) *Desk {
	return &Desk{Width: 80, Height: 24, Theme: NewTheme(look), Jobs: newJobs()}
}

// Area is the whole screen.
func (d *Desk) Area() Area { return Area{Width: d.Width, Height: d.Height} }

// PageRows is how far a page key moves.
func (d *Desk) PageRows() int { return max(1, d.Height-12) }

// Open puts a layer on top.
func (d *Desk) Open(layer Layer) tea.Cmd {
	d.layers = append(d.layers, layer)
	return nil
}

// Close takes a layer away.
func (d *Desk) Close(layer Layer) {
	d.layers = slices.DeleteFunc(d.layers, func(other Layer) bool { return other == layer })
}

// IsOpen reports whether a layer is on the desk.
func (d *Desk) IsOpen(layer Layer) bool { return slices.Contains(d.layers, layer) }

// Top is the layer that has the keys, or nil.
func (d *Desk) Top() Layer {
	if len(d.layers) == 0 {
		return nil
	}
	return d.layers[len(d.layers)-1]
}

// Layout fits the layers to the screen.
func (d *Desk) Layout() {
	for _, layer := range d.layers {
		layer.Layout()
	}
}

// View draws the layers over a screen. What lies under a dialog is dimmed.
func (d *Desk) View(screen func() string) string {
	var dialog Layer
	for _, layer := range d.layers {
		dialog = layer
		if layer.Area() == d.Area() {
			screen, dialog = layer.View, nil
		}
	}
	if dialog == nil {
		return screen()
	}
	at := dialog.Area()
	over := lipgloss.NewLayer(dialog.View()).X(at.X).Y(at.Y).Z(1)
	return lipgloss.NewCompositor(lipgloss.NewLayer(d.Theme.dimmed(screen())), over).Render()
}

// Say puts good news in the footer.
func (d *Desk) Say(text string) tea.Cmd {
	d.message = draw.Span{Text: text, Tone: draw.Significant}
	return nil
}

// Warn puts a problem in the footer.
func (d *Desk) Warn(text string) tea.Cmd {
	d.message = draw.Span{Text: text, Tone: draw.Warning}
	return nil
}

// ClearMessage gives the footer back to the hints.
func (d *Desk) ClearMessage() { d.message = draw.Span{} }
