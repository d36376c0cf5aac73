package loaders

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"iolbench/samples"
)

// Source is a file to read: a path, PATH#SHEET, sample:NAME, or bytes already read from a stream.
type Source struct {
	Path string
	Data []byte // nil unless it came from a stream

	pattern string // that it was found by, if any
}

const maxStream = 2 << 30

// NewSource takes a FILE argument. Standard input and pipes can be read only
// once, so they are read now and kept.
func NewSource(argument string, stdin io.Reader) (Source, error) {
	if argument == "-" {
		return readStream(argument, stdin)
	}
	// A path that cannot be examined gives its error when it is read.
	info, err := os.Stat(argument)
	if err != nil || info.Mode().IsRegular() || info.IsDir() {
		return Source{Path: argument}, nil
	}
	pipe, err := os.Open(argument)
	if err != nil {
		return Source{}, err
	}
	defer pipe.Close()
	return readStream(argument, pipe)
}

func readStream(path string, stream io.Reader) (Source, error) {
	data, err := io.ReadAll(io.LimitReader(stream, maxStream-1))
	if len(data) == maxStream-1 {
		err = fmt.Errorf("%s: a stream may hold %d GB at most; name a file instead",
			path, maxStream>>30)
	}
	return Source{Path: path, Data: data}, err
}

// Name is what to call the source on screen.
func (s Source) Name() string {
	if s.Path == "-" {
		return "stdin"
	}
	return filepath.Base(strings.TrimPrefix(s.Path, samples.Prefix))
}

// parts divides PATH#SHEET, unless a file has that whole name.
func (s Source) parts() (path, sheet string) {
	if s.Data != nil || isFile(s.Path) {
		return s.Path, ""
	}
	for at, r := range s.Path {
		if r == '#' && isFile(s.Path[:at]) {
			return s.Path[:at], s.Path[at+1:]
		}
	}
	return s.Path, ""
}

// OnDisk is the path of the file that the source is read from.
func (s Source) OnDisk() string {
	path, _ := s.parts()
	return path
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// JoinedSources finds what some values of --join stand for, beside the study's first file.
// Each is a file, PATH#SHEET, a pattern such as exports/*.csv, or a sheet of that first file.
func JoinedSources(first Source, names []string) []Source {
	var sources []Source
	for _, name := range names {
		source := Source{Path: name}
		matches, badPattern := filepath.Glob(name)
		switch {
		case isFile(source.OnDisk()):
		case badPattern == nil && matches != nil:
			for _, match := range matches {
				sources = append(sources, Source{Path: match, pattern: name})
			}
			continue
		case NamesASheet(first, name):
			source.Path = first.OnDisk() + "#" + name
		}
		sources = append(sources, source)
	}
	return sources
}

// NamesASheet reports whether a value of --join could be a sheet of the study's first file.
func NamesASheet(first Source, name string) bool {
	isWorkbook := strings.HasPrefix(strings.ToLower(filepath.Ext(first.OnDisk())), ".xls")
	return isWorkbook && filepath.Ext(name) == "" && !strings.ContainsAny(name, `/\*`) // which no sheet's name has
}

// Paths lists some sources as they were named.
func Paths(sources []Source) []string {
	var paths []string
	for _, source := range sources {
		paths = append(paths, source.Path)
	}
	return paths
}

// IsSample reports whether the source is one of the synthetic samples.
func (s Source) IsSample() bool { return strings.HasPrefix(s.Path, samples.Prefix) }

func (s Source) read(use func(file io.ReaderAt, size int64) error) error {
	if s.Data != nil {
		return use(bytes.NewReader(s.Data), int64(len(s.Data)))
	}
	if s.IsSample() {
		sample, found := samples.Find(s.Name())
		if !found {
			return errors.New("there is no such sample; iolbench samples lists them")
		}
		return use(strings.NewReader(sample.CSV), int64(len(sample.CSV)))
	}
	file, err := os.Open(s.OnDisk())
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return use(file, info.Size())
}
