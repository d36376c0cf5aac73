// Package page is what a view produces and every output takes: tables, matrices
// and plots with their finding. Cells are functions, so a page of two million
// rows costs only the rows that are shown.
package page

import (
	"slices"
	"strings"
)

// Page is one view of one analysis.
type Page struct {
	View      string // the view's name on the command line
	Study     string // the kind of study, if a report has more than one; else ""
	Title     string
	Finding   string   // the result in plain words
	Provisos  []string // what could change a reader's mind; a page shown alone ends its finding with them
	Basis     []string // what the numbers rest on
	Notes     []string // how to read this view
	Advice    []string // on using the program; a page shown alone has it after its notes, and a report has none
	Notices   []Notice // about the data, the same in every view
	Methods   Prose    // what was done for this view, for a report
	Synthetic bool     // the data are not real patients
	Parts     []Part
}

// Shown returns the parts that are for display.
func (p *Page) Shown() []Part {
	return slices.DeleteFunc(slices.Clone(p.Parts), func(part Part) bool { return part.Behind })
}

// BasisLine is what the page's numbers rest on, as one line.
func (p *Page) BasisLine() string { return strings.Join(p.Basis, "; ") }

// Heading is the title with what the numbers rest on.
func (p *Page) Heading() string { return p.Title + ": " + p.BasisLine() }

// Part is a table, a matrix or a figure: exactly one of the three is set.
type Part struct {
	Name   string // what --part calls it
	Title  string
	Table  *Table
	Matrix *Matrix
	Figure *Figure
	Opens  bool // the workbench shows it first
	Behind bool // the numbers behind a figure: for data formats, Markdown and LaTeX, and not for display

	IsNarrow bool // as a picture it is one column of a journal wide, and not two
}

// Detail is what there is to say about the thing under the cursor.
type Detail struct {
	Title string
	Lines []string
	Slow  func() string // one more line, which takes time; may be nil

	Pair     Pair     // the zero value if the thing is no pair of items
	Evidence Evidence // may be nil
}

// Pair is two items, by the names that a matrix gives them.
type Pair struct {
	A, B    string
	Stratum string // in which they are compared, or ""
}

// Evidence builds the page behind one pair, eye or patient.
type Evidence func() *Page

// Action is what Enter does on a cell: change a setting, open a view, or both.
type Action struct {
	Hint   string   // what it does, in a few words
	View   string   // the view to open, if any
	Flag   string   // the setting to change, if any
	Values []string // what the setting becomes
	Keeps  []string // the flags whose default here is to hold in that view too
}
