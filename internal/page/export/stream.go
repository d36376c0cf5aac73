package export

import (
	"bytes"
	"context"
	"errors"
	"io"

	"iolbench/stats/parallel"
)

const (
	cellsPerBlock = 8192 // enough work to be worth handing to a core
	blocksAtOnce  = 16   // bounds the memory, however long the table
)

// buffer is one core's. Its padding keeps the next core's out of its cache line.
type buffer struct {
	bytes.Buffer
	_ [128]byte
}

// blockFormatter writes the rows from one up to, and without, another.
type blockFormatter func(into *bytes.Buffer, from, to int) error

// writeBlocks formats blocks of rows on all cores, and writes them in order.
func writeBlocks(ctx context.Context, w io.Writer, rows, columns int, format blockFormatter) error {
	size := max(1, cellsPerBlock/columns)
	buffers := make([]buffer, blocksAtOnce)
	quiet := parallel.WithoutProgress(ctx)
	for start := 0; start < rows; start += size * blocksAtOnce {
		parallel.Report(ctx, int64(start), int64(rows))
		blocksLeft := (rows - start + size - 1) / size
		blocks := min(blocksAtOnce, blocksLeft)
		err := inParallel(quiet, blocks, func(i int) error {
			from := start + i*size
			return format(&buffers[i].Buffer, from, min(from+size, rows))
		})
		if err != nil {
			return err
		}
		for i := range blocks {
			if _, err := buffers[i].WriteTo(w); err != nil {
				return err
			}
		}
	}
	return nil
}

// inParallel calls work(0) to work(n-1) on all cores, and returns their errors joined.
func inParallel(ctx context.Context, n int, work func(i int) error) error {
	failures, err := parallel.Map(ctx, n, work)
	if err != nil {
		return err
	}
	return errors.Join(failures...)
}

// writeRows is writeBlocks for a formatter of single rows.
func writeRows(ctx context.Context, w io.Writer, rows, columns int, format func(into *bytes.Buffer, row int)) error {
	return writeBlocks(ctx, w, rows, columns, func(into *bytes.Buffer, from, to int) error {
		for row := from; row < to; row++ {
			format(into, row)
		}
		return nil
	})
}
