package loaders

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"iolbench/loaders/table"
)

// reader turns one table into a data set.
type reader struct {
	table   *table.Table
	options Options
	columns []*column
	data    *Dataset
	failure error // the first undecodable cell
}

// column is a table's column with what is known of it.
type column struct {
	header
	cells    *table.Column
	position int
	as       string    // how it was read, if the role's own words will not do
	sample   []float64 // its first cells as numbers
	filled   int       // how many of those are not missing
	numbers  int       // and how many are numbers
	preview  []string
}

const sampleRows = 500

func (c *column) numeric() bool  { return c.numbers > 0 && 2*c.numbers >= c.filled }
func (c *column) used() bool     { return c.role != "" && c.role != Ignore }
func (c *column) assigned() bool { return c.rank == assignedRank }

func (c *column) ignore(why string) { c.role, c.as = Ignore, "not used: "+why }

// reference is how --col names the column.
func (c *column) reference() string { return "#" + strconv.Itoa(c.position+1) }

func interpret(t *table.Table, origin File, o Options) (*Dataset, error) {
	r := &reader{table: t, options: o, data: &Dataset{Kind: Refraction, Files: []File{origin}}}
	for i := range t.Columns {
		r.columns = append(r.columns, r.examine(i))
	}
	for _, a := range o.Columns {
		if !slices.ContainsFunc(r.columns, func(c *column) bool { return a.Names(c.cells.Header, c.position) }) {
			return nil, r.unclear(nil, fmt.Sprintf("it has no column %q", a.Column), "correct --col "+a.String())
		}
	}
	read := r.readRefraction
	if r.looksLikeAcuity() {
		r.data.Kind, read = Acuity, r.readAcuity
	}
	if err := cmp.Or(r.settleRoles(), r.checkHeaders()); err != nil {
		return nil, err
	}
	if err := read(); r.failure != nil || err != nil {
		return nil, cmp.Or(r.failure, err)
	}
	r.data.Files[0].Columns = r.mappings()
	for _, skip := range t.Skipped {
		r.data.Problems = append(r.data.Problems, Problem{Line: skip.Line, Row: -1, Reason: skip.Reason})
	}
	slices.SortStableFunc(r.data.Problems, func(a, b Problem) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	if source := named(r.data.Fields, "source"); source != nil && slices.Contains(source.Labels, "synthetic") {
		r.data.Files[0].Synthetic = true
	}
	return r.data, nil
}

// examine reads a column's header and a sample of its cells.
func (r *reader) examine(position int) *column {
	cells := &r.table.Columns[position]
	c := &column{header: r.options.headerOf(cells.Header, position), cells: cells, position: position}
	for row := 0; row < r.table.Rows() && (row < sampleRows || c.filled < 3); row++ {
		x, err := cells.Number(row), error(nil)
		if x != x {
			x, err = parseCell(c.role, cells.Text(row), r.table.ParseNumber)
		}
		if row < sampleRows || x == x {
			c.sample = append(c.sample, x)
		}
		if x == x {
			c.numbers++
		}
		if x == x || err != nil {
			if c.filled++; len(c.preview) < 3 {
				c.preview = append(c.preview, strings.ToValidUTF8(cells.Text(row), "?"))
			}
		}
	}
	return c
}

func (r *reader) with(role Role) *column {
	if i := slices.IndexFunc(r.columns, func(c *column) bool { return c.role == role }); i >= 0 {
		return r.columns[i]
	}
	return nil
}

// settleRoles leaves at most one column with each role that this kind of study has.
func (r *reader) settleRoles() error {
	if iol := r.with(Lens); iol != nil && Key(iol.cells.Header) == "iol" && iol.numeric() && !iol.assigned() && r.with(IOLPower) == nil {
		iol.role = IOLPower
	}
	if r.data.Kind == Acuity {
		r.settleOccasions()
	}
	holder := map[Role]*column{}
	for _, c := range r.columns {
		switch kind := c.role.spec().kind; {
		case c.filled == 0:
			c.ignore("it is empty")
		case kind != "" && kind != r.data.Kind:
			c.role, c.ignored = "", c.role != Level // a formula may well be called x
		case c.role == "" || c.role == Ignore || c.role.isFormula():
		case holder[c.role] == nil || c.rank < holder[c.role].rank:
			holder[c.role] = c
		}
	}
	for _, c := range r.columns {
		if best := holder[c.role]; best != nil && best != c {
			if c.rank == best.rank {
				question := fmt.Sprintf("columns %d (%q) and %d (%q) could both be the %s", best.position+1, best.cells.Header, c.position+1, c.cells.Header, c.role.About())
				return r.unclear(best, question, fmt.Sprintf("give --col '%s=%s' or --col '%s=%s'", c.role, best.reference(), c.role, c.reference()))
			}
			c.ignore(fmt.Sprintf("%q is the %s", best.cells.Header, c.role.About()))
		}
	}
	return nil
}

func (r *reader) checkHeaders() error {
	for _, c := range r.columns {
		if c.role != Ignore && (c.role != "" || r.mightBeFormula(c)) && !decodable(c.cells.Header) {
			return fmt.Errorf("the header of column %d %s", c.position+1, undecodable)
		}
	}
	return nil
}

func (r *reader) unclear(about *column, question, hint string) *UnclearError {
	e := &UnclearError{Question: question, Hint: hint, Columns: r.mappings()}
	if about != nil {
		e.Column, e.Guess = about.position, about.role
	}
	return e
}

func (r *reader) mappings() []Mapping {
	mappings := make([]Mapping, len(r.columns))
	for i, c := range r.columns {
		role := cmp.Or(c.role, Ignore)
		mappings[i] = Mapping{strings.ToValidUTF8(c.cells.Header, "?"), role, cmp.Or(c.as, role.About()), c.preview}
	}
	return mappings
}
