package study

import (
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/loaders"
)

// sortTables orders each of a page's tables that has the column which --sort names.
func sortTables(p *page.Page, by string) error {
	if by == "" {
		return nil
	}
	name, descending := strings.CutPrefix(by, "-")
	var keys []string
	sorted := false
	for i, part := range p.Parts {
		t := part.Table
		if t == nil {
			continue
		}
		var names []string
		for _, column := range t.Columns {
			names = append(names, column.Name())
		}
		for _, column := range t.Exported() {
			keys = append(keys, column.Key)
		}
		// A key and a title that differ only in case are one column, so the first will do.
		column := slices.Index(names, name)
		if column < 0 {
			column = slices.IndexFunc(names, func(other string) bool { return sameKey(name, other) })
		}
		if column >= 0 {
			p.Parts[i].Table = t.Sorted(t.Columns[column], descending)
			sorted = true
		}
	}
	if keys == nil {
		return Usagef("--sort: this view has no table")
	}
	if !sorted {
		return Usagef("--sort: this view has no column %q; it has: %s", name, strings.Join(keys, ", "))
	}
	return nil
}

func sameKey(a, b string) bool { return loaders.Key(a) != "" && loaders.Key(a) == loaders.Key(b) }
