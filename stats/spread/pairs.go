package spread

import (
	"context"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"

	"iolbench/stats/infer"
	"iolbench/stats/parallel"
)

const (
	blockRows = 512 // a block of every column stays in cache while all pairs read it
	stripes   = 32  // fixed, so that the sums do not depend on the number of cores
)

// HCPairs is [HC] for the given pairs of columns, on the given ascending rows.
// It reads the columns in place, so a million eyes need no second copy.
func HCPairs(ctx context.Context, columns [][]float64, rows []int32, pairs [][2]int) ([]infer.Comparison, error) {
	totals, err := sumBlocks(ctx, columns, rows, len(columns), func(block [][]float64, sums []float64) {
		for j, column := range block {
			sums[j] += f64.Sum(column)
		}
	})
	if err != nil {
		return nil, err
	}
	n := float64(len(rows))
	fits := make([]regression, len(pairs))
	for i, pair := range pairs {
		fits[i] = centredOn(len(rows), totals[pair[0]]/n, totals[pair[1]]/n)
	}
	products, err := sumBlocks(ctx, columns, rows, 3*len(pairs), func(block [][]float64, sums []float64) {
		for i, pair := range pairs {
			uu, uv, vv := fits[i].products(block[pair[0]], block[pair[1]])
			sums[3*i], sums[3*i+1], sums[3*i+2] = sums[3*i]+uu, sums[3*i+1]+uv, sums[3*i+2]+vv
		}
	})
	if err != nil {
		return nil, err
	}
	for i := range fits {
		fits[i].uu, fits[i].uv, fits[i].vv = products[3*i], products[3*i+1], products[3*i+2]
	}
	hc4, err := sumBlocks(ctx, columns, rows, len(pairs), func(block [][]float64, sums []float64) {
		for i, pair := range pairs {
			sums[i] += fits[i].hc4(block[pair[0]], block[pair[1]])
		}
	})
	if err != nil {
		return nil, err
	}
	return parallel.Map(ctx, len(pairs), func(i int) infer.Comparison { return fits[i].hcTest(hc4[i]) })
}

// sumBlocks lets add accumulate width sums over each block of the rows.
func sumBlocks(
	ctx context.Context, columns [][]float64, rows []int32, width int, add func(block [][]float64, sums []float64),
) ([]float64, error) {
	blocks := (len(rows) + blockRows - 1) / blockRows
	partial := make([][]float64, min(stripes, blocks))
	err := parallel.WithScratch(ctx, len(partial), func() func(int) {
		block, scratch := make([][]float64, len(columns)), make([]float64, len(columns)*blockRows)
		return func(stripe int) {
			partial[stripe] = make([]float64, width)
			for b := stripe * blocks / len(partial); b < (stripe+1)*blocks/len(partial) && ctx.Err() == nil; b++ {
				part := rows[b*blockRows : min((b+1)*blockRows, len(rows))]
				for j, column := range columns {
					block[j] = window(column, part, scratch[j*blockRows:])
				}
				add(block, partial[stripe])
			}
		}
	})
	if err != nil {
		return nil, err
	}
	sums := make([]float64, width)
	for _, part := range partial {
		floats.Add(sums, part)
	}
	return sums, nil
}

// window returns the column's values at the rows, copying only if there are gaps.
func window(column []float64, rows []int32, scratch []float64) []float64 {
	if first := int(rows[0]); int(rows[len(rows)-1]) == first+len(rows)-1 {
		return column[first : first+len(rows)]
	}
	for i, row := range rows {
		scratch[i] = column[row]
	}
	return scratch[:len(rows)]
}
