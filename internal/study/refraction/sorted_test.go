package refraction_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

// Errors in quarter dioptres are often all zero, and sorting brings those eyes together.
// Every eye of the file is real, so the expected count is the number written.
func TestSortingACoarseFileLosesNoFormulaAndNoEye(t *testing.T) {
	const eyes = 4000
	random := rand.New(rand.NewPCG(1, 1))
	rows := make([][3]float64, eyes)
	for i := range rows {
		shared := 0.35 * random.NormFloat64()
		for j := range rows[i] {
			rows[i][j] = math.Round(4*(shared+0.15*random.NormFloat64()))/4 + 0
		}
	}
	size := func(row [3]float64) float64 { return 100*math.Abs(row[0]) + math.Abs(row[1]) + math.Abs(row[2]) }
	for _, direction := range []int{0, 1, -1} {
		slices.SortStableFunc(rows, func(x, y [3]float64) int { return direction * cmp.Compare(size(x), size(y)) })
		var file strings.Builder
		file.WriteString("patient,Barrett,Kane,Ours\n")
		for i, row := range rows {
			fmt.Fprintf(&file, "P%d,%g,%g,%g\n", i, row[0], row[1], row[2])
		}
		s := kit.Open(t, file.String())
		summary := studytest.RowsBy(t, kit.Show(t, s, "summary"), "summary", "formula")
		for _, formula := range []string{"Barrett", "Kane", "Ours"} {
			testkit.Near(t, formula+"'s eyes", summary[formula].Number("n"), eyes, 0)
		}
		testkit.Contains(t, kit.Show(t, s, "pairs", "metric=medae").Finding, "medians tie")
	}
}
