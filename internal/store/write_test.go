package store_test

import (
	"context"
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
	err := store.Export(t.Context(), path, nil, true, func(_ context.Context, w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return full
	})
	if !errors.Is(err, full) || testkit.Read(t, path) != "old" {
		t.Errorf("got %v", err)
	}
	alone(t, path)
}

func TestACancelledExportDoesNotWaitForItsWriter(t *testing.T) {
	path := testkit.Write(t, "out.csv", "old")
	ctx, cancel := context.WithCancel(t.Context())
	err := store.Export(ctx, path, nil, true, func(_ context.Context, w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		cancel()
		<-t.Context().Done() // it heeds nothing until the test is over
		return err
	})
	if !errors.Is(err, context.Canceled) || testkit.Read(t, path) != "old" {
		t.Errorf("got %v", err)
	}
	alone(t, path)
}
