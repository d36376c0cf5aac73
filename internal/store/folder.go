package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"iolbench/stats/parallel"
)

// File is one of a folder's.
type File struct {
	Name  string
	Write Contents
}

// Folder is an export of several files, which appear together or not at all.
type Folder struct {
	Path   string
	Inputs []string
	Force  bool
}

// Real is the folder's absolute path, through any links. The folder need not exist, but its parent must.
func (f Folder) Real() (string, error) {
	path, err := filepath.Abs(f.Path)
	if err != nil {
		return "", err
	}
	real, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		real, err = filepath.EvalSymlinks(filepath.Dir(path))
		real = filepath.Join(real, filepath.Base(path))
	}
	return real, describe(f.Path, err)
}

// Check says whether the folder may be written. It must be new or empty, or with force hold
// nothing but an earlier export: it is replaced whole, so that no stale table stays among new ones.
func (f Folder) Check() error {
	real, err := f.Real()
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(real)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return describe(f.Path, err)
	}
	if isWorkingFolder(real) {
		return fmt.Errorf("%s is the working folder, which cannot be replaced; name a new folder", f.Path)
	}
	for _, entry := range entries {
		if err := Check(filepath.Join(f.Path, entry.Name()), f.Inputs, true); err != nil {
			return err
		}
		if isOwn, err := isAsExported(real, entry); err != nil {
			return describe(f.Path, err)
		} else if !isOwn {
			return fmt.Errorf("%s holds %s, which is no part of a report as it was written; name a new folder",
				f.Path, entry.Name())
		}
	}
	if len(entries) > 0 && !f.Force {
		return fmt.Errorf("%s: %w", f.Path, ErrExists)
	}
	return nil
}

func isWorkingFolder(path string) bool {
	folder, errFolder := os.Stat(path)
	working, errWorking := os.Stat(".")
	return errFolder == nil && errWorking == nil && os.SameFile(folder, working)
}

// Export writes a folder that only its owner can read. If it fails or ctx ends, nothing has changed.
func (f Folder) Export(ctx context.Context, files []File) (err error) {
	if err := f.Check(); err != nil {
		return err
	}
	real, err := f.Real()
	if err != nil {
		return err
	}
	staged, err := os.MkdirTemp(filepath.Dir(real), ".iolbench-*")
	if err != nil {
		return describe(f.Path, err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(staged)) }()
	failures, err := parallel.Map(ctx, len(files), func(i int) error {
		return replace(parallel.WithoutProgress(ctx), filepath.Join(staged, files[i].Name), files[i].Write)
	})
	// The first failure is enough, since a full disk fails every file alike.
	if err = cmp.Or(err, cmp.Or(failures...)); err != nil {
		return err
	}
	if err := writeManifest(staged, files); err != nil {
		return err
	}
	if err := f.Check(); err != nil { // a long export gives a file time to appear
		return err
	}
	return swap(staged, real)
}

// swap puts a folder in the place of another, if there is one. That is removed only once the new one stands.
func swap(staged, path string) error {
	old := staged + "-old"
	err := os.Rename(path, old)
	if errors.Is(err, fs.ErrNotExist) {
		return os.Rename(staged, path)
	} else if err != nil {
		return err
	}
	if err := os.Rename(staged, path); err != nil {
		return errors.Join(err, os.Rename(old, path))
	}
	return os.RemoveAll(old)
}
