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

// markdownPrefixes begin the blocks that are more than a paragraph.
var markdownPrefixes = map[page.Role]string{page.Heading: "## ", page.Appendix: "## ", page.Subheading: "### "}

// writeMarkdown writes a page as a section, to be pasted into a longer text.
func writeMarkdown(w io.Writer, p *page.Page, _ Options) error {
	m := markdownWriter{Writer: bufio.NewWriter(w)}
	m.paragraph("## ", p.Title)
	return m.blocks(p.Document(p.Parts).Blocks)
}

func writeMarkdownReport(w io.Writer, d *page.Document) error {
	m := markdownWriter{Writer: bufio.NewWriter(w)}
	m.paragraph("# ", d.Title)
	if d.Synthetic {
		m.paragraph("> ", page.SyntheticWarning)
	}
	return m.blocks(d.Blocks)
}

// blocks ends the file.
func (m markdownWriter) blocks(blocks []page.Block) error {
	for _, block := range blocks {
		switch block.Role {
		case page.Bullets:
			m.list(block.Items)
		case page.Exhibited:
			if err := m.exhibit(block.Exhibit); err != nil {
				return err
			}
		default:
			m.paragraph(markdownPrefixes[block.Role], block.Text)
		}
	}
	return m.Flush()
}

// paragraph writes text after a prefix of markup, or nothing if there is no text.
func (m markdownWriter) paragraph(prefix, text string) {
	if text != "" {
		fmt.Fprintf(m, "%s%s\n\n", prefix, escapeMarkdown(text))
	}
}

func (m markdownWriter) list(items []string) {
	for _, item := range items {
		fmt.Fprintf(m, "- %s\n", escapeMarkdown(item))
	}
	m.WriteByte('\n')
}

func (m markdownWriter) exhibit(e *page.Exhibit) error {
	prefix := "### "
	if e.Label != "" {
		prefix = "**" + e.Label + ".** "
	}
	m.paragraph(prefix, e.Title)
	if e.Figure == nil {
		m.table(printed(e.Part))
	} else if err := m.figure(e.Figure); err != nil {
		return err
	}
	m.paragraph("", legend(e, inBold))
	return nil
}

// figure writes plots as text in an indented block, which has no fence that a name could close.
func (m markdownWriter) figure(f *page.Figure) error {
	var drawn strings.Builder
	text := textWriter{Writer: bufio.NewWriter(&drawn), Options: Options{Width: markdownPlotWidth}}
	text.panels(f)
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
			cells[i] = escapeMarkdown(c.Cell(row).Journal(c.Digits))
			if t.verdict(row, i) == page.Differs {
				cells[i] = "**" + cells[i] + "**"
			}
		}
		m.tableRow(cells)
	}
	m.WriteByte('\n')
}

func (m markdownWriter) tableRow(cells []string) {
	for _, cell := range cells {
		m.WriteString("| " + cell + " ")
	}
	m.WriteString("|\n")
}
