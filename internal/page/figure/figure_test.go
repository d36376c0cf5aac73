package figure_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"iolbench/internal/page"
	"iolbench/internal/page/figure"
	"iolbench/internal/testkit"
)

func write(t *testing.T, part page.Part, kind string, synthetic bool) []byte {
	t.Helper()
	var file bytes.Buffer
	testkit.Must(t, figure.Write(&file, part, kind, synthetic))
	return file.Bytes()
}

// svg is what encoding/xml finds in a picture.
type svg struct {
	Texts   []string `xml:"g>text"`
	Upright []string `xml:"g>g>text"`
	Paths   []struct {
		Data  string `xml:"d,attr"`
		Style string `xml:"style,attr"`
	} `xml:"g>path"`
}

func readSVG(t *testing.T, part page.Part, synthetic bool) (picture svg) {
	t.Helper()
	testkit.Must(t, xml.Unmarshal(write(t, part, "svg", synthetic), &picture))
	return picture
}

// paths returns the data of each path whose style has a property.
func (s svg) paths(property string) (data []string) {
	for _, path := range s.Paths {
		if strings.Contains(path.Style, property) {
			data = append(data, path.Data)
		}
	}
	return data
}

func (s svg) wantTexts(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !slices.Contains(s.Texts, text) {
			t.Errorf("no %q among %q", text, s.Texts)
		}
	}
}

// Okabe and Ito's blue and vermilion.
const (
	blue      = "#0072B2"
	vermilion = "#D55E00"
)

// twoSeries has a line in two pieces, and three points of which one is outside the axes.
func twoSeries() page.Part {
	line := page.Series{Style: page.Solid, Colour: 1}
	line.Segment(0, 0, 5, 5)
	line.Segment(5, 10, 10, 10)
	points := page.Series{Name: "eyes", Colour: 2, X: []float64{1, 10, 11}, Y: []float64{3, 0, 3}}
	return page.Part{Figure: page.Single(&page.Plot{
		Title:  "a < b & \x1b",
		X:      page.Axis{Label: "Length", Min: 0, Max: 10},
		Y:      page.Axis{Label: "Error", Min: 0, Max: 10},
		Series: []page.Series{line, points},
		Inset:  []string{"slope 1"},
	})}
}

func TestAPlotHasItsWordsLinesAndPoints(t *testing.T) {
	picture := readSVG(t, twoSeries(), false)
	picture.wantTexts(t, `a < b & \x1b`, "Length", "0", "10", "eyes", "slope 1")
	if !slices.Equal(picture.Upright, []string{"Error"}) {
		t.Errorf("the vertical axis is labelled %q", picture.Upright)
	}
	if got := len(picture.paths("fill:" + vermilion)); got != 3 {
		t.Errorf("%d points, want the two inside and one in the legend", got)
	}

	lines := picture.paths("stroke:" + blue)
	if len(lines) != 2 {
		t.Fatalf("the line is in %d pieces, want 2", len(lines))
	}
	var x, y [4]float64
	for i, line := range lines {
		_, err := fmt.Sscanf(line, "M%f,%fL%f,%f", &x[2*i], &y[2*i], &x[2*i+1], &y[2*i+1])
		testkit.Must(t, err)
	}
	// 5 is half way from 0 to 10.
	testkit.Near(t, "x of 5", x[1], (x[0]+x[3])/2, 0.02)
	testkit.Near(t, "y of 5", y[1], (y[0]+y[3])/2, 0.02)
}

func TestOnlySyntheticDataAreStamped(t *testing.T) {
	for _, synthetic := range []bool{false, true} {
		stamped := slices.Contains(readSVG(t, twoSeries(), synthetic).Texts, "Synthetic data")
		if stamped != synthetic {
			t.Errorf("synthetic is %v and stamped is %v", synthetic, stamped)
		}
	}
}

// image/png reads it. 174 mm are 2055 dots at 300 dpi.
func TestPNGIsJournalWidthOnWhite(t *testing.T) {
	picture, err := png.Decode(bytes.NewReader(write(t, twoSeries(), "png", false)))
	testkit.Must(t, err)
	dots := 174 / 25.4 * 300
	testkit.Near(t, "width", float64(picture.Bounds().Dx()), math.Round(dots), 0)
	white := color.RGBA{R: 255, G: 255, B: 255, A: 255}
	if got := color.RGBAModel.Convert(picture.At(2, 2)); got != white {
		t.Errorf("the margin is %v", got)
	}
}

// ISO 32000 gives a PDF's first and last lines. 174 mm are 493.23 pt.
func TestPDFIsWholeAndJournalWidth(t *testing.T) {
	file := strings.TrimSpace(string(write(t, twoSeries(), "pdf", false)))
	if !strings.HasPrefix(file, "%PDF-1.") || !strings.HasSuffix(file, "%%EOF") {
		t.Error("this is not a whole PDF")
	}
	if !strings.Contains(file, "/MediaBox [0 0 493.23 ") {
		t.Error("the page is not 493.23 pt wide")
	}
}

func numbered(count int) (names []string) {
	for i := range count {
		names = append(names, "item "+strconv.Itoa(i+1))
	}
	return names
}

func TestAGalleryStopsAtMostPanels(t *testing.T) {
	names := numbered(figure.MostPanels + 1)
	titled := func(name string) *page.Plot { return &page.Plot{Title: name} }
	picture := readSVG(t, page.Part{Figure: page.Gallery(names, strings.Clone, titled)}, false)
	picture.wantTexts(t, names[:figure.MostPanels]...)
	if slices.Contains(picture.Texts, names[figure.MostPanels]) {
		t.Error("one panel too many was drawn")
	}
	picture.wantTexts(t, "The first 12 of 13 panels.")
}

// matrixOf has cells whose digits are their row and column, from 1. Only pairs with the
// first item differ.
func matrixOf(names []string) page.Part {
	return page.Part{Matrix: &page.Matrix{
		Names:    names,
		Estimate: page.Numbers("sd", "SD", 1, func(row int) float64 { return float64(row) / 2 }),
		Cell:     func(row, column int) page.Cell { return page.Num(float64(10*row + column + 11)) },
		Verdict: func(_, column int) page.Verdict {
			if column == 0 {
				return page.Differs
			}
			return page.Same
		},
	}}
}

// readMatrix looks inside the groups that place and scale a matrix.
func readMatrix(t *testing.T, part page.Part) svg {
	t.Helper()
	var file struct {
		Inner svg `xml:"g>g"`
	}
	testkit.Must(t, xml.Unmarshal(write(t, part, "svg", false), &file))
	return file.Inner
}

// The forms are those of the AMA Manual of Style, at three decimals.
func TestAMatrixHasAJournalsPValues(t *testing.T) {
	part := matrixOf(numbered(3))
	part.Matrix.Cell = func(row, column int) page.Cell {
		return page.Cell{Kind: page.Probability, Number: math.Log([]float64{0.0009, 0.0321, 0.995}[row+column-1])}
	}
	readMatrix(t, part).wantTexts(t, "<.001", ".032", ">.99")
}

func TestAMatrixIsItsLowerTriangleWithSignificantPairsShaded(t *testing.T) {
	picture := readMatrix(t, matrixOf(numbered(3)))
	picture.wantTexts(t, "item 1", "item 3", "SD", "0.5", "21", "31", "32")
	if slices.Contains(picture.Texts, "12") || slices.Contains(picture.Texts, "22") {
		t.Errorf("more than the lower triangle: %q", picture.Texts)
	}
	shaded := len(picture.paths("fill:#")) - len(picture.paths("fill:#FFFFFF"))
	if shaded != 2 {
		t.Errorf("%d cells are shaded, want 2", shaded)
	}
}

func TestAMatrixTooLargeToReadIsRefused(t *testing.T) {
	var file bytes.Buffer
	err := figure.Write(&file, matrixOf(numbered(81)), "svg", false)
	if err == nil || file.Len() > 0 {
		t.Fatalf("%d bytes were written, with error %v", file.Len(), err)
	}
	testkit.Contains(t, err.Error(), "81", "CSV")
}
