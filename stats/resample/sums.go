package resample

import (
	"context"

	"github.com/tphakala/simd/f64"

	"iolbench/stats/parallel"
)

const (
	termsAtOnce = 4  // whose columns stay in the nearest cache
	batch       = 32 // resamples that read them meanwhile
	perLine     = 8  // floats in a cache line; vector loads are quickest from its start
)

// Sums adds up width terms per unit, and hands each resample's sums to use. That
// may change them, and may be called from several goroutines. Every term of every
// unit is held, so deal a large plan first.
func (p Plan) Sums(
	ctx context.Context, width int, terms func(unit int, into []float64), use func(b int, sums []float64),
) error {
	// Whole sets of columns are all summed alike, so a term's sums do not depend on its place, even by rounding.
	padded := (width + termsAtOnce - 1) / termsAtOnce * termsAtOnce
	columns, row := alignedRows(padded, p.Units()), make([]float64, width)
	for unit := range p.Units() {
		terms(unit, row)
		for i, term := range row {
			columns[i][unit] = term
		}
	}
	return parallel.WithScratch(ctx, (p.Resamples+batch-1)/batch, func() func(int) {
		counts := make([]uint8, p.Units())
		weights, sums := alignedRows(batch, p.Units()), alignedRows(batch, padded)
		return func(job int) {
			first := job * batch
			size := min(batch, p.Resamples-first)
			for k := range size {
				p.draw(first+k, counts, weights[k])
			}
			for from := 0; from < width; from += termsAtOnce {
				to := from + termsAtOnce
				for k := range size {
					f64.DotProductBatch(sums[k][from:to], columns[from:to], weights[k])
				}
			}
			for k := range size {
				use(first+k, sums[k][:width])
			}
		}
	})
}

// alignedRows are rows of zeros, each lengthened to whole cache lines.
func alignedRows(count, length int) [][]float64 {
	stride := (length + perLine - 1) / perLine * perLine
	cells := make([]float64, count*stride)
	rows := make([][]float64, count)
	for i := range rows {
		rows[i] = cells[i*stride : (i+1)*stride]
	}
	return rows
}
