package loaders

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/say"
)

// settleRoles leaves at most one column with each role that does not repeat.
func (s *Sheet) settleRoles() {
	for _, c := range s.Columns {
		switch {
		case c.Filled == 0:
			c.Ignore("it is empty")
		case c.Role == Age && !c.assigned && !c.Numeric():
			c.Heading = Heading{RuledOut: true} // classes, such as 60-69
		}
	}
	for _, c := range s.Columns {
		if c.Used() && !c.Role.Repeats {
			s.settle(c.Role)
		}
	}
}

// settle leaves a role to the column with the best header for it, and asks if several are as good.
func (s *Sheet) settle(role *Role) {
	holders := s.ranked(role)
	if len(holders) < 2 {
		return
	}
	best := holders[0]
	rivals := slices.DeleteFunc(slices.Clone(holders), func(c *Column) bool {
		isEarlier := !role.Outcome && c.When.Label != "" && c.When.Days < best.When.Days
		return c != best && (c.rank > best.rank || isEarlier || s.areAlike(best, c))
	})
	why := fmt.Sprintf("%q is the %s", best.Header, role.About)
	switch {
	case len(rivals) == 1:
	case role.Optional:
		why = fmt.Sprintf("%s could be the %s; --col %s=HEADER says which",
			say.Plural(len(rivals), "column"), role.About, role.Name)
		best.Ignore(why)
	default:
		if role.Outcome {
			slices.Reverse(rivals) // what came after surgery tends to stand further right
		}
		s.AskWhich(role, fmt.Sprintf("%d columns could be the %s", len(rivals), role.About), rivals...)
		best = rivals[0]
	}
	for _, c := range slices.DeleteFunc(holders, func(c *Column) bool { return c == best }) {
		if c.IsJoined() != best.IsJoined() && !role.Label && !role.Outcome {
			s.listDifferences(best, c)
		}
		c.Ignore(why)
		c.lost = role
	}
}

// listDifferences lists the rows in which a joined file has another number than the one that is used.
func (s *Sheet) listDifferences(used, other *Column) {
	const tolerance = 0.011 // just over the last of two decimals
	count := 0
	for row := range s.Table.Rows() {
		if x, y := s.Number(used, row), s.Number(other, row); math.Abs(x-y) > tolerance {
			origin, line := s.Table.PlaceOf(other.Cells, row)
			s.Data.Problems = append(s.Data.Problems, Problem{
				Kind: Unmatched, File: origin.File, Line: line, Row: NoRow,
				Column: origin.Position + 1, Header: origin.Header,
				Reason: fmt.Sprintf("it has %g, and line %d of the study has %g", y, s.Table.Lines[row], x),
			})
			count++
		}
	}
	if count > 0 {
		rows := say.Plural(count, "row")
		s.Data.Note("The joined file has another %s in %s, and the study's own is used.", used.Role.About, rows)
	}
}

// ranked lists the filled columns that have a role, the best first. Of two times the later is better.
func (s *Sheet) ranked(role *Role) []*Column {
	holders := s.All(func(c *Column) bool { return c.Role == role && c.Filled > 0 })
	slices.SortStableFunc(holders, func(a, b *Column) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.When.Days, a.When.Days))
	})
	return holders
}

// best is the column with the best header for a role, or nil.
func (s *Sheet) best(role *Role) *Column {
	if holders := s.ranked(role); len(holders) > 0 {
		return holders[0]
	}
	return nil
}

// areAlike reports whether two columns have the same cells.
func (s *Sheet) areAlike(a, b *Column) bool {
	for row := range s.Table.Rows() {
		if a.Cells.Text(row) != b.Cells.Text(row) {
			return false
		}
	}
	return true
}

// findVisit decides which column says when a row is from, by the cells as well as the header.
func (s *Sheet) findVisit() {
	if !slices.Contains(s.vocabulary.Roles, Visit) {
		return
	}
	isDated := func(c *Column) bool { return c.Role == Visit && !c.assigned && c.AllLabels(IsDate) }
	isLabelled := func(c *Column) bool { return c.Role == Visit && c.Filled > 0 && !isDated(c) && !c.Named("time") }
	if s.First(isLabelled) == nil {
		namesVisits := func(c *Column) bool {
			return (c.Role == nil || c.Role == FollowUp) && !c.assigned && c.AllLabels(NamesATime) && s.VariesWithinEyes(c)
		}
		if c := s.First(namesVisits); c != nil {
			c.Become(Visit)
			c.rank = timedRank
		}
	}
	if s.First(isLabelled) != nil && slices.Contains(s.vocabulary.Roles, VisitDate) {
		for _, c := range s.All(isDated) {
			c.Role = VisitDate
		}
	}
}

// VariesWithinEyes reports whether some patient's eye has two different cells in a column's first rows.
func (s *Sheet) VariesWithinEyes(c *Column) bool {
	patients, sides := s.best(Patient), s.best(Eye)
	cells := map[[2]string]string{}
	var eye [2]string
	for row := range min(s.Table.Rows(), 20*SampleRows) {
		for i, part := range []*Column{patients, sides} {
			if part != nil && !part.Cells.IsBlank(row) { // a blank may stand for the one above
				eye[i] = part.Cells.Text(row)
			}
		}
		if c.Cells.IsBlank(row) {
			continue
		}
		if earlier, seen := cells[eye]; seen && earlier != c.Cells.Text(row) {
			return true
		}
		cells[eye] = c.Cells.Text(row)
	}
	return false
}
