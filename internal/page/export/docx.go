package export

import (
	"archive/zip"
	"bytes"
	"context"
	_ "embed"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"regexp"
	"strings"
	"text/template"
	"time"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

// docxLayout defines a template for each XML part of the package, under that part's name.
//
//go:embed docx.xml
var docxLayout string

var docxParts = []string{
	"[Content_Types].xml", "_rels/.rels", "word/_rels/document.xml.rels",
	"word/document.xml", "word/styles.xml", "word/numbering.xml", "word/settings.xml", "word/footer.xml",
}

// mostWordCells bounds a table, since Word is too slow to open a larger one.
const mostWordCells = 100_000

// WriteWord writes a document as Office Open XML (ECMA-376).
func WriteWord(ctx context.Context, w io.Writer, d *page.Document) error {
	if err := checkWordSize(d); err != nil {
		return err
	}
	functions := template.FuncMap{"text": xmlText, "withMinus": withMinus, "twips": twips, "extent": extentOf}
	layout, err := template.New("docx").Funcs(functions).Parse(docxLayout)
	if err != nil {
		return err
	}
	set, err := typeset(ctx, d, "png")
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	for _, name := range docxParts {
		part, err := addToArchive(archive, name, zip.Deflate)
		if err != nil {
			return err
		}
		if err := layout.ExecuteTemplate(part, name, set); err != nil {
			return err
		}
	}
	if err := addPictures(archive, set.Blocks); err != nil {
		return err
	}
	return archive.Close()
}

func checkWordSize(d *page.Document) error {
	for _, block := range d.Blocks {
		if block.Exhibit == nil || block.Exhibit.Figure != nil {
			continue
		}
		if t := printed(block.Exhibit.Part); t.Rows*len(t.Displayed()) > mostWordCells {
			return fmt.Errorf("a table of %s rows is too large for Word; write it as CSV", say.Count(t.Rows))
		}
	}
	return nil
}

// addToArchive gives each part the first date that a zip file can hold, so that a report is the same every time.
func addToArchive(archive *zip.Writer, name string, method uint16) (io.Writer, error) {
	date := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)
	return archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: date})
}

func addPictures(archive *zip.Writer, blocks []setBlock) error {
	for _, block := range blocks {
		if block.Picture == nil {
			continue
		}
		part, err := addToArchive(archive, fmt.Sprintf("word/media/figure%d.png", block.Number), zip.Store)
		if err != nil {
			return err
		}
		if _, err := part.Write(block.Picture); err != nil {
			return err
		}
	}
	return nil
}

// xmlText is a text that is safe in an element or an attribute.
func xmlText(text string) (string, error) {
	var escaped strings.Builder
	err := xml.EscapeText(&escaped, []byte(say.Clean(text)))
	return escaped.String(), err
}

var negativeDecimal = regexp.MustCompile(`([ (])-(\d+\.\d)`)

// withMinus gives the numbers of a sentence true minus signs, since a line may break after a hyphen.
func withMinus(text string) string { return negativeDecimal.ReplaceAllString(text, "$1\u2212$2") }

// twips are twentieths of a point.
func twips(points float64) int { return int(20 * points) }

// extentOf gives the attributes that set a PNG at its own size, or smaller if the page is.
func extentOf(picture []byte) (string, error) {
	const (
		pointsPerPixel = 72.0 / 300
		tallest        = 640   // points, which leaves room for a caption
		unitsPerPoint  = 12700 // English Metric Units
	)
	size, err := png.DecodeConfig(bytes.NewReader(picture))
	if err != nil {
		return "", err
	}
	width, height := float64(size.Width), float64(size.Height)
	scale := unitsPerPoint * min(pointsPerPixel, textWidth/width, tallest/height)
	return fmt.Sprintf(`cx="%.0f" cy="%.0f"`, width*scale, height*scale), nil
}
