package loaders

import (
	"cmp"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"

	"iolbench/stats/order"
)

func (r *reader) readRefraction() error {
	needsOutcome := r.with(IOLPower) != nil || r.with(Predicted) != nil || r.with(Formula) != nil && r.options.Values != Errors
	if needsOutcome && r.with(SEQ) == nil && r.with(Sphere) != nil && r.with(Cylinder) == nil {
		return r.unclear(r.with(Sphere), "it has a sphere but no cylinder", "give --col cylinder=HEADER, or --col seq=HEADER if the column is a spherical equivalent")
	}
	names := r.takeNameColumn()
	formulas, err := r.findFormulas()
	if err != nil {
		return err
	}
	if len(formulas) == 0 && (r.with(AL) == nil || r.with(IOLPower) == nil) {
		return r.unclear(nil, "no column is a formula, the biometry (al, k1, k2, iol_power, seq), or acuity answers (a stimulus and correct)",
			"name them with --col ROLE=HEADER, such as --col formula=HEADER")
	}
	if names == nil {
		r.setAsideUnlabelledSummaries(formulas)
	}
	r.readFields()
	r.deriveFields()
	for _, c := range formulas {
		name := cmp.Or(c.formula, c.cells.Header, c.reference())
		if named(r.data.Formulas, name) != nil {
			name += " " + c.reference()
		}
		errors := r.numbers(c, name)
		c.as = "prediction error of " + name
		if c.role == Predicted {
			c.as = "refraction predicted by " + name
			floats.SubTo(errors.Numbers, r.data.Field(SEQ).Numbers, errors.Numbers)
		}
		r.data.Formulas = append(r.data.Formulas, errors)
	}
	if names != nil {
		return r.pivot(names, formulas)
	}
	return nil
}

func (r *reader) deriveFields() {
	d := r.data
	if sphere, cylinder := d.Field(Sphere), d.Field(Cylinder); d.Field(SEQ) == nil && sphere != nil && cylinder != nil {
		d.Fields = append(d.Fields, &Field{Name: string(SEQ), Numbers: floats.AddScaledTo(make([]float64, d.Rows()), sphere.Numbers, 0.5, cylinder.Numbers)})
	}
	if k1, k2 := d.Field(K1), d.Field(K2); d.Field(K) == nil && k1 != nil && k2 != nil {
		mean := floats.AddTo(make([]float64, d.Rows()), k1.Numbers, k2.Numbers)
		floats.Scale(0.5, mean)
		d.Fields = append(d.Fields, &Field{Name: string(K), Numbers: mean})
	}
	if c := r.with(Followup); c != nil {
		for unit, days := range map[string]float64{"week": 7, "month": 30.44, "year": 365.25} {
			if strings.Contains(Key(c.cells.Header), unit) {
				floats.Scale(days, d.Field(Followup).Numbers)
				c.as = "follow-up in " + unit + "s, converted to days"
			}
		}
	}
}

// readBCVA reads corrected acuity as logMAR, from Snellen, decimal, letters or logMAR.
func (r *reader) readBCVA(c *column) *Field {
	typical, key := order.MedianInPlace(c.present()), Key(c.cells.Header)
	toLogMAR := func(x float64) float64 { return x }
	c.as = "corrected acuity in logMAR"
	switch {
	case strings.Contains(key, "logmar"):
	case typical > 30:
		c.as, toLogMAR = "corrected acuity in ETDRS letters, converted to logMAR", func(x float64) float64 { return 1.7 - 0.02*x }
	case strings.Contains(key, "decimal") || !(typical < 0.5):
		c.as, toLogMAR = "corrected acuity as decimal or Snellen, converted to logMAR", func(x float64) float64 { return -math.Log10(x) }
	}
	values, spec := make([]float64, r.table.Rows()), BCVA.spec()
	for row := range values {
		x, err := c.cells.Number(row), error(nil)
		if x != x {
			x, err = parseCell(BCVA, c.cells.Text(row), r.table.ParseNumber)
		}
		x = toLogMAR(x)
		if err != nil {
			chart, _, _ := strings.Cut(strings.ReplaceAll(c.cells.Text(row), "+", "-"), "-") // 6/6-2 is the 6/6 line
			if decimal, ok := ParseFraction(chart); ok {
				x, err = -math.Log10(decimal), nil
			}
		}
		if err = cmp.Or(err, spec.check(x)); err != nil {
			r.problem(row, c, string(BCVA), c.cells.Text(row), err.Error())
			x = math.NaN()
		}
		values[row] = order.Decimal(x)
	}
	return &Field{Name: string(BCVA), Header: c.cells.Header, Numbers: values}
}
