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

// Narrow is whether a picture is one column of a journal wide.
var Narrow = Declare(Setting{
	Flag: "columns", Value: "N", Default: "2", Section: Display,
	About:   "the width of a figure file, in a journal's columns",
	Choices: []Choice{{Value: "1", Note: "84 mm"}, {Value: "2", Note: "174 mm"}},
}, ParseIs("1"))

// Select narrows a page to the part and the panel that the settings name, and gives its pictures their width.
func Select(whole *page.Page, settings Settings) (*page.Page, error) {
	p := *whole
	p.Parts = slices.Clone(p.Parts)
	if err := selectPart(&p, Part.In(settings)); err != nil {
		return nil, err
	}
	if err := selectPanel(&p, Panel.In(settings)); err != nil {
		return nil, err
	}
	for i := range p.Parts {
		p.Parts[i].IsNarrow = Narrow.In(settings)
	}
	return &p, nil
}

func selectPart(p *page.Page, name string) error {
	if name == "" {
		return nil
	}
	var names []string
	for _, part := range p.Parts {
		names = append(names, part.Name)
	}
	if !slices.Contains(names, name) {
		listed := strings.Join(slices.Compact(names), ", ")
		return Usagef("--part: this view has no %q; it has %s", name, listed)
	}
	p.Parts = slices.DeleteFunc(p.Parts, func(part page.Part) bool { return part.Name != name })
	return nil
}

func selectPanel(p *page.Page, name string) error {
	if name == "" {
		return nil
	}
	found := false
	for i, part := range p.Parts {
		if part.Figure == nil {
			continue
		}
		panel, err := IndexOf(name, part.Figure.Names)
		if err != nil {
			return err
		}
		if panel >= 0 {
			p.Parts[i].Figure = page.Single(part.Figure.Plot(panel))
			found = true
		}
	}
	if !found {
		return Usagef("--item: no plot of this view has a panel for %q", name)
	}
	return nil
}
