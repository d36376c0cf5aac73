package table

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"iolbench/loaders/xlsx"
)

// NoStoredValue stands in a cell whose formula has never been calculated.
const NoStoredValue = xlsx.NoStoredValue

// SheetError says that the sheet to read must be named.
type SheetError struct {
	Reason string
	Sheets []string
}

func (e *SheetError) Error() string {
	return fmt.Sprintf("%s; give --sheet with one of: %s", e.Reason, e.List())
}

// List names the sheets to choose from.
func (e *SheetError) List() string { return strings.Join(e.Sheets, ", ") }

func readWorkbook(ctx context.Context, file io.ReaderAt, size int64, o Options) (*Table, error) {
	book, err := o.Shelf.Open(o.Name, file, size, MaxUnpacked)
	if err != nil {
		return nil, err
	}
	sheet, err := findSheet(ctx, book, o)
	if err != nil {
		return nil, err
	}
	cells, err := book.Read(ctx, sheet, MaxRows+headRecords)
	if err != nil {
		return nil, err
	}
	t, err := tabulate(cells, o)
	if err != nil {
		return nil, err
	}
	t.Sheet = sheet.Name
	for _, other := range book.Sheets {
		if other.Hidden && o.Sheet == "" {
			t.Hidden.Sheets++
		}
	}
	return t, nil
}

// tabulate finds the header among a sheet's rows, and takes those below it.
func tabulate(cells *xlsx.Cells, o Options) (*Table, error) {
	t, lastAbove, err := newTable(headOf(cells), o)
	if err != nil {
		return nil, err
	}
	if err := CheckSize(cells.Len()-headRecords, len(t.Columns)); err != nil {
		return nil, err
	}
	t.reserve(cells.Len())
	// Cells beside the table are notes, not a shifted row.
	for row := range cells.Rows(len(t.Columns)) {
		if row.Line <= lastAbove {
			continue
		}
		before := t.Rows()
		t.add(row.Line, row.Cells)
		if row.Hidden {
			t.Hidden.Rows += t.Rows() - before
		}
	}
	for position, c := range t.Columns {
		if cells.IsHiddenColumn(position) && c.Header != "" {
			t.Hidden.Columns++
		}
	}
	return t, nil
}

func headOf(cells *xlsx.Cells) []record {
	var head []record
	for row := range cells.Rows(MaxColumns + 1) {
		head = append(head, record{line: row.Line, cells: slices.Clone(row.Cells)})
		if len(head) == headRecords {
			break
		}
	}
	return head
}

// findSheet returns the sheet asked for, or else the only visible one that looks like data.
func findSheet(ctx context.Context, book *xlsx.Book, o Options) (xlsx.Sheet, error) {
	if o.Sheet != "" {
		return namedSheet(book.Sheets, o.Sheet)
	}
	candidates := slices.DeleteFunc(slices.Clone(book.Sheets), func(sheet xlsx.Sheet) bool {
		return sheet.Hidden || sheet.Name == o.OtherThan
	})
	if len(candidates) == 1 {
		return candidates[0], nil
	}
	var likeliest []xlsx.Sheet
	best := -1
	for _, sheet := range candidates {
		top, err := book.Read(ctx, sheet, headRecords)
		if err != nil {
			return sheet, err
		}
		switch likeness := likenessToData(top, o); {
		case likeness > best:
			best, likeliest = likeness, []xlsx.Sheet{sheet}
		case likeness == best && best > 0:
			likeliest = append(likeliest, sheet)
		}
	}
	switch len(likeliest) {
	case 0:
		return xlsx.Sheet{}, errors.New("it has no visible sheet left to read")
	case 1:
		return likeliest[0], nil
	}
	return xlsx.Sheet{}, &SheetError{Reason: "more than one sheet holds data", Sheets: namesOf(likeliest)}
}

func namedSheet(sheets []xlsx.Sheet, name string) (xlsx.Sheet, error) {
	for _, sheet := range sheets {
		if strings.EqualFold(sheet.Name, name) {
			return sheet, nil
		}
	}
	return xlsx.Sheet{}, &SheetError{Reason: fmt.Sprintf("it has no sheet %q", name), Sheets: namesOf(sheets)}
}

func namesOf(sheets []xlsx.Sheet) []string {
	names := make([]string, len(sheets))
	for i, sheet := range sheets {
		names[i] = sheet.Name
	}
	return names
}

// likenessToData is 2 for rows of numbers under known headers, 1 under others, else 0.
func likenessToData(top *xlsx.Cells, o Options) int {
	t, err := tabulate(top, o)
	switch {
	case errors.Is(err, errEmpty):
		return 0
	case err != nil:
		return 2 // too wide: let the reader say so
	}
	t.finish()
	known, hasNumbers := 0, false
	for _, c := range t.Columns {
		hasNumbers = hasNumbers || c.texts < len(c.cells)
		if !c.unknown {
			known++
		}
	}
	switch {
	case t.Rows() < 2 || !hasNumbers && known < 2:
		return 0
	case known < 2 || !hasNumbers:
		return 1
	}
	return 2
}
