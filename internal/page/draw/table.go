package draw

import (
	"iolbench/internal/page"
	"iolbench/internal/say"
)

// Table is a table measured for drawing.
type Table struct {
	*page.Table
	Shown  []page.Column // the columns that are for display
	Widths []int         // one for each of Shown
	isText []bool        // one for each of Shown
}

// Gap is the space between two columns.
const Gap = 2

// NewTable measures the columns on a sample of the rows, so that it takes no
// longer for millions. No column is wider than widest, unless that is 0.
func NewTable(t *page.Table, sampled, widest int) *Table {
	d := &Table{Table: t, Shown: t.Displayed()}
	sampled = min(sampled, t.Rows)
	for _, c := range d.Shown {
		width := Width(d.title(c))
		for i := range sampled {
			row := i * (t.Rows - 1) / max(1, sampled-1) // evenly from the first to the last
			width = max(width, Width(c.Cell(row).Display(c.Digits)))
		}
		if widest > 0 {
			width = min(width, widest)
		}
		d.Widths = append(d.Widths, width)
		d.isText = append(d.isText, c.IsText(t.Rows))
	}
	return d
}

// title is a column's title, with an arrow if the table is sorted by it.
func (t *Table) title(c page.Column) string {
	title := say.Clean(c.Title)
	switch {
	case c.Name() != t.SortedBy:
		return title
	case t.Descending:
		return title + " v"
	}
	return title + " ^"
}

// Title is a column's heading at the column's width.
func (t *Table) Title(column int) string { return t.pad(column, t.title(t.Shown[column])) }

// Cell is a cell at its column's width, or wider if the sample missed it.
func (t *Table) Cell(row, column int) string {
	c := t.Shown[column]
	text := c.Cell(row).Display(c.Digits)
	if text == "" && !t.isText[column] {
		text = "-"
	}
	return t.pad(column, text)
}

func (t *Table) pad(column int, text string) string {
	if t.isText[column] {
		return Left(text, t.Widths[column])
	}
	return Right(text, t.Widths[column])
}

// IsText reports whether a column holds text, which may be cut; a number may not.
func (t *Table) IsText(column int) bool { return t.isText[column] }

// Width is that of the whole table.
func (t *Table) Width() int {
	width := -Gap
	for _, w := range t.Widths {
		width += w + Gap
	}
	return width
}
