package xlsx_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"iolbench/internal/testkit"
	"iolbench/loaders/xlsx"
)

const limit = 1 << 20

// read gives the first sheet's rows, one to a line, with its cells between bars.
func read(t *testing.T, content []byte) (string, error) {
	book, err := new(xlsx.Shelf).Open("", bytes.NewReader(content), int64(len(content)), limit)
	if err != nil {
		return "", err
	}
	cells, err := book.Read(t.Context(), book.Sheets[0], limit)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for row := range cells.Rows(100) {
		fmt.Fprintf(&text, "%d %s\n", row.Line, strings.Join(row.Cells, "|"))
	}
	return text.String(), nil
}

// The workbook is written by excelize, which shares no code with the reader's pass over a sheet.
func TestCellsKeepTheirType(t *testing.T) {
	const sheet = "Sheet1"
	book := excelize.NewFile()
	day := time.Date(2024, 3, 25, 0, 0, 0, 0, time.UTC)
	testkit.Must(t, book.SetSheetRow(sheet, "A1", &[]any{"a & b", 0.125, false, day, day.Add(90 * time.Minute), 7, 0.255}))
	for cell, format := range map[string]string{"F1": "000", "G1": `0.0" days"`} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		testkit.Must(t, err)
		testkit.Must(t, book.SetCellStyle(sheet, cell, cell, style))
	}
	testkit.Must(t, book.SetCellRichText(sheet, "A3", []excelize.RichTextRun{{Text: "P"}, {Text: "01"}}))
	testkit.Must(t, book.SetCellFormula(sheet, "C4", "B1*2"))
	testkit.Must(t, book.MergeCell(sheet, "A3", "B4"))
	content, err := book.WriteToBuffer()
	testkit.Must(t, err)
	got, err := read(t, content.Bytes())
	testkit.Must(t, err)
	want := "1 a & b|0.125|FALSE|2024-03-25|2024-03-25 01:30:00|007|0.255\n3 P01|P01\n4 P01|P01|" + xlsx.NoStoredValue + "\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// withSheet is the least workbook around one sheet's XML. Its dates count from 1904.
func withSheet(t *testing.T, sheet string) []byte {
	const links = `<Relationships><Relationship Id="a" Type="x/%s" Target="%s"/>%s</Relationships>`
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for name, part := range map[string]string{
		"_rels/.rels":         fmt.Sprintf(links, "officeDocument", "xl/b.xml", ""),
		"xl/_rels/b.xml.rels": fmt.Sprintf(links, "worksheet", "/xl/s.xml", `<Relationship Type="x/styles" Target="t.xml"/>`),
		"xl/b.xml":            `<workbook><workbookPr date1904="1"/><sheets><sheet name="S" id="a"/></sheets></workbook>`,
		"xl/t.xml":            `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
		"xl/s.xml":            sheet,
	} {
		w, err := archive.Create(name)
		testkit.Must(t, err)
		_, err = w.Write([]byte(part))
		testkit.Must(t, err)
	}
	testkit.Must(t, archive.Close())
	return content.Bytes()
}

const plainSheet = `<x:worksheet><x:sheetData><x:row><x:c s="1"><x:v>366</x:v></x:c>` +
	`<x:c t="str"><x:f>IF(A1,"")</x:f><x:v></x:v></x:c><x:c t="inlineStr"><x:is><x:t>山</x:t><x:rPh><x:t>やま</x:t></x:rPh></x:is></x:c>` +
	`</x:row></x:sheetData><x:mergeCells><x:mergeCell ref="C1:D9"/></x:mergeCells></x:worksheet>`

func TestASheetIsReadWholeOrNotAtAll(t *testing.T) {
	got, err := read(t, withSheet(t, plainSheet))
	testkit.Must(t, err)
	testkit.Contains(t, got, "1 1905-01-01||山|山\n") // 1904 was a leap year
	for end := range len(plainSheet) {
		_, err := read(t, withSheet(t, plainSheet[:end]))
		testkit.Refuses(t, err, "damaged")
	}
}

func TestTextIsReadHoweverItIsEscaped(t *testing.T) {
	const sheet = `<?xml version="1.0"?><w><!-- <row> --><row r='2' spans="a>b">` + "\n" +
		`<c r = "B2" t="inlineStr"><is><t>&lt;5_x0020_&amp;amp; &#946;<![CDATA[ <b>&amp;]]></t></is></c><c/><c><v>1</v></c></row></w>`
	got, err := read(t, withSheet(t, sheet))
	testkit.Must(t, err)
	testkit.Contains(t, got, "2 |<5 &amp; β <b>&amp;||1\n")
}

func TestAShelvedWorkbookIsReadAgainOnlyIfItChanges(t *testing.T) {
	var shelf xlsx.Shelf
	cellsOf := func(content []byte) *xlsx.Cells {
		book, err := shelf.Open("a.xlsx", bytes.NewReader(content), int64(len(content)), limit)
		testkit.Must(t, err)
		cells, err := book.Read(t.Context(), book.Sheets[0], limit)
		testkit.Must(t, err)
		return cells
	}
	content := withSheet(t, plainSheet)
	first := cellsOf(content)
	if cellsOf(content) != first {
		t.Error("the same workbook was read twice")
	}
	for row := range cellsOf(withSheet(t, strings.Replace(plainSheet, "366", "367", 1))).Rows(1) {
		testkit.Contains(t, row.Cells[0], "1905-01-02")
	}
}

// FuzzSheet holds that any XML gives an error, or rows in order.
func FuzzSheet(f *testing.F) {
	f.Add(plainSheet)
	f.Add("<a><a><a><v>0</a></c></row></a>")
	f.Add(`<a><col min="1" max="9" hidden="1"/><row r="3"><c r="B3" t="s"><v>0</v></c><c t="d"><v>2024-03-25T10:00</v></c></row></a>`)
	f.Fuzz(func(t *testing.T, sheet string) {
		content := withSheet(t, sheet)
		book, err := new(xlsx.Shelf).Open("", bytes.NewReader(content), int64(len(content)), limit)
		if err != nil {
			return
		}
		cells, err := book.Read(t.Context(), book.Sheets[0], limit)
		if err != nil {
			return
		}
		line := 0
		for row := range cells.Rows(50) {
			if row.Line <= line || len(row.Cells) > 50 {
				t.Fatalf("row %d, with %d cells, follows row %d", row.Line, len(row.Cells), line)
			}
			line = row.Line
		}
	})
}
