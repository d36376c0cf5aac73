package chart

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"iolbench/internal/say"
	"iolbench/internal/va"
	"iolbench/loaders"
	"iolbench/loaders/table"
)

// cells is one column of acuities on its way to logMAR. Several can be read at once, since each keeps its faults to itself.
type cells struct {
	*loaders.Column
	table   *table.Table
	sources []*source
	faults  []fault

	// These are by row.
	values    []float64
	marks     []mark
	measures  []string // nil if the column is of one measure
	notations []scale  // nil if no column names them
	sourceOf  []int16  // of a plain number, from 1
}

// fault is a cell that is to be listed.
type fault struct {
	row int
	why error
}

// text is a cell that is more than a plain number, as it was read.
type text struct {
	reading  va.Reading
	number   float64
	isNumber bool
	err      error
}

func (c *cells) measureAt(row int) string {
	if c.measures == nil {
		return c.Item
	}
	return c.measures[row]
}

// gather reads the cells that say their own notation, and sorts the plain numbers into their sources.
func (c *cells) gather(grades grades) {
	rows := c.table.Rows()
	c.values = make([]float64, rows)
	c.marks = slices.Repeat([]mark{noMark}, rows)
	c.sourceOf = make([]int16, rows)
	texts := map[string]text{}
	sampled := c.Rows
	for row := range rows {
		isSampled := len(sampled) > 0 && sampled[0] == row
		if isSampled {
			sampled = sampled[1:]
		}
		x := c.Cells.Number(row)
		switch {
		case c.Cells.IsEmpty(row):
		case c.measureAt(row) == "":
			x = math.NaN()
			if !c.Cells.IsBlank(row) {
				c.faults = append(c.faults, fault{row: row, why: errNoMeasure})
			}
		case math.IsNaN(x):
			t, isKnown := texts[string(c.Cells.Bytes(row))]
			if !isKnown {
				t = readText(c.table, c.Cells.Text(row))
				texts[c.Cells.Text(row)] = t
			}
			if !t.isNumber {
				c.takeText(row, t, grades)
				continue
			}
			x = t.number
		}
		c.values[row] = x
		if !math.IsNaN(x) {
			c.sourceOf[row] = c.findSource(row)
			c.sources[c.sourceOf[row]-1].observe(x, isSampled)
		}
	}
}

var errNoMeasure = errors.New("its row names no measure of acuity")

func readText(t *table.Table, typed string) text {
	if table.IsMissing(typed) {
		return text{number: math.NaN(), isNumber: true}
	}
	if x, isNumber := t.ParseNumber(typed); isNumber {
		return text{number: x, isNumber: true}
	}
	reading, err := va.Parse(typed)
	return text{reading: reading, err: err}
}

func (c *cells) takeText(row int, t text, grades grades) {
	switch {
	case t.err != nil:
		c.reject(row, t.err)
	case math.IsNaN(t.reading.LogMAR):
		c.values[row], c.marks[row] = grades[t.reading.Grade], mark(t.reading.Grade)
	case !isPossible(t.reading.LogMAR):
		c.reject(row, errors.New("no eye has such an acuity"))
	default:
		c.values[row] = t.reading.LogMAR
	}
}

func isPossible(logMAR float64) bool { return logMAR >= bestAcuity && logMAR <= worstAcuity }

// findSource gives the number, from 1, of a cell's source, which it adds if it is new.
// Columns that stood side by side may each have their own scale.
func (c *cells) findSource(row int) int16 {
	if len(c.sources) == 1 && c.measures == nil && c.notations == nil && len(c.Cells.Origins) == 1 {
		return 1
	}
	origin, _ := c.table.PlaceOf(c.Cells, row)
	measure := c.measureAt(row)
	var ofRow scale
	if c.notations != nil {
		ofRow = c.notations[row]
	}
	for i, s := range c.sources {
		if s.header == origin.Header && s.measure == measure && s.ofRow == ofRow {
			return int16(i + 1)
		}
	}
	header := parseHeader(origin.Header)
	s := &source{header: origin.Header, measure: measure, named: cmp.Or(header.scale, ofRow), ofRow: ofRow}
	s.isAfter = header.when.Phase != loaders.BeforeSurgery && !parseHeader(measure).isStep()
	c.sources = append(c.sources, s)
	return int16(len(c.sources))
}

// convert turns the plain numbers into logMAR, once their scales are settled.
func (c *cells) convert() {
	for row, at := range c.sourceOf {
		if at == 0 {
			continue
		}
		own := c.sources[at-1].scaleOf(c.values[row])
		c.values[row] = own.convert(c.values[row])
		switch {
		case isPossible(c.values[row]):
		case own == nearCard:
			c.reject(row, va.ErrNearCard)
		case own == "":
			c.reject(row, errors.New("impossible as logMAR, and as a decimal acuity"))
		default:
			c.reject(row, errors.New("impossible as "+scaleTitles[own]))
		}
	}
}

func (c *cells) reject(row int, why error) {
	c.faults = append(c.faults, fault{row: row, why: why})
	c.values[row], c.marks[row] = math.NaN(), unread
}

// report lists the column's faults, and says how it was read.
func (c *cells) report(sheet *loaders.Sheet) {
	for _, f := range c.faults {
		text := c.Cells.Text(f.row)
		if f.why == errNoMeasure { // it may be anything, even a date
			text = ""
		}
		sheet.Reject(f.row, c.Column, text, f.why)
	}
	var titles []string
	for _, used := range scales {
		if slices.ContainsFunc(c.sources, func(s *source) bool { return s.small == used || s.large == used }) {
			titles = append(titles, scaleTitles[used])
		}
	}
	c.As = c.Item
	if c.measures != nil {
		c.As = "each row's acuity"
	}
	if titles != nil {
		c.As += ", with plain numbers as " + say.And(titles)
	}
}
