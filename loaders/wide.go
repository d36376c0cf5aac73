package loaders

import (
	"errors"
	"math"
	"strings"

	"iolbench/loaders/table"
)

// levelColumn is a column of the wide acuity layout, headed by its level.
type levelColumn struct {
	*column
	scale Role
	level float64
}

// levelColumns returns the columns with headers such as 0.1, logMAR 0.1 or 20/25.
func (r *reader) levelColumns() (found []levelColumn) {
	for _, c := range r.columns {
		if c.role != "" || c.filled == 0 {
			continue
		}
		text, scale := strings.ToLower(c.cells.Header), Level
		for _, role := range stimuli {
			if rest, cut := strings.CutPrefix(text, string(role)); cut {
				text, scale = strings.TrimLeft(rest, " _"), role
			}
		}
		if _, fraction := ParseFraction(text); fraction {
			scale = Snellen
		}
		counts := strings.Contains(c.preview[0], "/") || r.with(Trials) != nil
		if level, err := ParseValue(scale, text); err == nil && counts && (found == nil || found[0].scale == scale) {
			found = append(found, levelColumn{c, scale, level})
		}
	}
	return found
}

// ParseCounts reads right answers out of trials, as in 17/20.
func ParseCounts(text string) (correct, trials float64, err error) {
	correct, trials, ok := splitFraction(text)
	if !ok {
		return math.NaN(), math.NaN(), errors.New("write right/total, such as 17/20")
	}
	return correct, trials, CheckCounts(correct, trials)
}

// CheckCounts says why there cannot be so many right answers in so many trials.
func CheckCounts(correct, trials float64) error {
	if err := errors.Join(Correct.Check(correct), Trials.Check(trials)); err != nil || correct <= trials {
		return err
	}
	return errors.New("more right answers than trials")
}

// readWideAcuity turns a column per level into a row per level.
func (r *reader) readWideAcuity(levels []levelColumn) error {
	if r.with(Patient) == nil && r.table.Rows() > 1 {
		return r.unclear(nil, "it has a column per level but no patient column", "give --col patient=HEADER")
	}
	for _, c := range levels {
		c.role, c.formula, c.as = Level, c.cells.Header, "right answers at this level"
	}
	r.readFields()
	d := r.data
	totals := d.Field(Trials)
	var rows []int32
	var stimulus, correct, trials []float64
	for i := range d.Problems {
		d.Problems[i].Row = -1
	}
	for row := range int32(d.Rows()) {
		for _, c := range levels {
			text := c.cells.Text(int(row))
			if table.IsMissing(text) {
				continue // not tested at this level
			}
			k, n, err := ParseCounts(text)
			if count, plain := table.ParseNumber(text); plain && totals != nil {
				k, n = count, totals.Numbers[row]
				err = CheckCounts(k, n)
			}
			if err != nil {
				r.problem(int(row), c.column, string(Correct), text, err.Error())
				d.Problems[len(d.Problems)-1].Row, k = len(rows), math.NaN()
			}
			rows, stimulus, correct, trials = append(rows, row), append(stimulus, c.level), append(correct, k), append(trials, n)
		}
	}
	d.keep(rows)
	if totals == nil {
		totals = &Field{Name: string(Trials)}
		d.Fields = append(d.Fields, totals)
	}
	totals.Numbers = trials
	d.Fields = append(d.Fields, &Field{Name: string(Correct), Numbers: correct})
	r.setStimulus(levels[0].scale, stimulus)
	return nil
}
