package export_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"iolbench/internal/testkit"
)

// openWorkbook has excelize read a file back.
func openWorkbook(t rapid.TB, file string) *excelize.File {
	t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(file))
	testkit.Must(t, err)
	return book
}

// workbookText is every cell of every sheet.
func workbookText(t rapid.TB, file string) (text string) {
	t.Helper()
	book := openWorkbook(t, file)
	for _, sheet := range book.GetSheetList() {
		rows, err := book.GetRows(sheet)
		testkit.Must(t, err)
		text += fmt.Sprintln(rows)
	}
	return text
}

func TestWorkbookStoresNumbersWholeAndShowsThemRounded(t *testing.T) {
	book := openWorkbook(t, write(t, "xlsx", summaryPage()))
	wantEqual(t, book.GetSheetList(), []string{"Findings", "summary"})
	rows, err := book.GetRows("summary", excelize.Options{RawCellValue: true})
	testkit.Must(t, err)
	wantEqual(t, rows, [][]string{
		{"Errors"},
		{"9 eyes; Holm"},
		{"formula", "mean", "p", "significant"},
		{"SRK/T", "-0.123456789", "0.25", "0"},
		{"Müller", "12.5"},
		{"T2", "", "2.5765358730e-869", "1"},
	})

	shown, err := book.GetCellValue("summary", "B4")
	testkit.Must(t, err)
	wantEqual(t, shown, "-0.12")

	// Written by hand in the syntax of ECMA-376, part 1, section 18.8.31.
	id, err := book.GetCellStyle("summary", "C4")
	testkit.Must(t, err)
	style, err := book.GetStyle(id)
	testkit.Must(t, err)
	wantEqual(t, *style.CustomNumFmt, `[<0.001]"<.001";[>0.99]">.99";.00`)

	for cell, want := range map[string]excelize.CellType{
		"B4": excelize.CellTypeUnset,        // a number, by ECMA-376
		"C6": excelize.CellTypeSharedString, // as a number it would be 0
		"D4": excelize.CellTypeBool,
	} {
		got, err := book.GetCellType("summary", cell)
		testkit.Must(t, err)
		wantEqual(t, got, want)
	}
}

func TestWorkbookMatrixMarksWhatIsSignificant(t *testing.T) {
	book := openWorkbook(t, write(t, "xlsx", matrixPage("A", "B", "C")))
	type look struct{ bold, shaded bool }
	for cell, want := range map[string]look{"B5": {}, "C5": {bold: true, shaded: true}, "C6": {}} {
		id, err := book.GetCellStyle("matrix", cell)
		testkit.Must(t, err)
		style, err := book.GetStyle(id)
		testkit.Must(t, err)
		wantEqual(t, look{bold: style.Font.Bold, shaded: len(style.Fill.Color) > 0}, want)
	}
}
