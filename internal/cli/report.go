package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"iolbench/internal/page"
	"iolbench/internal/page/export"
	"iolbench/internal/report"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/studyfile"
)

func (a *app) report() *cobra.Command {
	command := &cobra.Command{
		Use:   "report FILE... -o OUT",
		Short: "write the study as a paper, with its findings, methods, tables and figures",
		Long: "Write every view that applies as one document. OUT ends in .docx, .html, .md or .xlsx.\n" +
			"If it ends in a slash, it is a folder with each table and figure as a file, and the study file.\n" +
			"Patients, surgeons and files are not named in it, unless --identify is given.",
		Example: `  iolbench report sample:biometry -o paper.docx
  iolbench report sample:toric -o submission/
  iolbench report sample:acuity --identify -o acuity.xlsx`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.run(func(ctx context.Context, files []string) error {
			if report.IsFolder(a.output) {
				return a.reportFolder(ctx, files)
			}
			return a.reportFile(ctx, files)
		}),
	}
	a.addOutput(command, false)
	a.addSettings(command, a.kinds.Settings())
	return command
}

func (a *app) reportFile(ctx context.Context, files []string) error {
	format, err := export.ChooseForReport(a.output)
	if err != nil {
		return study.Usagef("give -o OUT: %v, or in a slash for a folder", err)
	}
	compute := func(ctx context.Context, s *study.Study) (output, error) {
		document, err := report.Assemble(ctx, s, a.settings, report.Options{Format: format.Name, Strict: true})
		if err != nil {
			return output{}, err
		}
		write := func(ctx context.Context, w io.Writer) error { return format.Report(ctx, w, document) }
		return output{write: write, notices: page.NoticeTexts(document.Notices)}, nil
	}
	return a.emit(ctx, computation{files: files, digest: true, compute: compute})
}

func (a *app) reportFolder(ctx context.Context, files []string) error {
	in, err := a.resolve(files, "")
	if err != nil {
		return err
	}
	folder := report.NewFolder(a.output, in.paths(a.settings), a.force)
	if err := folder.Check(); err != nil {
		return a.offerForce(err)
	}
	sources, err := a.sources(in.files)
	if err != nil {
		return err
	}
	compute := func(ctx context.Context, s *study.Study) (output, error) {
		saving := studyfile.Saving{Study: s, Sources: sources, Settings: a.settings, View: study.MatrixName}
		contents, err := report.Fill(ctx, folder, saving, true)
		notices := append(contents.Notices, say.NonEmpty(contents.StudyNotice)...)
		return output{files: contents.Files, notices: notices}, err
	}
	out, err := a.compute(ctx, in, sources, computation{digest: true, compute: compute})
	if err != nil {
		return err
	}
	a.noticeAll(out.notices)
	return a.export(ctx, func(ctx context.Context) error { return folder.Export(ctx, out.files) })
}
