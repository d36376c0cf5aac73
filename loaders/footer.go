package loaders

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"iolbench/loaders/table"
	"iolbench/stats/describe"
)

// setAsideUnlabelledSummaries finds last rows that are, in every formula, the
// mean, SD or sum of the rows above. A sheet with no label column has no
// word to give them away.
func (r *reader) setAsideUnlabelledSummaries(formulas []*column) {
	const mostSummaries, fewestEyes, mostEyes = 4, 6, 100_000
	rows := r.table.Rows()
	if len(formulas) < 2 || rows > mostEyes {
		return
	}
	for eyes := max(rows-mostSummaries, fewestEyes); eyes < rows; eyes++ {
		var foot []int
		for row := eyes; row < rows && r.summarises(formulas, row, eyes); row++ {
			foot = append(foot, row)
		}
		if eyes+len(foot) == rows {
			r.table.SetAside(foot, "a summary row: the mean, SD or sum of those above")
			return
		}
	}
}

func (r *reader) summarises(formulas []*column, row, eyes int) bool {
	if c := r.with(Patient); c != nil && !table.IsMissing(c.cells.Text(row)) {
		return false
	}
	sd := func(x []float64) float64 { _, sd := describe.MeanSD(x); return sd }
	// An eye can match a rounded mean by chance, so with few columns and no gap above it the match must be closer.
	tolerance := 0.0051
	if r.table.Lines[eyes] == r.table.Lines[eyes-1]+1 && len(formulas) < 3 {
		tolerance = 0.00051
	}
	above := make([]float64, 0, eyes)
	return slices.ContainsFunc([]func([]float64) float64{describe.Mean, sd, floats.Sum}, func(statistic func([]float64) float64) bool {
		return !slices.ContainsFunc(formulas, func(c *column) bool {
			above = above[:0]
			for i := range eyes {
				if x := c.cells.Number(i); x == x {
					above = append(above, x)
				}
			}
			return !(math.Abs(c.cells.Number(row)-statistic(above)) <= tolerance) || sd(above) == 0
		})
	})
}
