package store_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"iolbench/internal/store"
	"iolbench/internal/testkit"
)

func fileOf(name, content string) store.File {
	return store.File{Name: name, Write: func(_ context.Context, w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}}
}

// wantTree holds all that is under a folder, with each file's content, to a list.
func wantTree(t *testing.T, root, want string) {
	t.Helper()
	var got []string
	testkit.Must(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if filepath.Base(path) == ".iolbench-export" {
			return err
		}
		if err == nil && !entry.IsDir() {
			path += "=" + testkit.Read(t, filepath.Join(root, path))
		}
		got = append(got, path)
		return err
	}))
	if strings.Join(got[1:], " ") != want {
		t.Errorf("got %q, want %s", got[1:], want)
	}
}

func TestAFolderIsReplacedWholeOrNotAtAll(t *testing.T) {
	root := t.TempDir()
	folder := store.Folder{Path: filepath.Join(root, "out")}
	full := errors.New("the disk is full")
	failing := []store.File{fileOf("a", "new"), {Name: "b", Write: func(context.Context, io.Writer) error { return full }}}
	testkit.Refuses(t, folder.Export(t.Context(), failing), "disk is full")
	wantTree(t, root, "")

	testkit.Must(t, folder.Export(t.Context(), []store.File{fileOf("a", "old"), fileOf("b", "old")}))
	next := []store.File{fileOf("a", "new")}
	testkit.Refuses(t, folder.Export(t.Context(), next), "exists")
	folder.Force = true
	testkit.Refuses(t, folder.Export(t.Context(), failing), "disk is full")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	testkit.Refuses(t, folder.Export(cancelled, next), "cancel")
	folder.Inputs = []string{filepath.Join(folder.Path, "b")}
	testkit.Refuses(t, folder.Export(t.Context(), next), "is an input")
	wantTree(t, root, "out out/a=old out/b=old")

	folder.Inputs = nil
	testkit.Must(t, folder.Export(t.Context(), next))
	wantTree(t, root, "out out/a=new")

	testkit.Must(t, os.WriteFile(filepath.Join(folder.Path, "letter"), []byte("mine"), 0o600))
	testkit.Refuses(t, folder.Export(t.Context(), next), "holds letter")
	wantTree(t, root, "out out/a=new out/letter=mine")
}

func TestAFileThatWasEditedOrNeverExportedIsKept(t *testing.T) {
	for _, wasExported := range []bool{true, false} {
		folder := store.Folder{Path: t.TempDir(), Force: true}
		files := []store.File{fileOf("table-1.csv", "exported")}
		if wasExported {
			testkit.Must(t, folder.Export(t.Context(), files))
		}
		path := filepath.Join(folder.Path, "table-1.csv")
		testkit.Must(t, os.WriteFile(path, []byte("mine"), 0o600))
		testkit.Refuses(t, folder.Export(t.Context(), files), "holds table-1.csv")
		testkit.Contains(t, testkit.Read(t, path), "mine")
	}
}
