package store_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"iolbench/internal/store"
	"iolbench/internal/testkit"
)

func alone(t *testing.T, path string) {
	t.Helper()
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}
func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	path, full := testkit.Write(t, "out.csv", "old"), errors.New("disk full")
	err := store.Export(t.Context(), path, nil, true, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return full
	})
	if !errors.Is(err, full) || testkit.Read(t, path) != "old" {
		t.Errorf("got %v", err)
	}
	alone(t, path)
}
