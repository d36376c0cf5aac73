package main

import (
	"context"
	"log"
	"math"
	"slices"
	"strings"

	"iolbench/internal/cli"
	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/loaders"
)

// file is a simulated file, read as the program reads one.
type file struct{ *study.Study }

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func open(csv []byte) file {
	input := study.Input{Sources: []loaders.Source{{Path: "simulated.csv", Data: csv}}}
	s, err := cli.Kinds.Open(context.Background(), input, study.Settings{})
	must(err)
	return file{s}
}

// show builds a view as the show command does. A flag is written "name=value".
func (f file) show(name string, flags ...string) *page.Page {
	var settings study.Settings
	for _, flag := range flags {
		name, value, _ := strings.Cut(flag, "=")
		var err error
		settings, err = cli.Kinds.Add(settings, name, value)
		must(err)
	}
	view, err := f.View(name)
	must(err)
	p, err := f.Show(context.Background(), view, settings)
	must(err)
	return p
}

// row is one row of a view's first table, which is what its CSV holds.
type row struct {
	table *page.Table
	index int
}

func rowsOf(p *page.Page) []row {
	for _, part := range p.Parts {
		if part.Table != nil {
			rows := make([]row, part.Table.Rows)
			for i := range rows {
				rows[i] = row{table: part.Table, index: i}
			}
			return rows
		}
	}
	log.Fatalf("%s has no table", p.View)
	return nil
}

func (r row) cell(key string) page.Cell {
	for _, column := range r.table.Columns {
		if column.Key == key {
			return column.Cell(r.index)
		}
	}
	log.Fatalf("there is no column %q", key)
	return page.Cell{}
}

func (r row) text(key string) string { return r.cell(key).Exact() }

// number is NaN for an empty cell.
func (r row) number(key string) float64 {
	if r.cell(key).Kind == page.Empty {
		return math.NaN()
	}
	x, _ := r.cell(key).Float() // a p-value too small for a float is 0, which is as good here
	return x
}

// covers says whether the row's interval holds a value. It is NaN if there is no interval.
func (r row) covers(truth float64) float64 {
	low, high := r.number("ci_low"), r.number("ci_high")
	if math.IsNaN(low) && math.IsNaN(high) {
		return math.NaN()
	}
	return indicator(!(truth < low) && !(truth > high)) // an open end is an empty cell
}

// says is whether a page's finding holds some words.
func says(p *page.Page, words string) float64 { return indicator(strings.Contains(p.Finding, words)) }

// isSignificant says whether one of a row's p-values is at most alpha. It is NaN if the row has none there.
func (r row) isSignificant(key string) float64 {
	if math.IsNaN(r.number(key)) {
		return math.NaN()
	}
	return indicator(r.number(key) <= alpha)
}

// find returns the first row that has some texts, which are given as key and text in turn.
func find(p *page.Page, keysAndTexts ...string) (row, bool) {
	for _, r := range rowsOf(p) {
		matches := true
		for pair := range slices.Chunk(keysAndTexts, 2) {
			matches = matches && r.text(pair[0]) == pair[1]
		}
		if matches {
			return r, true
		}
	}
	return row{}, false
}

func mustFind(p *page.Page, keysAndTexts ...string) row {
	r, found := find(p, keysAndTexts...)
	if !found {
		log.Fatalf("%s has no row with %q", p.View, keysAndTexts)
	}
	return r
}

// pairOf finds two formulas' row in the pairs view. The sign is -1 if it has them the other way round.
func pairOf(p *page.Page, a, b string) (r row, sign float64) {
	if r, found := find(p, "a", a, "b", b); found {
		return r, 1
	}
	return mustFind(p, "a", b, "b", a), -1
}

func rowsOfPart(p *page.Page, name string) []row {
	part := *p
	part.Parts = slices.DeleteFunc(slices.Clone(p.Parts), func(part page.Part) bool { return part.Name != name })
	return rowsOf(&part)
}
