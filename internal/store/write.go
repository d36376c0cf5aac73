// Package store writes the only files that iolbench ever writes: exports, the bedside's
// entries, and its unsaved drafts. An export is written beside its target and then
// renamed, so that a crash or a full disk leaves the old file whole.
package store

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"iolbench/stats/parallel"
)

// ErrExists says that a file would be replaced without leave.
var ErrExists = errors.New("the file exists")

// Check says whether an export may go to path: never over an input, and over
// another file only with force.
func Check(path string, inputs []string, force bool) error {
	target, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	for _, input := range inputs {
		source, err := os.Stat(input)
		if input == "-" {
			source, err = os.Stdin.Stat()
		}
		if err == nil && os.SameFile(source, target) {
			return fmt.Errorf("%s is an input, and an input is never overwritten", path)
		}
	}
	switch {
	case !target.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file", path)
	case !force:
		return fmt.Errorf("%s: %w", path, ErrExists)
	}
	return nil
}

// Contents writes what a file holds.
type Contents = func(context.Context, io.Writer) error

// Export writes a file that only its owner can read. If ctx ends first, it returns at once and leaves nothing behind.
func Export(ctx context.Context, path string, inputs []string, force bool, write Contents) error {
	if err := Check(path, inputs, force); err != nil {
		return err
	}
	return replace(ctx, path, func(ctx context.Context, w io.Writer) error {
		if err := write(ctx, w); err != nil {
			return err
		}
		return Check(path, inputs, force) // a long export gives a file time to appear
	})
}

// replace writes a temporary file that only its owner can read, and renames it to path.
func replace(ctx context.Context, path string, write Contents) error {
	temporary, err := os.CreateTemp(filepath.Dir(path), ".iolbench-*")
	if err != nil {
		return describe(path, err)
	}
	defer os.Remove(temporary.Name())
	err = parallel.Promptly(ctx, func() error {
		buffered := bufio.NewWriterSize(temporary, 64<<10)
		if err := write(ctx, buffered); err != nil {
			return err
		}
		return errors.Join(buffered.Flush(), temporary.Sync())
	})
	if err = errors.Join(err, temporary.Close()); err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	return describe(path, err)
}

// describe names the user's file in an error, in place of a temporary one.
func describe(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, pathError.Err)
	}
	return err
}
