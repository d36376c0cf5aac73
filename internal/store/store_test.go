package store_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"iolbench/internal/store"
	"iolbench/internal/testkit"
)

func entry(patient string) [][]string { return [][]string{{"patient", "value"}, {patient, "-1"}} }

func alone(t *testing.T, path string) {
	t.Helper()
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAppendKeepsEveryByte(t *testing.T) {
	const before = "\uFEFFPatient,Value\r\n\"A\", 1.50"
	path := testkit.Write(t, "log.csv", before)
	testkit.Must(t, store.Append(path, entry("=B"), 1))
	testkit.Contains(t, fmt.Sprint(store.Append(path, entry("A"), 1)), "already has an entry for A")
	testkit.Contains(t, fmt.Sprint(store.Append(path, [][]string{{"other"}, {"C"}}, 1)), "its columns are")
	if got := testkit.Read(t, path); got != before+"\r\n'=B,-1\r\n" {
		t.Errorf("got %q", got)
	}
	alone(t, path)
}

// Each call opens the lock anew, so goroutines contend as processes do.
func TestAppendsAtOnceLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log.csv")
	var writers sync.WaitGroup
	for i := range 24 {
		writers.Go(func() {
			if err := store.Append(path, entry(fmt.Sprint("P", i)), 1); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if got := testkit.Read(t, path); strings.Count(got, "\n") != 25 || strings.Count(got, "patient") != 1 {
		t.Errorf("got %q", got)
	}
	alone(t, path)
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
