package report

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/export"
	"iolbench/internal/store"
	"iolbench/internal/study/studyfile"
)

// IsFolder reports whether a path asks for a folder, by ending in a slash.
func IsFolder(path string) bool { return path != "" && os.IsPathSeparator(path[len(path)-1]) }

// NewFolder is a report's folder, which may replace an earlier one.
func NewFolder(path string, inputs []string, force bool) store.Folder {
	return store.Folder{Path: path, Inputs: inputs, Force: force}
}

// Contents are the files of a report's folder, with what the user should be told of them.
type Contents struct {
	Files       []store.File
	Notices     []string // about the data
	StudyNotice string   // why there is no study file, or what it takes to use it; may be ""
}

// Fill assembles a study's report as the files of a folder. Strict is as in [Options].
func Fill(ctx context.Context, folder store.Folder, saving studyfile.Saving, strict bool) (Contents, error) {
	r, err := Assemble(ctx, saving.Study, saving.Settings, Options{Format: export.Word, Strict: strict})
	if err != nil {
		return Contents{}, err
	}
	place, err := folder.Real()
	if err != nil {
		return Contents{}, err
	}
	enclosure, err := saving.Enclose(ctx, place)
	if err != nil {
		return Contents{}, err
	}
	contents := Contents{Files: filesOf(r), Notices: page.NoticeTexts(r.Notices), StudyNotice: enclosure.Notice}
	if enclosure.Write != nil {
		contents.Files = append(contents.Files, store.File{Name: "study.toml", Write: enclosure.Write})
	}
	return contents, nil
}

// filesOf gives the report in Word, each table in Word and whole as CSV, and each figure as PDF and PNG.
func filesOf(r *page.Report) []store.File {
	files := []store.File{inWord("report", r.Document())}
	for _, exhibit := range r.Exhibits() {
		noun, number, _ := strings.Cut(exhibit.Label, " ")
		name := strings.ToLower(noun) + "-" + number
		alone := &page.Page{Synthetic: r.Synthetic, Parts: []page.Part{asPrinted(exhibit.Whole)}}
		if exhibit.Figure != nil {
			files = append(files, byName(name+".pdf", alone), byName(name+".png", alone))
		} else {
			files = append(files, inWord(name, exhibit.Document(r.Synthetic)), byName(name+".csv", alone))
		}
	}
	return files
}

func inWord(name string, d *page.Document) store.File {
	return store.File{Name: name + ".docx", Write: func(ctx context.Context, w io.Writer) error {
		return export.WriteWord(ctx, w, d)
	}}
}

// byName writes a page in the format that a file's name implies.
func byName(name string, p *page.Page) store.File {
	return store.File{Name: name, Write: func(ctx context.Context, w io.Writer) error {
		format, err := export.Choose("", name)
		if err != nil {
			return err
		}
		return format.Page(ctx, w, p, export.Options{})
	}}
}

// asPrinted gives a table that is only for display its printed columns as data.
func asPrinted(part page.Part) page.Part {
	if part.Table == nil || len(part.Table.Exported()) > 0 {
		return part
	}
	table := *part.Table
	table.Columns = slices.Clone(table.Columns)
	for i := range table.Columns {
		table.Columns[i].Key = table.Columns[i].Title
	}
	part.Table = &table
	return part
}
