package controls

import (
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/shell"
	"iolbench/loaders"
	"iolbench/tui/dialog"
)

// ShowCommand copies the command by OSC 52, and leaves it on screen, since tmux often blocks that.
func (o *Output) ShowCommand() tea.Cmd {
	desk := o.Set.Desk
	if o.Set.Shown == nil {
		return nil
	}
	show, reopen, err := o.commands()
	if err != nil {
		return desk.Warn(err.Error())
	}
	reader := dialog.NewReader(desk, "The command for this view", func(width int) []draw.Line {
		whole := func(intro string, command []string) []draw.Line {
			lines := draw.Wrap(draw.Plain, intro, width)
			for _, line := range shell.Lines(command, desk.Theme.ASCII, width) {
				lines = append(lines, draw.Text(draw.Accent, line))
			}
			return append(lines, nil)
		}
		return slices.Concat(
			whole("This prints the view. It is on the clipboard, if the terminal allows that:", show),
			whole("This opens the workbench as it is now:", reopen))
	})
	reader.IsBare = true
	return tea.Batch(reader.Open(), tea.SetClipboard(shell.Join(show, desk.Theme.ASCII)))
}

// commands returns the one that prints the view, with only the settings that it
// uses, and the one that opens the workbench with them all.
func (o *Output) commands() (show, reopen []string, err error) {
	shown, paths := o.Set.Shown, loaders.Paths(o.Set.Sources)
	inForce := shown.InForce
	if shown.Page == nil {
		inForce = shown.Settings
	}
	used, errUsed := o.atCursor(inForce)
	all, errAll := o.atCursor(shown.Settings)
	flags := all.Args()
	if len(paths) > 1 {
		flags = append(flags, "--stack")
	}
	show = shell.Command([]string{"show", shown.View}, paths, used.Args())
	reopen = shell.Command(nil, paths, append(flags, "--view", shown.View))
	return show, reopen, errors.Join(errUsed, errAll)
}
