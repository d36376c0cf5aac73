package xlsx

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

	"iolbench/stats/parallel"
)

// reading is so many of a sheet's first rows.
type reading struct {
	part     string
	mostRows int
}

// Read reads a sheet, or only so many of its first rows. Then it knows no merged ranges, which come last.
// The cells must not be changed.
func (b *Book) Read(ctx context.Context, sheet Sheet, mostRows int) (*Cells, error) {
	key := reading{part: sheet.part, mostRows: mostRows}
	if cells, found := b.cells.Load(key); found {
		return cells.(*Cells), nil
	}
	r := &sheetReader{book: b, cells: &Cells{}}
	document, err := b.unpack(sheet.part)
	if err == nil {
		err = r.read(ctx, document, mostRows)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && r.row.line == 0:
		return nil, damaged(fmt.Errorf("sheet %q cannot be read: %w", sheet.Name, err))
	case err != nil:
		return nil, damaged(fmt.Errorf("sheet %q breaks off at row %d: %w", sheet.Name, r.row.line, err))
	}
	b.cells.Store(key, r.cells)
	return r.cells, nil
}

// sheetReader follows a sheet's XML.
type sheetReader struct {
	book  *Book
	cells *Cells

	row    storedRow
	column int // of the cell, from 1
	inRow  bool
	cell   storedCell
	value  richText
}

func (r *sheetReader) read(ctx context.Context, document []byte, mostRows int) error {
	rows := int64(bytes.Count(document, []byte("row>")))
	for e, err := range elements(document) {
		switch {
		case err != nil:
		case !e.isEnd:
			err = r.start(e)
		case string(e.name) == "row":
			parallel.Report(ctx, int64(r.cells.Len()), rows)
			err = cmp.Or(r.endRow(), ctx.Err())
		case string(e.name) == "c":
			err = r.endCell()
		default:
			r.value.add(e)
		}
		if err != nil || r.cells.Len() == mostRows {
			return err
		}
	}
	return r.cells.settleMerges()
}

var errMisplaced = errors.New("its rows and cells are not inside one another")

func (r *sheetReader) start(e *element) error {
	switch string(e.name) {
	case "c":
		return r.startCell(e)
	case "f":
		r.cell.hasFormula = true
	case "row":
		return r.startRow(e)
	case "col":
		return r.noteColumns(e)
	case "mergeCell":
		return r.noteMerge(string(e.attribute("ref")))
	}
	r.value.add(e)
	return nil
}

func (r *sheetReader) startRow(e *element) error {
	line, err := e.whole("r", r.row.line+1)
	if err == nil && (line <= r.row.line || line > excelize.TotalRows) {
		return errors.New("its rows are out of order")
	}
	r.row = storedRow{line: line, hidden: e.isHidden(), cells: make([]filledCell, 0, len(r.row.cells))}
	r.column = 0
	r.inRow = true
	return err
}

func (r *sheetReader) endRow() error {
	if !r.inRow {
		return errMisplaced
	}
	r.inRow = false
	if len(r.row.cells) > 0 {
		r.cells.rows = append(r.cells.rows, r.row)
	}
	return nil
}

func (r *sheetReader) startCell(e *element) error {
	if !r.inRow {
		return errMisplaced
	}
	style, err := e.whole("s", 0)
	if err != nil {
		return err
	}
	r.cell = storedCell{kind: e.attribute("t"), style: style}
	r.value.take()
	r.column++
	if name := e.attribute("r"); len(name) > 0 {
		letters := bytes.TrimRightFunc(name, func(r rune) bool { return '0' <= r && r <= '9' })
		r.column, err = excelize.ColumnNameToNumber(string(letters))
	}
	return err
}

func (r *sheetReader) endCell() error {
	if r.column == 0 {
		return errMisplaced
	}
	r.cell.hasValue = r.value.hasValue
	r.cell.value = r.value.take()
	text, err := r.book.text(r.cell)
	if text != "" {
		r.row.cells = append(r.row.cells, filledCell{column: r.column - 1, text: text})
	}
	return err
}

func (r *sheetReader) noteColumns(e *element) error {
	first, firstErr := e.whole("min", 0)
	last, lastErr := e.whole("max", first)
	if e.isHidden() {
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
