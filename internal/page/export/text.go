package export

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/page/figure"
)

const (
	plotHeight    = 24
	plotFrameRows = 8 // what a plot with a row for each name needs beside those rows
)

// textWriter writes plain lines. Flush returns the first error.
type textWriter struct {
	*bufio.Writer
	Options
}

func writeText(ctx context.Context, w io.Writer, p *page.Page, o Options) error {
	t := textWriter{Writer: bufio.NewWriterSize(w, 64<<10), Options: o}
	t.paragraph(p.Finding)
	t.lines(draw.Flow(draw.Plain, p.Basis, " | ", t.Width))
	for _, part := range partsToRead(p) {
		if err := t.part(ctx, part); err != nil {
			return err
		}
	}
	if len(p.Notes) > 0 {
		t.blankLine()
	}
	for _, note := range p.Notes {
		t.paragraph(note)
	}
	return t.Flush()
}

// finish makes a line ready to write.
func (t textWriter) finish(line string) string {
	line = strings.TrimRight(line, " ")
	if t.ASCII {
		line = draw.ASCII(line)
	}
	return line + "\n"
}

func (t textWriter) blankLine() { t.WriteByte('\n') }

func (t textWriter) lines(lines []draw.Line) {
	for _, line := range lines {
		t.WriteString(t.finish(line.String()))
	}
}

func (t textWriter) paragraph(text string) { t.lines(draw.Wrap(draw.Plain, text, t.Width)) }

// rows writes many lines, made on all cores.
func (t textWriter) rows(ctx context.Context, count, columns int, line func(row int) string) error {
	return writeRows(ctx, t, count, columns, func(into *bytes.Buffer, row int) { into.WriteString(t.finish(line(row))) })
}

func (t textWriter) part(ctx context.Context, part page.Part) error {
	t.blankLine()
	t.paragraph(part.Title)
	switch {
	case part.Table != nil:
		return t.table(ctx, part.Table)
	case part.Matrix != nil:
		return t.matrix(ctx, part.Matrix)
	}
	t.figure(part.Figure)
	return nil
}

func (t textWriter) table(ctx context.Context, source *page.Table) error {
	table := draw.NewTable(source, sampledRows, 0)
	gap := draw.Spaces(draw.Gap)
	titles := make([]string, len(table.Shown))
	for column := range titles {
		titles[column] = table.Title(column)
	}
	t.WriteString(t.finish(strings.Join(titles, gap)))
	return t.rows(ctx, table.Rows, len(table.Shown), func(row int) string {
		cells := make([]string, len(table.Shown))
		for column := range cells {
			cells[column] = table.Cell(row, column)
		}
		return strings.Join(cells, gap)
	})
}

func (t textWriter) matrix(ctx context.Context, source *page.Matrix) error {
	matrix := draw.NewMatrix(source)
	items := len(matrix.Names)
	t.lines(matrix.Header())
	err := t.rows(ctx, items, matrix.Columns(), matrix.Row)
	if err != nil {
		return err
	}
	t.lines(draw.Flow(draw.Muted, matrix.LegendEntries(), draw.LegendGap, t.Width))
	return nil
}

func (t textWriter) figure(f *page.Figure) {
	t.panels(f)
	t.paragraph(panelsLeftOut(f))
}

func (t textWriter) panels(f *page.Figure) {
	for panel := range min(f.Panels(), figure.MostPanels) {
		if panel > 0 {
			t.blankLine()
		}
		t.plot(f.Plot(panel))
	}
}

func (t textWriter) plot(p *page.Plot) {
	t.paragraph(p.Title)
	t.lines(draw.Plot(p, draw.PlotOptions{
		Width:   t.Width,
		Height:  max(plotHeight, len(p.Y.Names)+plotFrameRows),
		Cursor:  -1,
		Braille: t.Braille && !t.ASCII,
	}))
	t.lines(draw.Flow(draw.Plain, p.Inset, "  ", t.Width))
}
