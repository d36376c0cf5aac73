package export_test

import (
	"context"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/page"
	"iolbench/internal/page/export"
	"iolbench/internal/testkit"
	"iolbench/stats/infer"
)

// summaryPage has a cell of each kind. Its last p-value is too small for a float: R gives
// exp(-2000) as 2.57653587296 times 10^-869.
func summaryPage() *page.Page {
	names := []string{"SRK/T", "Müller", "T2"}
	means := []float64{-0.123456789, 12.5, math.NaN()}
	ps := []infer.P{infer.FromValue(0.25), infer.Untested, -2000}
	p := func(row int) infer.P { return ps[row] }
	table := &page.Table{Rows: 3, Columns: []page.Column{
		page.Texts("formula", "Formula", func(row int) string { return names[row] }),
		page.Numbers("mean", "Mean", 2, func(row int) float64 { return means[row] }),
		page.PValues("p", "P", p),
		page.Verdicts(0.05, p),
	}}
	return &page.Page{
		View:    "summary",
		Title:   "Summary",
		Finding: "T2 differs.",
		Basis:   []string{"9 eyes", "Holm"},
		Notes:   []string{"In dioptres."},
		Parts:   []page.Part{{Name: "summary", Title: "Errors", Table: table}},
	}
}

// matrixPage has cells whose digits are their row and column, from 1. Only the second
// item and the first differ.
func matrixPage(names ...string) *page.Page {
	matrix := &page.Matrix{
		Corner:   "formula",
		Names:    names,
		Estimate: page.Counts("sd", "SD", func(row int) int { return 7 + row }),
		Key:      "places",
		Cell:     func(row, column int) page.Cell { return page.Num(float64(10*row + column + 11)) },
		Verdict: func(row, column int) page.Verdict {
			if row+column == 1 {
				return page.Differs
			}
			return page.Same
		},
	}
	return &page.Page{View: "matrix", Parts: []page.Part{{Name: "matrix", Matrix: matrix}}}
}

func tablePage(rows int, columns ...page.Column) *page.Page {
	table := &page.Table{Rows: rows, Columns: columns}
	return &page.Page{View: "table", Parts: []page.Part{{Name: "table", Table: table}}}
}

// rowNumbers is a column that counts from 0.
func rowNumbers(name string) page.Column {
	return page.Counts(name, name, func(row int) int { return row })
}

// plotPage has a panel for each title.
func plotPage(titles ...string) *page.Page {
	gallery := page.Gallery(titles, strings.Clone, func(title string) *page.Plot {
		line := page.Series{Name: title, Style: page.Solid, Mark: '*'}
		line.Segment(0, 0, 1, 1)
		return &page.Plot{Title: title, Series: []page.Series{line}}
	})
	return &page.Page{View: "plot", Parts: []page.Part{{Name: "plot", Figure: gallery}}}
}

func writeTo(w io.Writer, name string, p *page.Page, o export.Options) error {
	format, err := export.Choose(name, "")
	if err != nil {
		return err
	}
	return format.Page(context.Background(), w, p, o)
}

func write(t rapid.TB, format string, p *page.Page) string {
	t.Helper()
	var file strings.Builder
	testkit.Must(t, writeTo(&file, format, p, export.Options{Width: 80}))
	return file.String()
}

func lines(lines ...string) string { return strings.Join(lines, "\n") + "\n" }

func TestChoose(t *testing.T) {
	for _, test := range []struct{ name, path, want string }{
		{want: "text"},
		{path: "out.d/results", want: "text"},
		{path: "Table.TEX", want: "latex"},
		{name: "CSV", path: "out.html", want: "csv"},
	} {
		format, err := export.Choose(test.name, test.path)
		if err != nil || format.Name != test.want {
			t.Errorf("%+v gives %q, %v", test, format.Name, err)
		}
	}
}

func TestARefusalSaysWhatWouldWork(t *testing.T) {
	_, unknownName := export.Choose("wav", "")
	_, unknownExtension := export.Choose("", "out.wav")
	_, notForAReport := export.ChooseForReport("report.csv")
	tooLong := tablePage(1<<20, rowNumbers("n")) // Excel's limit, with no room for a header
	for advice, err := range map[string]error{
		"one of text, csv":  unknownName,
		"in .txt, .csv":     unknownExtension,
		".html":             notForAReport,
		"write it as .svg":  writeTo(io.Discard, "csv", plotPage("a"), export.Options{}),
		"no plot or matrix": writeTo(io.Discard, "svg", summaryPage(), export.Options{}),
		"write it as CSV":   writeTo(io.Discard, "xlsx", tooLong, export.Options{}),
	} {
		if err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("got %v, want an error with %q", err, advice)
		}
	}
}

var errDiskFull = errors.New("the disk is full")

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errDiskFull }

func TestEveryFormatPassesOnAFailedWrite(t *testing.T) {
	for _, format := range export.Formats {
		err := format.Page(t.Context(), fullDisk{}, matrixPage("A", "B"), export.Options{Width: 80})
		if !errors.Is(err, errDiskFull) {
			t.Errorf("%s gives %v", format.Name, err)
		}
	}
}

func TestAReportHasEverySection(t *testing.T) {
	report := &page.Report{
		Title:      "An audit",
		Synthetic:  true,
		Findings:   []string{"The main result."},
		Methods:    "What was done.",
		References: []string{"A paper."},
		Facts:      []page.Fact{{Name: "Seed", Value: "4711"}},
		Notices:    []page.Notice{{Text: "Two rows are out."}},
		Pages:      []*page.Page{summaryPage()},
		Results: []page.Section{{
			Text: "T2 differs.", Notes: []string{"In dioptres."},
			Exhibits: []*page.Exhibit{{Part: summaryPage().Parts[0], Label: "Table 1", Basis: "9 eyes; Holm"}},
		}},
	}
	for _, path := range []string{"report.md", "report.html", "report.docx", "report.xlsx"} {
		format, err := export.ChooseForReport(path)
		testkit.Must(t, err)
		var file strings.Builder
		testkit.Must(t, format.Report(t.Context(), &file, report))
		text := file.String()
		if format.Name == "xlsx" {
			text = workbookText(t, text)
		} else if format.Name == "docx" {
			text = unzip(t, text)["word/document.xml"]
		}
		testkit.Contains(t, text, "An audit", "not real patients", "The main result.",
			"What was done.", "A paper.", "Seed", "4711", "Two rows are out.",
			"T2 differs.", "9 eyes; Holm", "SRK/T", "In dioptres.")
	}
}
