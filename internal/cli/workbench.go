package cli

import (
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"iolbench/internal/study"
	"iolbench/internal/study/studyfile"
	"iolbench/loaders"
	"iolbench/tui"
)

func (a *app) workbench() *cobra.Command {
	var view string
	var stack bool
	command := &cobra.Command{
		Use:   "iolbench [FILE...]",
		Short: "open the workbench",
		Long: `iolbench compares IOL power formulas (Holladay et al. 2021), patients' visual
acuities (Mita et al. 2020), and lenses by their chart acuities. FILE is a CSV,
TSV or XLSX file, a saved study, - for standard input, or sample:NAME.
Its columns give the kind of study.`,
		Example: `  iolbench                                     the samples and a file picker
  iolbench sample:spheric                      explore 11 formulas
  iolbench show pairs sample:spheric           print the adjusted-p table
  iolbench report sample:biometry -o out.html  every view, as one page
  iolbench check acuity 0.3:19/20 0.2:15/20 0.1:8/20 --guess 1/4`,
		Args: cobra.ArbitraryArgs,
	}
	command.RunE = a.run(func(ctx context.Context, files []string) error {
		name, err := a.viewOf(files, view)
		if err != nil {
			return err
		}
		start, err := a.kinds.View(name)
		if err != nil {
			return err
		}
		if err := a.checkNotAView(files); err != nil {
			return err
		}
		if !a.Screen && len(files) == 0 {
			return command.Help()
		}
		if !a.Screen {
			return a.showView(ctx, start.Name, files)
		}
		sources, err := a.sources(files)
		if err != nil {
			return err
		}
		sets := slices.Collect(slices.Chunk(sources, 1))
		together := len(sources) > 1 && (stack || start.ComparesFiles)
		if together && slices.ContainsFunc(files, studyfile.Is) {
			return errStackedStudy
		}
		if together || len(sources) == 0 && start.WithoutFile != nil {
			sets = [][]loaders.Source{sources}
		}
		return tui.Run(tui.Options{
			Kinds: a.kinds, Sets: sets, Settings: a.settings, Flags: a.flags,
			View: view, ASCII: a.ASCII, Drafts: a.Drafts,
		})
	})
	command.Flags().StringVar(&view, "view", "", "`NAME` of the view to start in (default: matrix)")
	command.Flags().BoolVar(&stack, "stack", false, "open the files as one data set")
	offer(command, "view", study.ViewNames(a.kinds.Views()))
	a.addSettings(command, a.kinds.Settings())
	return command
}

// checkNotAView catches a command with "show" left out.
func (a *app) checkNotAView(files []string) error {
	if len(files) == 0 || !slices.Contains(study.ViewNames(a.kinds.Views()), files[0]) {
		return nil
	}
	if _, err := os.Stat(files[0]); err != nil {
		return study.Usagef("%s is a view: run iolbench show %s FILE", files[0], files[0])
	}
	return nil
}
