package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

// chunkSize is small for a small file, to use little fresh memory, and large for a large one, to wait for few turns.
func chunkSize(fileSize int64) int { return int(min(max(fileSize/64, 32<<10), 256<<10)) }

const (
	longestCell = 1 << 20
	longestLine = 16 << 20
)

// chunk is whole records, which can be parsed apart from the rest of the file.
type chunk struct {
	data      []byte
	firstLine int
}

// chunker cuts text into chunks, with every line ending in \n.
type chunker struct {
	source io.Reader
	size   int    // of a chunk, unless a record is longer
	rest   []byte // read, and not yet handed out
	lines  int
	ended  bool
}

// next returns the next chunk in the given buffer, or an empty one at the end.
func (c *chunker) next(buffer []byte) (chunk, error) {
	data, cut := append(buffer[:0], c.rest...), 0
	for cut == 0 && !c.ended {
		if len(data) > longestLine {
			return chunk{}, fmt.Errorf("line %d is longer than %d MB, so this is not a table", c.lines+1, longestLine>>20)
		}
		data = slices.Grow(data, max(c.size, len(data)))
		n, err := io.ReadFull(c.source, data[len(data):len(data)+max(c.size, len(data))])
		data = data[:len(data)+n]
		c.ended = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !c.ended {
			return chunk{}, err
		}
		data = unifyLineEnds(data)
		cut = lastRecordEnd(data)
	}
	if c.ended {
		cut = len(data)
	}
	c.rest = append(c.rest[:0], data[cut:]...)
	out := chunk{data[:cut], c.lines + 1}
	c.lines += bytes.Count(out.data, []byte{'\n'})
	return out, nil
}

// unifyLineEnds turns a lone \r into \n. A last \r may be half of \r\n, so it waits.
func unifyLineEnds(data []byte) []byte {
	for at := 0; ; at++ {
		next := bytes.IndexByte(data[at:], '\r')
		if at += next; next < 0 || at == len(data)-1 {
			return data
		}
		if data[at+1] != '\n' {
			data[at] = '\n'
		}
	}
}

// lastRecordEnd is the offset after the last line end outside quotes, or 0.
func lastRecordEnd(data []byte) int {
	last := bytes.LastIndexByte(data, '\n') + 1
	quotes := bytes.Count(data[:last], []byte{'"'})
	cut := last
	for cut > 0 && quotes%2 == 1 {
		previous := bytes.LastIndexByte(data[:cut-1], '\n') + 1
		quotes, cut = quotes-bytes.Count(data[previous:cut], []byte{'"'}), previous
	}
	if cut == 0 && last > longestCell { // a stray quote, not a quoted cell
		return last
	}
	return cut
}
