package loaders

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"

	"iolbench/internal/say"
	"iolbench/loaders/table"
)

// ReadFields reads the columns into the data set's fields. It leaves to the
// layout those whose role repeats, and any that it is told to.
func (s *Sheet) ReadFields(except ...*Column) {
	s.Data.Lines = s.Table.Lines
	fields := make([]*Field, len(s.Columns))
	taken := map[string]bool{}
	var coding sync.WaitGroup
	for i, c := range s.Columns {
		name := s.fieldName(c, taken)
		switch {
		case c.Filled == 0 || c.Used() && c.Role.Repeats || slices.Contains(except, c):
		case c.Used() && c.Role.Read != nil:
			fields[i] = c.Role.Read(s, c)
		case c.Used() && c.Role.Label || !c.Used() && (!c.Numeric() || c.Cells.HasPadded() || c.HoldsTimes()):
			coding.Go(func() { fields[i] = s.ReadLabels(c, name) })
		default:
			fields[i] = s.ReadNumbers(c, name)
		}
	}
	coding.Wait()
	for i, field := range fields {
		if field == nil {
			continue
		}
		s.Data.Fields = append(s.Data.Fields, field)
		c := s.Columns[i]
		field.HasRole = c.Used()
		if field.HasRole {
			field.IsPrivate = c.Role.Private
			s.reportLabels(c, field)
		}
	}
}

// fieldName is the role's name, or else the header, with the column's number if that is needed.
func (s *Sheet) fieldName(c *Column, taken map[string]bool) string {
	if c.Used() {
		return c.Role.Name
	}
	name := c.Header
	if taken[name] || s.vocabulary.reserves(name) {
		name += numberOf(c.Origin().Position)
	}
	taken[name] = true
	return name
}

// reportLabels says what was odd about a field's labels.
func (s *Sheet) reportLabels(c *Column, f *Field) {
	if f.Respelled > 0 {
		s.Data.Note("In %q, labels that differ only in case or a last full stop "+
			"are taken as one (%d of them).", f.Header, f.Respelled)
	}
	if f.Undecodable {
		row := slices.IndexFunc(f.Codes, func(code int32) bool {
			return code != NoLabel && !decodable(f.Labels[code])
		})
		s.Reject(row, c, f.Label(int32(row)), ErrUndecodable)
	}
}

// Value reads one cell for its column's role. A missing mark is NaN and no error.
func (s *Sheet) Value(c *Column, row int) (float64, error) { return c.value(s.Table, row) }

// Number is [Sheet.Value] with NaN for a cell that cannot be read.
func (s *Sheet) Number(c *Column, row int) float64 {
	x, err := s.Value(c, row)
	if err != nil {
		return math.NaN()
	}
	return x
}

// Reject lists a cell that cannot be used, and returns the entry. Some cells make the whole file unusable.
func (s *Sheet) Reject(row int, c *Column, text string, reason error) *Problem {
	origin, line := s.Table.PlaceOf(c.Cells, row)
	var fatal error
	switch {
	case !decodable(text):
		fatal = ErrUndecodable
	case text == table.NoStoredValue:
		fatal = errNoStoredValue
	case c.Role.Label || !WasMadeADate(text):
	case c.Role.Fractions:
		fatal = fmt.Errorf("is the date %s, %w", text, ErrMadeADate)
	default:
		reason = errors.New("a date, which a spreadsheet may have made of what was typed")
	}
	if fatal != nil && s.failure == nil {
		s.failure = fmt.Errorf("%sline %d, column %d (%s) %w",
			s.otherFile(origin), line, origin.Position+1, origin.Header, fatal)
	}
	s.Data.Problems = append(s.Data.Problems, Problem{
		File: origin.File, Line: line, Row: row, Column: origin.Position + 1,
		Header: origin.Header, Text: text, Reason: reason.Error(),
	})
	return &s.Data.Problems[len(s.Data.Problems)-1]
}

// ListCopy lists a line that adds nothing to an earlier one.
func (s *Sheet) ListCopy(row int, reason string) {
	s.Data.Problems = append(s.Data.Problems, lineProblem(Copy, s.Table, row, reason))
}

// lineProblem is about the whole line on which a table's row stands.
func lineProblem(kind ProblemKind, t *table.Table, row int, reason string) Problem {
	return Problem{Kind: kind, File: t.File, Line: int(t.Lines[row]), Row: NoRow, Reason: reason}
}

// IsStacked reports whether the study has other files of rows than this one.
func (s *Sheet) IsStacked() bool { return len(s.files) > 1 && !s.files[1].IsJoined }

// otherFile begins a message about a column of a joined file.
func (s *Sheet) otherFile(origin table.Origin) string {
	if origin.File == s.Table.File {
		return ""
	}
	return "in " + s.files[origin.File].Path + ", "
}

// ReadNumbers reads a column for its role. A cell that is unreadable or
// impossible is listed, and is missing from then on.
func (s *Sheet) ReadNumbers(c *Column, name string) *Field {
	before := len(s.Data.Problems)
	values := c.Cells.Numbers(func(row int, text string) float64 {
		x, err := c.Role.parseCell(text, s.Table.ParseNumber)
		if err != nil && c.Used() {
			s.Reject(row, c, text, err)
		}
		return x
	})
	s.checkReadable(c, s.Data.Problems[before:], values)
	if c.Used() && c.Role.limited() {
		s.rejectImpossible(c, values)
	}
	return &Field{Name: name, Header: c.Header, Numbers: values}
}

// checkReadable stops at a column that is written in some unknown way. The few
// cells that can be read are then no fair sample, as with only the spherical refractions.
func (s *Sheet) checkReadable(c *Column, unread []Problem, values []float64) {
	const fewest = 5
	if len(unread) < fewest || c.Role.Optional || c.Role.Repeats || s.failure != nil {
		return
	}
	read := 0
	for _, x := range values {
		if !math.IsNaN(x) {
			read++
		}
	}
	if first := unread[0]; read == 0 || (c.Role.Outcome || c.Role.Fractions) && 2*len(unread) > read {
		s.failure = fmt.Errorf("%sline %d, column %d (%s) has %q, which cannot be read as %s, and nor can %s; "+
			"write them as plain numbers, or give --col 'ignore=#%[3]d'", s.otherFile(c.Origin()),
			first.Line, first.Column, first.Header, first.Text, c.Role.About, say.Plural(len(unread)-1, "more cell"))
	}
}

func (s *Sheet) rejectImpossible(c *Column, values []float64) {
	low, high, whole := c.Role.Low, c.Role.High, c.Role.Whole
	for row, x := range values {
		if x >= low && x <= high && !whole {
			continue // spares a million rows the call
		}
		if err := c.Role.Check(x); err != nil {
			s.Reject(row, c, strconv.FormatFloat(x, 'g', -1, 64), err)
			values[row] = math.NaN()
		}
	}
}

// recentLabels is how many spellings are remembered, to spare cleaning a common one again.
const recentLabels = 256

// ReadLabels codes a column's distinct texts. It touches nothing shared, so
// several columns can be coded at once.
func (s *Sheet) ReadLabels(c *Column, name string) *Field {
	l := NewLabeller(name, c.Header)
	field := l.Field
	field.Codes = make([]int32, s.Table.Rows())
	code := func(text string) int32 {
		label := cleanLabel(c.Role, text)
		field.Undecodable = field.Undecodable || !decodable(label)
		return l.Code(label)
	}
	recent := map[string]int32{}
	if c.Role == Patient { // a patient comes again on the next row, or too late for recent to help
		labels, filled := c.LeadingLabels()
		l.reserve(s.Table.Rows() * len(labels) / max(1, filled))
		recent = nil
	}
	above, typedAbove := int32(NoLabel), []byte(nil)
	for row := range field.Codes {
		typed := c.Cells.Bytes(row)
		if !math.IsNaN(c.Cells.Number(row)) {
			typed = []byte(c.Cells.Text(row))
		}
		switch known, isRecent := recent[string(typed)]; {
		case isRecent:
			above = known
		case isDitto(typed) || row > 0 && bytes.Equal(typed, typedAbove):
		case recent == nil:
			above = code(string(typed))
		default:
			if len(recent) == recentLabels {
				clear(recent)
			}
			above = code(string(typed))
			recent[string(typed)] = above
		}
		field.Codes[row], typedAbove = above, typed
	}
	l.respell(func(row int) string { return cleanLabel(c.Role, c.Cells.Text(row)) })
	return field
}

// isDitto reports whether a cell says "the same as above".
func isDitto(text []byte) bool {
	switch string(text) {
	case `"`, `''`, "\u3003", "\u201d", "\u201c", `-"-`, "ditto", "Ditto":
		return true
	}
	return false
}
