// Package export writes pages and reports in every file format. In each, what
// the user's file said stays text: it is never markup, a formula or a command.
package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/figure"
	"iolbench/internal/say"
)

// Options say how to write text.
type Options struct {
	Width   int  // of prose and plots, in terminal cells; a table is as wide as it needs
	Braille bool // draw plots in Braille dots
	ASCII   bool // write nothing but ASCII, which rules out Braille
}

// Format is one way to write a page.
type Format struct {
	Name      string // what --format calls it
	Extension string // with its dot
	Binary    bool   // not to be written to a terminal
	Bare      bool   // it holds no finding or notes, so those go to standard error
	Journal   bool   // it is a document, with p-values in journal style

	Page   func(ctx context.Context, w io.Writer, p *page.Page, o Options) error
	Report func(ctx context.Context, w io.Writer, r *page.Report) error // nil if a report cannot take this form
}

// The names of the formats that have their own limits on the length of a report.
const (
	Word     = "docx"
	Workbook = "xlsx"
)

// Formats lists them all. The first is the default.
var Formats = []Format{
	{Name: "text", Extension: ".txt", Page: writeText},
	{Name: "csv", Extension: ".csv", Bare: true, Page: writeCSV},
	{Name: "json", Extension: ".json", Bare: true, Page: writeJSON},
	{Name: "md", Extension: ".md", Journal: true, Page: writeMarkdown, Report: asPaper(writeMarkdownReport)},
	{Name: "latex", Extension: ".tex", Journal: true, Page: writeLaTeX},
	{Name: "html", Extension: ".html", Journal: true, Page: asDocument(writeHTML), Report: asPaper(writeHTML)},
	{Name: Word, Extension: ".docx", Binary: true, Journal: true, Page: asDocument(WriteWord), Report: asPaper(WriteWord)},
	{Name: Workbook, Extension: ".xlsx", Binary: true, Journal: true, Page: asReport(writeXLSX), Report: writeXLSX},
	{Name: "svg", Extension: ".svg", Bare: true, Page: asPicture("svg")},
	{Name: "png", Extension: ".png", Binary: true, Bare: true, Page: asPicture("png")},
	{Name: "pdf", Extension: ".pdf", Binary: true, Bare: true, Page: asPicture("pdf")},
}

// Names lists the formats by name.
func Names() (names []string) {
	for _, format := range Formats {
		names = append(names, format.Name)
	}
	return names
}

// Choose returns the named format, or else the one that the path's extension implies.
func Choose(name, path string) (Format, error) {
	if name != "" {
		return byName(name)
	}
	return byExtension(strings.ToLower(filepath.Ext(path)))
}

func byName(name string) (Format, error) {
	for _, format := range Formats {
		if strings.EqualFold(format.Name, name) {
			return format, nil
		}
	}
	choices := strings.Join(Names(), ", ")
	return Format{}, fmt.Errorf("there is no format %q; choose one of %s", name, choices)
}

func byExtension(extension string) (Format, error) {
	if extension == "" {
		return Formats[0], nil
	}
	var known []string
	for _, format := range Formats {
		if format.Extension == extension {
			return format, nil
		}
		known = append(known, format.Extension)
	}
	return Format{}, fmt.Errorf("%s is not a known kind of file; end the name in %s", extension, say.Or(known))
}

// ChooseForReport is Choose among the formats that a report can take.
func ChooseForReport(path string) (Format, error) {
	format, err := Choose("", path)
	if err != nil || format.Report == nil {
		return format, errors.New("a report's name ends in .docx, .html, .md or .xlsx")
	}
	return format, nil
}

type pageWriter = func(ctx context.Context, w io.Writer, p *page.Page, o Options) error

type reportWriter = func(ctx context.Context, w io.Writer, r *page.Report) error

type documentWriter = func(context.Context, io.Writer, *page.Document) error

func asPaper(write documentWriter) reportWriter {
	return func(ctx context.Context, w io.Writer, r *page.Report) error { return write(ctx, w, r.Document()) }
}

// asDocument writes a page with its notices, since the file may be read far from standard error.
func asDocument(write documentWriter) pageWriter {
	return func(ctx context.Context, w io.Writer, p *page.Page, _ Options) error {
		whole := *p
		whole.Notes = slices.Concat(p.Notes, page.NoticeTexts(p.Notices))
		return write(ctx, w, whole.Document(partsToRead(p)))
	}
}

// partsToRead are those for display. A page has none if the numbers behind a figure
// were asked for by name, and then it is those.
func partsToRead(p *page.Page) []page.Part {
	if shown := p.Shown(); len(shown) > 0 {
		return shown
	}
	return p.Parts
}

// asReport writes a page as a report of that page alone.
func asReport(write reportWriter) pageWriter {
	return func(ctx context.Context, w io.Writer, p *page.Page, _ Options) error {
		return write(ctx, w, &page.Report{
			Title:     p.Title,
			Synthetic: p.Synthetic,
			Notices:   p.Notices,
			Pages:     []*page.Page{p},
		})
	}
}

// asPicture writes a page's first figure or matrix.
func asPicture(kind string) pageWriter {
	return func(_ context.Context, w io.Writer, p *page.Page, _ Options) error {
		i := slices.IndexFunc(p.Parts, func(part page.Part) bool { return part.Table == nil })
		if i < 0 {
			return errors.New("this view has no plot or matrix to draw")
		}
		return figure.Write(w, p.Parts[i], kind, p.Synthetic)
	}
}
