package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"iolbench/internal/study"
	"iolbench/internal/study/studyfile"
)

func (a *app) save() *cobra.Command {
	var view string
	command := &cobra.Command{
		Use:   "save FILE... -o NAME.toml",
		Short: "write a study file, which is then a FILE for every command",
		Long: "Write a study file: where the data are, and every setting. It holds no measurements.\n" +
			"The workbench, show and report open it as a FILE, and flags go over its settings.",
		Example: `  iolbench save sample:biometry --where 'al > 25' --metric mae -o long.toml
  iolbench show pairs long.toml`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.run(func(ctx context.Context, files []string) error { return a.saveStudy(ctx, files, view) }),
	}
	a.addOutput(command, false)
	command.Flags().StringVar(&view, "view", "", "`NAME` of the view that the workbench opens it in (default: matrix)")
	offer(command, "view", study.ViewNames(a.kinds.Views()))
	a.addSettings(command, a.kinds.Settings())
	return command
}

func (a *app) saveStudy(ctx context.Context, files []string, viewName string) error {
	if a.settings.Has(study.Identify.Setting) {
		return study.Usagef("--identify is never saved; give it to report")
	}
	viewName, err := a.viewOf(files, viewName)
	if err != nil {
		return err
	}
	in, err := a.resolve(files, viewName)
	if err != nil {
		return err
	}
	saving := studyfile.Saving{View: viewName, Settings: a.settings}
	if saving.Sources, err = a.sources(in.files); err != nil {
		return err
	}
	if err := saving.Check(a.output, a.force); err != nil {
		return a.offerForce(err)
	}
	if saving.Study, err = a.open(ctx, in, study.Input{Sources: saving.Sources, Digest: true}); err != nil {
		return err
	}
	saving.Settings = a.settings
	saving.Study.Changes = nil // what has changed is about to be what is saved
	if err := a.checkWorks(ctx, saving); err != nil {
		return err
	}
	if err := saving.Write(ctx, a.output, a.force); err != nil {
		return err
	}
	a.notice("wrote " + a.output)
	return nil
}

// viewOf is the view that was asked for, or else that of a study file, or else the matrix.
func (a *app) viewOf(files []string, asked string) (string, error) {
	if asked != "" || len(files) != 1 || !studyfile.Is(files[0]) {
		return cmp.Or(asked, study.MatrixName), nil
	}
	saved, err := studyfile.Read(a.kinds, files[0])
	if err != nil {
		return "", err
	}
	return saved.View, nil
}

// checkWorks builds the view, so that no study is saved which could not be opened.
func (a *app) checkWorks(ctx context.Context, s studyfile.Saving) error {
	if err := study.Refusal(s.Study.Foreign(s.Settings)); err != nil {
		return err
	}
	view, err := s.Study.View(s.View)
	if err != nil {
		return err
	}
	built, err := s.Study.Build(ctx, view, s.Settings)
	if _, isAlone := errors.AsType[*study.OnlyOne](err); isAlone {
		return nil
	} else if err != nil {
		return err
	}
	a.notice(strings.Join(built.Page.Basis, "; "))
	a.notice(built.Page.Finding)
	_, err = study.Select(built.Page, s.Settings)
	return err
}
