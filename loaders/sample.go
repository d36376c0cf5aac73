package loaders

import (
	"math"
	"slices"

	"iolbench/loaders/table"
	"iolbench/stats/resample"
)

// SampleRows is how many of a column's cells are examined.
const SampleRows = 500

// fewestExamined is how many filled cells are looked for, in a column that has few.
const fewestExamined = 20

// sampledRows has one row from each stretch of a table. The first rows will not do, since a
// file may be sorted, nor will evenly spaced ones, since its rows may come in a cycle.
func sampledRows(rows int) []int {
	sampled := make([]int, min(rows, SampleRows))
	for i := range sampled {
		from, to := i*rows/len(sampled), (i+1)*rows/len(sampled)
		sampled[i] = from + int(resample.Scramble(uint64(i))%uint64(to-from))
	}
	return sampled
}

// examine reads a sample of a column's cells for its role. Where those are nearly all empty it looks for others.
func (c *Column) examine() {
	sampled := c.sampled
	c.Preview = c.firstTexts()
	c.Sample = make([]float64, 0, len(sampled))
	c.Rows = slices.Clip(sampled)
	c.Filled, c.Numbers = 0, 0
	for _, row := range sampled {
		c.take(row, true)
	}
	for row := 0; row < c.table.Rows() && c.Filled < fewestExamined; row++ {
		if len(sampled) > 0 && sampled[0] == row {
			sampled = sampled[1:]
		} else if !c.Cells.IsEmpty(row) {
			c.take(row, false)
		}
	}
}

func (c *Column) take(row int, isSampled bool) {
	x, err := c.value(c.table, row)
	isNumber := !math.IsNaN(x)
	isFilled := isNumber || err != nil
	if isFilled || isSampled {
		c.Sample = append(c.Sample, x)
	}
	if isFilled && !isSampled {
		c.Rows = append(c.Rows, row)
	}
	if isNumber {
		c.Numbers++
	}
	if isFilled {
		c.Filled++
	}
}

// Labels lists the distinct texts in the column's sample.
func (c *Column) Labels() []string {
	labels, _ := c.labelsOn(c.Rows)
	return labels
}

// LeadingLabels lists the distinct texts of the first rows, where one that is repeated
// on neighbouring rows shows it. It also counts the filled cells there.
func (c *Column) LeadingLabels() (labels []string, filled int) {
	return c.labelsOn(sampledRows(min(c.table.Rows(), SampleRows)))
}

func (c *Column) labelsOn(rows []int) (labels []string, filled int) {
	seen := map[string]bool{}
	for _, row := range rows {
		text := c.Cells.Text(row)
		if table.IsMissing(text) {
			continue
		}
		filled++
		if !seen[text] {
			seen[text] = true
			labels = append(labels, text)
		}
	}
	return labels, filled
}
