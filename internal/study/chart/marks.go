package chart

import (
	"slices"

	"iolbench/internal/va"
	"iolbench/loaders"
)

// mark says what stood in a cell in place of an acuity from a chart: a place in [va.OffChart], or one of these.
type mark = int8

const (
	noMark = mark(loaders.NoLabel)
	unread = mark(len(va.OffChart))
)

// markLabels name the marks, by their value.
var markLabels = append(va.OffChart[:len(va.OffChart):len(va.OffChart)], "unread")

// marksName is the name of the field that says which of a measure's cells were off the chart, or unread.
func marksName(measure string) string { return measure + " mark" }

// marksField is that field of an item, or nil if all its cells are plain acuities. It keeps the item's first name.
func marksField(data *loaders.Dataset, item *loaders.Field) *loaders.Field {
	at := slices.IndexFunc(data.Fields, func(f *loaders.Field) bool { return f.Name == marksName(item.Header) })
	if at < 0 {
		return nil
	}
	return data.Fields[at]
}

// setMark records what stood in one of an item's cells.
func setMark(data *loaders.Dataset, item *loaders.Field, row int, mark string) {
	marks := marksField(data, item)
	if marks == nil {
		marks = &loaders.Field{Name: marksName(item.Header), Codes: slices.Repeat([]int32{loaders.NoLabel}, data.Rows())}
		data.Fields = append(data.Fields, marks)
	}
	if !slices.Contains(marks.Labels, mark) {
		marks.Labels = append(marks.Labels, mark)
	}
	marks.Codes[row] = int32(slices.Index(marks.Labels, mark))
}

// countMarks counts some rows' cells by their marks.
func (m *measure) countMarks(rows []int32) (counts [unread + 1]int) {
	for i := 0; m.marks != nil && i < len(rows); i++ {
		if at := slices.Index(markLabels, m.marks.Label(rows[i])); at >= 0 {
			counts[at]++
		}
	}
	return counts
}

// offChart counts those of some rows that are CF, HM, LP or NLP.
func (m *measure) offChart(rows []int32) (count int) {
	counts := m.countMarks(rows)
	for _, n := range counts[:unread] {
		count += n
	}
	return count
}
