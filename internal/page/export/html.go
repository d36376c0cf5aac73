package export

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/figure"
	"iolbench/internal/say"
)

//go:embed report.html
var htmlLayout string

// htmlReport is what report.html is filled from.
type htmlReport struct {
	*page.Report
	Warning  string        // shown if the data are synthetic
	Sections []htmlSection // one for each page
}

type htmlSection struct {
	*page.Page
	Blocks []htmlBlock // one for each part that is shown
}

// htmlBlock is a part: a picture or a table.
type htmlBlock struct {
	Title   string
	Caption string
	Picture template.URL  // the whole image, as a data URL
	Table   template.HTML // already escaped, since a template is slow cell by cell
}

func writeHTML(w io.Writer, r *page.Report) error {
	functions := template.FuncMap{"clean": say.Clean, "basis": basis}
	layout, err := template.New("report").Funcs(functions).Parse(htmlLayout)
	if err != nil {
		return err
	}
	report := htmlReport{Report: r, Warning: syntheticWarning}
	for _, p := range r.Pages {
		section, err := newHTMLSection(p)
		if err != nil {
			return err
		}
		report.Sections = append(report.Sections, section)
	}
	return layout.Execute(w, report)
}

func newHTMLSection(p *page.Page) (htmlSection, error) {
	parts := p.Shown()
	blocks := make([]htmlBlock, len(parts))
	err := inParallel(len(parts), func(i int) (err error) {
		blocks[i], err = newHTMLBlock(parts[i], p.Synthetic)
		return err
	})
	return htmlSection{Page: p, Blocks: blocks}, err
}

func newHTMLBlock(part page.Part, synthetic bool) (htmlBlock, error) {
	if part.Figure != nil {
		picture, err := htmlPicture(part, synthetic)
		caption := panelsLeftOut(part.Figure)
		return htmlBlock{Title: part.Title, Caption: caption, Picture: picture}, err
	}
	block := htmlBlock{Title: part.Title, Table: htmlTable(printed(part))}
	if part.Matrix != nil {
		block.Caption = shadedMatrixCaption(part.Matrix)
	}
	return block, nil
}

// htmlPicture is a figure as an image, where an SVG can run nothing and can be saved from the page.
func htmlPicture(part page.Part, synthetic bool) (template.URL, error) {
	var svg bytes.Buffer
	if err := figure.Write(&svg, part, "svg", synthetic); err != nil {
		return "", err
	}
	encoded := base64.StdEncoding.EncodeToString(svg.Bytes())
	return template.URL("data:image/svg+xml;base64," + encoded), nil
}

// verdictClasses are styled in report.html.
var verdictClasses = [...]string{page.None: "", page.Same: "same", page.Differs: "differs"}

func htmlTable(t printedTable) template.HTML {
	columns := t.Displayed()
	columnClasses := make([]string, len(columns))
	var table strings.Builder

	table.WriteString("<thead><tr>")
	for i, c := range columns {
		if t.alignsLeft(i, c) {
			columnClasses[i] = "text"
		}
		writeHTMLCell(&table, "th", columnClasses[i], c.Title)
	}
	table.WriteString("</tr></thead><tbody>\n")

	for row := range t.Rows {
		table.WriteString("<tr>")
		for i, c := range columns {
			// A column of pairs is never one of text, so a cell has one class at most.
			class := cmp.Or(columnClasses[i], verdictClasses[t.verdict(row, i)])
			writeHTMLCell(&table, "td", class, c.Cell(row).Display(c.Digits))
		}
		table.WriteString("</tr>\n")
	}
	table.WriteString("</tbody>")
	return template.HTML(table.String())
}

func writeHTMLCell(into *strings.Builder, tag, class, text string) {
	attribute := ""
	if class != "" {
		attribute = ` class="` + class + `"`
	}
	escaped := template.HTMLEscapeString(say.Clean(text))
	into.WriteString("<" + tag + attribute + ">" + escaped + "</" + tag + ">")
}
