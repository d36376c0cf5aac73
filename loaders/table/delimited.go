package table

import (
	"bufio"
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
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
		return &chunker{source: transform.NewReader(raw, unicode.BOMOverride(fallback.NewDecoder()))}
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
	t, index, err := newTable(head, o)
	if err != nil {
		return nil, err
	}
	rows := int(float64(chunks.lines+1) * float64(size) / float64(max(1, len(first.data))) * 1.1)
	if CheckSize(2*rows, len(t.Columns)) != nil { // near a limit: count before using the memory
		if rows, err = countLines(ctx, open(), len(t.Columns)); err != nil {
			return nil, err
		}
	}
	t.reserve(rows)
	return t, t.fill(ctx, chunks, first, separator, head[index].line, size)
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
func (t *Table) fill(ctx context.Context, chunks *chunker, first chunk, separator rune, headerLine int, size int64) error {
	var reading sync.Mutex
	var read int64
	last := make(chan struct{})
	close(last)
	take := func(buffer []byte) (c chunk, turn, done chan struct{}, err error) {
		reading.Lock()
		defer reading.Unlock()
		if c, first = first, (chunk{}); c.data == nil {
			c, err = chunks.next(buffer)
		}
		read += int64(len(c.data))
		parallel.Report(ctx, read, size)
		turn, last = last, make(chan struct{})
		return c, turn, last, err
	}
	group, ctx := errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), int(size/chunkSize)+1) {
		part := t.blankLike()
		group.Go(func() error {
			for buffer := []byte(nil); ctx.Err() == nil; {
				c, turn, done, err := take(buffer)
				if err == nil {
					err = c.records(separator, func(line int, cells []string) bool {
						if line > headerLine {
							part.add(line, cells)
						}
						return true
					})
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

// records hands each record to use, until it returns false. The cells are reused.
func (c chunk) records(separator rune, use func(line int, cells []string) bool) error {
	padded := separator == ' ' || separator != '\t' && bytes.IndexByte(c.data, '"') >= 0
	open := func(data []byte) *csv.Reader {
		reader := csv.NewReader(bytes.NewReader(data))
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord, reader.TrimLeadingSpace = separator, -1, true, padded
		return reader
	}
	reader := open(c.data)
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if err == nil {
			line, _ := reader.FieldPos(0)
			if !use(c.firstLine+line-1, cells) {
				return nil
			}
			continue
		}
		syntax, ok := errors.AsType[*csv.ParseError](err)
		if !ok {
			return nil // the end of the chunk
		}
		line := c.firstLine + syntax.StartLine - 1
		if !errors.Is(err, csv.ErrBareQuote) {
			return fmt.Errorf("line %d, column %d: a quote opens there and is not closed at the end of the cell", line, len(cells)+1)
		}
		// A quote inside a cell, as in 5" chart, is text. Leniency stops at this
		// record, since elsewhere it would let an open quote swallow rows.
		lenient := open(c.data[start:reader.InputOffset()])
		lenient.LazyQuotes = true
		if cells, _ = lenient.Read(); !use(line, cells) {
			return nil
		}
	}
}

// findSeparator returns the separator under which most lines are as wide as the
// header, with the first records as it splits them.
func findSeparator(first chunk, o Options) (separator rune, head []record) {
	candidates := []rune{'\t', ';', '|', ',', ' '}
	hint, _, _ := bytes.Cut(first.data, []byte{'\n'})
	declared, hinted := strings.CutPrefix(strings.ToLower(strings.Trim(string(hint[:min(len(hint), 8)]), "\"\r")), "sep=")
	if hinted && declared != "" && slices.Contains(candidates, rune(declared[0])) {
		candidates = []rune{rune(declared[0])}
	}
	best := -1
	for _, candidate := range candidates {
		if best >= 0 && (bytes.IndexByte(first.data, byte(candidate)) < 0 || candidate == ' ' && best > 0) {
			continue
		}
		var records []record
		// A syntax error ends the sample here, and is reported when the rows are read.
		_ = first.records(candidate, func(line int, cells []string) bool {
			if !hinted || line > 1 {
				records = append(records, record{line, slices.Clone(cells)})
			}
			return len(records) < headRecords
		})
		if score := agreement(records, o); score > best {
			separator, head, best = candidate, records, score
		}
	}
	return separator, head
}

// agreement counts the records that are split like the header.
func agreement(records []record, o Options) (count int) {
	index, known := findHeader(records, o)
	if index < 0 || len(records[index].cells) < 2 {
		return 0
	}
	for _, r := range records[index+1:] {
		if len(r.cells) == len(records[index].cells) {
			count += 2
		} else if len(r.cells) > 1 {
			count++
		}
	}
	if count == 0 && index < len(records)-1 {
		return 0
	}
	return count + known + 1
}
