package cli

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"iolbench/internal/page"
	"iolbench/internal/page/export"
	"iolbench/internal/report"
	"iolbench/internal/say"
	"iolbench/internal/store"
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
			if a.output != "" && os.IsPathSeparator(a.output[len(a.output)-1]) {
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
		write := func(w io.Writer) error { return format.Report(w, document) }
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
	compute := func(ctx context.Context, s *study.Study) (output, error) { return a.folderOutput(ctx, s, folder) }
	out, err := a.compute(ctx, in, computation{digest: true, compute: compute})
	if err != nil {
		return err
	}
	a.noticeAll(out.notices)
	return a.export(ctx, func(ctx context.Context) error { return folder.Export(ctx, out.files) })
}

func (a *app) folderOutput(ctx context.Context, s *study.Study, folder store.Folder) (output, error) {
	document, err := report.Assemble(ctx, s, a.settings, report.Options{Format: export.Word, Strict: true})
	if err != nil {
		return output{}, err
	}
	place, err := folder.Real()
	if err != nil {
		return output{}, err
	}
	enclosure, err := studyfile.Enclose(ctx, s, a.settings, place)
	if err != nil {
		return output{}, err
	}
	out := output{files: report.Files(document), notices: page.NoticeTexts(document.Notices)}
	out.notices = append(out.notices, say.NonEmpty(enclosure.Notice)...)
	if enclosure.Write != nil {
		out.files = append(out.files, store.File{Name: report.StudyFileName, Write: enclosure.Write})
	}
	return out, nil
}
