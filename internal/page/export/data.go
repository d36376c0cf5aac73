package export

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/loaders"
)

// dataOf is the first table or matrix of a page, with a label if it is synthetic.
func dataOf(p *page.Page) (columns []page.Column, rows int, err error) {
	i := slices.IndexFunc(p.Parts, func(part page.Part) bool { return part.Figure == nil })
	if i < 0 {
		return nil, 0, errors.New("this part is a plot, which has no CSV or JSON form; " +
			"write it as .svg, .png or .pdf")
	}
	part := p.Parts[i]
	table := part.Table
	if part.Matrix != nil {
		table = part.Matrix.Table(true)
	}
	columns = table.Exported()
	if p.Synthetic {
		columns = append(columns, page.Texts("source", "", func(int) string { return "synthetic" }))
	}
	return columns, table.Rows, nil
}

func writeCSV(ctx context.Context, w io.Writer, p *page.Page, _ Options) error {
	columns, rows, err := dataOf(p)
	if err != nil {
		return err
	}
	header := make([]string, len(columns))
	for i, c := range columns {
		header[i] = loaders.Defuse(say.Clean(c.Key))
	}
	if err := csv.NewWriter(w).WriteAll([][]string{header}); err != nil {
		return err
	}
	return writeBlocks(ctx, w, rows, len(columns), func(into *bytes.Buffer, from, to int) error {
		quoter := csv.NewWriter(into)
		for row := from; row < to; row++ {
			for i := range columns {
				if i > 0 {
					into.WriteByte(',')
				}
				if err := writeCSVField(into, quoter, columns[i].Cell(row)); err != nil {
					return err
				}
			}
			into.WriteByte('\n')
		}
		return nil
	})
}

// writeCSVField writes a cell at full precision, in a form that a spreadsheet will not run.
func writeCSVField(into *bytes.Buffer, quoter *csv.Writer, cell page.Cell) error {
	if cell.Kind != page.Text || isPlain(cell.Text) {
		into.Write(cell.AppendExact(into.AvailableBuffer()))
		return nil
	}
	if err := quoter.WriteAll([][]string{{loaders.Defuse(cell.Text)}}); err != nil {
		return err
	}
	into.Truncate(into.Len() - len("\n")) // it was a field, not a record
	return nil
}

// isPlain reports whether a text is only ASCII letters and digits, which no format escapes.
func isPlain(text string) bool {
	for _, b := range []byte(text) {
		if !('a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9') {
			return false
		}
	}
	return true
}

// writeJSON writes an array with an object for each row. A p-value keeps its
// digits even where a float cannot hold it; log10_p is there for such readers.
func writeJSON(ctx context.Context, w io.Writer, p *page.Page, _ Options) error {
	columns, rows, err := dataOf(p)
	if err != nil {
		return err
	}
	keys := make([][]byte, len(columns))
	for i, c := range columns {
		keys[i], err = json.Marshal(say.Clean(c.Key))
		if err != nil {
			return err
		}
	}
	if _, err := io.WriteString(w, "["); err != nil {
		return err
	}
	err = writeBlocks(ctx, w, rows, len(columns), func(into *bytes.Buffer, from, to int) error {
		for row := from; row < to; row++ {
			if row > 0 {
				into.WriteByte(',')
			}
			if err := writeJSONObject(into, keys, columns, row); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, "\n]\n")
	return err
}

// writeJSONObject writes a row on a new line. The keys are already quoted.
func writeJSONObject(into *bytes.Buffer, keys [][]byte, columns []page.Column, row int) error {
	into.WriteString("\n{")
	for i, c := range columns {
		if i > 0 {
			into.WriteByte(',')
		}
		into.Write(keys[i])
		into.WriteByte(':')
		cell := c.Cell(row)
		switch {
		case cell.Kind == page.Empty:
			into.WriteString("null")
		case cell.Kind == page.Text && isPlain(cell.Text):
			into.WriteByte('"')
			into.WriteString(cell.Text)
			into.WriteByte('"')
		case cell.Kind == page.Text:
			quoted, err := json.Marshal(cell.Text)
			if err != nil {
				return err
			}
			into.Write(quoted)
		default:
			into.Write(cell.AppendExact(into.AvailableBuffer()))
		}
	}
	return into.WriteByte('}')
}
