package ui

import (
	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/progress"
	"charm.land/lipgloss/v2"

	"iolbench/internal/page/draw"
	"iolbench/tui/keys"
)

// Header says what the numbers rest on. It begins with the program's name if there is room.
func (d *Desk) Header(basis []string) []draw.Line {
	const brand, mostLines = " iolbench ", 3
	lines := Indented(draw.Flow(draw.Plain, basis, "  ", d.Width-1))
	if len(lines) == 1 && lines[0].Width()+len(brand) <= d.Width {
		lines[0] = append(draw.Text(Brand, brand), lines[0]...)
	}
	return lines[:min(len(lines), mostLines)]
}

// Footer is the progress of long work, else a message, else as many hints as fit, with the last ones always.
func (d *Desk) Footer(actions, always keys.Actions) string {
	const mostLines = 3
	if running := d.Jobs.Lasting(); running != nil {
		return d.progressOf(running)
	}
	if lines := draw.Wrap(d.message.Tone, d.message.Text, d.Width-2); lines != nil {
		return d.Theme.Render(Indented(lines), d.Width, min(len(lines), mostLines))
	}
	last := d.hints(always, d.Width)
	first := d.hints(actions, d.Width-lipgloss.Width(last)-2)
	gap := draw.Spaces(d.Width - lipgloss.Width(first) - lipgloss.Width(last) - 2)
	return " " + first + gap + last + " "
}

func (d *Desk) hints(actions keys.Actions, width int) string {
	bar := help.Model{ShortSeparator: "  "}
	bar.Styles.ShortKey = d.Theme.styles[draw.Accent]
	bar.Styles.ShortDesc = d.Theme.styles[draw.Muted]
	bar.SetWidth(max(width-2, 1))
	return bar.ShortHelpView(actions.Hints())
}

func (d *Desk) progressOf(running *Job) string {
	const cells = 20
	bar := progress.New(progress.WithWidth(cells), progress.WithoutPercentage(),
		progress.WithFillCharacters('#', '.'), progress.WithColors(d.Theme.frameColour(true)))
	label := d.Theme.styles[draw.Heading].Render(running.label + " " + d.Jobs.spinner.View())
	cancel := d.hints(keys.Actions{{Key: keys.Back, Hint: "cancel"}}, d.Width)
	return lipgloss.PlaceHorizontal(d.Width, lipgloss.Left, " "+label+" "+bar.ViewAs(running.progress.Share())+"  "+cancel)
}
