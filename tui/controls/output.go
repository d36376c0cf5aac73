package controls

import (
	"context"
	"errors"
	"io"

	tea "charm.land/bubbletea/v2"

	"iolbench/internal/page/export"
	"iolbench/internal/report"
	"iolbench/internal/say"
	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/internal/study/studyfile"
	"iolbench/stats/parallel"
	"iolbench/tui/dataset"
	"iolbench/tui/dialog"
	"iolbench/tui/keys"
	"iolbench/tui/pane"
	"iolbench/tui/ui"
)

// Output writes out what a data set shows.
type Output struct {
	Set   *dataset.Set
	Board *pane.Board
	// Inputs lists the files of all open data sets, which no export may replace.
	Inputs func() []string

	writing *ui.Job
}

// IsWriting reports whether an export is in hand.
func (o *Output) IsWriting() bool { return o.Set.Desk.Jobs.IsRunning(o.writing) }

// Cancel stops the export in hand.
func (o *Output) Cancel() tea.Cmd {
	o.Set.Desk.Jobs.Drop(o.writing)
	return o.Set.Desk.Warn("Cancelled; nothing was written.")
}

// withPlace adds to some settings the part and the panel of a place.
func withPlace(place pane.Place, settings study.Settings) (study.Settings, error) {
	var err error
	if !place.IsFirst {
		settings, err = settings.With(study.Part.Setting, place.Part.Name)
	}
	if place.Panel != "" && err == nil {
		settings, err = settings.With(study.Panel.Setting, place.Panel)
	}
	return settings, err
}

func (o *Output) atCursor(settings study.Settings) (study.Settings, error) {
	if o.Board.IsEmpty() {
		return settings, nil
	}
	return withPlace(o.Board.PlaceInView(), settings)
}

type writer = func(context.Context, io.Writer, export.Format) error

// ExportView asks where to write the page on show.
func (o *Output) ExportView() tea.Cmd {
	const intro = "The ending gives the format: .txt .csv .json .md .tex .html .docx .xlsx, " +
		"or .svg .png .pdf for a plot or a matrix."
	if o.Board.IsEmpty() {
		return o.Set.Desk.Warn("There is nothing to export.")
	}
	place, shown := o.Board.Place(), o.Set.Shown
	settings, err := withPlace(place, shown.InForce)
	if err != nil {
		return o.Set.Desk.Warn(err.Error())
	}
	name := place.Page.View + ".csv"
	if place.Part.Figure != nil {
		name = place.Page.View + ".svg"
	}
	choose := func(path string) (export.Format, error) { return export.Choose("", path) }
	write := func(ctx context.Context, w io.Writer, format export.Format) error {
		selected, err := study.Select(place.Page, settings)
		if err != nil {
			return err
		}
		if format.Journal {
			selected = report.InJournalStyle(selected, shown.Study, settings)
		}
		return format.Page(ctx, w, selected, export.Options{Width: 100, Braille: study.Braille.In(settings)})
	}
	return dialog.NewPathPrompt(o.Set.Desk, "Export this view", intro, name, o.toFile(choose, write)).Open()
}

// ExportReport asks where to write a report.
func (o *Output) ExportReport() tea.Cmd {
	shown := o.Set.Shown
	if o.Set.Study() == nil {
		return o.Set.Desk.Warn("There is nothing to report on.")
	}
	intro := "Every view that applies, with findings and methods: .docx, .html, .md or .xlsx. " +
		"A name that ends in / is a folder, with each table and figure as a file."
	if study.Identify.In(shown.Settings) {
		intro += " It will name patients and surgeons, since identify is set."
	} else {
		intro += " It will not name patients or surgeons; to keep their names, " +
			"first set identify (" + keys.AllSettings.Name() + ")."
	}
	write := func(ctx context.Context, w io.Writer, format export.Format) error {
		document, err := report.Assemble(ctx, shown.Study, shown.Settings, report.Options{Format: format.Name})
		if err != nil {
			return err
		}
		return format.Report(ctx, w, document)
	}
	toFile := o.toFile(export.ChooseForReport, write)
	return dialog.NewPathPrompt(o.Set.Desk, "Write a report", intro, "report.html", func(path string) (tea.Cmd, error) {
		if report.IsFolder(path) {
			return o.toFolder(path, studyfile.Saving{
				Study: shown.Study, Sources: o.Set.Sources, Settings: shown.Settings, View: shown.View,
			})
		}
		return toFile(path)
	}).Open()
}

func (o *Output) toFile(choose func(path string) (export.Format, error), write writer) dialog.Accept {
	inputs := o.Inputs()
	return func(path string) (tea.Cmd, error) {
		format, err := choose(path)
		if err != nil {
			return nil, err
		}
		return o.replacing(path, store.Check(path, inputs, false), func(force bool) tea.Cmd {
			return o.write(func(ctx context.Context) (ui.Outcome, error) {
				contents := func(ctx context.Context, w io.Writer) error { return write(ctx, w, format) }
				err := store.Export(ctx, path, inputs, force, contents)
				return func() tea.Cmd { return o.Set.Desk.Say("Wrote " + path) }, err
			})
		})
	}
}

func (o *Output) toFolder(path string, saving studyfile.Saving) (tea.Cmd, error) {
	folder := report.NewFolder(path, o.Inputs(), false)
	return o.replacing(path, folder.Check(), func(force bool) tea.Cmd {
		folder.Force = force
		return o.write(func(ctx context.Context) (ui.Outcome, error) {
			var contents report.Contents
			err := parallel.Promptly(ctx, func() (err error) {
				contents, err = report.Fill(ctx, folder, saving, false)
				return err
			})
			if err != nil {
				return nil, err
			}
			done := say.Sentences("Wrote "+path, contents.StudyNotice)
			return func() tea.Cmd { return o.Set.Desk.Say(done) }, folder.Export(ctx, contents.Files)
		})
	})
}

// replacing starts to write a path that has been checked, and asks first if a file is there.
func (o *Output) replacing(path string, checked error, start func(force bool) tea.Cmd) (tea.Cmd, error) {
	switch {
	case errors.Is(checked, store.ErrExists):
		replace := func() tea.Cmd { return start(true) }
		return dialog.NewConfirmation(o.Set.Desk, "Replace it?", path+" exists.", "replace it", replace).Open(), nil
	case checked != nil:
		return nil, checked
	}
	return start(false), nil
}

func (o *Output) write(work func(context.Context) (ui.Outcome, error)) (cmd tea.Cmd) {
	desk := o.Set.Desk
	o.writing, cmd = desk.Jobs.Start("Writing", func(ctx context.Context) ui.Outcome {
		done, err := work(ctx)
		if err != nil {
			return func() tea.Cmd { return desk.Warn("Nothing was written: " + err.Error()) }
		}
		return done
	})
	return cmd
}
