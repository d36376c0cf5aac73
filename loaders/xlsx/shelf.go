package xlsx

import (
	"archive/zip"
	"io"
	"slices"
	"sync"
)

// Shelf remembers what has been read of some workbooks, so that to map a column
// anew does not read them again. The zero value is ready, and a nil one keeps nothing.
type Shelf struct {
	mutex sync.Mutex
	kept  map[string]*contents // by the workbook's name
}

// Open reads all but the sheets. It refuses a workbook that unpacks to more than so many bytes.
// What was read before under the same name is used again, unless the file has changed.
func (s *Shelf) Open(name string, file io.ReaderAt, size int64, limit uint64) (*Book, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, damaged(err)
	}
	book, err := newBook(archive, limit)
	if err != nil {
		return nil, err
	}
	stamps := stampsOf(archive)
	if kept := s.get(name); kept != nil && slices.Equal(kept.stamps, stamps) {
		book.contents = kept
		return book, nil
	}
	book.contents = &contents{stamps: stamps}
	if err := book.readContents(); err != nil {
		return nil, damaged(err)
	}
	s.put(name, book.contents)
	return book, nil
}

// stamp changes when a part of an archive does.
type stamp struct {
	name     string
	size     uint64
	checksum uint32
}

func stampsOf(archive *zip.Reader) []stamp {
	stamps := make([]stamp, len(archive.File))
	for i, part := range archive.File {
		stamps[i] = stamp{name: part.Name, size: part.UncompressedSize64, checksum: part.CRC32}
	}
	return stamps
}

func (s *Shelf) get(name string) *contents {
	if s == nil {
		return nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.kept[name]
}

func (s *Shelf) put(name string, c *contents) {
	if s == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.kept == nil {
		s.kept = map[string]*contents{}
	}
	s.kept[name] = c
}
