package loaders

import (
	"cmp"
	"slices"

	"iolbench/loaders/table"
)

// Sheet is one table as one layout sees it, on its way to being a data set.
type Sheet struct {
	Table   *table.Table
	Columns []*Column
	Data    *Dataset

	vocabulary *vocabulary
	files      []File // every source, by the number that its columns' origins give
	questions  []Question
	failure    error // the first cell that makes the whole file unusable
}

func newSheet(t *table.Table, files []File, v *vocabulary) *Sheet {
	data := &Dataset{Kind: v.Name, Files: []File{files[t.File]}, vocabulary: v}
	s := &Sheet{Table: t, Data: data, vocabulary: v, files: files}
	s.Columns = columnsOf(t)
	for _, c := range s.Columns {
		c.Heading = v.read(c.Header, addressesOf(c.Cells, files)...)
		if c.IsJoined() && c.Role != nil && !c.Role.Outcome && !c.assigned {
			c.rank += joinedRank
		}
		c.examine()
	}
	return s
}

// columnsOf gives a table's columns, still to be headed and examined.
func columnsOf(t *table.Table) []*Column {
	sampled := sampledRows(t.Rows())
	columns := make([]*Column, len(t.Columns))
	for position := range columns {
		cells := &t.Columns[position]
		columns[position] = &Column{Header: cells.Header, Position: position, Cells: cells, table: t, sampled: sampled}
	}
	return columns
}

func addressesOf(cells *table.Column, files []File) []address {
	addresses := make([]address, len(cells.Origins))
	for i, origin := range cells.Origins {
		addresses[i] = address{file: &files[origin.File], position: origin.Position, header: origin.Header}
	}
	return addresses
}

// All returns the columns that pass a test, or nil.
func (s *Sheet) All(passes func(*Column) bool) []*Column {
	var passed []*Column
	for _, c := range s.Columns {
		if passes(c) {
			passed = append(passed, c)
		}
	}
	return passed
}

// FileHeaders lists the headers of one of the files, by the number in its columns' origins.
func (s *Sheet) FileHeaders(file int) []string {
	var headers []string
	for _, m := range s.files[file].Columns {
		headers = append(headers, m.Header)
	}
	return headers
}

// Reference is how --col names a column.
func (s *Sheet) Reference(c *Column) string {
	origin := c.Origin()
	if origin.Position < 0 {
		return c.Header
	}
	columns := s.files[origin.File].Columns
	if origin.File != s.Table.File {
		columns = slices.Concat(columns, s.files[s.Table.File].Columns)
	} else {
		columns = slices.Concat(columns, joinedColumns(s.files))
	}
	return referenceTo(columns, origin.Position)
}

func joinedColumns(files []File) []Mapping {
	var columns []Mapping
	for _, file := range files {
		if file.IsJoined {
			columns = append(columns, file.Columns...)
		}
	}
	return columns
}

// With returns the first column that has a role, or nil.
func (s *Sheet) With(role *Role) *Column {
	return s.First(func(c *Column) bool { return c.Role == role })
}

// Has reports whether some column has each of the roles.
func (s *Sheet) Has(roles ...*Role) bool {
	return !slices.ContainsFunc(roles, func(role *Role) bool { return s.With(role) == nil })
}

// First returns the first column that passes a test, or nil.
func (s *Sheet) First(passes func(*Column) bool) *Column {
	if i := slices.IndexFunc(s.Columns, passes); i >= 0 {
		return s.Columns[i]
	}
	return nil
}

// LensOfNumbers returns a column that is headed IOL and holds numbers, or nil.
// Those are powers, though the header could as well stand over models.
func (s *Sheet) LensOfNumbers() *Column {
	if c := s.With(Lens); c != nil && c.Named("iol") && c.Numeric() {
		return c
	}
	return nil
}

// Distinct reports whether most of a column's first cells differ from all the others.
func (s *Sheet) Distinct(c *Column) bool {
	rows := min(s.Table.Rows(), SampleRows)
	seen := map[string]bool{}
	for row := range rows {
		seen[c.Cells.Text(row)] = true
	}
	return len(seen) > 1 && 2*len(seen) > rows
}

// read has the layout read the columns.
func (s *Sheet) read() (*Dataset, error) {
	s.foldVisits()
	s.findVisit()
	s.settleRoles()
	if err := cmp.Or(s.checkColumns(), s.checkSections()); err != nil {
		return nil, err
	}
	err := s.vocabulary.Read(s)
	if err = cmp.Or(s.failure, err); err != nil {
		return nil, err
	}
	if s.HasQuestions() {
		return nil, s.unclear()
	}
	s.describeColumns()
	s.noteHidden()
	data := s.Data
	data.Problems = append(data.Problems, skippedLines(s.Table)...)
	data.Files[0].Synthetic = data.Files[0].Synthetic || slices.ContainsFunc(data.Fields, saysSynthetic)
	return data, nil
}

func saysSynthetic(f *Field) bool {
	isSynthetic := func(label string) bool { return Key(label) == "synthetic" }
	return Key(f.Name) == "source" && slices.ContainsFunc(f.Labels, isSynthetic)
}

func skippedLines(t *table.Table) []Problem {
	var problems []Problem
	for _, skip := range t.Skipped {
		problem := Problem{Kind: NotData, File: t.File, Line: skip.Line, Row: NoRow, Reason: skip.Reason}
		if skip.Reason == table.AboveHeader {
			problem.Kind = Title
		}
		problems = append(problems, problem)
	}
	return problems
}

// describeColumns tells the data set's files what became of each of their columns.
func (s *Sheet) describeColumns() {
	files := slices.Clone(s.files)
	for i := range files {
		if i == s.Table.File || files[i].IsJoined {
			files[i].Columns = slices.Clone(files[i].Columns)
		}
	}
	for _, c := range s.Columns {
		for _, origin := range c.Cells.Origins {
			m := &files[origin.File].Columns[origin.Position]
			m.Role = cmp.Or(c.Role, Ignore)
			m.As = cmp.Or(c.As, m.Role.About)
		}
	}
	s.Data.Files[0].Columns = files[s.Table.File].Columns
	s.Data.Joined = slices.DeleteFunc(files, func(f File) bool { return !f.IsJoined })
}
