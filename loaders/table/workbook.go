package table

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// SheetError says that the sheet to read must be named.
type SheetError struct {
	Reason string
	Sheets []string
}

func (e *SheetError) Error() string {
	return fmt.Sprintf("%s; give --sheet with one of: %s", e.Reason, strings.Join(e.Sheets, ", "))
}

func readWorkbook(ctx context.Context, file io.ReaderAt, size int64, o Options) (*Table, error) {
	book, err := openWorkbook(file, size)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	sheet, head, err := findSheet(book, o)
	if err != nil {
		return nil, err
	}
	t, index, err := newTable(head, o)
	if err != nil {
		return nil, err
	}
	t.Sheet = sheet
	var labels []int
	for i, c := range t.Columns {
		if c.label {
			labels = append(labels, i)
		}
	}
	var stopped error
	err = sheetRows(book, sheet, labels, func(line int, cells []string) bool {
		if line > head[index].line {
			t.add(line, cells[:min(len(cells), len(t.Columns))]) // cells beside the table are notes, not a shifted row
		}
		stopped = errors.Join(ctx.Err(), CheckSize(t.Rows(), len(t.Columns)))
		return stopped == nil
	})
	return t, errors.Join(err, stopped)
}

func openWorkbook(file io.ReaderAt, size int64) (*excelize.File, error) {
	const notWorkbook = "it is not a whole Excel workbook (%w); save it again as .xlsx or CSV"
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, fmt.Errorf(notWorkbook, err)
	}
	var unpacked uint64
	for _, part := range archive.File {
		if unpacked += min(part.UncompressedSize64, MaxUnpacked+1); unpacked > MaxUnpacked {
			return nil, fmt.Errorf("it unpacks to more than %d MB, which is the limit; save the sheet as CSV", MaxUnpacked>>20)
		}
	}
	// With the two limits equal, excelize never spills patient data to a temporary file.
	book, err := excelize.OpenReader(io.NewSectionReader(file, 0, size),
		excelize.Options{UnzipSizeLimit: MaxUnpacked, UnzipXMLSizeLimit: MaxUnpacked})
	if err == nil && book.SheetCount == 0 {
		err = errors.New("no sheets")
	}
	if err != nil {
		return nil, fmt.Errorf(notWorkbook, err)
	}
	return book, nil
}

// findSheet returns the sheet asked for, or else the only one that looks like data.
func findSheet(book *excelize.File, o Options) (string, []record, error) {
	sheets := book.GetSheetList()
	if o.Sheet != "" {
		i := slices.IndexFunc(sheets, func(name string) bool { return strings.EqualFold(name, o.Sheet) })
		if i < 0 {
			return "", nil, &SheetError{fmt.Sprintf("it has no sheet %q", o.Sheet), sheets}
		}
		sheets = sheets[i : i+1]
	}
	heads, best := map[string][]record{}, -1
	var likeliest []string
	for _, sheet := range sheets {
		err := sheetRows(book, sheet, nil, func(line int, cells []string) bool {
			heads[sheet] = append(heads[sheet], record{line, cells})
			return len(heads[sheet]) < headRecords
		})
		if err != nil {
			continue // a chart sheet
		}
		if likeness := likenessToData(heads[sheet], o); likeness > best {
			best, likeliest = likeness, []string{sheet}
		} else if likeness == best && best > 0 {
			likeliest = append(likeliest, sheet)
		}
	}
	switch len(likeliest) {
	case 0:
		return "", nil, errEmpty
	case 1:
		return likeliest[0], heads[likeliest[0]], nil
	}
	return "", nil, &SheetError{"more than one sheet holds data", likeliest}
}

// likenessToData is 2 for rows of numbers under known headers, 1 under others, else 0.
func likenessToData(head []record, o Options) int {
	index, known := findHeader(head, o)
	if index < 0 {
		return 0
	}
	t, _, err := newTable(head, o)
	if err != nil {
		return 2 // too wide: let the reader say so
	}
	for _, r := range head[index+1:] {
		t.add(r.line, r.cells[:min(len(r.cells), len(t.Columns))])
	}
	t.finish()
	if !slices.ContainsFunc(t.Columns, func(c Column) bool { return c.texts < len(c.cells) }) || t.Rows() < 2 {
		return 0
	}
	if known < 2 {
		return 1
	}
	return 2
}

// sheetRows hands over the stored values of each row that has any. In the label
// columns a date or a zero-padded number is taken as displayed, since that is the label.
func sheetRows(book *excelize.File, sheet string, labels []int, use func(line int, cells []string) bool) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer rows.Close()
	shownRows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer shownRows.Close()
	shownLine := 0
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		var shown []string
		for _, i := range labels {
			if i >= len(cells) || cells[i] == "" || strings.Trim(cells[i], "0123456789.") != "" {
				continue
			}
			if shown == nil {
				for ; shownLine < line; shownLine++ {
					shownRows.Next()
				}
				shown, _ = shownRows.Columns(excelize.Options{ShortDatePattern: "yyyy-mm-dd"})
			}
			if i < len(shown) && (strings.ContainsAny(shown[i], "-/") || strings.TrimLeft(shown[i], "0") == cells[i]) {
				cells[i] = shown[i]
			}
		}
		if filled(cells) > 0 && !use(line, cells) {
			break
		}
	}
	return rows.Error()
}
