package figure_test

import (
	"bytes"
	"compress/zlib"
	"image/png"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"iolbench/internal/page"
	"iolbench/internal/testkit"
)

func (s svg) count(text string) (count int) {
	for _, other := range slices.Concat(s.Texts, s.Upright) {
		if other == text {
			count++
		}
	}
	return count
}

// fourPanels have lines that reach 10, 20, 30 and 40.
func fourPanels(yLabel func(name string) string) page.Part {
	return page.Part{Figure: page.Gallery([]int{1, 2, 3, 4}, strconv.Itoa, func(i int) *page.Plot {
		name := strconv.Itoa(i)
		return &page.Plot{
			X: page.Axis{Label: "Length", Min: 0, Max: 1},
			Y: page.Axis{Label: yLabel(name)},
			Series: []page.Series{
				{Name: "fit", Style: page.Solid, Colour: 1, X: []float64{0, 1}, Y: []float64{0, 10 * float64(i)}},
				{Name: "centroid " + strconv.Itoa(i/2), Colour: 2, X: []float64{0}, Y: []float64{0}},
			},
			Inset: []string{"means", "slope " + name},
		}
	})}
}

func TestPanelsShareTheirAxesAndLegend(t *testing.T) {
	picture := readSVG(t, fourPanels(func(string) string { return "Error" }), false)
	// Two rows of two. The second and third panels have the same centroid, by chance.
	want := map[string]int{"Error": 2, "Length": 2, "40": 2, "fit": 1, "means": 1, "slope 3": 1, "centroid 1": 2, "D": 1}
	for text, times := range want {
		if got := picture.count(text); got != times {
			t.Errorf("%q is printed %d times, want %d", text, got, times)
		}
	}
}

func TestAxesOfDifferentThingsAreNotShared(t *testing.T) {
	picture := readSVG(t, fourPanels(func(name string) string { return "Error " + name }), false)
	if picture.count("Error 2") != 1 || picture.count("40") != 1 {
		t.Errorf("the axes are labelled %q and %q", picture.Upright, picture.Texts)
	}
}

func TestElevenLinesHaveElevenDashes(t *testing.T) {
	plot := &page.Plot{}
	for i, name := range numbered(11) {
		line := page.OfGroup(i, name, page.Solid)
		line.Trace(0, 1, func(x float64) float64 { return x * float64(i+1) })
		plot.Series = append(plot.Series, line)
	}
	patterns := map[string]bool{}
	for _, path := range readSVG(t, page.Part{Figure: page.Single(plot)}, false).Paths {
		_, dashes, _ := strings.Cut(path.Style, "stroke-dasharray:")
		patterns[dashes] = true
	}
	if len(patterns) != 11 {
		t.Errorf("the dashes are %v", patterns)
	}
}

// Grey is the luma of ITU-R BT.601.
func TestBarsDifferInGrey(t *testing.T) {
	plot := &page.Plot{X: page.Axis{Classes: []string{"<=0.50"}}}
	for i := range 4 {
		plot.Series = append(plot.Series, page.GroupedBars(i, 4, "", []float64{1}))
	}
	picture := readSVG(t, page.Part{Figure: page.Single(plot)}, false)
	picture.wantTexts(t, "\u22640.50")
	var greys []float64
	for _, path := range picture.Paths[1:] { // the first is the paper
		if hex, isFilled := strings.CutPrefix(path.Style, "fill:#"); isFilled {
			rgb, err := strconv.ParseUint(hex, 16, 32)
			testkit.Must(t, err)
			greys = append(greys, 0.299*float64(rgb>>16)+0.587*float64(rgb>>8&255)+0.114*float64(rgb&255))
		}
	}
	if len(greys) != 4 {
		t.Fatalf("%d bars", len(greys))
	}
	for i := 1; i < len(greys); i++ {
		if greys[i]-greys[i-1] < 50 {
			t.Errorf("the greys are %.0f", greys)
		}
	}
}

func TestClassesThatWouldTouchAreWrappedOrTurned(t *testing.T) {
	plot := &page.Plot{X: page.Axis{Classes: slices.Repeat([]string{"Barrett Universal"}, 11)}}
	part := page.Part{Figure: page.Single(plot)}
	readSVG(t, part, false).wantTexts(t, "Barrett", "Universal")
	part.IsNarrow = true
	if turned := readSVG(t, part, false).Upright; !slices.Equal(turned, plot.X.Classes) {
		t.Errorf("the turned labels are %q", turned)
	}
}

// 84 mm are 992 dots at 300 dpi, which is 11,811 (0x2E23) a metre. The chunk is as in ISO/IEC 15948,
// and image/png checks its sum.
func TestANarrowPNGSaysItsResolution(t *testing.T) {
	part := twoSeries()
	part.IsNarrow = true
	file := write(t, part, "png", false)
	picture, err := png.Decode(bytes.NewReader(file))
	testkit.Must(t, err)
	testkit.Near(t, "width", float64(picture.Bounds().Dx()), 992, 0)
	if !bytes.Contains(file, []byte("\x00\x00\x00\x09pHYs\x00\x00\x2e\x23\x00\x00\x2e\x23\x01")) {
		t.Error("there is no pHYs chunk of 300 dpi")
	}
}

// In a font whose encoding is Identity-H, ISO 32000 has two bytes for each character.
func TestAPDFKeepsGreekAndCyrillic(t *testing.T) {
	part := page.Part{Figure: page.Single(&page.Plot{Title: "s-\u03b2\u0416\U0001F600"})}
	file := write(t, part, "pdf", false)
	testkit.Contains(t, string(file), "/Identity-H", "/ToUnicode", "/FontFile2")
	stream := regexp.MustCompile(`>>\nstream\n`).FindIndex(file)
	reader, err := zlib.NewReader(bytes.NewReader(file[stream[1]:]))
	testkit.Must(t, err)
	content, err := io.ReadAll(reader)
	testkit.Must(t, err)
	testkit.Contains(t, string(content), "(\x00s\x00-\x03\xb2\x04\x16\xff\xfd)")
}
