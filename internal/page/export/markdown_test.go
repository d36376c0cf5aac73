package export_test

import (
	"strings"
	"testing"

	"iolbench/internal/testkit"
)

// Written by hand from the GitHub Flavored Markdown specification, section 4.10.
func TestMarkdownMatrixHasSignificantCellsInBold(t *testing.T) {
	testkit.Contains(t, write(t, "md", matrixPage("A", "B", "C")), lines(
		"| Formula | SD | A | B |",
		"| :-- | --: | --: | --: |",
		"| A | 7 |  |  |",
		"| B | 8 | **21** |  |",
		"| C | 9 | 31 | 32 |",
		""))
}

// By CommonMark, section 4.4, a line indented by four spaces is literal text.
func TestMarkdownPlotIsAnIndentedBlock(t *testing.T) {
	text := write(t, "md", plotPage("``` <b>"))
	testkit.Contains(t, text, "``` <b>")
	for line := range strings.Lines(text) {
		if line != "\n" && !strings.HasPrefix(line, "    ") {
			t.Errorf("%q is outside the block", line)
		}
	}
}
