package loaders

import (
	"math"
	"slices"

	"iolbench/loaders/table"
)

// setAsideUnlabelledSummaries finds last rows that are, in every formula, the
// mean, SD or sum of the rows above. A sheet with no label column has no
// word to give them away.
func (r *reader) setAsideUnlabelledSummaries(formulas []*column) {
	const mostSummaries, fewestEyes = 4, 6
	rows := r.table.Rows()
	if len(formulas) < 2 {
		return
	}
	above := make([]tally, len(formulas))
	for eyes := max(rows-mostSummaries, fewestEyes); eyes < rows; eyes++ {
		var foot []int
		for row := eyes; row < rows && r.summarises(formulas, above, row, eyes); row++ {
			foot = append(foot, row)
		}
		if eyes+len(foot) == rows {
			r.table.SetAside(foot, "a summary row: the mean, SD or sum of those above")
			return
		}
	}
}

// tally is the running sums of a column's first rows.
type tally struct {
	rows            int
	n, sum, squares float64
}

// statistics returns the mean, SD and sum of so many rows, which must be no fewer than last time.
func (t *tally) statistics(c *column, rows int) [3]float64 {
	for ; t.rows < rows; t.rows++ {
		if x := c.cells.Number(t.rows); x == x {
			t.n, t.sum, t.squares = t.n+1, t.sum+x, t.squares+x*x
		}
	}
	return [3]float64{t.sum / t.n, math.Sqrt((t.squares - t.sum*t.sum/t.n) / (t.n - 1)), t.sum}
}

func (r *reader) summarises(formulas []*column, above []tally, row, eyes int) bool {
	if c := r.with(Patient); c != nil && !table.IsMissing(c.cells.Text(row)) {
		return false
	}
	// An eye can match a rounded mean by chance, so with few columns and no gap above it the match must be closer.
	tolerance := 0.0051
	if r.table.Lines[eyes] == r.table.Lines[eyes-1]+1 && len(formulas) < 3 {
		tolerance = 0.00051
	}
	matches := []int{0, 1, 2}
	for i := 0; i < len(formulas) && len(matches) > 0; i++ {
		statistics := above[i].statistics(formulas[i], eyes)
		matches = slices.DeleteFunc(matches, func(k int) bool {
			return !(math.Abs(formulas[i].cells.Number(row)-statistics[k]) <= tolerance && statistics[1] > 1e-6)
		})
	}
	return len(matches) > 0
}
