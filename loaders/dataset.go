// Package loaders reads users' files into typed records: bytes become a table,
// its columns get roles, and its cells become numbers and labels. Every cell
// that cannot be read is kept as a [Problem] with its line and column.
package loaders

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"iolbench/loaders/table"
	"iolbench/stats/order"
)

// Kind is the kind of study that a file holds.
type Kind string

// The kinds of study.
const (
	Refraction Kind = "refraction"
	Acuity     Kind = "acuity"
)

// MaxFormulas is the limit on formula columns.
const MaxFormulas = 200

// Dataset is one or more files as records. It is never changed once loaded.
type Dataset struct {
	Kind     Kind
	Files    []File
	Lines    []int32  // each row's line in its file
	Fields   []*Field // columns with a role under the role's name, the others under their header
	Formulas []*Field // prediction errors that the file brings
	Scale    Role     // of an acuity stimulus: LogVA, LogMAR or Level
	Problems []Problem
	Notes    []string
}

// File is where some of the rows came from.
type File struct {
	Name, Sheet, SHA256 string
	Synthetic           bool
	FirstRow            int
	Columns             []Mapping
}

// Mapping says how one column was read.
type Mapping struct {
	Header  string
	Role    Role   // Ignore if the analysis does not use it
	As      string // in words
	Preview []string
}

// Problem is a cell that could not be used, or a line that is not a data row.
type Problem struct {
	File, Line   int
	Row          int // -1 if the line is not a data row
	Column       int // from 1; 0 for the whole line
	Field        string
	Header, Text string
	Reason       string
}

// Field is a column of numbers, where NaN is missing, or of labels.
type Field struct {
	Name, Header string
	Numbers      []float64
	Codes        []int32 // into Labels; -1 is missing
	Labels       []string
	Undecodable  bool
	Respelled    int // how many labels were typed in more than one way
}

// IsLabel reports whether the field holds labels.
func (f *Field) IsLabel() bool { return f.Numbers == nil }

// Code is the row's label code, or -1 if it has none or there is no such field.
func (f *Field) Code(row int32) int32 {
	if f == nil {
		return -1
	}
	return f.Codes[row]
}

// Label is the row's label, or "".
func (f *Field) Label(row int32) string {
	if code := f.Code(row); code >= 0 {
		return f.Labels[code]
	}
	return ""
}

// Number is the row's value, or NaN if it has none or there is no such field.
func (f *Field) Number(row int32) float64 {
	if f == nil {
		return math.NaN()
	}
	return f.Numbers[row]
}

// Rows is the number of data rows.
func (d *Dataset) Rows() int { return len(d.Lines) }

// Field returns the column with a role, or nil.
func (d *Dataset) Field(role Role) *Field { return named(d.Fields, string(role)) }

func named(fields []*Field, name string) *Field {
	if i := slices.IndexFunc(fields, func(f *Field) bool { return f.Name == name }); i >= 0 {
		return fields[i]
	}
	return nil
}

// Find returns the column that a user means: by role, header or alias, in any case or spacing.
func (d *Dataset) Find(name string) (*Field, error) {
	all := slices.Concat(d.Fields, d.Formulas)
	for _, matches := range []func(*Field) bool{
		func(f *Field) bool { return f.Name == name },
		func(f *Field) bool {
			return Key(name) != "" && (Key(f.Name) == Key(name) || Key(f.Header) == Key(name))
		},
		func(f *Field) bool { return f.Name == string(parseHeader(name).role) },
	} {
		if i := slices.IndexFunc(all, matches); i >= 0 && all[i].Undecodable {
			return nil, fmt.Errorf("column %q %s", name, undecodable)
		} else if i >= 0 {
			return all[i], nil
		}
	}
	names := make([]string, len(all))
	for i, f := range all {
		names[i] = f.Name
	}
	return nil, fmt.Errorf("there is no column %q; the columns are %s", name, strings.Join(names, ", "))
}

// FileOf is the index of the file that a row came from.
func (d *Dataset) FileOf(row int32) int {
	return sort.Search(len(d.Files), func(i int) bool { return d.Files[i].FirstRow > int(row) }) - 1
}

// Synthetic reports whether any of the rows are made up.
func (d *Dataset) Synthetic() bool {
	return slices.ContainsFunc(d.Files, func(f File) bool { return f.Synthetic })
}

// keep reduces the lines and fields to the given rows, in that order.
func (d *Dataset) keep(rows []int32) {
	d.Lines = order.Gather(d.Lines, rows)
	for _, f := range d.Fields {
		if f.IsLabel() {
			f.Codes = order.Gather(f.Codes, rows)
		} else {
			f.Numbers = order.Gather(f.Numbers, rows)
		}
	}
}

func missingNumbers(n int) []float64 { return slices.Repeat([]float64{math.NaN()}, n) }

// IsTitle reports whether the line stands above the header, so that it never was a row.
func (p Problem) IsTitle() bool { return p.Reason == table.AboveHeader }
