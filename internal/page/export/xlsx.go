package export

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/say"
	"iolbench/stats/parallel"
)

// mostSheetCells bounds a sheet, which is built in memory because excelize's
// streaming writer would put patient data in a temporary file.
const mostSheetCells = 3_000_000

const frontSheetName = "Findings"

// The rows of a table's sheet.
const (
	titleRow = 1 + iota
	basisRow
	headerRow
	firstDataRow
)

// writeXLSX writes a front sheet with all the prose, and a sheet for each table or matrix.
func writeXLSX(ctx context.Context, w io.Writer, r *page.Report) error {
	if err := checkSheetSizes(r); err != nil {
		return err
	}
	b := newWorkbook()
	front := newFrontSheet(b)
	front.addReport(r)
	for _, p := range r.Pages {
		front.add(p.Title, append([]string{p.Finding}, p.Notes...)...)
		for _, part := range p.Parts {
			if part.Figure == nil {
				addTableSheet(ctx, b, p, part)
			}
		}
	}
	if b.err == nil {
		b.check(b.file.Write(w))
	}
	b.check(b.file.Close())
	return b.err
}

// frontSheet is a column of labels beside a column of prose.
type frontSheet struct {
	book *workbook
	row  int // the last that is filled
}

func newFrontSheet(b *workbook) *frontSheet {
	b.check(b.file.SetSheetName("Sheet1", frontSheetName))
	b.setWidth(frontSheetName, 1, 26)
	b.setWidth(frontSheetName, 2, 110)
	return &frontSheet{book: b}
}

func (f *frontSheet) addReport(r *page.Report) {
	f.add("Title", r.Title)
	if r.Synthetic {
		f.add("Warning", page.SyntheticWarning)
	}
	f.add("Findings", r.Findings...)
	f.add("Notices", page.NoticeTexts(r.Notices)...)
	if r.Methods != "" {
		f.add("Methods", strings.Split(r.Methods, "\n")...)
	}
	for _, fact := range r.Facts {
		f.add(fact.Name, fact.Value)
	}
	f.add("References", r.References...)
}

// add gives each text a row, with the label beside the first.
func (f *frontSheet) add(label string, texts ...string) {
	b := f.book
	for _, text := range texts {
		f.row++
		b.put(frontSheetName, 1, f.row, page.Str(label), cellStyle{bold: true, wraps: true})
		b.put(frontSheetName, 2, f.row, page.Str(text), cellStyle{wraps: true})
		b.check(b.file.SetRowHeight(frontSheetName, f.row, proseHeight(text)))
		label = ""
	}
}

// proseHeight is the height in points of a wrapped text, which LibreOffice does not fit itself.
func proseHeight(text string) float64 {
	const (
		charactersPerLine = 95
		lineHeight        = 15
		tallest           = 400 // Excel allows 409
	)
	lines := 1 + draw.Width(text)/charactersPerLine
	return float64(min(tallest, lineHeight*lines))
}

func checkSheetSizes(r *page.Report) error {
	for _, p := range r.Pages {
		for _, part := range p.Parts {
			if part.Figure != nil {
				continue
			}
			t := printed(part)
			cells := t.Rows * len(t.Exported())
			if cells > mostSheetCells || firstDataRow+t.Rows > excelize.TotalRows {
				return fmt.Errorf("a table of %s rows is too large for a workbook; write it as CSV", say.Count(t.Rows))
			}
		}
	}
	return nil
}

func addTableSheet(ctx context.Context, b *workbook, p *page.Page, part page.Part) {
	t := printed(part)
	columns := t.Exported()
	sheet := addTitledSheet(b, p, part)

	aligns := make([]string, len(columns))
	for i, c := range columns {
		aligns[i] = "right"
		if t.alignsLeft(i, c) {
			aligns[i] = "left"
		}
		b.put(sheet, i+1, headerRow, page.Str(c.Key), cellStyle{bold: true, align: aligns[i]})
		b.setWidth(sheet, i+1, sheetColumnWidth(c, t.Rows))
	}
	for row := 0; row < t.Rows && b.err == nil; row++ {
		b.check(ctx.Err())
		parallel.Report(ctx, int64(row), int64(t.Rows))
		for i, c := range columns {
			cell := c.Cell(row)
			verdict := t.verdict(row, i)
			b.put(sheet, i+1, firstDataRow+row, cell, cellStyle{
				format: numberFormat(cell, c.Digits),
				align:  aligns[i],
				bold:   verdict == page.Differs,
				shaded: verdict == page.Differs,
			})
		}
	}
}

// addTitledSheet makes a part's sheet, with all that is above its header, and returns its name.
func addTitledSheet(b *workbook, p *page.Page, part page.Part) string {
	sheet := strings.TrimSpace(p.Study + " " + p.View)
	if part.Name != p.View {
		sheet += " " + part.Name
	}
	_, err := b.file.NewSheet(sheet)
	b.check(err)

	subtitle := p.BasisLine()
	if part.Matrix != nil {
		subtitle += ". " + matrixCaption(part.Matrix, boldAndShaded)
	}
	b.put(sheet, 1, titleRow, page.Str(part.Title), cellStyle{bold: true})
	b.put(sheet, 1, basisRow, page.Str(subtitle), cellStyle{})

	// The header and the first column stay in sight.
	b.check(b.file.SetPanes(sheet, &excelize.Panes{
		Freeze:      true,
		XSplit:      1,
		YSplit:      headerRow,
		TopLeftCell: fmt.Sprintf("B%d", firstDataRow),
		ActivePane:  "bottomRight",
	}))
	return sheet
}

// sheetColumnWidth fits the header and the first rows.
func sheetColumnWidth(c page.Column, rows int) int {
	const (
		measuredRows = 100
		widest       = 70
		padding      = 2
	)
	width := draw.Width(c.Key) + 1 // bold is wider
	for row := range min(rows, measuredRows) {
		width = max(width, draw.Width(c.Cell(row).Journal(c.Digits)))
	}
	return min(width, widest) + padding
}

// numberFormat has Excel round a cell as the other formats do.
func numberFormat(cell page.Cell, digits int) string {
	switch {
	case cell.Kind == page.Probability:
		_, decimals, _ := strings.Cut(cell.Journal(digits), ".")
		return `[<0.001]"<.001";[>0.99]">.99";.` + strings.Repeat("0", len(decimals))
	case cell.Kind == page.Number && digits > 0:
		return "0." + strings.Repeat("0", digits)
	}
	return ""
}
