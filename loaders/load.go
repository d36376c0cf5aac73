package loaders

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"iolbench/loaders/table"
	"iolbench/samples"
)

// Values says what bare formula columns hold.
type Values string

// The kinds of value. The zero value leaves it to the headers.
const (
	Errors      Values = "errors"
	Predictions Values = "predicted"
)

// Options say how to read files.
type Options struct {
	Columns         []Assignment
	Values          Values
	Sheet, Encoding string
	Digest          bool // compute each file's SHA-256
}

// Source is a file to read: a path, sample:NAME, or bytes already read from a stream.
type Source struct {
	Path string
	Data []byte
}

const maxStream = 2 << 30

// NewSource takes a FILE argument. Standard input and pipes can be read only
// once, so they are read now and kept.
func NewSource(argument string, stdin io.Reader) (Source, error) {
	if argument != "-" {
		if info, err := os.Stat(argument); err != nil || info.Mode().IsRegular() || info.IsDir() {
			return Source{Path: argument}, nil
		}
		pipe, err := os.Open(argument)
		if err != nil {
			return Source{}, err
		}
		defer pipe.Close()
		stdin = pipe
	}
	data, err := io.ReadAll(io.LimitReader(stdin, maxStream-1))
	if len(data) == maxStream-1 {
		err = fmt.Errorf("%s: a stream may hold %d GB at most; name a file instead", argument, maxStream>>30)
	}
	return Source{argument, data}, err
}

// Name is what to call the source on screen.
func (s Source) Name() string {
	if s.Path == "-" {
		return "stdin"
	}
	return filepath.Base(strings.TrimPrefix(s.Path, samples.Prefix))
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
	file, err := os.Open(s.Path)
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

// UnclearError says that the user must say what some columns are.
type UnclearError struct {
	Question    string
	Hint        string // the flag to give
	Columns     []Mapping
	Column      int  // the one in doubt, from 0
	Guess       Role // the best guess for it
	AboutValues bool // the question is whether formula columns hold errors or predictions
}

func (e *UnclearError) Error() string { return e.Question + "; " + e.Hint }

// Load reads the sources, and stacks them if there are several.
func Load(ctx context.Context, sources []Source, o Options) (*Dataset, error) {
	parts, rows := make([]*Dataset, len(sources)), 0
	for i, source := range sources {
		err := source.read(func(file io.ReaderAt, size int64) (err error) {
			parts[i], err = load(ctx, source, file, size, o)
			return err
		})
		if err == nil {
			rows += parts[i].Rows()
			err = table.CheckSize(rows, 1)
		}
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source.Path, err)
		}
	}
	if len(parts) == 1 {
		return parts[0], nil
	}
	return stack(parts, sources)
}

func load(ctx context.Context, source Source, file io.ReaderAt, size int64, o Options) (*Dataset, error) {
	t, err := table.Read(ctx, file, size, table.Options{Encoding: o.Encoding, Sheet: o.Sheet, Classify: o.classify, Qualifies: qualifies})
	if err != nil {
		return nil, err
	}
	origin := File{Name: source.Name(), Sheet: t.Sheet, Synthetic: source.IsSample()}
	if o.Digest {
		hash := sha256.New()
		if _, err := io.Copy(hash, io.NewSectionReader(file, 0, size)); err != nil {
			return nil, err
		}
		origin.SHA256 = hex.EncodeToString(hash.Sum(nil))
	}
	return interpret(t, origin, o)
}

func (o Options) classify(name string, position int) (known, label bool) {
	h := o.headerOf(name, position)
	return h.role != "" && h.role != Ignore, h.role.isLabel()
}

const assignedRank = -100

// headerOf is what a header says, unless the user has given its column a role.
func (o Options) headerOf(name string, position int) header {
	h := parseHeader(name)
	for _, a := range o.Columns {
		if a.Names(name, position) {
			h = header{role: a.Role, rank: assignedRank, formula: formulaName(name), known: true}
		}
	}
	return h
}
