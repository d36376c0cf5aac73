package studytest

import (
	"fmt"
	"io"
	"strings"

	"iolbench/internal/page"
)

// Dump writes out all that a page holds, at full precision, so that two can be compared.
func Dump(p *page.Page) string {
	var text strings.Builder
	fmt.Fprintln(&text, p.Finding, p.Basis, p.Notes, p.Notices, p.Methods.Paragraph())
	text.WriteString(DumpParts(p))
	return text.String()
}

// DumpParts is [Dump] of the tables, matrices and plots alone.
func DumpParts(p *page.Page) string {
	var text strings.Builder
	for _, part := range p.Parts {
		fmt.Fprintln(&text, part.Name, part.Title)
		switch {
		case part.Table != nil:
			dumpTable(&text, part.Table)
		case part.Matrix != nil:
			dumpTable(&text, part.Matrix.Table(true))
			dumpDetail(&text, part.Matrix.Detail(min(1, len(part.Matrix.Names)-1), 0))
		default:
			dumpFigure(&text, part.Figure)
		}
	}
	return text.String()
}

func dumpTable(w io.Writer, t *page.Table) {
	for _, column := range t.Columns {
		cells := make([]string, t.Rows)
		for row := range cells {
			cells[row] = column.Cell(row).Exact()
		}
		fmt.Fprintln(w, column.Name(), strings.Join(cells, " "))
	}
	if t.Detail != nil && t.Rows > 0 {
		dumpDetail(w, t.Detail(0))
	}
}

func dumpDetail(w io.Writer, d page.Detail) {
	fmt.Fprintln(w, d.Title, d.Lines)
	if d.Slow != nil {
		fmt.Fprintln(w, d.Slow())
	}
}

// dumpFigure draws the first panel, which rests on the same results as the others.
func dumpFigure(w io.Writer, f *page.Figure) {
	plot := f.Plot(0)
	fmt.Fprintln(w, f.Names, plot.Title, plot.X, plot.Y, plot.Inset, plot.Series)
}
