package table

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"iolbench/stats/parallel"
)

// Encoding returns the named text encoding. With no name, bytes pass as UTF-8.
func Encoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return encoding.Nop, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		return nil, errors.New("use a name such as windows-1252, utf-16le, shift_jis or gbk")
	}
	return found, nil
}

// readDelimited reads separated text, parsing its chunks on all cores.
func readDelimited(ctx context.Context, file io.ReaderAt, size int64, o Options) (*Table, error) {
	fallback, err := Encoding(o.Encoding)
	if err != nil {
		return nil, err
	}
	open := func() *chunker {
		raw := bufio.NewReaderSize(io.NewSectionReader(file, 0, size), 64<<10)
		text := transform.NewReader(raw, unicode.BOMOverride(fallback.NewDecoder()))
		return &chunker{source: text, size: chunkSize(size)}
	}
	chunks := open()
	first, err := chunks.next(nil)
	for err == nil && !chunks.ended && chunks.lines < headRecords && len(first.data) < longestCell {
		var more chunk
		more, err = chunks.next(nil)
		first.data = append(first.data, more.data...)
	}
	if err != nil {
		return nil, err
	}
	if start := first.data[:min(len(first.data), 64)]; bytes.Count(start, []byte{0}) > len(start)/4 {
		return nil, errors.New("it is not UTF-8 text; if it is UTF-16, give --encoding utf-16le")
	}
	separator, head := findSeparator(first, o)
	t, lastAbove, err := newTable(head, o)
	if err != nil {
		return nil, err
	}
	t.Separator = separator
	lastAbove = max(lastAbove, head[0].line-1) // a line may name the separator
	rows := int(float64(chunks.lines+1) * float64(size) / float64(max(1, len(first.data))) * 1.1)
	if CheckSize(2*rows, len(t.Columns)) != nil { // near a limit: count before using the memory
		if rows, err = countLines(ctx, open(), len(t.Columns)); err != nil {
			return nil, err
		}
	}
	t.reserve(rows)
	return t, t.fill(ctx, chunks, first, lastAbove, size)
}

func countLines(ctx context.Context, chunks *chunker, columns int) (int, error) {
	var c chunk
	for err := error(nil); !chunks.ended; {
		if c, err = chunks.next(c.data); err != nil {
			return 0, err
		}
		if err := errors.Join(ctx.Err(), CheckSize(chunks.lines-headRecords, columns)); err != nil {
			return 0, err
		}
	}
	return chunks.lines + 1, nil
}

// fill parses the records below the header. Each core takes a chunk, parses it,
// and waits its turn to add it, so rows keep their order.
func (t *Table) fill(ctx context.Context, chunks *chunker, first chunk, headerLine int, size int64) error {
	var reading sync.Mutex
	var read int64
	last := make(chan struct{})
	close(last)
	// take hands out the next chunk. Its turn comes when the chunk before it is done.
	take := func(buffer []byte) (c chunk, turn, done chan struct{}, err error) {
		reading.Lock()
		defer reading.Unlock()
		c, first = first, chunk{} // the first chunk has been read already
		if c.data == nil {
			c, err = chunks.next(buffer)
		}
		read += int64(len(c.data))
		parallel.Report(ctx, read, size)
		turn, last = last, make(chan struct{})
		return c, turn, last, err
	}
	group, ctx := errgroup.WithContext(ctx)
	blank := t.blankLike() // before any core writes to t
	for range min(runtime.GOMAXPROCS(0), int(size)/chunks.size+1) {
		group.Go(func() error {
			part := blank.blankLike() // made here, it shares no line of the cache with another core's
			for buffer := []byte(nil); ctx.Err() == nil; {
				c, turn, done, err := take(buffer)
				if err == nil {
					err = c.addTo(part, t.Separator, headerLine)
				}
				select {
				case <-turn:
				case <-ctx.Done():
					return ctx.Err()
				}
				if err = errors.Join(err, t.absorb(part)); err != nil {
					return err
				}
				close(done)
				if buffer = c.data; len(buffer) == 0 {
					return nil
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
