package study

import (
	"iolbench/internal/page"
	"iolbench/internal/store"
)

// CheckPage begins the page of a check on one patient who was typed in.
func CheckPage(title string) *page.Page {
	return &page.Page{View: "check", Title: title, Basis: []string{"typed in"}}
}

// ReadingOf is how some settings have a file read that an entry is added to.
func ReadingOf(s Settings) store.Reading {
	return store.Reading{Columns: Columns.In(s), Encoding: Encoding.In(s)}
}
