package loaders

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"iolbench/loaders/table"
)

// previewCells is how many values a user is shown of each column.
const previewCells = 3

// Column is a table's column with what is known of it.
type Column struct {
	Heading
	Header   string
	Position int // in its table, from 0
	Cells    *table.Column
	As       string // how it was read, if the role's own words will not do

	Rows    []int     // that were examined; the first [SampleRows] are the same in every column
	Sample  []float64 // their cells as numbers; NaN for any other
	Filled  int       // how many of those cells are not missing
	Numbers int       // how many of them are numbers
	Preview []string  // its first different values

	table   *table.Table
	sampled []int // the rows that are examined in every column
	lost    *Role // the role that its header names, if a better column took it
}

// firstTexts are the column's first different values.
func (c *Column) firstTexts() []string {
	var texts, shown []string
	for row := 0; row < c.table.Rows() && len(texts) < previewCells && (row < SampleRows || texts == nil); row++ {
		if text := c.Cells.Text(row); !table.IsMissing(text) && !slices.Contains(texts, text) {
			texts = append(texts, text)
			shown = append(shown, preview(text))
		}
	}
	return shown
}

func validText(text string) string { return strings.ToValidUTF8(text, "?") }

// preview is a cell's text, short and on one line.
func preview(text string) string {
	const longest = 24
	if x, isNumber := table.ParseNumber(text); isNumber && len(text) > 12 {
		return strconv.FormatFloat(x, 'g', 6, 64)
	}
	letters := []rune(strings.Join(strings.Fields(validText(text)), " "))
	if len(letters) > longest {
		return string(letters[:longest-3]) + "..."
	}
	return string(letters)
}

// Become gives the column a role that its values have shown it to have.
func (c *Column) Become(role *Role) {
	c.Role = role
	c.As = ""
	c.examine()
}

// Retime gives the column a time that its header leaves out.
func (c *Column) Retime(when When) {
	c.Heading = c.Heading.at(when)
	c.examine()
}

// Suppose gives the column a role as the best guess at the answer to a question.
func (c *Column) Suppose(role *Role) {
	c.Become(role)
	c.As = "perhaps " + role.About
	c.assigned = true // what follows is asked as if the user had said so
}

// Describe names the column for a question, with its first values.
func (c *Column) Describe() string {
	name := fmt.Sprintf("%q", c.Header)
	if c.Header == "" {
		name = "column " + strconv.Itoa(c.Origin().Position+1)
	}
	return fmt.Sprintf("%s (%s)", name, strings.Join(c.Preview, ", "))
}

// Origin is the first of the files' columns whose cells it holds.
func (c *Column) Origin() table.Origin {
	if len(c.Cells.Origins) == 0 {
		return table.Origin{File: c.table.File, Position: -1, Header: c.Header}
	}
	return c.Cells.Origins[0]
}

// IsJoined reports whether the column comes from a joined file.
func (c *Column) IsJoined() bool { return c.Origin().File != c.table.File }

// AllLabels reports whether the column's sample has texts, and each passes a test.
func (c *Column) AllLabels(passes func(label string) bool) bool {
	if c.Filled == 0 || !passes(c.Preview[0]) && !strings.HasSuffix(c.Preview[0], "...") {
		return false
	}
	return !slices.ContainsFunc(c.Labels(), func(label string) bool { return !passes(label) })
}

// HoldsTimes reports whether the cells are times such as "1 month", and not all just so many days.
func (c *Column) HoldsTimes() bool {
	isDays := func(label string) bool {
		_, isNumber := table.ParseNumber(label)
		return isNumber
	}
	return c.AllLabels(NamesATime) && !c.AllLabels(isDays)
}

// IsOpen reports whether the column has no role, and neither its header nor the user keeps it from one.
func (c *Column) IsOpen() bool { return c.Role == nil && !c.RuledOut && c.Filled > 0 }

// value reads one cell for the column's role. A missing mark is NaN and no error.
func (c *Column) value(t *table.Table, row int) (float64, error) {
	if x := c.Cells.Number(row); !math.IsNaN(x) || c.Cells.IsEmpty(row) {
		return x, nil
	}
	return c.Role.parseCell(c.Cells.Text(row), t.ParseNumber)
}

// Numeric reports whether at least half of the sample's filled cells are numbers.
func (c *Column) Numeric() bool { return c.Numbers > 0 && 2*c.Numbers >= c.Filled }

// HasDecimals reports whether some number of the sample is not whole.
func (c *Column) HasDecimals() bool {
	return slices.ContainsFunc(c.Present(), func(x float64) bool { return x != math.Round(x) })
}

// Used reports whether the column has a role in the analysis.
func (c *Column) Used() bool { return c.Role != nil && c.Role != Ignore }

// Assigned reports whether the user gave the column its role.
func (c *Column) Assigned() bool { return c.assigned }

// Named reports whether the role comes from the header alone, and that header has this key.
func (c *Column) Named(key string) bool { return !c.assigned && Key(c.Header) == key }

// Present returns the sample's numbers.
func (c *Column) Present() []float64 {
	return slices.DeleteFunc(slices.Clone(c.Sample), math.IsNaN)
}

// Ignore takes the column out of the analysis, for a reason that the user is shown.
func (c *Column) Ignore(why string) {
	c.Role = Ignore
	c.As = "not used: " + why
}

// IsIgnoredAs reports whether the column was taken out for a reason.
func (c *Column) IsIgnoredAs(why string) bool { return c.Role == Ignore && c.As == "not used: "+why }

// WasRival reports whether the column's header names a role that went to a better one.
func (c *Column) WasRival(role *Role) bool { return c.lost == role }

// CheckHeader refuses a header whose bytes are not text.
func (c *Column) CheckHeader() error {
	if !decodable(c.Header) {
		return fmt.Errorf("the header of column %d %w", c.Origin().Position+1, ErrUndecodable)
	}
	return nil
}
