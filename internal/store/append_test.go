package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"iolbench/internal/store"
	"iolbench/internal/testkit"
	"iolbench/loaders"
)

var value = &loaders.Role{Name: "value", About: "a value", Aliases: "value"}

// entry is one of a made-up kind of study.
func entry(patient string) store.Entry {
	roles := []*loaders.Role{loaders.Patient, value}
	return store.Entry{
		Layout: loaders.Layout{
			Name: "values", Roles: roles, Saved: roles,
			Recognise: func(*loaders.Sheet) loaders.Evidence { return loaders.Certain },
			Read:      func(sheet *loaders.Sheet) error { sheet.ReadFields(); return nil },
		},
		Labels: map[*loaders.Role]string{loaders.Patient: patient},
		Fit: func(*loaders.Ledger) (store.Fitted, error) {
			return store.Fitted{Rows: []store.Row{{value: store.Number(-1.5)}}}, nil
		},
	}
}

func add(t *testing.T, path, patient string) error {
	_, err := store.Append(t.Context(), path, entry(patient), store.Reading{})
	return err
}

func TestAppendKeepsEveryByte(t *testing.T) {
	const before = "\uFEFFPatient,Value\r\n\"A\", 1.50"
	path := testkit.Write(t, "log.csv", before)
	testkit.Must(t, add(t, path, "=B"))
	testkit.Refuses(t, add(t, path, "a"), "already has an entry for a")
	if got := testkit.Read(t, path); got != before+"\r\n'=B,-1.5\r\n" {
		t.Errorf("got %q", got)
	}
	alone(t, path)
}

func TestAnEntryThatWouldChangeTheEarlierRowsIsRefused(t *testing.T) {
	const before = "patient;value\nA;1,250\n" // a decimal point would make this a thousand
	path := testkit.Write(t, "log.csv", before)
	testkit.Must(t, add(t, path, "B"))
	testkit.Contains(t, testkit.Read(t, path), "B;-1,5\n")

	path = testkit.Write(t, "log.csv", "patient\tvalue\nA\t1,250\n")
	testkit.Refuses(t, add(t, path, "B"), "would not be read as it is now")
}

// Each call opens the file anew, so goroutines contend as processes do.
func TestAppendsAtOnceLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log.csv")
	var writers sync.WaitGroup
	for i := range 24 {
		writers.Go(func() {
			if err := add(t, path, fmt.Sprint("P", i)); err != nil {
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

func TestADraftIsPrivateAndIsTakenOnce(t *testing.T) {
	folder := store.Drafts(filepath.Join(t.TempDir(), "cache"))
	testkit.Must(t, folder.Keep(store.Draft{Time: time.Now(), Forms: map[string]store.Form{"values": {}}}))
	files, err := os.ReadDir(string(folder))
	testkit.Must(t, err)
	info, err := files[0].Info()
	testkit.Must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
	for _, isThere := range []bool{true, false} {
		draft, err := folder.Take()
		testkit.Must(t, err)
		if (draft != nil) != isThere {
			t.Errorf("got %v", draft)
		}
	}
}
