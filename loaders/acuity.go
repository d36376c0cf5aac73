package loaders

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
)

func (r *reader) looksLikeAcuity() bool {
	if slices.ContainsFunc(r.columns, func(c *column) bool { return c.role.isFormula() && c.numeric() && c.known || c.role == IOLPower }) {
		return false
	}
	if k := r.with(K); k != nil && r.with(Correct) == nil && r.with(Trials) != nil {
		k.role = Correct // k of n
	}
	if x := r.with(Level); x != nil && Key(x.cells.Header) == "x" && x.position == 0 && r.counts(x) {
		x.ignore("row numbers") // as R names them
	}
	return r.with(Correct) != nil || r.with(Incorrect) != nil || len(r.levelColumns()) > 1
}

// counts reports whether a column mostly goes up by one from row to row.
func (r *reader) counts(c *column) bool {
	steps := 0
	for i := 1; i < len(c.sample); i++ {
		if c.sample[i] == c.sample[i-1]+1 {
			steps++
		}
	}
	return !c.assigned() && len(c.sample) > 12 && 10*steps > 9*len(c.sample)
}

// settleOccasions decides what keeps one person's tests apart. A time that
// changes with nearly every row is no visit, and a condition beside a group is one.
func (r *reader) settleOccasions() {
	for _, c := range r.columns {
		key := Key(c.cells.Header)
		if c.role == Visit && !c.assigned() && (key == "time" || key == "date") && r.distinct(c) && r.with(Correct) != nil {
			c.ignore("it changes from trial to trial")
		}
	}
	for _, c := range r.columns {
		isGroup := func(other *column) bool { return other != c && other.role == Group }
		if Key(c.cells.Header) == "condition" && !c.assigned() && r.with(Visit) == nil && slices.ContainsFunc(r.columns, isGroup) {
			c.role = Visit
		}
	}
}

// runs counts the stretches of equal cells in a column.
func (r *reader) runs(c *column) int {
	runs := 1
	for row := 1; row < r.table.Rows(); row++ {
		if c.cells.Text(row) != c.cells.Text(row-1) {
			runs++
		}
	}
	return runs
}

// distinct reports whether most of a column's first cells differ from all the others.
func (r *reader) distinct(c *column) bool {
	rows, seen := min(r.table.Rows(), sampleRows), map[string]bool{}
	for row := range rows {
		seen[c.cells.Text(row)] = true
	}
	return len(seen) > 1 && 2*len(seen) > rows
}

func (r *reader) readAcuity() error {
	if wide := r.levelColumns(); len(wide) > 1 && r.with(Correct) == nil {
		return r.readWideAcuity(wide)
	}
	var stimulus *column
	for _, role := range stimuli {
		if c := r.with(role); c != nil && (stimulus == nil || c.assigned()) {
			stimulus = c
		}
	}
	if stimulus == nil {
		return r.unclear(nil, "it has answers but no stimulus column", "give --col logmar=HEADER, or logva, decimal, snellen or level")
	}
	for _, c := range r.columns {
		if c != stimulus && slices.Contains(stimuli, c.role) {
			c.ignore(fmt.Sprintf("%q is the stimulus", stimulus.cells.Header))
		}
	}
	stimulus.formula = ""
	correct := r.with(Correct)
	if correct == nil && (r.with(Incorrect) == nil || r.with(Trials) == nil) {
		return r.unclear(nil, "no column has the right answers in it", "give --col correct=HEADER")
	}
	if correct != nil && !correct.numeric() {
		return r.unclear(correct, fmt.Sprintf("%q does not say whether answers were right", correct.cells.Header), "give --col correct=HEADER")
	}
	if c := r.with(Trials); c != nil && correct != nil && slices.Max(correct.present()) <= 1 && r.counts(c) {
		c.ignore("it numbers the trials")
	}
	if r.with(Trials) == nil && r.with(Incorrect) == nil && slices.Max(correct.present()) > 1 && !correct.mostlyBinary() {
		return r.unclear(correct, fmt.Sprintf("%q holds counts, but no column says of how many trials", correct.cells.Header), "give --col trials=HEADER or --col incorrect=HEADER")
	}
	if err := r.checkOnePatient(); err != nil {
		return err
	}
	r.readFields()
	r.fillDown(Patient, Eye, Visit, Group)
	r.setStimulus(stimulus.role, slices.Clone(r.data.Field(stimulus.role).Numbers))
	r.completeCounts()
	return nil
}

func (c *column) mostlyBinary() bool {
	others := len(slices.DeleteFunc(c.present(), func(x float64) bool { return x == 0 || x == 1 }))
	return 10*others < c.numbers
}

// checkOnePatient makes sure that a file with no patient column does not hold
// several people, whose answers would be pooled. They would come in runs.
func (r *reader) checkOnePatient() error {
	if r.with(Patient) != nil {
		return nil
	}
	for _, c := range r.columns {
		if c.role != "" {
			continue
		}
		if runs := r.runs(c); runs > 1 && 3*runs <= r.table.Rows() {
			c.role = Patient
			return r.unclear(c, fmt.Sprintf("no column is named as the patient, and %q may be one", c.cells.Header),
				fmt.Sprintf("give --col 'patient=%s', or --col 'ignore=%s' if the file is one person's", c.reference(), c.reference()))
		}
	}
	return nil
}

// setStimulus stores the levels on the scale they are fitted on, and names a
// lone patient after the file.
func (r *reader) setStimulus(scale Role, levels []float64) {
	d := r.data
	if d.Scale = scale; scale == Decimal || scale == Snellen {
		d.Scale = LogMAR
		for i, decimal := range levels {
			levels[i] = -math.Log10(decimal)
		}
	}
	d.Fields = append(d.Fields, &Field{Name: string(Stimulus), Numbers: levels})
	if d.Field(Patient) == nil {
		name := d.Files[0].Name
		d.Fields = append(d.Fields, &Field{Name: string(Patient), Codes: make([]int32, d.Rows()), Labels: []string{strings.TrimSuffix(name, filepath.Ext(name))}})
	}
}

// completeCounts derives whichever of correct and trials the file leaves out, and checks them.
func (r *reader) completeCounts() {
	d := r.data
	correct, trials, incorrect := d.Field(Correct), d.Field(Trials), d.Field(Incorrect)
	derive := func(role Role, values []float64) *Field {
		d.Fields = append(d.Fields, &Field{Name: string(role), Numbers: values})
		return d.Field(role)
	}
	blamed := r.with(Correct)
	switch {
	case correct == nil:
		blamed, correct = r.with(Incorrect), derive(Correct, floats.SubTo(make([]float64, d.Rows()), trials.Numbers, incorrect.Numbers))
	case trials == nil && incorrect != nil:
		trials = derive(Trials, floats.AddTo(make([]float64, d.Rows()), correct.Numbers, incorrect.Numbers))
	case trials == nil:
		blamed.as, trials = "right or wrong, a row per trial", derive(Trials, slices.Repeat([]float64{1}, d.Rows()))
	}
	for row, k := range correct.Numbers {
		if n := trials.Numbers[row]; k > n || k < 0 {
			r.problem(row, blamed, string(Correct), blamed.cells.Text(row), fmt.Sprintf("more answers than trials (%g)", n))
			correct.Numbers[row] = math.NaN()
		}
	}
}
