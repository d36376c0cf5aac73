package export

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

//go:embed report.html
var htmlLayout string

func writeHTML(w io.Writer, d *page.Document) error {
	functions := template.FuncMap{"clean": say.Clean, "picture": htmlPicture, "table": htmlTable}
	layout, err := template.New("report").Funcs(functions).Parse(htmlLayout)
	if err != nil {
		return err
	}
	set, err := typeset(d, "svg")
	if err != nil {
		return err
	}
	return layout.Execute(w, set)
}

// htmlPicture is a figure as an image, where an SVG can run nothing and can be saved from the page.
func htmlPicture(svg []byte) template.URL {
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
}

// htmlTable does its own escaping, since a template is slow cell by cell.
func htmlTable(p piece) template.HTML {
	var table strings.Builder
	table.WriteString("<thead><tr>")
	for _, c := range p.Columns {
		writeHTMLCell(&table, "th", pieceCell{Text: c.Title, alignment: c.alignment})
	}
	table.WriteString("</tr></thead><tbody>\n")
	for row := range p.Rows() {
		table.WriteString("<tr>")
		for _, cell := range row {
			writeHTMLCell(&table, "td", cell)
		}
		table.WriteString("</tr>\n")
	}
	table.WriteString("</tbody>")
	return template.HTML(table.String())
}

func writeHTMLCell(into *strings.Builder, tag string, cell pieceCell) {
	attribute := ""
	switch {
	case cell.IsLeft:
		attribute = ` class="text"`
	case cell.IsSignificant:
		attribute = ` class="differs"`
	}
	escaped := template.HTMLEscapeString(say.Clean(cell.Text))
	into.WriteString("<" + tag + attribute + ">" + escaped + "</" + tag + ">")
}
