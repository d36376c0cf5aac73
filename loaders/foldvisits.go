package loaders

import (
	"cmp"
	"slices"

	"iolbench/internal/say"
	"iolbench/loaders/table"
)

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
		label := s.visitOf(c, times)
		heading := c.Heading
		if label < 0 || c.Role == Ignore {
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

// visitOf finds a column's place among the outcomes' times, or is -1 for one that holds at all of them.
// A header that only says before or after counts where the same quantity has a column for another time.
func (s *Sheet) visitOf(c *Column, times []When) int {
	when := c.When
	isAtAnotherTime := func(other *Column) bool { return c.hasSameQuantity(other) && other.When != c.When }
	if c.Role != nil && s.First(isAtAnotherTime) != nil {
		when = when.labelled()
	}
	return slices.IndexFunc(times, func(other When) bool { return when.Label != "" && other.Days == when.Days })
}

func (c *Column) hasSameQuantity(other *Column) bool {
	return other.Role == c.Role && other.Item == c.Item
}

// labelled names a time that is only before or after surgery.
func (w When) labelled() When {
	switch {
	case w.Label != "":
	case w.Phase == BeforeSurgery:
		w.Label, w.Days = "pre", -1
	case w.Phase == AfterSurgery:
		w.Label, w.Days = "post", 0.5
	}
	return w
}

// outcomeTimes lists the times in the headers of the outcomes, the earliest first.
// It is nil if the user has named the column to take, or if no one outcome has two.
func (s *Sheet) outcomeTimes() []When {
	outcomes := s.All(func(c *Column) bool { return c.Used() && c.Role.Outcome && c.Filled > 0 })
	var times []When
	isRepeated := false
	for i, c := range outcomes {
		isAssignedToo := func(other *Column) bool { return other != c && other.assigned && c.hasSameQuantity(other) }
		if c.assigned && !c.Role.Repeats && !slices.ContainsFunc(outcomes, isAssignedToo) {
			return nil
		}
		if c.When.Label == "" {
			continue
		}
		times = append(times, c.When)
		isRepeated = isRepeated || slices.ContainsFunc(outcomes[:i], func(other *Column) bool {
			return c.hasSameQuantity(other) && other.When.Label != "" && other.When.Days != c.When.Days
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
	s.Table, s.Columns = t, columnsOf(t)
	for position, c := range s.Columns {
		c.Heading = headings[position]
		c.examine()
	}
}
