package export

import (
	"fmt"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/figure"
	"iolbench/internal/say"
)

const syntheticWarning = "Synthetic data: these are not real patients."

// basis is what a page's numbers rest on, as one line.
func basis(p *page.Page) string { return strings.Join(p.Basis, "; ") }

// panelsLeftOut says that a figure has more panels than are drawn, or is empty if it has not.
func panelsLeftOut(f *page.Figure) string {
	if f.Panels() <= figure.MostPanels {
		return ""
	}
	return fmt.Sprintf("These are the first %d of %s panels; --item picks any one.",
		figure.MostPanels, say.Count(f.Panels()))
}

func matrixCaption(m *page.Matrix) string {
	return "Cells: " + m.Key + ". Bold cells are significant."
}

// shadedMatrixCaption is for the formats that always shade.
func shadedMatrixCaption(m *page.Matrix) string {
	return matrixCaption(m) + " Shaded ones are not."
}
