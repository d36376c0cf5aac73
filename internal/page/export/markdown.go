package export

import (
	"bufio"
	"bytes"
	"context"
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
func writeMarkdown(ctx context.Context, w io.Writer, p *page.Page, _ Options) error {
	m := markdownWriter{Writer: bufio.NewWriter(w)}
	m.paragraph("## ", p.Title)
	return m.blocks(ctx, p.Document(p.Parts).Blocks)
}

func writeMarkdownReport(ctx context.Context, w io.Writer, d *page.Document) error {
	m := markdownWriter{Writer: bufio.NewWriter(w)}
	m.paragraph("# ", d.Title)
	if d.Synthetic {
		m.paragraph("> ", page.SyntheticWarning)
	}
	return m.blocks(ctx, d.Blocks)
}

// blocks writes the rest of the file, and flushes it.
func (m markdownWriter) blocks(ctx context.Context, blocks []page.Block) error {
	for _, block := range blocks {
		switch block.Role {
		case page.Bullets:
			m.list(block.Items)
		case page.Exhibited:
			if err := m.exhibit(ctx, block.Exhibit); err != nil {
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

func (m markdownWriter) exhibit(ctx context.Context, e *page.Exhibit) error {
	prefix := "### "
	if e.Label != "" {
		prefix = "**" + e.Label + ".** "
	}
	m.paragraph(prefix, e.Title)
	var err error
	if e.Figure == nil {
		err = m.table(ctx, printed(e.Part))
	} else {
		err = m.figure(e.Figure)
	}
	m.paragraph("", legend(e, inBold))
	return err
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

func (m markdownWriter) table(ctx context.Context, t printedTable) error {
	columns := t.Displayed()
	var titles, rule strings.Builder
	for i, c := range columns {
		titles.WriteString("| " + escapeMarkdown(c.Title) + " ")
		if t.alignsLeft(i, c) {
			rule.WriteString("| :-- ")
		} else {
			rule.WriteString("| --: ")
		}
	}
	fmt.Fprintf(m, "%s|\n%s|\n", &titles, &rule)
	err := writeRows(ctx, m, t.Rows, len(columns), func(into *bytes.Buffer, row int) {
		for i, c := range columns {
			text := escapeMarkdown(c.Cell(row).Journal(c.Digits))
			if t.verdict(row, i) == page.Differs {
				text = "**" + text + "**"
			}
			into.WriteString("| " + text + " ")
		}
		into.WriteString("|\n")
	})
	if err != nil {
		return err
	}
	return m.WriteByte('\n')
}
