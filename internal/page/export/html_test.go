package export_test

import (
	"encoding/base64"
	"encoding/xml"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/page"
	"iolbench/internal/testkit"
)

// htmlPage is what encoding/xml, in its mode for HTML, finds in a page.
type htmlPage struct {
	Title      string   `xml:"body>h1"`
	Paragraphs []string `xml:"body>main>p"`
	Headings   []string `xml:"body>main>figure>div>table>thead>tr>th"`
	Cells      []struct {
		Class string `xml:"class,attr"`
		Text  string `xml:",chardata"`
	} `xml:"body>main>figure>div>table>tbody>tr>td"`
	Images []struct {
		Source string `xml:"src,attr"`
	} `xml:"body>main>figure>img"`
}

func readHTML(t rapid.TB, p *page.Page) (html htmlPage) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(write(t, "html", p)))
	decoder.Strict = false
	decoder.AutoClose = xml.HTMLAutoClose
	testkit.Must(t, decoder.Decode(&html))
	return html
}

func TestHTMLMatrixMarksWhatIsSignificant(t *testing.T) {
	html := readHTML(t, matrixPage("A", "B", "C"))
	wantEqual(t, html.Headings, []string{"Formula", "SD", "A", "B"})
	var cells []string
	for _, cell := range html.Cells {
		cells = append(cells, strings.TrimSpace(cell.Text+" "+cell.Class))
	}
	wantEqual(t, cells, []string{
		"A text", "7", "", "",
		"B text", "8", "21 differs", "",
		"C text", "9", "31", "32",
	})
}

// The image's address is a data URL, as in RFC 2397.
func TestHTMLHoldsItsPicturesWithin(t *testing.T) {
	images := readHTML(t, plotPage("Errors by length")).Images
	wantEqual(t, len(images), 1)
	encoded := strings.TrimPrefix(images[0].Source, "data:image/svg+xml;base64,")
	svg, err := base64.StdEncoding.DecodeString(encoded)
	testkit.Must(t, err)
	testkit.Contains(t, string(svg), "<svg", "Errors by length")
}
