package loaders

import (
	"cmp"
	"slices"

	"iolbench/internal/say"
	"iolbench/loaders/table"
	"iolbench/stats/order"
)

// fold makes rows of columns that stand side by side: one for each eye, or for each visit.
type fold struct {
	table  *table.Table
	labels []string // of the sides or the visits
	groups []folded

	from   []int32 // the old row of each new one
	facets []int   // and its label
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
				f.facets = append(f.facets, label)
			}
		}
		if len(f.from) == before {
			f.from = append(f.from, int32(row))
			f.facets = append(f.facets, fallback)
		}
	}
}

// build makes the table, with a last column of the labels.
func (f *fold) build(role *Role) *table.Table {
	rowsOf := make([][]int32, len(f.labels))
	for label := range f.labels {
		rowsOf[label] = slices.Repeat([]int32{table.NoRow}, len(f.from))
	}
	for row, label := range f.facets {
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
	labels := table.Labels(role.Name, len(f.from), func(row int) string { return f.labels[f.facets[row]] })
	return f.table.Reshaped(order.Gather(f.table.Lines, f.from), append(columns, labels))
}

var sides = []string{"OD", "OS"}

// foldSides gives each eye its own row, where a known quantity has a column for each side.
// If a column names the operated eye, only that one is taken.
func (l *loading) foldSides(t *table.Table) *table.Table {
	f := pairSides(t)
	isKnownPair := func(g folded) bool {
		if g.shared != nil || slices.Contains(g.byLabel, nil) {
			return false
		}
		return l.roleOf(g.header, addressesOf(g.byLabel[0], l.files)...) != nil || len(f.groups) < len(t.Columns)-1
	}
	if !slices.ContainsFunc(f.groups, isKnownPair) {
		return t
	}
	operated := l.identify(t).best(Eye)
	f.chooseRows(func(row, label int) bool {
		if operated == nil {
			return true
		}
		named := slices.Index(sides, EyeLabel(operated.Cells.Text(row)))
		return named < 0 || named == label
	})
	if operated == nil {
		return f.build(Eye)
	}
	f.groups = slices.DeleteFunc(f.groups, func(g folded) bool { return g.shared == operated.Cells })
	folded := f.build(Eye)
	folded.Columns[len(f.groups)].Origins = operated.Cells.Origins
	return folded
}

func pairSides(t *table.Table) *fold {
	f := &fold{table: t, labels: sides}
	count := map[string]int{}
	for _, c := range t.Columns {
		if side, rest := CutSide(c.Header); side != "" {
			count[Key(rest)]++
		}
	}
	for i := range t.Columns {
		c := &t.Columns[i]
		side, rest := CutSide(c.Header)
		// A letter is a side only beside its opposite: Haigis-L is a formula.
		if side == "" || rest == "" || count[Key(rest)] < 2 && len(Key(c.Header))-len(Key(rest)) == 1 {
			f.share(c)
		} else {
			f.place(c, Key(rest), rest, slices.Index(sides, side))
		}
	}
	return f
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

// IsSided reports whether the column's cells stood under a header that names an eye.
func (c *Column) IsSided() bool {
	side, _ := CutSide(c.Origin().Header)
	return side != ""
}

// foldVisits gives each visit its own row, where an outcome has columns for several times.
func (s *Sheet) foldVisits() {
	times := s.outcomeTimes()
	if len(times) < 2 {
		return
	}
	f := &fold{table: s.Table}
	for _, when := range times {
		f.labels = append(f.labels, when.Label)
	}
	var headings []Heading
	for _, c := range s.Columns {
		label := slices.IndexFunc(times, func(when When) bool { return when.Days == c.When.Days })
		heading := c.Heading
		if c.When.Label == "" || label < 0 || c.Role == Ignore {
			f.share(c.Cells)
		} else {
			untimed := withoutText(c.Header, c.When.Label)
			key := Key(untimed)
			if c.Role != nil {
				key = c.Role.Name + " " + c.Item
			}
			f.place(c.Cells, key, untimed, label)
			heading.When = When{Phase: AfterSurgery}
		}
		if len(headings) < len(f.groups) {
			headings = append(headings, heading)
		}
	}
	f.chooseRows(func(int, int) bool { return true })
	s.replaceTable(f.build(Visit), append(headings, Heading{Role: Visit, rank: assignedRank}))
	s.Data.Note("The columns for %s are read as visits.", say.And(f.labels))
}

// outcomeTimes lists the times in the headers of the outcomes, the earliest first.
// It is nil if the user has named the column to take, or if no one outcome has two.
func (s *Sheet) outcomeTimes() []When {
	outcomes := s.All(func(c *Column) bool { return c.Used() && c.Role.Outcome && c.Filled > 0 })
	var times []When
	isRepeated := false
	for i, c := range outcomes {
		isTwin := func(other *Column) bool { return other.Role == c.Role && other.Item == c.Item }
		if c.assigned && !c.Role.Repeats && !slices.ContainsFunc(outcomes, func(other *Column) bool {
			return other != c && other.assigned && isTwin(other)
		}) {
			return nil
		}
		if c.When.Label == "" {
			continue
		}
		times = append(times, c.When)
		isRepeated = isRepeated || slices.ContainsFunc(outcomes[:i], func(other *Column) bool {
			return isTwin(other) && other.When.Label != "" && other.When.Days != c.When.Days
		})
	}
	if !isRepeated {
		return nil
	}
	slices.SortStableFunc(times, func(a, b When) int { return cmp.Compare(a.Days, b.Days) })
	return slices.CompactFunc(times, func(a, b When) bool { return a.Days == b.Days })
}

// replaceTable takes a table that is made of the sheet's own, with a heading for each column.
func (s *Sheet) replaceTable(t *table.Table, headings []Heading) {
	s.Table, s.Columns = t, nil
	for position, heading := range headings {
		cells := &t.Columns[position]
		c := &Column{Heading: heading, Header: cells.Header, Position: position, Cells: cells, table: t}
		c.examine()
		s.Columns = append(s.Columns, c)
	}
}
