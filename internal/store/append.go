package store

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"iolbench/loaders"
)

const patience = 10 * time.Second

// Append adds an entry's rows to a CSV file, which it makes if need be. The first
// record is the header, and the first keyColumns columns identify the entry.
// What the file already holds stays byte for byte.
func Append(path string, records [][]string, keyColumns int) error {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	unlock, err := lock(path)
	if err != nil {
		return describe(path, err)
	}
	defer unlock()
	existing, mode, err := readWritable(path)
	if err != nil {
		return describe(path, err)
	}
	rows := make([][]string, len(records))
	for i, record := range records {
		for _, cell := range record {
			rows[i] = append(rows[i], loaders.Defuse(cell))
		}
	}
	if len(existing) > 0 {
		if err := accepts(existing, rows, keyColumns); err != nil {
			return fmt.Errorf("%s is left as it is: %w", path, err)
		}
		rows = rows[1:]
	}
	return replace(path, mode, func(w io.Writer) error {
		writer := csv.NewWriter(w)
		writer.UseCRLF = bytes.Contains(existing, []byte("\r\n"))
		if _, err := w.Write(existing); err != nil {
			return err
		}
		if len(existing) > 0 && existing[len(existing)-1] != '\n' {
			rows = slices.Insert(rows, 0, nil) // ends the last line
		}
		return writer.WriteAll(rows)
	})
}

// readWritable opens the file for writing, so that a read-only one is refused, not replaced.
func readWritable(path string) ([]byte, fs.FileMode, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0o600, nil
	} else if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, 0, errors.Join(err, fmt.Errorf("%s is not a plain file", path))
	}
	content, err := io.ReadAll(file)
	return content, info.Mode().Perm(), err
}

// accepts says why a file cannot take the rows.
func accepts(existing []byte, rows [][]string, keyColumns int) error {
	reader := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(existing, []byte("\uFEFF"))))
	reader.FieldsPerRecord = -1
	header, _ := reader.Read()
	if !slices.EqualFunc(header, rows[0], func(a, b string) bool { return loaders.Key(a) == loaders.Key(b) }) {
		return fmt.Errorf("its columns are %.80q, and these entries need %q", strings.Join(header, ","), strings.Join(rows[0], ","))
	}
	records, err := reader.ReadAll()
	if err != nil {
		return err
	}
	key := rows[1][:keyColumns]
	if slices.ContainsFunc(records, func(record []string) bool {
		return slices.EqualFunc(record[:min(keyColumns, len(record))], key, strings.EqualFold)
	}) {
		return fmt.Errorf("it already has an entry for %s", strings.Join(slices.DeleteFunc(slices.Clone(key), func(s string) bool { return s == "" }), " "))
	}
	return nil
}

// lock keeps other terminals out until unlock. The lock is a file of its own,
// since the data file is replaced, and it is removed afterwards.
func lock(path string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")
	for {
		held := flock.New(name, flock.SetPermissions(0o666))
		if _, err := held.TryLockContext(ctx, 5*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
			return nil, fmt.Errorf("%s is being written by another terminal; try again", path)
		} else if err != nil {
			return nil, err
		}
		// The last holder may have removed the file between our opening and locking it.
		mine, _ := held.Stat()
		if current, err := os.Stat(name); err == nil && os.SameFile(mine, current) {
			return func() { _, _ = os.Remove(name), held.Unlock() }, nil
		}
		_ = held.Unlock()
	}
}
