package chart

import (
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
	"iolbench/stats/order"
)

// rowLabels say which measure each row has, in a file with a row for each. It is nil for any other.
type rowLabels struct {
	fields []*loaders.Field
	steps  *loaders.Field // may be nil
	rows   int
	firsts []int32 // the first row with each row's labels
	named  int     // measures, so far
	// namesMeasures says that some label is plainly a measure's, so that one which is no measure's is of something else.
	namesMeasures bool
}

// readRowLabels takes those columns out of the data's fields, since a row will hold all its eye's measures.
func readRowLabels(sheet *loaders.Sheet) *rowLabels {
	data := sheet.Data
	labels := &rowLabels{steps: data.Field(defocusRole), rows: data.Rows()}
	data.Fields = slices.DeleteFunc(data.Fields, func(f *loaders.Field) bool { return f == labels.steps })
	for _, c := range sheet.All(func(c *loaders.Column) bool { return c.Role == measureRole }) {
		field := sheet.ReadLabels(c, c.Header)
		labels.fields = append(labels.fields, field)
		labels.namesMeasures = labels.namesMeasures || slices.ContainsFunc(field.Labels, isSureMeasure)
	}
	if labels.fields == nil && labels.steps == nil {
		return nil
	}
	labels.firsts = firstAlike(labels.rows, append(slices.Clone(labels.fields), labels.steps)...)
	return labels
}

// count is that of the measures which the rows have named.
func (l *rowLabels) count() int {
	if l == nil {
		return 0
	}
	return l.named
}

// measuresOf names the measure of each of a column's cells, or gives "" where the row does not say.
// A column that names its own measure, beside a row for each step, holds for the whole eye.
func (l *rowLabels) measuresOf(c *loaders.Column) []string {
	own := parseHeader(c.Header)
	if l == nil || l.fields == nil && own.isSure && !l.variesWithStep(c) {
		return nil
	}
	names := make([]string, l.rows)
	for row, first := range l.firsts {
		names[row] = names[first]
		if int(first) == row && l.named <= maxMeasures {
			names[row] = l.nameAt(first, c.Item)
			l.named++
		}
	}
	return names
}

// firstAlike is [loaders.FirstAlike] for fields of which the data may lack some, so that those are nil.
func firstAlike(rows int, fields ...*loaders.Field) []int32 {
	present := slices.DeleteFunc(slices.Clone(fields), func(f *loaders.Field) bool { return f == nil })
	return loaders.FirstAlike(present, rows)
}

// variesWithStep reports whether a column's cells mostly change from row to row, as those of a curve do.
func (l *rowLabels) variesWithStep(c *loaders.Column) bool {
	changes, rows := 0, min(l.rows, loaders.SampleRows)
	for row := 1; row < rows; row++ {
		if !c.Cells.IsBlank(row) && !c.Cells.IsBlank(row-1) && c.Cells.Text(row) != c.Cells.Text(row-1) {
			changes++
		}
	}
	return 3*changes > rows
}

func (l *rowLabels) nameAt(row int32, ofColumn string) string {
	var texts []string
	for _, f := range l.fields {
		if label := f.Label(row); label != "" && loaders.Key(label) != "defocus" {
			texts = append(texts, label)
		}
	}
	step := l.steps.Number(row)
	if texts == nil && math.IsNaN(step) && ofColumn == plainMeasure {
		return ""
	}
	label := strings.Join(texts, " ")
	p, isMeasure := parseName(label + " " + ofColumn)
	switch {
	case !math.IsNaN(step):
		p.base, p.step = "", order.Decimal(step)
	case l.namesMeasures && !slices.ContainsFunc(texts, namesAMeasure):
		return ""
	case !isMeasure:
		return label
	default:
		p.measureName = p.withTime()
	}
	return p.String()
}
