package study

import (
	"math"
	"slices"
	"strconv"

	"iolbench/internal/page"
	"iolbench/loaders"
)

// Fact is one line of a record: a name, and a value for each of the record's columns.
type Fact struct {
	Name  string
	Value func(column int) string
}

// Facts lists what the wanted fields say in each of some rows, as it may be printed.
func (r *Request) Facts(rows []int32, isWanted func(*loaders.Field) bool) []Fact {
	var facts []Fact
	for _, field := range r.Data.Fields {
		if isWanted(field) && slices.ContainsFunc(rows, func(row int32) bool { return !field.IsMissing(row) }) {
			value := func(column int) string { return r.shownCell(field, rows[column]) }
			facts = append(facts, Fact{Name: field.Name, Value: value})
		}
	}
	return facts
}

func (r *Request) shownCell(field *loaders.Field, row int32) string {
	const digits = 8 // fewer than a derived number's rounding error has
	switch {
	case field.IsMissing(row):
		return ""
	case field.IsLabel():
		return r.ShownLabel(field, field.Code(row))
	case r.anonymous() && !r.isKnown(field):
		return Withheld
	}
	x := field.Numbers[row]
	if x == math.Trunc(x) {
		return page.Num(x).Exact()
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

// Record is the table of some facts, under a title for each of their columns.
func Record(titles []string, facts []Fact) *page.Table {
	table := &page.Table{Rows: len(facts)}
	table.Columns = append(table.Columns, page.Texts("fact", "Fact", func(row int) string { return facts[row].Name }))
	for column, title := range titles {
		value := func(row int) string { return facts[row].Value(column) }
		table.Columns = append(table.Columns, page.Texts(title, title, value))
	}
	return table
}

// Evidence offers a page that rests on the request's data.
func (r *Request) Evidence(build func() *page.Page) page.Evidence {
	return func() *page.Page {
		p := build()
		p.View = "evidence"
		p.Basis = []string{r.Name()}
		p.Synthetic = r.Data.Synthetic()
		return p
	}
}
