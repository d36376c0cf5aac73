package export

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

const markdownPlotWidth = 90

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`,
	"`", "\\`",
	"*", `\*`,
	"_", `\_`,
	"[", `\[`,
	"]", `\]`,
	"|", `\|`,
	"#", `\#`,
	"~", `\~`,
	"$", `\$`,
	"<", "&lt;",
	">", "&gt;",
	"&", "&amp;",
)

func escapeMarkdown(text string) string { return markdownEscaper.Replace(say.Clean(text)) }

// markdownWriter writes blocks of Markdown. Flush returns the first error.
type markdownWriter struct{ *bufio.Writer }

func writeMarkdown(w io.Writer, p *page.Page, _ Options) error {
	m := markdownWriter{Writer: bufio.NewWriter(w)}
	if err := m.page(p, p.Parts); err != nil {
		return err
	}
	return m.Flush()
}

func writeMarkdownReport(w io.Writer, r *page.Report) error {
	m := markdownWriter{Writer: bufio.NewWriter(w)}
	m.paragraph("# ", r.Title)
	if r.Synthetic {
		m.paragraph("> ", syntheticWarning)
	}
	m.list("Findings", r.Findings)
	m.list("Notices", page.NoticeTexts(r.Notices))
	m.paragraph("## ", "Methods")
	m.paragraph("", r.Methods)
	var facts []string
	for _, fact := range r.Facts {
		facts = append(facts, fact.Name+": "+fact.Value)
	}
	m.list("Record", facts)
	for _, p := range r.Pages {
		if err := m.page(p, p.Shown()); err != nil {
			return err
		}
	}
	m.list("References", r.References)
	return m.Flush()
}

// paragraph writes text after a prefix of markup, or nothing if there is no text.
func (m markdownWriter) paragraph(prefix, text string) {
	if text != "" {
		fmt.Fprintf(m, "%s%s\n\n", prefix, escapeMarkdown(text))
	}
}

func (m markdownWriter) list(heading string, items []string) {
	if len(items) == 0 {
		return
	}
	m.paragraph("## ", heading)
	for _, item := range items {
		fmt.Fprintf(m, "- %s\n", escapeMarkdown(item))
	}
	m.WriteByte('\n')
}

func (m markdownWriter) page(p *page.Page, parts []page.Part) error {
	m.paragraph("## ", p.Title)
	m.paragraph("", p.Finding)
	m.paragraph("", basis(p))
	for _, part := range parts {
		m.paragraph("### ", part.Title)
		if part.Figure == nil {
			m.table(printed(part))
			continue
		}
		if err := m.figure(part.Figure); err != nil {
			return err
		}
	}
	for _, note := range p.Notes {
		m.paragraph("", note)
	}
	return nil
}

// figure writes plots as text in an indented block, which has no fence that a name could close.
func (m markdownWriter) figure(f *page.Figure) error {
	var drawn strings.Builder
	text := textWriter{Writer: bufio.NewWriter(&drawn), Options: Options{Width: markdownPlotWidth}}
	text.figure(f)
	if err := text.Flush(); err != nil {
		return err
	}
	for line := range strings.Lines(drawn.String()) {
		m.WriteString("    " + line)
	}
	return m.WriteByte('\n')
}

func (m markdownWriter) table(t printedTable) {
	columns := t.Displayed()
	cells := make([]string, len(columns))
	for i, c := range columns {
		cells[i] = escapeMarkdown(c.Title)
	}
	m.tableRow(cells)

	for i, c := range columns {
		cells[i] = "--:"
		if t.alignsLeft(i, c) {
			cells[i] = ":--"
		}
	}
	m.tableRow(cells)

	for row := 0; row < t.Rows && !failed(m.Writer); row++ {
		for i, c := range columns {
			cells[i] = escapeMarkdown(c.Cell(row).Display(c.Digits))
			if t.verdict(row, i) == page.Differs {
				cells[i] = "**" + cells[i] + "**"
			}
		}
		m.tableRow(cells)
	}
	m.WriteByte('\n')
	if t.matrix != nil {
		m.paragraph("", matrixCaption(t.matrix))
	}
}

func (m markdownWriter) tableRow(cells []string) {
	for _, cell := range cells {
		m.WriteString("| " + cell + " ")
	}
	m.WriteString("|\n")
}
