package export

import (
	"cmp"

	"github.com/xuri/excelize/v2"

	"iolbench/internal/page"
)

// workbook fills the cells of an Excel file. It keeps its first error, so that a
// writer need look only once, at the end.
type workbook struct {
	file     *excelize.File
	styleIDs map[cellStyle]int // a file holds few styles, so each is added once
	err      error
}

// cellStyle is how a cell looks. The zero value is Excel's default.
type cellStyle struct {
	format string // an Excel number format
	align  string // "left" or "right"
	bold   bool
	shaded bool
	wraps  bool
}

func newWorkbook() *workbook {
	return &workbook{file: excelize.NewFile(), styleIDs: map[cellStyle]int{}}
}

func (b *workbook) check(err error) { b.err = cmp.Or(b.err, err) }

// put stores numbers at full precision and text as text, never as a formula. Columns and rows count from 1.
func (b *workbook) put(sheet string, column, row int, cell page.Cell, style cellStyle) {
	at, err := excelize.CoordinatesToCellName(column, row)
	b.check(err)
	number, isNumber := cell.Float()
	switch {
	case cell.Kind == page.Empty:
		return
	case isNumber:
		b.check(b.file.SetCellFloat(sheet, at, number, -1, 64))
	case cell.Kind == page.Flag:
		b.check(b.file.SetCellBool(sheet, at, cell.Number == 1))
	default: // text, or a p-value too small for a float
		b.check(b.file.SetCellStr(sheet, at, cell.Exact()))
	}
	if style != (cellStyle{}) {
		b.check(b.file.SetCellStyle(sheet, at, at, b.styleID(style)))
	}
}

// setWidth takes a width in characters.
func (b *workbook) setWidth(sheet string, column, width int) {
	letters, err := excelize.ColumnNumberToName(column)
	b.check(err)
	b.check(b.file.SetColWidth(sheet, letters, letters, float64(width)))
}

func (b *workbook) styleID(s cellStyle) int {
	id, found := b.styleIDs[s]
	if found {
		return id
	}
	style := &excelize.Style{
		Font:      &excelize.Font{Bold: s.bold, Family: "Calibri", Size: 11},
		Alignment: &excelize.Alignment{WrapText: s.wraps, Vertical: "top", Horizontal: s.align},
	}
	if s.format != "" {
		style.CustomNumFmt = &s.format
	}
	if s.shaded {
		style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"DCE6F2"}}
	}
	id, err := b.file.NewStyle(style)
	b.check(err)
	b.styleIDs[s] = id
	return id
}
