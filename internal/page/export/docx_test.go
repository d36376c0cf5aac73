package export_test

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/page"
	"iolbench/internal/page/export"
	"iolbench/internal/testkit"
)

func unzip(t rapid.TB, file string) map[string]string {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	testkit.Must(t, err)
	parts := map[string]string{}
	for _, entry := range archive.File {
		reader, err := entry.Open()
		testkit.Must(t, err)
		content, err := io.ReadAll(reader)
		testkit.Must(t, err)
		parts[entry.Name] = string(content)
	}
	return parts
}

// wordBody is what encoding/xml finds under the names of ECMA-376, part 1, section 17.
type wordBody struct {
	Texts  []string `xml:"body>p>r>t"`
	Tables []struct {
		Grid []struct {
			Twips int `xml:"w,attr"`
		} `xml:"tblGrid>gridCol"`
		Rows []struct {
			Cells []struct {
				Text    string    `xml:"p>r>t"`
				Bold    *struct{} `xml:"p>r>rPr>b"`
				Shading *struct{} `xml:"tcPr>shd"`
			} `xml:"tc"`
		} `xml:"tr"`
	} `xml:"body>tbl"`
	Pictures []struct {
		ID string `xml:"embed,attr"`
	} `xml:"body>p>r>drawing>inline>graphic>graphicData>pic>blipFill>blip"`
}

// readWord also holds every XML part to being well formed.
func readWord(t rapid.TB, p *page.Page) (body wordBody, parts map[string]string) {
	t.Helper()
	parts = unzip(t, write(t, "docx", p))
	for name, content := range parts {
		if !strings.HasSuffix(name, ".png") {
			testkit.Must(t, xml.Unmarshal([]byte(content), &struct{}{}))
		}
	}
	testkit.Must(t, xml.Unmarshal([]byte(parts["word/document.xml"]), &body))
	return body, parts
}

// rows gives a table's rows with bars between the cells, and a star on a bold, shaded one.
func (b wordBody) rows(table int) (rows []string) {
	for _, row := range b.Tables[table].Rows {
		var cells []string
		for _, cell := range row.Cells {
			if cell.Bold != nil && cell.Shading != nil {
				cell.Text += "*"
			}
			cells = append(cells, cell.Text)
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return rows
}

func TestWordHasRealTables(t *testing.T) {
	summary, _ := readWord(t, summaryPage())
	wantEqual(t, summary.rows(0), []string{"Formula|Mean|P|Sig.", "SRK/T|-0.12|.25|no", "Müller|12.50||", "T2||<.001|yes"})
	matrix, _ := readWord(t, matrixPage("A", "B", "C"))
	wantEqual(t, matrix.rows(0), []string{"Formula|SD|A|B", "A|7||", "B|8|21*|", "C|9|31|32"})
}

func TestWordHoldsItsPicturesWithin(t *testing.T) {
	p := plotPage("Errors")
	p.Parts[0].Title = `"><x a="`
	body, parts := readWord(t, p)
	wantEqual(t, len(body.Pictures), 1)
	target := "media/" + body.Pictures[0].ID + ".png"
	testkit.Contains(t, parts["word/_rels/document.xml.rels"], `Id="`+body.Pictures[0].ID+`" Target="`+target+`"`)
	_, err := png.Decode(strings.NewReader(parts["word/"+target]))
	testkit.Must(t, err)
}

// A4 is 11,906 twips wide, and the margins are 1,020 each.
func TestAWideTableIsCutToThePageAndLosesNoColumn(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		columns, want := []page.Column{rowNumbers("key")}, []string{}
		for i, length := range rapid.SliceOfN(rapid.IntRange(0, 60), 1, 40).Draw(t, "lengths") {
			want = append(want, fmt.Sprint(strings.Repeat("x", length), i))
			columns = append(columns, rowNumbers(want[i]))
		}
		body, _ := readWord(t, tablePage(2, columns...))
		var got []string
		for i, table := range body.Tables {
			width := 0
			for _, column := range table.Grid {
				width += column.Twips
			}
			titles := strings.Split(body.rows(i)[0], "|")
			if width > 11906-2*1020 || titles[0] != "key" {
				t.Fatalf("%q take %d twips", titles, width)
			}
			got = slices.Concat(got, titles[1:])
		}
		wantEqual(t, got, want)
	})
}

func TestAWideMatrixNumbersItsColumns(t *testing.T) {
	body, _ := readWord(t, matrixPage(slices.Repeat([]string{"Holladay"}, 15)...))
	wantEqual(t, len(body.Tables), 1)
	testkit.Contains(t, lines(body.rows(0)...), "Formula|SD|1|2|3|", "\n2. Holladay|8|21*|")
}

func TestWordRefusesAVeryLongTable(t *testing.T) {
	err := writeTo(io.Discard, "docx", tablePage(100_001, rowNumbers("n")), export.Options{})
	testkit.Refuses(t, err, "write it as CSV")
}
