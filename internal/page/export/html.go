package export

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

//go:embed report.html
var htmlLayout string

func writeHTML(ctx context.Context, w io.Writer, d *page.Document) error {
	// The template writes as it goes, so a table can be streamed in its place.
	table := func(p piece) (string, error) { return "", writeHTMLTable(ctx, w, p) }
	functions := template.FuncMap{"clean": say.Clean, "picture": htmlPicture, "table": table}
	layout, err := template.New("report").Funcs(functions).Parse(htmlLayout)
	if err != nil {
		return err
	}
	set, err := typeset(ctx, d, "svg")
	if err != nil {
		return err
	}
	return layout.Execute(w, set)
}

// htmlPicture is a figure as an image, where an SVG can run nothing and can be saved from the page.
func htmlPicture(svg []byte) template.URL {
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
}

// writeHTMLTable does its own escaping, since a template is slow cell by cell.
func writeHTMLTable(ctx context.Context, w io.Writer, p piece) error {
	head := bytes.NewBufferString("<thead><tr>")
	for _, c := range p.Columns {
		writeHTMLCell(head, "th", pieceCell{Text: c.Title, alignment: c.alignment})
	}
	head.WriteString("</tr></thead><tbody>\n")
	if _, err := head.WriteTo(w); err != nil {
		return err
	}
	err := writeRows(ctx, w, p.table.Rows, len(p.Columns), func(into *bytes.Buffer, row int) {
		if !p.hasRow(row) {
			return
		}
		into.WriteString("<tr>")
		for column := range p.Columns {
			writeHTMLCell(into, "td", p.cell(row, column))
		}
		into.WriteString("</tr>\n")
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, "</tbody>")
	return err
}

func writeHTMLCell(into *bytes.Buffer, tag string, cell pieceCell) {
	attribute := ""
	switch {
	case cell.IsLeft:
		attribute = ` class="text"`
	case cell.IsSignificant:
		attribute = ` class="differs"`
	}
	escaped := template.HTMLEscapeString(say.Clean(cell.Text))
	for _, text := range [...]string{"<", tag, attribute, ">", escaped, "</", tag, ">"} {
		into.WriteString(text)
	}
}
