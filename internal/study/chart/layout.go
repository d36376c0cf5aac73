package chart

import (
	"math"
	"slices"

	"iolbench/loaders"
)

// sheetOfEyes gathers the cells into a row for each eye and visit, and a column for each measure.
type sheetOfEyes struct {
	sheet *loaders.Sheet
	sides *loaders.Field
	// eyeOf is the first row of each row's eye and visit. It is nil if each row is an eye's already.
	eyeOf []int32

	firsts []int32   // the first old row of each new one
	rowsOf [][]int32 // the new rows of an eye, by its first old row; several if a measure comes twice
	into   []int     // each old row's new one

	items map[string]*item
	order []*item
}

// item is one measure's column in the making.
type item struct {
	name   string
	values []float64
	marks  []mark
}

// gatherEyes makes the data set's items of columns that have a row for each measure.
func gatherEyes(sheet *loaders.Sheet, columns []*cells) {
	data := sheet.Data
	s := &sheetOfEyes{sheet: sheet, sides: data.Field(loaders.Eye), items: map[string]*item{}}
	s.into = make([]int, data.Rows())
	if data.Has(loaders.Patient) {
		s.eyeOf = eyesOfRows(data)
		s.rowsOf = make([][]int32, data.Rows())
	}
	placed := make([]*item, len(columns))
	for row := range data.Rows() {
		for i, c := range columns {
			if name := c.measureAt(row); placed[i] == nil || placed[i].name != name {
				placed[i] = s.itemNamed(name)
			}
		}
		s.place(row, columns, placed)
	}
	s.finish()
}

func labelsOf(f *loaders.Field) []string {
	if f == nil {
		return nil
	}
	return f.Labels
}

func eyesOfRows(data *loaders.Dataset) []int32 {
	var fields []*loaders.Field
	for _, role := range []*loaders.Role{loaders.Patient, loaders.Eye, loaders.Visit, loaders.FollowUp} {
		fields = append(fields, data.Field(role))
	}
	if !data.Has(loaders.Eye) { // then a lens may tell two eyes apart
		fields = append(fields, data.Field(loaders.Lens), data.Field(loaders.Group))
	}
	firsts := firstAlike(data.Rows(), fields...)
	for row := range firsts {
		if fields[0].IsMissing(int32(row)) {
			firsts[row] = int32(row)
		}
	}
	return firsts
}

func (s *sheetOfEyes) itemNamed(name string) *item {
	if s.items[name] == nil {
		s.items[name] = &item{name: name}
		s.order = append(s.order, s.items[name])
	}
	return s.items[name]
}

func (it *item) at(row int32) float64 {
	if int(row) >= len(it.values) {
		return math.NaN()
	}
	return it.values[row]
}

func (it *item) grow(rows int) {
	for len(it.values) < rows {
		it.values, it.marks = append(it.values, math.NaN()), append(it.marks, noMark)
	}
}

// place puts an old row's cells in the first of its eye's rows that has room for them.
// A value that is there already is a copy, unless it could be the other eye's.
func (s *sheetOfEyes) place(row int, columns []*cells, items []*item) {
	isCopy := false
	hasRoom := func(to int32) bool {
		for i, c := range columns {
			there, own := items[i].at(to), c.values[row]
			isSame := there == own && (c.measures == nil || s.sides.Code(int32(row)) != loaders.NoLabel)
			isCopy = isSame && c.measures != nil
			if !isSame && !math.IsNaN(there+own) {
				return false
			}
		}
		return true
	}
	to := int32(len(s.firsts))
	if s.eyeOf != nil {
		own := &s.rowsOf[s.eyeOf[row]]
		if at := slices.IndexFunc(*own, hasRoom); at >= 0 {
			to = (*own)[at]
		} else {
			*own, isCopy = append(*own, to), false
		}
	}
	if int(to) == len(s.firsts) {
		s.firsts = append(s.firsts, int32(row))
	}
	s.into[row] = int(to)
	if isCopy {
		s.sheet.ListCopy(row, "the same acuity for this eye as on an earlier line")
	}
	for i, c := range columns {
		switch isEmpty := math.IsNaN(c.values[row]) && c.marks[row] == noMark; {
		case isEmpty:
		case c.marks[row] != unread || math.IsNaN(items[i].at(to)):
			items[i].grow(int(to) + 1)
			items[i].values[to], items[i].marks[to] = c.values[row], c.marks[row]
		}
	}
}

func (s *sheetOfEyes) finish() {
	data := s.sheet.Data
	if len(s.firsts) < data.Rows() {
		data.Merge(s.firsts, s.into)
	}
	for _, it := range s.order {
		if it.values == nil {
			continue
		}
		it.grow(data.Rows())
		addItem(data, it)
	}
}

func addItem(data *loaders.Dataset, it *item) {
	field := &loaders.Field{Name: it.name, Header: it.name, Numbers: it.values}
	data.Items = append(data.Items, field)
	for row, m := range it.marks {
		if m != noMark {
			setMark(data, field, row, markLabels[m])
		}
	}
}
