package loaders

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"iolbench/stats/describe"
	"iolbench/stats/order"
)

// A column of errors or predictions has a median size under this, in dioptres.
// Ages, lengths and lens powers do not.
const largestTypicalValue = 3.5

func (c *column) present() []float64 { return slices.DeleteFunc(slices.Clone(c.sample), math.IsNaN) }

func (c *column) small() bool {
	return order.MedianInPlace(describe.Abs(c.present())) <= largestTypicalValue
}

func (c *column) signed() bool {
	return slices.ContainsFunc(c.sample, func(x float64) bool { return x < 0 && x > -9 })
}

// mightBeFormula reports whether an unnamed column's values could be a formula's.
func (r *reader) mightBeFormula(c *column) bool {
	fractional := slices.ContainsFunc(c.present(), func(x float64) bool { return x != math.Round(x) })
	return r.data.Kind == Refraction && c.role == "" && !c.ignored && c.numeric() && c.small() && (fractional || slices.Max(describe.Abs(c.present())) == 0)
}

// follows reports whether two columns rise and fall together, as formulas do.
func (c *column) follows(other *column) bool {
	var x, y []float64
	for i := range min(len(c.sample), len(other.sample), sampleRows) {
		if math.Abs(c.sample[i]) < 9 && math.Abs(other.sample[i]) < 9 {
			x, y = append(x, c.sample[i]), append(y, other.sample[i])
		}
	}
	return len(x) >= 5 && describe.FitLine(x, y).R >= 0.5
}

// findFormulas decides which columns are formulas. A name settles it. Without
// one the values must, and where they cannot the user is asked.
func (r *reader) findFormulas() ([]*column, error) {
	var found, unnamed []*column
	for _, c := range r.columns {
		switch {
		case !c.role.isFormula():
		case c.assigned() || c.numeric() && c.small():
			found = append(found, c)
		case !c.numeric() && c.numbers > 0:
			found = append(found, c) // its bad cells will be listed
		case !c.numeric():
			c.ignore("it holds no numbers")
		default:
			c.ignore("its values are too large for errors or refractions")
			r.note("%q is not taken for a formula: its values are too large. --col 'formula=%s' takes it.", c.cells.Header, c.reference())
		}
	}
	signed := false
	for _, c := range r.columns {
		if r.mightBeFormula(c) {
			unnamed, signed = append(unnamed, c), signed || c.signed()
		}
	}
	byName, computed := slices.Clone(found), r.with(AL) != nil && r.with(IOLPower) != nil
	for _, c := range unnamed {
		switch {
		case slices.Max(describe.Abs(c.present())) == 0 && len(byName) > 0, !c.signed() && (signed || len(byName) > 0 || computed || c.numbers > 12):
			c.ignore("it has no negative value, so it is not a prediction error")
			r.note("%q is not taken for a formula: it has no negative value. --col 'formula=%s' takes it.", c.cells.Header, c.reference())
		case len(byName) == 0 && !computed || slices.ContainsFunc(byName, c.follows):
			c.role, found = Formula, append(found, c)
		default:
			c.role = Formula
			return nil, r.unclear(c, fmt.Sprintf("column %d (%q) may or may not be a formula", c.position+1, c.cells.Header),
				fmt.Sprintf("give --col 'formula=%s' or --col 'ignore=%s'", c.reference(), c.reference()))
		}
	}
	if len(found) > MaxFormulas {
		return nil, fmt.Errorf("it has %d formulas, and the limit is %d", len(found), MaxFormulas)
	}
	slices.SortFunc(found, func(a, b *column) int { return a.position - b.position })
	return r.settleValues(found)
}

// settleValues decides whether each formula column holds errors or predictions.
func (r *reader) settleValues(found []*column) ([]*column, error) {
	hasActual := r.with(SEQ) != nil || r.with(Sphere) != nil && r.with(Cylinder) != nil
	for _, c := range found {
		switch {
		case c.role != Formula:
		case r.options.Values == Predictions:
			c.role = Predicted
		case r.options.Values == Errors || !hasActual:
			c.role = Error
		case slices.ContainsFunc(found, func(o *column) bool { return o.role == Error && o.formula == c.formula && o != c }):
			c.role = Predicted
		default:
			e := r.unclear(c, fmt.Sprintf("it has an achieved refraction, so %q and the like could be prediction errors or predicted refractions", c.cells.Header),
				"give --values errors or --values predicted")
			e.AboutValues, e.Guess = true, c.likelierValues(cmp.Or(r.with(SEQ), r.with(Sphere)))
			return nil, e
		}
	}
	var kept []*column
	for _, c := range found {
		if c.role == Predicted && slices.ContainsFunc(found, func(o *column) bool { return o.role == Error && o.formula == c.formula }) {
			c.ignore("the file has this formula's errors too")
			continue
		}
		if c.role == Predicted && !hasActual {
			return nil, r.unclear(c, fmt.Sprintf("%q holds predictions, but no column is the achieved refraction", c.cells.Header),
				"give --col seq=HEADER, or --col sphere=HEADER and --col cylinder=HEADER")
		}
		kept = append(kept, c)
	}
	return kept, nil
}

// likelierValues guesses whether the column or its gap from the outcome is the
// error. Errors are the smaller, or else centre on zero where predictions are myopic.
func (c *column) likelierValues(actual *column) Role {
	var own, gap []float64
	for i := range min(len(c.sample), len(actual.sample)) {
		if d := actual.sample[i] - c.sample[i]; math.Abs(d) < 9 {
			own, gap = append(own, c.sample[i]), append(gap, d)
		}
	}
	if x, d := describe.Summarise(own), describe.Summarise(gap); x.RMSE < d.RMSE || math.Abs(x.Mean) < 0.1 && d.Mean < -0.15 {
		return Error
	}
	return Predicted
}

func (r *reader) note(format string, a ...any) {
	r.data.Notes = append(r.data.Notes, fmt.Sprintf(format, a...))
}
