package loaders

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"
)

func (r *reader) problem(row int, c *column, field, text, reason string) {
	line := int(r.table.Lines[row])
	if !decodable(text) && r.failure == nil {
		r.failure = fmt.Errorf("line %d, column %d (%s) %s", line, c.position+1, c.cells.Header, undecodable)
	}
	r.data.Problems = append(r.data.Problems, Problem{Line: line, Row: row, Column: c.position + 1, Field: field, Header: c.cells.Header, Text: text, Reason: reason})
}

// numbers reads a column for its role. A cell that is unreadable or impossible
// is listed, and is missing from then on.
func (r *reader) numbers(c *column, name string) *Field {
	values := c.cells.Numbers(func(row int, text string) float64 {
		x, err := parseCell(c.role, text, r.table.ParseNumber)
		if err != nil && c.used() {
			r.problem(row, c, name, text, err.Error())
		}
		return x
	})
	if spec := c.role.spec(); spec.low != spec.high {
		for row, x := range values {
			if x >= spec.low && x <= spec.high && spec.kind == Refraction {
				continue
			}
			if err := spec.check(x); err != nil {
				r.problem(row, c, name, strconv.FormatFloat(x, 'g', -1, 64), err.Error())
				values[row] = math.NaN()
			}
		}
	}
	return &Field{Name: name, Header: c.cells.Header, Numbers: values}
}

// labels codes a column's distinct texts. It touches nothing shared, so columns can be coded at once.
func (r *reader) labels(c *column, name string) *Field {
	l := newLabeller(name, c.cells.Header)
	if c.role == Patient && r.data.Kind == Refraction { // nearly all are new
		l.codes, l.field.Labels = make(map[string]int32, r.table.Rows()), make([]string, 0, r.table.Rows())
	}
	l.field.Codes = make([]int32, r.table.Rows())
	recent := map[string]int32{} // by the text as typed, which spares cleaning a common label again
	for row := range l.field.Codes {
		typed := c.cells.Bytes(row)
		if x := c.cells.Number(row); x == x {
			typed = []byte(c.cells.Text(row))
		}
		code, seen := recent[string(typed)]
		if !seen {
			text := string(typed)
			label := cleanLabel(c.role, text)
			if code = l.code(label); len(recent) == 256 {
				clear(recent)
			}
			recent[text], l.field.Undecodable = code, l.field.Undecodable || !decodable(label)
		}
		l.field.Codes[row] = code
	}
	l.respell(func(row int) string { return cleanLabel(c.role, c.cells.Text(row)) })
	return l.field
}

// readFields reads every column but the formulas.
func (r *reader) readFields() {
	r.data.Lines = r.table.Lines
	var coding sync.WaitGroup
	fields, taken := make([]*Field, len(r.columns)), map[string]bool{"": true, string(FileName): true, string(Stimulus): true}
	for i, c := range r.columns {
		name := string(c.role)
		if !c.used() {
			if name = c.cells.Header; taken[name] || Role(name).About() != "" {
				name += c.reference()
			}
			taken[name] = true
		}
		switch {
		case c.filled == 0 || c.role.isFormula() || c.role == Level && c.formula != "":
		case c.role == BCVA:
			fields[i] = r.readBCVA(c)
		case c.role.isLabel() || !c.used() && !c.numeric():
			coding.Go(func() { fields[i] = r.labels(c, name) })
		default:
			fields[i] = r.numbers(c, name)
		}
	}
	coding.Wait()
	for i, f := range fields {
		if f != nil {
			r.data.Fields = append(r.data.Fields, f)
		}
		if f != nil && f.Respelled > 0 && r.columns[i].used() {
			r.note("In %q, labels that differ only in case or a last full stop are taken as one (%d of them).", f.Header, f.Respelled)
		}
		if f != nil && f.Undecodable && r.columns[i].used() {
			row := slices.IndexFunc(f.Codes, func(code int32) bool { return code >= 0 && !decodable(f.Labels[code]) })
			r.problem(row, r.columns[i], f.Name, f.Label(int32(row)), undecodable)
		}
	}
}

// fillDown copies labels into the blanks below them, where a sheet gives each
// only on its first row, as merged cells do.
func (r *reader) fillDown(roles ...Role) {
	for _, role := range roles {
		f := r.data.Field(role)
		if f == nil || f.Codes[0] < 0 || !slices.Contains(f.Codes, -1) {
			continue
		}
		merged := true
		for row := 1; row < len(f.Codes); row++ {
			merged = merged && (f.Codes[row] < 0 || f.Codes[row-1] < 0)
		}
		if !merged {
			continue
		}
		for row, code := range f.Codes {
			if code < 0 {
				f.Codes[row] = f.Codes[row-1]
			}
		}
		r.with(role).as = role.About() + ", copied into the blank cells below each"
	}
}
