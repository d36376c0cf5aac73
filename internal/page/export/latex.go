package export

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/say"
)

// A table is cut into pieces that fit a page of the article class at \footnotesize.
const (
	latexRows       = 45
	latexCharacters = 78
	latexWidestText = 44 // a column this wide wraps its text
)

var latexEscaper = strings.NewReplacer(
	`\`, `\textbackslash{}`,
	"{", `\{`,
	"}", `\}`,
	"$", `\$`,
	"&", `\&`,
	"#", `\#`,
	"_", `\_`,
	"%", `\%`,
	"^", `\textasciicircum{}`,
	"~", `\textasciitilde{}`,
	"<", `\textless{}`,
	">", `\textgreater{}`,
	"|", `\textbar{}`,
	"`", `\textasciigrave{}`,
	`"`, "''",
	"--", "-{}-", // not a dash
	// At the start of a row, these would be read as part of the \\ before it.
	"[", "{[}",
	"]", "{]}",
	"*", "{*}",
)

func escapeLaTeX(text string) string { return latexEscaper.Replace(say.Clean(text)) }

// latexWriter writes LaTeX. Flush returns the first error.
type latexWriter struct{ *bufio.Writer }

// writeLaTeX writes a fragment for \input. It needs no package; with colortbl a matrix is shaded.
func writeLaTeX(ctx context.Context, w io.Writer, p *page.Page, _ Options) error {
	l := latexWriter{Writer: bufio.NewWriter(w)}
	l.line(`\providecommand{\cellcolor}[2][]{}% load colortbl for shading`)
	l.paragraph(`\noindent ` + escapeLaTeX(p.Finding))
	l.paragraph(`\noindent\textit{` + escapeLaTeX(p.BasisLine()) + `}`)
	for _, part := range p.Parts {
		if part.Figure == nil {
			l.line(`\medskip\noindent\textbf{` + escapeLaTeX(part.Title) + `}\par\nopagebreak`)
			if err := l.table(ctx, printed(part)); err != nil {
				return err
			}
		}
	}
	for _, note := range p.Notes {
		l.note(note)
	}
	return l.Flush()
}

func (l latexWriter) line(markup string)      { fmt.Fprintln(l, markup) }
func (l latexWriter) paragraph(markup string) { l.line(markup + "\n") }
func (l latexWriter) row(cells []string)      { l.line(strings.Join(cells, " & ") + ` \\`) }

func (l latexWriter) note(text string) {
	l.paragraph(`\noindent{\footnotesize ` + escapeLaTeX(text) + `}`)
}

// latexColumn is a column of one piece of a table.
type latexColumn struct {
	page.Column
	position  int    // in the whole table
	alignment string // as tabular takes it
}

func (l latexWriter) table(ctx context.Context, t printedTable) error {
	tabulars := (t.Rows + latexRows - 1) / latexRows
	for _, columns := range latexPieces(t) {
		err := writeBlocks(ctx, l, tabulars, latexRows*len(columns), func(into *bytes.Buffer, from, to int) error {
			block := latexWriter{Writer: bufio.NewWriter(into)}
			for i := from; i < to; i++ {
				block.tabular(t, columns, i*latexRows, min((i+1)*latexRows, t.Rows))
			}
			return block.Flush()
		})
		if err != nil {
			return err
		}
	}
	if t.matrix != nil {
		l.note(matrixCaption(t.matrix, inBold))
	}
	return nil
}

// latexPieces groups the columns to fit across a page. Each group repeats those that name
// a row, which are the first and any words after it, and has at least one more if there is one.
func latexPieces(t printedTable) (pieces [][]latexColumn) {
	const mostKeys = 3
	measured := draw.NewTable(t.Table, sampledRows, latexWidestText)
	var keys, piece []latexColumn
	keysWidth, used := 0, -draw.Gap
	for i, c := range measured.Shown {
		width, isLeft := measured.Widths[i], t.alignsLeft(i, c)
		column := latexColumn{Column: c, position: i, alignment: latexAlignment(width, isLeft)}
		isKey := i == 0 || i == len(keys) && i < mostKeys && isLeft
		if !isKey && len(piece) > len(keys) && used+draw.Gap+width > latexCharacters {
			pieces = append(pieces, piece)
			piece, used = slices.Clone(keys), keysWidth
		}
		piece = append(piece, column)
		used += draw.Gap + width
		if isKey {
			keys, keysWidth = append(keys, column), used
		}
	}
	return append(pieces, piece)
}

func latexAlignment(width int, left bool) string {
	switch {
	case width == latexWidestText:
		return "p{6cm}"
	case left:
		return "l"
	}
	return "r"
}

func (l latexWriter) tabular(t printedTable, columns []latexColumn, from, to int) {
	alignments := ""
	cells := make([]string, len(columns))
	for i, c := range columns {
		alignments += c.alignment
		cells[i] = escapeLaTeX(c.Title)
	}
	l.line(`\smallskip\noindent{\footnotesize\setlength{\tabcolsep}{4pt}%`)
	l.line(`\begin{tabular}{` + alignments + `}`)
	l.line(`\hline`)
	l.row(cells)
	l.line(`\hline`)
	for row := from; row < to; row++ {
		for i, c := range columns {
			cells[i] = latexCell(c.Cell(row), c.Digits, t.verdict(row, c.position))
		}
		l.row(cells)
	}
	l.line(`\hline`)
	l.paragraph(`\end{tabular}}\par\smallskip`)
}

func latexCell(cell page.Cell, digits int, verdict page.Verdict) string {
	text := cell.Journal(digits)
	switch cell.Kind {
	case page.Probability:
		text = "$" + text + "$"
	case page.Number:
		if mantissa, exponent, hasExponent := strings.Cut(text, "e"); hasExponent {
			text = mantissa + `\times10^{` + exponent + "}"
		}
		text = "$" + text + "$"
	default:
		text = escapeLaTeX(text)
	}
	if verdict == page.Differs {
		return `\cellcolor[gray]{0.88}{\bfseries\boldmath ` + text + "}"
	}
	return text
}
