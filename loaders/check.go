package loaders

import (
	"fmt"
	"math"
	"slices"

	"iolbench/internal/say"
	"iolbench/loaders/table"
)

// checkColumns refuses a header that is not text where it could matter, and formulas that have no values.
func (s *Sheet) checkColumns() error {
	for _, c := range s.Columns {
		if err := c.CheckHeader(); err != nil && (c.Used() || c.Numeric()) && !c.assigned {
			return err
		}
		if c.Role != Ignore && c.Numbers == 0 && slices.Contains(c.Preview, table.NoStoredValue) {
			return fmt.Errorf("column %d (%s) %w", c.Origin().Position+1, c.Header, errNoStoredValue)
		}
	}
	return nil
}

func (s *Sheet) noteHidden() {
	hidden := s.Table.Hidden
	var read []string
	if hidden.Rows > 0 {
		read = append(read, say.Plural(hidden.Rows, "hidden row"))
	}
	if hidden.Columns > 0 {
		read = append(read, say.Plural(hidden.Columns, "hidden column"))
	}
	if read != nil {
		s.Data.Note("The sheet has %s, read like the others.", say.And(read))
	}
	if hidden.Sheets > 0 {
		s.Data.Note("The workbook has %s, which %s not read.",
			say.Plural(hidden.Sheets, "hidden sheet"), say.Agreeing(hidden.Sheets, "is", "are"))
	}
}

// checkSections refuses a row that holds only a side or a time, as a heading for the rows below it.
func (s *Sheet) checkSections() error {
	first := s.Columns[0]
	if len(s.Columns) < 2 || first.Role == Eye || first.Role == Visit {
		return nil
	}
	for row := range s.Table.Rows() {
		isFilled := func(c *Column) bool { return !c.Cells.IsBlank(row) }
		isNumber := func(c *Column) bool { return !math.IsNaN(c.Cells.Number(row)) }
		if slices.ContainsFunc(s.Columns, isNumber) || slices.ContainsFunc(s.Columns[1:], isFilled) {
			continue
		}
		if text := first.Cells.Text(row); OnlyQualifies(text) {
			return fmt.Errorf("line %d is the heading %q, for the rows below it; "+
				"give the eye or the visit a column of its own", s.Table.Lines[row], text)
		}
	}
	return nil
}
