package tui

import (
	"context"
	"errors"
	"io"
	"slices"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/draw"
	"iolbench/internal/page/export"
	"iolbench/internal/report"
	"iolbench/internal/shell"
	"iolbench/internal/store"
	"iolbench/internal/study"
)

// atCursor adds to some settings the part and the panel that the cursor is on.
func (d *dataset) atCursor(settings study.Settings) (study.Settings, error) {
	b, c := d.body()
	var err error
	if b != nil && d.partIndex() > 0 {
		settings, err = settings.With(study.Part.Setting, b.part().Name)
	}
	if b != nil && b.part().Figure != nil && c.row > 0 && err == nil {
		settings, err = settings.With(study.Panel.Setting, b.part().Figure.Names[c.row])
	}
	return settings, err
}

func (m *Model) exportView() tea.Cmd {
	set := m.set()
	b, _ := set.body()
	if b == nil {
		return m.warn("There is nothing to export.")
	}
	shown, extension := set.shown, ".csv"
	settings, err := set.atCursor(shown.InForce)
	if err != nil {
		return m.warn(err.Error())
	}
	if b.part().Figure != nil {
		extension = ".svg"
	}
	return m.askPath("Export this view", "The ending gives the format: .txt .csv .json .md .tex .html .xlsx, or .svg .png .pdf for a plot or a matrix.", shown.view+extension,
		func(path string) (export.Format, error) { return export.Choose("", path) },
		func(_ context.Context, w io.Writer, format export.Format) error {
			selected, err := study.Select(shown.Page, settings)
			if err != nil {
				return err
			}
			return format.Page(w, selected, export.Options{Width: 100, Braille: study.Braille.In(settings)})
		})
}

func (m *Model) exportReport() tea.Cmd {
	shown := m.set().shown
	if shown == nil || shown.study == nil {
		return m.warn("There is nothing to report on.")
	}
	intro := "Every view that applies, with findings and methods: .html, .xlsx or .md."
	if study.Identify.In(shown.settings) {
		intro += " It will name patients and surgeons, since identify is set."
	} else {
		intro += " It will not name patients or surgeons; to keep their names, first set identify (,)."
	}
	return m.askPath("Write a report", intro, "report.html", export.ChooseForReport, func(ctx context.Context, w io.Writer, format export.Format) error {
		document, err := report.Assemble(ctx, shown.study, shown.settings, report.Options{Workbook: format.Binary})
		if err != nil {
			return err
		}
		return format.Report(w, document)
	})
}

// askPath asks where to write, and asks again before it replaces a file.
func (m *Model) askPath(title, intro, suggested string, choose func(path string) (export.Format, error), write func(context.Context, io.Writer, export.Format) error) tea.Cmd {
	var inputs []string
	for _, set := range m.sets {
		inputs = append(inputs, study.InputPaths(set.paths(), set.settings)...)
	}
	u := newMenu(title, func(path string) (tea.Cmd, error) {
		format, err := choose(path)
		if path = expandHome(path); err != nil || path == "" {
			return nil, errors.Join(err, errors.New("type a file name"))
		}
		start := func(force bool) tea.Cmd {
			return m.write(path, func(ctx context.Context) error {
				return store.Export(ctx, path, inputs, force, func(w io.Writer) error { return write(ctx, w, format) })
			})
		}
		switch err := store.Check(path, inputs, false); {
		case errors.Is(err, store.ErrExists):
			return m.confirm("Replace it?", path+" exists.", "replace it", func() tea.Cmd { return start(true) }), nil
		case err != nil:
			return nil, err
		}
		return start(false), nil
	})
	u.intro = intro
	u.input.set(suggested, true)
	return m.push(u)
}

func (m *Model) write(path string, work func(context.Context) error) (cmd tea.Cmd) {
	m.writing, cmd = m.jobs.start("Writing", func(ctx context.Context) func() tea.Cmd {
		err := work(ctx)
		return func() tea.Cmd {
			if err != nil {
				return m.warn("Nothing was written: " + err.Error())
			}
			return m.say("Wrote " + path)
		}
	})
	return cmd
}

// showCommand copies the command by OSC 52, and leaves it on screen, since tmux often blocks that.
func (m *Model) showCommand() tea.Cmd {
	set := m.set()
	if set.shown == nil {
		return nil
	}
	show, reopen, err := set.commands()
	if err != nil {
		return m.warn(err.Error())
	}
	m.push(&reader{title: "The command for this view", bare: true, text: func(width int) []draw.Line {
		whole := func(command []string) (lines []draw.Line) {
			for _, line := range shell.Lines(command, m.theme.ascii, width) {
				lines = append(lines, draw.Text(draw.Accent, line))
			}
			return append(lines, nil)
		}
		return slices.Concat(draw.Wrap(draw.Plain, "This prints the view. It is on the clipboard, if the terminal allows that:", width), whole(show),
			draw.Wrap(draw.Plain, "This opens the workbench as it is now:", width), whole(reopen))
	}})
	return tea.SetClipboard(shell.Join(show, m.theme.ascii))
}

// commands returns the one that prints the view, with only the settings that it
// uses, and the one that opens the workbench with them all.
func (d *dataset) commands() (show, reopen []string, err error) {
	shown := d.shown
	inForce := shown.InForce
	if shown.Page == nil {
		inForce = shown.settings
	}
	used, errUsed := d.atCursor(inForce)
	all, errAll := d.atCursor(shown.settings)
	flags := all.Args()
	if len(d.sources) > 1 {
		flags = append(flags, "--stack")
	}
	show = shell.Command([]string{"show", shown.view}, d.paths(), used.Args())
	reopen = shell.Command(nil, d.paths(), append(flags, "--view", shown.view))
	return show, reopen, errors.Join(errUsed, errAll)
}
