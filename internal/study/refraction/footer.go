package refraction

import (
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
)

// setAsideSummaries finds last rows that are, in every formula, the mean, SD or
// sum of the rows above. A sheet with no label column has no word to give them away.
func setAsideSummaries(sheet *loaders.Sheet, formulas []*loaders.Column) {
	const mostSummaries, fewestEyes = 4, 6
	if len(formulas) < 2 {
		return
	}
	above := make([]runningSums, len(formulas))
	for i, c := range formulas {
		above[i].cell = func(row int) float64 { return sheet.Number(c, row) }
	}
	rows := sheet.Table.Rows()
	for eyes := max(rows-mostSummaries, fewestEyes); eyes < rows; eyes++ {
		var foot []int
		for row := eyes; row < rows && summarises(sheet, above, row, eyes); row++ {
			foot = append(foot, row)
		}
		if eyes+len(foot) == rows {
			sheet.Table.SetAside(foot, "a summary row: the mean, SD or sum of those above")
			return
		}
	}
}

// summarises reports whether a row is one and the same statistic of the first eyes in every formula.
func summarises(sheet *loaders.Sheet, above []runningSums, row, eyes int) bool {
	if c := sheet.With(loaders.Patient); c != nil && strings.ContainsAny(c.Cells.Text(row), "0123456789") {
		return false
	}
	// An eye can match a rounded mean by chance, so with few columns and no gap
	// above it the match must be closer.
	tolerance := 0.0051
	if lines := sheet.Table.Lines; lines[eyes] == lines[eyes-1]+1 && len(above) < 3 {
		tolerance = 0.00051
	}
	matching := []int{0, 1, 2}
	for i := 0; i < len(above) && len(matching) > 0; i++ {
		mean, sd, sum := above[i].upTo(eyes)
		statistics, cell := [3]float64{mean, sd, sum}, above[i].cell(row)
		matching = slices.DeleteFunc(matching, func(k int) bool {
			return !(math.Abs(cell-statistics[k]) <= tolerance && sd > 1e-6)
		})
	}
	return len(matching) > 0
}

// runningSums are those of a column's first rows.
type runningSums struct {
	cell            func(row int) float64
	rows            int
	n, sum, squares float64
}

// upTo describes so many rows, which must be no fewer than last time.
func (r *runningSums) upTo(rows int) (mean, sd, sum float64) {
	for ; r.rows < rows; r.rows++ {
		if x := r.cell(r.rows); !math.IsNaN(x) {
			r.n++
			r.sum += x
			r.squares += x * x
		}
	}
	return r.sum / r.n, math.Sqrt((r.squares - r.sum*r.sum/r.n) / (r.n - 1)), r.sum
}
