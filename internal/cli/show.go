package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"iolbench/internal/page"
	"iolbench/internal/page/export"
	"iolbench/internal/report"
	"iolbench/internal/study"
)

func (a *app) show() *cobra.Command {
	names := study.ViewNames(a.kinds.Views())
	command := &cobra.Command{
		Use:   "show VIEW FILE...",
		Short: "print one view, or write it to a file",
		Long:  "Print one view, or write it to a file. Several files are stacked." + a.listViews(),
		Example: `  iolbench show matrix sample:spheric --cells adjusted
  iolbench show pairs sample:acuity --where group=monofocal --format csv
  iolbench show groups sample:spheric sample:aspheric
  iolbench show stepup sample:acuity --overlay -o stepup.pdf
  iolbench show samplesize --difference 0.02 --power 0.9`,
		RunE: a.run(func(ctx context.Context, args []string) error {
			if len(args) == 0 {
				return study.Usagef("name a view: %s", strings.Join(names, ", "))
			}
			return a.showView(ctx, args[0], args[1:])
		}),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return names, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
	}
	a.addOutput(command, true)
	a.addSettings(command, a.kinds.Settings())
	return command
}

func (a *app) listViews() string {
	var text strings.Builder
	for _, shelf := range a.kinds.Shelves() {
		fmt.Fprintf(&text, "\n\nViews of %s:", cmp.Or(shelf.Kind, "every study"))
		for _, view := range shelf.Views {
			fmt.Fprintf(&text, "\n  %-13s %s", view.Name, view.About)
		}
	}
	return text.String()
}

func (a *app) showView(ctx context.Context, name string, files []string) error {
	known, err := a.kinds.View(name)
	if err != nil {
		return err
	}
	if len(files) == 0 && known.WithoutFile == nil {
		return study.Usagef("name a file, or a sample such as sample:spheric")
	}
	return a.emitPage(ctx, files, name, func(ctx context.Context, s *study.Study) (*page.Page, error) {
		view, err := s.View(name)
		if err != nil {
			return nil, err
		}
		return s.Show(ctx, view, a.settings)
	})
}

// pageBuilder makes the page that a command prints.
type pageBuilder func(context.Context, *study.Study) (*page.Page, error)

// emitPage reads the files, builds a page from them, and writes it as the flags say.
func (a *app) emitPage(ctx context.Context, files []string, view string, build pageBuilder) error {
	format, err := export.Choose(a.format, a.output)
	if err != nil {
		return study.Usagef("%v", err)
	}
	if format.Binary && a.output == "" && a.Width > 0 {
		return study.Usagef("%s is not text; name a file with -o", format.Name)
	}
	compute := func(ctx context.Context, s *study.Study) (output, error) {
		whole, err := build(ctx, s)
		if err != nil {
			return output{}, err
		}
		p, err := study.Select(whole, a.settings)
		if err != nil {
			return output{}, err
		}
		if format.Journal {
			p = report.InJournalStyle(p, s, a.settings)
		}
		notices := page.NoticeTexts(p.Notices)
		if format.Bare {
			notices = append([]string{strings.Join(p.Basis, "; "), p.Finding}, notices...)
		}
		write := func(ctx context.Context, w io.Writer) error { return format.Page(ctx, w, p, a.textOptions()) }
		return output{write: write, notices: notices}, nil
	}
	return a.emit(ctx, computation{files: files, view: view, compute: compute})
}

// textOptions follow the terminal, unless the output goes to a file.
func (a *app) textOptions() export.Options {
	options := export.Options{Width: 100, Braille: study.Braille.In(a.settings), ASCII: study.ASCII.In(a.settings)}
	if a.output != "" {
		return options
	}
	options.ASCII = a.ASCII
	if a.Width >= 40 {
		options.Width = min(a.Width, 120)
	}
	return options
}
