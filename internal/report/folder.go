package report

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/export"
	"iolbench/internal/store"
)

// StudyFileName is that of the study file in a report's folder.
const StudyFileName = "study.toml"

// folderNames matches the name of every file that a report's folder can hold.
var folderNames = regexp.MustCompile(`^(report\.docx|study\.toml|table-S?\d+\.(docx|csv)|figure-S?\d+\.(pdf|png))$`)

// NewFolder is a report's folder, which may replace an earlier one.
func NewFolder(path string, inputs []string, force bool) store.Folder {
	return store.Folder{Path: path, Inputs: inputs, Force: force, IsOwn: folderNames.MatchString}
}

// Files are the report in Word, each table in Word and whole as CSV, and each figure as PDF and PNG.
func Files(r *page.Report) []store.File {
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
	return store.File{Name: name + ".docx", Write: func(w io.Writer) error { return export.WriteWord(w, d) }}
}

// byName writes a page in the format that a file's name implies.
func byName(name string, p *page.Page) store.File {
	return store.File{Name: name, Write: func(w io.Writer) error {
		format, err := export.Choose("", name)
		if err != nil {
			return err
		}
		return format.Page(w, p, export.Options{})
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
