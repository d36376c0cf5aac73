// Package loaders reads users' files into typed records: bytes become a table,
// its columns get roles, and its cells become numbers and labels. Every cell
// that cannot be read is kept as a [Problem] with its line and column.
//
// It knows no kind of study. Each kind describes its files in a [Layout].
package loaders

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"iolbench/loaders/table"
	"iolbench/stats/order"
)

// Dataset is one or more files as records. It is never changed once loaded.
type Dataset struct {
	Kind string // the name of the layout that read it
	// OtherKinds are those of the other studies that the files hold.
	OtherKinds []string
	Files      []File   // that the rows came from
	Joined     []File   // that gave further columns
	Lines      []int32  // each row's line in its file
	Fields     []*Field // columns with a role under the role's name, the others under their header
	Items      []*Field // a column for each item to compare, where the file has such
	Problems   []Problem
	Notes      []string // how the files were read, where that was not plain
	// Timeline holds the order of the visits, if their dates give it.
	Timeline Timeline

	vocabulary *vocabulary
}

// File is where some of the rows came from.
type File struct {
	Path      string // as the user gave it
	Name      string // with no folder, and unlike any other file's
	Sheet     string // "" unless it is a workbook
	SHA256    string // "" unless it was asked for
	Synthetic bool
	IsJoined  bool
	FirstRow  int // in the data set
	Columns   []Mapping
}

// Mapping says how one column was read.
type Mapping struct {
	Header  string
	Role    *Role    // Ignore if the analysis does not use it
	As      string   // in words
	Preview []string // its first values

	Reference string // how --col names it by its number
	at        address
}

// NoRow is the row of a line that is not a data row.
const NoRow = table.NoRow

// Problem is a cell that could not be used, or a line that is not a data row.
type Problem struct {
	Kind   ProblemKind
	File   int // an index into the data set's sources
	Line   int
	Row    int    // or NoRow
	Column int    // from 1; 0 for the whole line
	Header string // of that column
	Text   string // of the cell
	Reason string
}

// ProblemKind says what sort of thing is wrong.
type ProblemKind uint8

// The kinds.
const (
	BadCell   ProblemKind = iota
	NotData               // a line that is no row of the study
	Title                 // a line above the header
	Copy                  // a row that the files have twice
	Unmatched             // a row for which a join found no partner, or several
)

// Sources lists the files of the rows, then those that are joined to them.
func (d *Dataset) Sources() []File { return slices.Concat(d.Files, d.Joined) }

// Source is the i-th of the sources.
func (d *Dataset) Source(i int) *File {
	if i < len(d.Files) {
		return &d.Files[i]
	}
	return &d.Joined[i-len(d.Files)]
}

// Reference is how --col names the column that a field was read from.
func (d *Dataset) Reference(f *Field) string {
	columns := d.Mappings()
	for i, m := range columns {
		if f.HasRole && m.Role.Name == f.Name || !f.HasRole && m.Header == f.Header {
			return referenceTo(columns, i)
		}
	}
	return f.Header
}

// Mappings lists the columns of the first file, and of the joined ones.
func (d *Dataset) Mappings() []Mapping {
	all := slices.Clone(d.Files[0].Columns)
	for _, file := range d.Joined {
		all = append(all, file.Columns...)
	}
	return all
}

// Rows is the number of data rows.
func (d *Dataset) Rows() int { return len(d.Lines) }

// Field returns the column with a role, or nil.
func (d *Dataset) Field(role *Role) *Field { return named(d.Fields, role.Name) }

// Has reports whether there is a column for each of the roles.
func (d *Dataset) Has(roles ...*Role) bool {
	return !slices.ContainsFunc(roles, func(role *Role) bool { return d.Field(role) == nil })
}

// Item returns the item with exactly this name, or nil.
func (d *Dataset) Item(name string) *Field { return named(d.Items, name) }

func named(fields []*Field, name string) *Field {
	if i := slices.IndexFunc(fields, func(f *Field) bool { return f.Name == name }); i >= 0 {
		return fields[i]
	}
	return nil
}

// Find returns the column that a user means: by role, header or alias, in any case or spacing.
func (d *Dataset) Find(name string) (*Field, error) {
	all, key := slices.Concat(d.Fields, d.Items), Key(name)
	byName := func(f *Field) bool { return f.Name == name }
	byKey := func(f *Field) bool { return key != "" && (Key(f.Name) == key || Key(f.Header) == key) }
	byAlias := func(f *Field) bool { return d.isAlias(name, f) }
	for _, matches := range []func(*Field) bool{byName, byKey, byAlias} {
		switch i := slices.IndexFunc(all, matches); {
		case i < 0:
		case all[i].Undecodable:
			return nil, fmt.Errorf("column %q %w", name, ErrUndecodable)
		default:
			return all[i], nil
		}
	}
	names := make([]string, len(all))
	for i, f := range all {
		names[i] = f.Name
	}
	return nil, fmt.Errorf("there is no column %q; the columns are %s", name, strings.Join(names, ", "))
}

func (d *Dataset) isAlias(name string, f *Field) bool {
	if d.vocabulary == nil {
		return false
	}
	roleOf := func(v *vocabulary, header string) *Role {
		heading, _ := v.lookUp([]Header{ParseHeader(header)})
		return heading.Role
	}
	if role := roleOf(d.vocabulary, name); role != nil {
		return role.Name == f.Name
	}
	// In a file of two studies, a filter on al serves the one that has no use for that column too.
	return !f.HasRole && slices.ContainsFunc(d.vocabulary.others, func(v *vocabulary) bool {
		return slices.Contains(d.OtherKinds, v.Name) && roleOf(v, name) != nil && roleOf(v, name) == roleOf(v, f.Header)
	})
}

// FileOf is the index of the file that a row came from.
func (d *Dataset) FileOf(row int32) int {
	return sort.Search(len(d.Files), func(i int) bool { return d.Files[i].FirstRow > int(row) }) - 1
}

// Synthetic reports whether any of the rows are made up.
func (d *Dataset) Synthetic() bool {
	return slices.ContainsFunc(d.Sources(), func(f File) bool { return f.Synthetic })
}

// Derive adds a field of numbers that a layout has computed.
func (d *Dataset) Derive(role *Role, numbers []float64) *Field {
	field := &Field{Name: role.Name, HasRole: true, Numbers: numbers}
	d.Fields = append(d.Fields, field)
	return field
}

// Note tells the user how something was read, formatted as by [fmt.Sprintf].
func (d *Dataset) Note(format string, a ...any) {
	if note := fmt.Sprintf(format, a...); !slices.Contains(d.Notes, note) {
		d.Notes = append(d.Notes, note)
	}
}

// Keep reduces the lines and columns to the given rows, in that order, for a layout that reshapes a file.
func (d *Dataset) Keep(rows []int32) {
	d.Lines = order.Gather(d.Lines, rows)
	for _, f := range slices.Concat(d.Fields, d.Items) {
		if f.IsLabel() {
			f.Codes = order.Gather(f.Codes, rows)
		} else {
			f.Numbers = order.Gather(f.Numbers, rows)
		}
	}
}

// Merge makes one row of several, for a layout that has a line for each of an eye's values. The old rows go
// into the new ones as given, and each new one begins with one of the firsts. A blank takes the value of the
// eye's other lines, and a column in which they differ is left blank.
func (d *Dataset) Merge(firsts []int32, into []int) {
	for _, f := range d.Fields {
		var mixed []int32
		for row, to := range into {
			switch own, first := int32(row), firsts[to]; {
			case own == first || f.IsMissing(own):
			case f.IsMissing(first):
				f.copyCell(first, own)
			case !areAlike([]*Field{f}, first, own):
				mixed = append(mixed, first)
			}
		}
		for _, row := range mixed {
			f.clearCell(row)
		}
	}
	for i, p := range d.Problems {
		if p.Row != NoRow {
			d.Problems[i].Row = into[p.Row]
		}
	}
	d.Keep(firsts)
}

// Drop takes rows, given in ascending order, out of the data, and lists each.
func (d *Dataset) Drop(rows []int32, kind ProblemKind, reason func(i int) string) {
	if len(rows) == 0 {
		return
	}
	before := func(row int) int {
		dropped, _ := slices.BinarySearch(rows, int32(row))
		return row - dropped
	}
	d.Problems = slices.DeleteFunc(d.Problems, func(p Problem) bool {
		_, isDropped := slices.BinarySearch(rows, int32(p.Row))
		return isDropped
	})
	for i, p := range d.Problems {
		if p.Row != NoRow {
			d.Problems[i].Row = before(p.Row)
		}
	}
	positions := make([]int, len(rows))
	for i, row := range rows {
		positions[i] = int(row)
		listed := Problem{Kind: kind, File: d.FileOf(row), Line: int(d.Lines[row]), Row: NoRow, Reason: reason(i)}
		d.Problems = append(d.Problems, listed)
	}
	for i := range d.Files {
		d.Files[i].FirstRow = before(d.Files[i].FirstRow)
	}
	d.Keep(table.Without(order.Identity(d.Rows()), positions))
}

// Where says on which line a row stands, and in which file if there are several.
func (d *Dataset) Where(row int32) string {
	if len(d.Files) == 1 {
		return fmt.Sprintf("line %d", d.Lines[row])
	}
	return fmt.Sprintf("line %d of file %d", d.Lines[row], d.FileOf(row)+1)
}

// ChangedIn reports whether one of the files has other contents in a later reading. Both need their digests.
func (d *Dataset) ChangedIn(later *Dataset) bool {
	return slices.ContainsFunc(d.Sources(), func(before File) bool {
		isAltered := func(now File) bool { return now.Path == before.Path && now.SHA256 != before.SHA256 }
		return slices.ContainsFunc(later.Sources(), isAltered)
	})
}
