package export

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"iolbench/internal/page"
	"iolbench/internal/page/draw"
	"iolbench/internal/say"
)

// Lengths on a printed page, in points.
const (
	textWidth   = 493 // A4 less margins of 18 mm, and as wide as a figure
	tableType   = 8
	smallType   = 7 // for a table that fits the page only at this size
	cellPadding = 5 // both sides together
	cellIndent  = 6
	longestLine = 110 // the most width that a cell can demand; beyond it, text wraps
)

// piece is as many of a table's columns as fit across a page.
type piece struct {
	Columns     []pieceColumn
	IsContinued bool
	IsSmall     bool // it is set in smallType
	table       printedTable
	keys        int // the first columns, which name a row and are in every piece
}

type pieceColumn struct {
	page.Column
	alignment
	Width    float64
	wanted   float64 // the width at which no cell wraps
	position int     // in the whole table
}

type pieceCell struct {
	alignment
	Text          string
	IsSignificant bool
}

type alignment struct {
	IsLeft     bool
	IsIndented bool // words that follow numbers, which they would otherwise touch
}

// pieces cuts a table to the width of a page.
func pieces(t printedTable) []piece {
	const shrunk = float64(smallType) / tableType
	columns := measure(t, filled(t))
	if t.matrix != nil && t.matrix.IsSquare() && shrunk*widthOf(columns) > textWidth {
		columns = measure(t, numbered(t.Displayed()))
	}
	keys := keyColumns(columns)
	if width := widthOf(columns); width > textWidth && shrunk*width <= textWidth {
		for i := range columns {
			columns[i].Width *= shrunk
			columns[i].wanted *= shrunk
		}
		fit(columns)
		return []piece{{Columns: columns, IsSmall: true, table: t, keys: keys}}
	}
	cut := cutAt(columns, keys, textWidth)
	// The narrowest page that needs no more pieces shares the columns evenly.
	for width := float64(textWidth); len(cut) > 1 && width > 0; width -= tableType {
		narrower := cutAt(columns, keys, width)
		if len(narrower) > len(cut) {
			break
		}
		cut = narrower
	}
	all := make([]piece, len(cut))
	for i, some := range cut {
		fit(some)
		all[i] = piece{Columns: some, IsContinued: i > 0, table: t, keys: keys}
	}
	return all
}

// filled leaves out a table's columns that have nothing in them. A matrix keeps all of its own.
func filled(t printedTable) []page.Column {
	columns := slices.DeleteFunc(t.Displayed(), func(c page.Column) bool {
		for row := range t.Rows {
			if c.Cell(row).Kind != page.Empty {
				return false
			}
		}
		return true
	})
	if t.matrix != nil || len(columns) == 0 {
		return t.Displayed()
	}
	return columns
}

// numbered heads a square matrix's columns with the numbers of its rows, which are narrower than names.
func numbered(columns []page.Column) []page.Column {
	name := columns[0].Cell
	columns[0].Cell = func(row int) page.Cell { return page.Str(strconv.Itoa(row+1) + ". " + name(row).Text) }
	for i := labelColumns; i < len(columns); i++ {
		columns[i].Title = strconv.Itoa(i - labelColumns + 1)
	}
	return columns
}

// limitTitle matches a title that is only a limit or a range, such as <=0.50 or 22<=al<26.
var limitTitle = regexp.MustCompile(`^([\d.]+<=)?[a-z_]*(<=|>=|<)[-+]?([\d.]+|SD)$`)

var limitSigns = strings.NewReplacer("<=", "≤", ">=", "≥")

// measure gives each column the least width at which it reads well.
func measure(t printedTable, columns []page.Column) []pieceColumn {
	measured := make([]pieceColumn, len(columns))
	for i, c := range columns {
		c.Title = say.Clean(c.Title)
		if limitTitle.MatchString(c.Title) {
			c.Title = limitSigns.Replace(c.Title)
		}
		widest := 0.0
		for word := range strings.FieldsSeq(c.Title) {
			widest = max(widest, printedWidth(word))
		}
		for row := range min(t.Rows, sampledRows) {
			widest = max(widest, printedWidth(c.Cell(row).Journal(c.Digits)))
		}
		align := alignment{IsLeft: t.alignsLeft(i, c)}
		padding := float64(cellPadding)
		if align.IsLeft && i > 0 && !measured[i-1].IsLeft {
			// Among numbers, an interval or a verdict is set as they are.
			align.IsLeft = widest > longestLine || !isFigures(c, t.Rows)
			align.IsIndented = align.IsLeft
		}
		if align.IsIndented {
			padding += cellIndent
		}
		measured[i] = pieceColumn{
			Column: c, alignment: align, position: i,
			Width:  min(widest, longestLine) + padding,
			wanted: max(widest, min(printedWidth(c.Title), longestLine)) + padding,
		}
	}
	return measured
}

// isFigures reports whether a column's first filled cell is a yes or a no, or begins with a number.
func isFigures(c page.Column, rows int) bool {
	for row := range min(rows, sampledRows) {
		if cell := c.Cell(row); cell.Text != "" {
			return cell.Kind == page.Flag || strings.ContainsAny(cell.Text[:1], "0123456789+-<>")
		}
	}
	return false
}

// printedWidth is about that of a text in bold Arial, and no less.
func printedWidth(text string) float64 {
	ems := 0.0
	for _, r := range text {
		switch {
		case strings.ContainsRune(" .,:;-/()ijlftrI", r):
			ems += 0.34
		case strings.ContainsRune("mwMW%@", r):
			ems += 0.95
		case unicode.IsDigit(r):
			ems += 0.57
		case unicode.IsUpper(r):
			ems += 0.75
		case r > unicode.MaxASCII:
			ems += 0.7 * float64(draw.Width(string(r)))
		default:
			ems += 0.61
		}
	}
	return ems * tableType
}

func widthOf(columns []pieceColumn) (width float64) {
	for _, c := range columns {
		width += c.Width
	}
	return width
}

// keyColumns counts the first column and the columns of words after it, up to half a page.
func keyColumns(columns []pieceColumn) int {
	keys := min(1, len(columns))
	for keys < len(columns) && columns[keys].IsLeft && widthOf(columns[:keys+1]) < textWidth/2 {
		keys++
	}
	return keys
}

// cutAt groups the columns to a width. Each group has the keys, and at least one more if there is one.
func cutAt(columns []pieceColumn, keys int, width float64) (groups [][]pieceColumn) {
	group := slices.Clone(columns[:keys])
	for _, c := range columns[keys:] {
		if len(group) > keys && widthOf(group)+c.Width > width {
			groups = append(groups, group)
			group = slices.Clone(columns[:keys])
		}
		group = append(group, c)
	}
	return append(groups, group)
}

// fit shares out the rest of the page: first to what would wrap, and then as air.
func fit(columns []pieceColumn) {
	const mostAir = 28
	spare := textWidth - widthOf(columns)
	lacking := 0.0
	for _, c := range columns {
		lacking += c.wanted - c.Width
	}
	air := min(mostAir, max(0, spare-lacking)/float64(len(columns)))
	for i := range columns {
		c := &columns[i]
		if lacking > 0 {
			c.Width += (c.wanted - c.Width) * min(1, spare/lacking)
		}
		c.Width += air
	}
}

// hasRow is false for the rows of a continued matrix that are above its diagonal.
func (p piece) hasRow(row int) bool {
	matrix := p.table.matrix
	return !p.IsContinued || matrix == nil || p.Columns[p.keys].position-labelColumns < matrix.Printed(row)
}

func (p piece) cell(row, column int) pieceCell {
	c := &p.Columns[column]
	return pieceCell{
		Text:          c.Cell(row).Journal(c.Digits),
		alignment:     c.alignment,
		IsSignificant: p.table.verdict(row, c.position) == page.Differs,
	}
}

// Rows gives the cells to a template.
func (p piece) Rows() (rows [][]pieceCell) {
	for row := range p.table.Rows {
		if !p.hasRow(row) {
			continue
		}
		cells := make([]pieceCell, len(p.Columns))
		for column := range cells {
			cells[column] = p.cell(row, column)
		}
		rows = append(rows, cells)
	}
	return rows
}

// Percent is the piece's share of the page's width.
func (p piece) Percent() int { return int(100 * widthOf(p.Columns) / textWidth) }

// IsShort reports whether the piece should stay on one page.
func (p piece) IsShort() bool {
	const mostRows = 40
	return p.table.Rows <= mostRows
}
