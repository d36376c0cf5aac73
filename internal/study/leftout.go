package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"iolbench/loaders"
	"iolbench/stats/describe"
)

// Omission is a line that is left out, or a bad cell in a line that is not.
type Omission struct {
	File, Line int
	Problem    *loaders.Problem // the cell at fault, if one is
	Row        int32            // -1 if the line is not a data row
	Kept       bool
}

// Tally counts the rows that are out for one reason.
type Tally struct {
	Reason string
	Rows   int
}

// Accounts says what became of every line.
type Accounts struct {
	In, Out int
	Tallies []Tally

	analysis *Analysis
	out      []Exclusion
	cohort   *Cohort
}

// Accounts counts the rows in and out.
func (a *Analysis) Accounts() (*Accounts, error) {
	accounts := &Accounts{analysis: a}
	if a.Kind() == loaders.Acuity {
		patients, err := a.anyPatients()
		if err != nil {
			return nil, err
		}
		accounts.out = patients.Out
	} else {
		cohort, err := a.AnyCohort()
		if err != nil {
			return nil, err
		}
		accounts.out, accounts.cohort = cohort.Out, cohort
	}
	var counts [NoTrials + 1]int
	for _, reason := range accounts.out {
		counts[reason]++
	}
	skipped := 0
	for _, p := range a.Data.Problems {
		if p.Row < 0 && p.Column == 0 && !p.IsTitle() {
			skipped++
		}
	}
	accounts.In, accounts.Out = counts[Included], a.Data.Rows()-counts[Included]+skipped
	for reason, count := range counts[1:] {
		accounts.Tallies = append(accounts.Tallies, Tally{a.reasonText(Exclusion(reason + 1)), count})
	}
	accounts.Tallies = append(accounts.Tallies, Tally{"not a data row", skipped})
	accounts.Tallies = slices.DeleteFunc(accounts.Tallies, func(t Tally) bool { return t.Rows == 0 })
	return accounts, nil
}

func (a *Analysis) reasonText(reason Exclusion) string {
	return map[Exclusion]string{
		NotEligible: "fails the inclusion criteria",
		Incomplete:  "a value is missing or unusable",
		TooLarge:    fmt.Sprintf("an error beyond %g D", a.Settings.MaxError),
		Filtered:    "fails the filter",
		SecondEye:   "the patient's other eye is used",
		NoTrials:    "no trials",
	}[reason]
}

// Omissions lists every line that is left out and every bad cell, in the order of the files.
func (a *Accounts) Omissions() []Omission {
	data := a.analysis.Data
	var all []Omission
	explained := map[int]bool{}
	for i := range data.Problems {
		p := &data.Problems[i]
		all = append(all, Omission{p.File, p.Line, p, int32(p.Row), p.Row >= 0 && a.out[p.Row] == Included})
		explained[p.Row] = true
	}
	for row, reason := range a.out {
		if reason != Included && !(reason == Incomplete && explained[row]) {
			all = append(all, Omission{File: data.FileOf(int32(row)), Line: int(data.Lines[row]), Row: int32(row)})
		}
	}
	sort.SliceStable(all, func(i, j int) bool { return cmp.Or(all[i].File-all[j].File, all[i].Line-all[j].Line) < 0 })
	return all
}

// Why gives the reason for an omission in words.
func (a *Accounts) Why(o Omission) string {
	switch {
	case o.Problem != nil:
		return o.Problem.Reason
	case a.cohort != nil:
		return a.analysis.explainEye(a.cohort, o.Row)
	case a.out[o.Row] == Incomplete:
		return "no value for " + strings.Join(a.analysis.missingAnswers(o.Row), ", ")
	}
	return a.analysis.reasonText(a.out[o.Row])
}

func (a *Analysis) explainEye(c *Cohort, row int32) string {
	var missing []string
	for _, f := range c.Formulas {
		found := f.Errors[row]
		if !f.Computed() {
			found = a.Data.Formulas[slices.IndexFunc(a.Data.Formulas, func(field *loaders.Field) bool { return field.Name == f.field })].Numbers[row]
		}
		switch {
		case c.Out[row] == TooLarge && !describe.IsWithin(found, a.Settings.MaxError):
			return fmt.Sprintf("%s has an error of %.4g D, beyond %g D", f.Name, found, a.Settings.MaxError)
		case c.Out[row] != Incomplete || found == found:
		case f.Computed():
			fields, roles := a.inputs(f.model)
			for i, field := range fields {
				if math.IsNaN(field.Numbers[row]) && !slices.Contains(missing, roles[i]) {
					missing = append(missing, roles[i])
				}
			}
		default:
			missing = append(missing, f.Name)
		}
	}
	switch {
	case missing != nil:
		return "no value for " + Some(missing)
	case c.Out[row] == Incomplete:
		return "no lens constant gives its lens a mean error of zero"
	}
	return a.reasonText(c.Out[row])
}

// BadCellsKept counts the bad cells that did not cost their row its place.
func (a *Accounts) BadCellsKept() (count int) {
	for _, p := range a.analysis.Data.Problems {
		if p.Row >= 0 && a.out[p.Row] == Included {
			count++
		}
	}
	return count
}
