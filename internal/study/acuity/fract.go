package acuity

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"iolbench/loaders"
	"iolbench/loaders/table"
)

// The Freiburg Vision Test (FrACT10, by Michael Bach) exports each run as a line
// of keys and values, and then a row for each trial under these headers.
var fractHeaders = []string{"trial", "value", "choicePresented", "choiceResponded", "correct"}

const (
	fractTrial = iota
	fractValue
	fractPresented
)

// fractAlternatives are those of the tests that have a fixed number. A Landolt C has 2, 4 or 8.
var fractAlternatives = map[string]int{
	"Acuity_Letters": 10, "Acuity_TAO": 10, "Acuity_TumblingE": 4, "Acuity_Vernier": 2,
}

// fractRun is one test of one eye.
type fractRun struct {
	keys      map[string]string // by their loaders.Key
	presented map[string]int    // how often each choice was shown
}

// prepareFrACT gives a FrACT history the columns that its lines of keys and values stand for.
func prepareFrACT(t *table.Table) (*table.Table, error) {
	isHeader := func(c table.Column, header string) bool { return strings.EqualFold(c.Header, header) }
	if len(t.Columns) < len(fractHeaders) || !slices.EqualFunc(t.Columns[:len(fractHeaders)], fractHeaders, isHeader) {
		return t, nil
	}
	runs, err := fractRuns(t)
	if err != nil {
		return nil, err
	}
	columns := slices.Clone(t.Columns)
	add := func(header string, label func(*fractRun) string) {
		if slices.ContainsFunc(runs, func(run *fractRun) bool { return label(run) != "" }) {
			columns = append(columns, table.Labels(header, t.Rows(), func(row int) string { return label(runs[row]) }))
		}
	}
	add(loaders.Patient.Name, func(run *fractRun) string { return strings.Trim(run.keys["id"], "-") })
	add(loaders.Eye.Name, func(run *fractRun) string { return strings.TrimPrefix(run.keys["eyecondition"], "eyeNA") })
	add(loaders.Visit.Name, (*fractRun).time)
	add("test", func(run *fractRun) string { return run.keys["test"] })
	add("distance", func(run *fractRun) string { return run.keys["distanceincm"] })
	add(alternatives.Name, (*fractRun).alternatives)
	// Its other tests give a contrast or an angle, and a history with no keys does not say.
	columns[fractValue].Header = levelRole.Name
	if !slices.ContainsFunc(runs, func(run *fractRun) bool { return !run.isInLogMAR() }) {
		columns[fractValue].Header = logMARRole.Name
	} else if slices.ContainsFunc(runs, func(run *fractRun) bool { return run.unit() != runs[0].unit() }) {
		return nil, errors.New("it has FrACT's runs in different units; save each kind of test in a file of its own")
	}
	prepared := t.Reshaped(t.Lines, columns)
	for i, skip := range prepared.Skipped {
		if fractKeys(skip.Cells) != nil || slices.Contains(skip.Cells, fractHeaders[fractPresented]) {
			prepared.Skipped[i].Reason = table.AboveHeader
		}
	}
	return prepared, nil
}

// fractRuns gives each row its run. One begins wherever the trials are numbered anew.
func fractRuns(t *table.Table) ([]*fractRun, error) {
	runs := make([]*fractRun, t.Rows())
	skipped, numbers := t.Skipped, &t.Columns[fractTrial]
	for row := range runs {
		var keys map[string]string
		for ; len(skipped) > 0 && skipped[0].Line < int(t.Lines[row]); skipped = skipped[1:] {
			if own := fractKeys(skipped[0].Cells); own != nil {
				keys = own
			}
		}
		switch {
		case row == 0 || keys != nil:
			runs[row] = &fractRun{keys: keys, presented: map[string]int{}}
		case numbers.Number(row) == 1:
			return nil, fmt.Errorf("line %d begins another run of FrACT, "+
				"with no line of keys and values to say whose it is", t.Lines[row])
		default:
			runs[row] = runs[row-1]
		}
		runs[row].presented[t.Columns[fractPresented].Text(row)]++
	}
	return runs, nil
}

// fractKeys reads a line of keys and values, or returns nil for any other.
func fractKeys(cells []string) map[string]string {
	keys := map[string]string{}
	for i := 0; i+1 < len(cells); i += 2 {
		keys[loaders.Key(cells[i])] = strings.TrimSpace(cells[i+1])
	}
	if keys["test"]+keys["id"]+keys["date"]+keys["unit1"] == "" {
		return nil
	}
	return keys
}

func (r *fractRun) time() string { return strings.TrimSpace(r.keys["date"] + " " + r.keys["time"]) }

func (r *fractRun) unit() string { return cmp.Or(r.keys["unit1"], r.keys["unit"]) }

func (r *fractRun) isInLogMAR() bool {
	test := r.keys["test"]
	return strings.EqualFold(r.unit(), "LogMAR") ||
		r.unit() == "" && strings.HasPrefix(test, "Acuity_") && test != "Acuity_Vernier" && test != "Acuity_Grating"
}

// alternatives is their number, or "" if the run does not show it.
func (r *fractRun) alternatives() string {
	if n, isFixed := fractAlternatives[r.keys["test"]]; isFixed {
		return strconv.Itoa(n)
	}
	trials, shown := 0, len(r.presented)
	for _, n := range r.presented {
		trials += n
	}
	switch {
	case r.keys["test"] != "Acuity_LandoltC":
	case shown > 4 && shown <= 8:
		return "8"
	case (shown == 2 || shown == 4) && trials >= 4*shown: // one of 8 would have come by then
		return strconv.Itoa(shown)
	}
	return ""
}
