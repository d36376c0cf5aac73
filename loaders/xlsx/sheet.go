package xlsx

import (
	"bufio"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Read reads a sheet, or only so many of its first rows. Then it knows no merged ranges, which come last.
func (b *Book) Read(ctx context.Context, sheet Sheet, mostRows int) (*Cells, error) {
	part, err := b.open(sheet.part)
	if err != nil {
		return nil, damaged(err)
	}
	defer part.Close()
	r := &sheetReader{book: b, decoder: xml.NewDecoder(bufio.NewReaderSize(part, 64<<10)), cells: &Cells{}}
	err = r.read(ctx, mostRows)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, damaged(fmt.Errorf("sheet %q breaks off at row %d: %w", sheet.Name, r.row.line, err))
	}
	return r.cells, nil
}

// sheetReader follows a sheet's XML.
type sheetReader struct {
	book    *Book
	decoder *xml.Decoder
	cells   *Cells

	depth  int // of open elements
	row    storedRow
	column int // of the cell, from 1
	inRow  bool
	cell   storedCell
	// inText says that characters are the cell's value. A reading aid beside it is not.
	inText, inPhonetic bool
}

func (r *sheetReader) read(ctx context.Context, mostRows int) error {
	for r.cells.Len() < mostRows {
		token, err := r.decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return r.checkWhole()
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = r.start(token)
		case xml.EndElement:
			err = r.end(ctx, token.Name.Local)
		case xml.CharData:
			if r.inText {
				r.cell.value += string(token)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *sheetReader) checkWhole() error {
	if r.depth != 0 || r.decoder.InputOffset() == 0 {
		return io.ErrUnexpectedEOF
	}
	return r.cells.settleMerges()
}

var errMisplaced = errors.New("its rows and cells are not inside one another")

func (r *sheetReader) start(e xml.StartElement) error {
	r.depth++
	switch e.Name.Local {
	case "c":
		if !r.inRow {
			return errMisplaced
		}
		return r.startCell(e)
	case "v", "t":
		r.inText = !r.inPhonetic
		r.cell.hasValue = true
	case "f":
		r.cell.hasFormula = true
	case "rPh":
		r.inPhonetic = true
	case "row":
		return r.startRow(e)
	case "col":
		return r.noteColumns(e)
	case "mergeCell":
		return r.noteMerge(attribute(e, "ref"))
	}
	return nil
}

func (r *sheetReader) end(ctx context.Context, name string) error {
	r.depth--
	r.inText = false
	switch name {
	case "c":
		if r.column == 0 {
			return errMisplaced
		}
		text, err := r.book.text(r.cell)
		if text != "" {
			r.row.cells = append(r.row.cells, filledCell{column: r.column - 1, text: text})
		}
		return err
	case "rPh":
		r.inPhonetic = false
	case "row":
		if !r.inRow {
			return errMisplaced
		}
		r.inRow = false
		if len(r.row.cells) > 0 {
			r.cells.rows = append(r.cells.rows, r.row)
		}
		return ctx.Err()
	}
	return nil
}

func (r *sheetReader) startRow(e xml.StartElement) error {
	line, err := whole(e, "r", r.row.line+1)
	if err == nil && (line <= r.row.line || line > excelize.TotalRows) {
		return errors.New("its rows are out of order")
	}
	r.row = storedRow{line: line, hidden: isHidden(e), cells: make([]filledCell, 0, len(r.row.cells))}
	r.column = 0
	r.inRow = true
	return err
}

func (r *sheetReader) startCell(e xml.StartElement) error {
	style, err := whole(e, "s", 0)
	if err != nil {
		return err
	}
	r.cell = storedCell{kind: attribute(e, "t"), style: style}
	r.column++
	if name := attribute(e, "r"); name != "" {
		r.column, err = excelize.ColumnNameToNumber(strings.TrimRight(name, "0123456789"))
	}
	return err
}

func (r *sheetReader) noteColumns(e xml.StartElement) error {
	first, firstErr := whole(e, "min", 0)
	last, lastErr := whole(e, "max", first)
	if isHidden(e) {
		r.cells.hiddenColumns = append(r.cells.hiddenColumns, span{first: first - 1, last: last - 1})
	}
	return errors.Join(firstErr, lastErr)
}

func (r *sheetReader) noteMerge(corners string) error {
	from, to, isRange := strings.Cut(corners, ":")
	if !isRange {
		return nil
	}
	left, top, fromErr := excelize.CellNameToCoordinates(from)
	right, bottom, toErr := excelize.CellNameToCoordinates(to)
	r.cells.merges = append(r.cells.merges, merge{
		lines:   span{first: top, last: bottom},
		columns: span{first: left - 1, last: right - 1},
	})
	return errors.Join(fromErr, toErr)
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func whole(e xml.StartElement, name string, otherwise int) (int, error) {
	if text := attribute(e, name); text != "" {
		return strconv.Atoi(text)
	}
	return otherwise, nil
}

func isHidden(e xml.StartElement) bool {
	hidden := attribute(e, "hidden")
	return hidden == "1" || hidden == "true"
}
