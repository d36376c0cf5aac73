package chart

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"iolbench/internal/say"
	"iolbench/internal/va"
	"iolbench/loaders"
	"iolbench/loaders/table"
	"iolbench/stats/order"
)

// mark says what stood in a cell in place of an acuity from a chart: a place in [va.OffChart], or one of these.
type mark = int8

const (
	noMark = mark(loaders.NoLabel)
	unread = mark(len(va.OffChart))
)

// markLabels name the marks, by their value.
var markLabels = append(va.OffChart[:len(va.OffChart):len(va.OffChart)], "unread")

// cells is one column of acuities on its way to logMAR.
type cells struct {
	*loaders.Column
	values []float64
	marks  []mark

	// These are by row.
	measures []string // nil if the column is of one measure
	sources  []*source
	all      []*source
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
func (c *cells) gather(sheet *loaders.Sheet, grades grades) {
	rows := sheet.Table.Rows()
	c.values = make([]float64, rows)
	c.marks = slices.Repeat([]mark{noMark}, rows)
	c.sources = make([]*source, rows)
	texts := map[string]text{}
	for row := range rows {
		x := c.Cells.Number(row)
		if c.measureAt(row) == "" {
			c.passOver(sheet, row)
			continue
		}
		if math.IsNaN(x) {
			t, isKnown := texts[string(c.Cells.Bytes(row))]
			if !isKnown {
				t = readText(sheet.Table, c.Cells.Text(row))
				texts[c.Cells.Text(row)] = t
			}
			if x = t.number; !t.isNumber {
				c.takeText(sheet, row, t, grades)
				continue
			}
		}
		c.values[row] = x
		if !math.IsNaN(x) {
			c.sources[row] = c.sourceAt(sheet, row)
			c.sources[row].observe(x)
		}
	}
}

func (c *cells) passOver(sheet *loaders.Sheet, row int) {
	if c.values[row] = math.NaN(); !c.Cells.IsBlank(row) {
		sheet.Reject(row, c.Column, "", errors.New("its row names no measure of acuity"))
	}
}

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

func (c *cells) takeText(sheet *loaders.Sheet, row int, t text, grades grades) {
	switch {
	case t.err != nil:
		c.reject(sheet, row, t.err)
	case math.IsNaN(t.reading.LogMAR):
		c.values[row], c.marks[row] = grades[t.reading.Grade], mark(t.reading.Grade)
	default:
		c.put(sheet, row, t.reading.LogMAR, "an acuity")
	}
}

// sourceAt finds a cell's source. Columns that stood side by side may each have their own scale.
func (c *cells) sourceAt(sheet *loaders.Sheet, row int) *source {
	origin, _ := sheet.Table.PlaceOf(c.Cells, row)
	measure := c.measureAt(row)
	for _, s := range c.all {
		if s.header == origin.Header && s.measure == measure {
			return s
		}
	}
	header := parseHeader(origin.Header)
	s := &source{header: origin.Header, measure: measure, named: header.scale}
	s.isAfter = header.when.Phase != loaders.BeforeSurgery && !parseHeader(measure).isStep()
	c.all = append(c.all, s)
	return s
}

// convert turns the plain numbers into logMAR, once their scales are settled.
func (c *cells) convert(sheet *loaders.Sheet) {
	used := map[scale]bool{}
	last := scale("")
	for row, s := range c.sources {
		if s == nil {
			continue
		}
		own := s.scaleOf(c.values[row])
		if own != last {
			used[own], last = true, own
		}
		switch own {
		case nearCard:
			c.reject(sheet, row, va.ErrNearCard)
		case "":
			c.reject(sheet, row, errors.New("too large for logMAR or a decimal acuity"))
		default:
			c.put(sheet, row, own.convert(c.values[row]), scaleTitles[own])
		}
	}
	var titles []string
	for _, s := range scales {
		if used[s] {
			titles = append(titles, scaleTitles[s])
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

func (c *cells) put(sheet *loaders.Sheet, row int, logMAR float64, as string) {
	if logMAR >= bestAcuity && logMAR <= worstAcuity {
		c.values[row] = logMAR
		return
	}
	c.reject(sheet, row, fmt.Errorf("impossible as %s", strings.TrimPrefix(as, "ETDRS ")))
}

func (c *cells) reject(sheet *loaders.Sheet, row int, why error) {
	sheet.Reject(row, c.Column, c.Cells.Text(row), why)
	c.values[row], c.marks[row] = math.NaN(), unread
}

func numberText(x float64) string { return strconv.FormatFloat(order.Decimal(x), 'g', -1, 64) }
