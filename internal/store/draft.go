package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"iolbench/stats/psychometric"
)

// Draft is what was typed at the bedside and not saved. It never holds the patient's label.
type Draft struct {
	Time  time.Time
	Forms map[string]Form // by the kind of study
}

// Form is one check's part of a [Draft].
type Form struct {
	Fields  map[string]string // by their labels
	Answers []psychometric.Level
}

// Drafts is the folder that keeps them.
type Drafts string

// Keep writes a draft that only its owner can read.
func (folder Drafts) Keep(draft Draft) error {
	if err := os.MkdirAll(string(folder), 0o700); err != nil {
		return err
	}
	name := fmt.Sprintf("unsaved-%s-%d.json", draft.Time.UTC().Format("20060102T150405"), os.Getpid())
	write := func(_ context.Context, w io.Writer) error { return json.NewEncoder(w).Encode(draft) }
	return replace(context.Background(), filepath.Join(string(folder), name), write)
}

// Take removes the oldest draft and returns it, or nil if there is none.
func (folder Drafts) Take() (*Draft, error) {
	names, err := fs.Glob(os.DirFS(string(folder)), "unsaved-*.json")
	if err != nil || names == nil {
		return nil, err
	}
	path := filepath.Join(string(folder), names[0])
	content, err := os.ReadFile(path)
	if err == nil {
		err = os.Remove(path)
	}
	if errors.Is(err, fs.ErrNotExist) { // another terminal has just taken it
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var draft Draft
	if err := json.Unmarshal(content, &draft); err != nil {
		return nil, err
	}
	return &draft, nil
}
