package export

import (
	"fmt"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/page/figure"
	"iolbench/internal/say"
)

// How a format marks the significant cells of a matrix.
const (
	inBold        = "Bold"
	boldAndShaded = "Bold, shaded"
)

// panelsLeftOut says that a figure has more panels than are drawn, or is empty if it has not.
func panelsLeftOut(f *page.Figure) string {
	if f.Panels() <= figure.MostPanels {
		return ""
	}
	return fmt.Sprintf("These are the first %d of %s panels; --item picks any one.",
		figure.MostPanels, say.Count(f.Panels()))
}

// matrixCaption gives a matrix's key, whose entries a terminal sets apart with two spaces.
func matrixCaption(m *page.Matrix, marked string) string {
	key := m.Key
	if m.Symbols {
		key = strings.ReplaceAll(key, draw.LegendGap, "; ")
	}
	return "Cells: " + key + ". " + marked + " cells are significant."
}

// legend is the small print under an exhibit.
func legend(e *page.Exhibit, marked string) string {
	var own string
	switch {
	case e.Figure != nil:
		own = panelsLeftOut(e.Figure)
	case e.Matrix != nil:
		own = matrixCaption(e.Matrix, marked)
	}
	if e.Basis == "" {
		return own
	}
	return say.Sentences(own, "Basis: "+e.Basis+".")
}
