package loaders

import (
	"slices"

	"iolbench/loaders/table"
	"iolbench/stats/order"
)

// fold makes rows of columns that stand side by side: one for each eye, or for each visit.
type fold struct {
	table  *table.Table
	labels []string // of the sides or the visits
	groups []folded

	from    []int32 // the old row of each new one
	labelOf []int   // and its label, as an index into labels
}

// folded is the columns that become one.
type folded struct {
	key     string
	header  string
	shared  *table.Column   // for every label alike, or else nil
	byLabel []*table.Column // nil where a label has none
}

// share keeps a column that holds for all the labels.
func (f *fold) share(c *table.Column) {
	f.groups = append(f.groups, folded{header: c.Header, shared: c})
}

// place puts a column with the others that have its key, unless one of those has its label too.
func (f *fold) place(c *table.Column, key, header string, label int) {
	at := slices.IndexFunc(f.groups, func(g folded) bool {
		return g.shared == nil && g.key == key && g.byLabel[label] == nil
	})
	if at < 0 {
		at = len(f.groups)
		f.groups = append(f.groups, folded{key: key, header: header, byLabel: make([]*table.Column, len(f.labels))})
	}
	f.groups[at].byLabel[label] = c
}

// chooseRows takes each row's wanted labels that have a value. A row with none is kept once, to be accounted for.
func (f *fold) chooseRows(wanted func(row, label int) bool) {
	for row := range f.table.Rows() {
		before, fallback := len(f.from), 0
		for label := range f.labels {
			if !wanted(row, label) {
				continue
			}
			fallback = label
			hasValue := func(g folded) bool {
				return g.shared == nil && g.byLabel[label] != nil && !g.byLabel[label].IsBlank(row)
			}
			if slices.ContainsFunc(f.groups, hasValue) {
				f.from = append(f.from, int32(row))
				f.labelOf = append(f.labelOf, label)
			}
		}
		if len(f.from) == before {
			f.from = append(f.from, int32(row))
			f.labelOf = append(f.labelOf, fallback)
		}
	}
}

// build makes the table, with a last column of the labels.
func (f *fold) build(role *Role) *table.Table {
	rowsOf := make([][]int32, len(f.labels))
	for label := range f.labels {
		rowsOf[label] = slices.Repeat([]int32{table.NoRow}, len(f.from))
	}
	for row, label := range f.labelOf {
		rowsOf[label][row] = f.from[row]
	}
	var columns []table.Column
	for _, g := range f.groups {
		var picks []table.Pick
		if g.shared != nil {
			picks = append(picks, table.Pick{Table: f.table, Column: g.shared, Rows: f.from})
		}
		for label, c := range g.byLabel {
			if c != nil {
				picks = append(picks, table.Pick{Table: f.table, Column: c, Rows: rowsOf[label]})
			}
		}
		columns = append(columns, table.Gather(g.header, picks...))
	}
	labels := table.Labels(role.Name, len(f.from), func(row int) string { return f.labels[f.labelOf[row]] })
	return f.table.Reshaped(order.Gather(f.table.Lines, f.from), append(columns, labels))
}

// IsFolded reports whether some line of the file has become several rows.
func (s *Sheet) IsFolded() bool {
	lines := s.Table.Lines
	for row := 1; row < len(lines); row++ {
		if lines[row] == lines[row-1] {
			return true
		}
	}
	return false
}
