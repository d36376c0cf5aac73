// Package studytest lets a test go from the text of a file to the cells of a view.
package studytest

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"strings"

	"pgregory.net/rapid"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/internal/testkit"
	"iolbench/loaders"
)

// Kit opens files with some kinds of study. A flag is written "name=value", or "name" for a switch.
type Kit struct{ Kinds study.Catalogue }

// Settings are those that some flags give.
func (k Kit) Settings(t rapid.TB, flags ...string) study.Settings {
	t.Helper()
	var settings study.Settings
	for _, flag := range flags {
		name, value, hasValue := strings.Cut(flag, "=")
		if !hasValue {
			value = "true"
		}
		var err error
		settings, err = k.Kinds.Add(settings, name, value)
		testkit.Must(t, err)
	}
	return settings
}

// Input makes files of some texts. They are called file1.csv, file2.csv and so on.
func Input(contents ...string) study.Input {
	input := study.Input{Digest: true}
	for i, content := range contents {
		source := loaders.Source{Path: fmt.Sprintf("file%d.csv", i+1), Data: append([]byte{}, content...)}
		input.Sources = append(input.Sources, source)
	}
	return input
}

// TryOpen reads some texts as one study.
func (k Kit) TryOpen(settings study.Settings, contents ...string) (*study.Study, error) {
	return k.Kinds.Open(context.Background(), Input(contents...), settings)
}

// Open reads some texts that need no flags as one study.
func (k Kit) Open(t rapid.TB, contents ...string) *study.Study {
	t.Helper()
	s, err := k.TryOpen(study.Settings{}, contents...)
	testkit.Must(t, err)
	return s
}

// TryShow builds a view as the show command does.
func (k Kit) TryShow(t rapid.TB, s *study.Study, name string, flags ...string) (*page.Page, error) {
	t.Helper()
	view, err := s.View(name)
	testkit.Must(t, err)
	return s.Show(context.Background(), view, k.Settings(t, flags...))
}

// Show builds a view that must work.
func (k Kit) Show(t rapid.TB, s *study.Study, name string, flags ...string) *page.Page {
	t.Helper()
	p, err := k.TryShow(t, s, name, flags...)
	testkit.Must(t, err)
	return p
}

// Row is a table's cells by their columns' keys.
type Row map[string]page.Cell

// Text is a cell at full precision.
func (r Row) Text(key string) string { return r[key].Exact() }

// Number is a number or a p-value, or NaN for any other cell.
func (r Row) Number(key string) float64 {
	if x, ok := r[key].Float(); ok {
		return x
	}
	return math.NaN()
}

// Rows returns those of a page's table with a name, or for "" of its first table.
func Rows(t rapid.TB, p *page.Page, name string) []Row {
	t.Helper()
	for _, part := range p.Parts {
		if part.Table == nil || name != "" && part.Name != name {
			continue
		}
		rows := make([]Row, part.Table.Rows)
		for i := range rows {
			rows[i] = Row{}
			for _, column := range part.Table.Exported() {
				rows[i][column.Key] = column.Cell(i)
			}
		}
		return rows
	}
	t.Fatalf("%s has no table %q", p.View, name)
	return nil
}

// By indexes rows by the texts of some columns, joined with a slash.
func By(rows []Row, keys ...string) map[string]Row {
	indexed := map[string]Row{}
	for _, row := range rows {
		var texts []string
		for _, key := range keys {
			texts = append(texts, row.Text(key))
		}
		indexed[strings.Join(texts, "/")] = row
	}
	return indexed
}

// RowsBy indexes the rows of one of a page's tables.
func RowsBy(t rapid.TB, p *page.Page, table string, keys ...string) map[string]Row {
	t.Helper()
	return By(Rows(t, p, table), keys...)
}

// Numbers returns several of a row's numbers.
func Numbers(row Row, keys ...string) []float64 {
	var values []float64
	for _, key := range keys {
		values = append(values, row.Number(key))
	}
	return values
}

// WantText fails unless a cell has exactly some text.
func WantText(t rapid.TB, row Row, key, want string) {
	t.Helper()
	if got := row.Text(key); got != want {
		t.Errorf("%s = %q, want %q", key, got, want)
	}
}

// WithFewSurgeons pools those of a synthetic file by tens, for a test whose work grows with their number.
func WithFewSurgeons(file []byte) string {
	return regexp.MustCompile(`,S(\d)\d,`).ReplaceAllString(string(file), ",S$1,")
}
