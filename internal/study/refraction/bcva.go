package refraction

import (
	"cmp"
	"math"
	"strings"

	"iolbench/internal/va"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// readBCVA reads corrected acuity as logMAR, from Snellen, decimal, letters or logMAR.
func readBCVA(sheet *loaders.Sheet, c *loaders.Column) *loaders.Field {
	var toLogMAR func(float64) float64
	c.As, toLogMAR = acuityScale(c)
	values := make([]float64, sheet.Table.Rows())
	for row := range values {
		x, err := sheet.Value(c, row)
		x = toLogMAR(x)
		if err != nil {
			if decimal, ok := snellenLine(c.Cells.Text(row)); ok {
				x, err = -math.Log10(decimal), nil
			}
		}
		if err = cmp.Or(err, c.Role.Check(x)); err != nil {
			sheet.Reject(row, c, c.Cells.Text(row), err)
			x = math.NaN()
		}
		values[row] = order.Decimal(x)
	}
	return &loaders.Field{Name: c.Role.Name, Header: c.Header, Numbers: values}
}

// acuityScale tells the scale of a column's plain numbers from its header and their size.
func acuityScale(c *loaders.Column) (as string, toLogMAR func(float64) float64) {
	typical, key := order.MedianInPlace(c.Present()), loaders.Key(c.Header)
	switch {
	case strings.Contains(key, "logmar"):
	case typical > 30:
		return "corrected acuity in ETDRS letters, converted to logMAR", va.FromLetters
	case strings.Contains(key, "decimal") || !(typical < 0.5):
		return "corrected acuity as decimal or Snellen, converted to logMAR", va.FromDecimal
	}
	return "corrected acuity in logMAR", func(logMAR float64) float64 { return logMAR }
}

// snellenLine reads a fraction without the letters after it: 6/6-2 is the 6/6 line.
func snellenLine(text string) (decimal float64, ok bool) {
	if end := strings.IndexAny(text, "+-"); end >= 0 {
		text = text[:end]
	}
	return loaders.ParseFraction(text)
}
