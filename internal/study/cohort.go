package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"iolbench/loaders"
	"iolbench/stats/accuracy"
	"iolbench/stats/describe"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

// Exclusion says why a row is out of the analysis.
type Exclusion uint8

// The reasons. A row has the first that applies.
const (
	Included Exclusion = iota
	NotEligible
	Incomplete
	TooLarge
	Filtered
	SecondEye
	NoTrials
)

// Cohort is the eyes on which the picked formulas are compared.
type Cohort struct {
	Formulas  []*Formula // the picked ones
	Rows      []int32    // ascending
	Out       []Exclusion
	Clustered bool // some patient has more than one of the rows
	Notes     []string

	key    string // identifies Rows
	sample func() canonical
}

// canonical is the rows in an order that owes nothing to the file's, patient by patient.
type canonical struct{ rows, starts []int32 }

// Errors returns a formula's errors on the cohort's eyes.
func (c *Cohort) Errors(f *Formula) []float64 {
	if len(c.Rows) == len(f.Errors) {
		return f.Errors
	}
	return order.Gather(f.Errors, c.Rows)
}

// Sample returns the formulas' errors ready for a seeded or clustered method.
func (c *Cohort) Sample(formulas []*Formula) accuracy.Sample {
	sample := accuracy.Sample{Starts: c.sample().starts}
	for _, f := range formulas {
		sample.Errors = append(sample.Errors, order.Gather(f.Errors, c.sample().rows))
	}
	return sample
}

// Cohort applies the rules on which eyes count. It fails if none is left.
func (a *Analysis) Cohort() (*Cohort, error) {
	c, err := a.AnyCohort()
	switch {
	case err != nil:
		return nil, err
	case len(c.Formulas) == 0 && len(a.Available()) == 0:
		missing := a.Unavailable()[0]
		return nil, fmt.Errorf("the file brings no formula, and none can be computed: %s needs %s", missing.Name, missing.Needs)
	case len(c.Formulas) == 0:
		return nil, errors.New("no formula is picked")
	case len(c.Rows) == 0 && (slices.Contains(c.Out, Filtered) || slices.Contains(c.Out, NotEligible)):
		return nil, errors.New("the filter leaves no eyes")
	case len(c.Rows) == 0:
		return nil, fmt.Errorf("every row is left out, line %d for this: %s; the data view lists the rest", a.Data.Lines[0], a.explainEye(c, 0))
	}
	return c, nil
}

// AnyCohort is Cohort even if it is empty.
func (a *Analysis) AnyCohort() (*Cohort, error) {
	key := a.Settings.key("only", "except", "where", "include", "zero", "eyes", "max-error", "constant", "haigis", "k-index", "seed")
	return a.cohorts.get(key, a.selectEyes)
}

func (a *Analysis) selectEyes() (*Cohort, error) {
	available := a.Available()
	picked, err := a.picked(len(available), func(i int) (string, string) { return available[i].Name, "" })
	if err != nil {
		return nil, err
	}
	c := &Cohort{}
	for i, f := range available {
		if picked[i] {
			c.Formulas = append(c.Formulas, f)
		}
	}
	eligible := make([]Exclusion, a.Data.Rows())
	if err := cmp.Or(a.checkConstants(), a.markFailing(eligible, "include", a.Settings.Include, NotEligible), a.markUnusable(eligible, c.Formulas)); err != nil {
		return nil, err
	}
	if c.Out, err = a.zero(c, eligible); err != nil {
		return nil, err
	}
	if err := a.markFailing(c.Out, "where", a.Settings.Where, Filtered); err != nil {
		return nil, err
	}
	c.Rows = a.chooseEyes(c.Out)
	c.key = rowsKey(c.Rows)
	for _, eyes := range a.fellows() {
		kept := 0
		for _, row := range eyes {
			if c.Out[row] == Included {
				kept++
			}
		}
		c.Clustered = c.Clustered || kept > 1
	}
	if a.Settings.BothEyes && a.Data.Field(loaders.Patient) == nil {
		c.Notes = append(c.Notes, "The file has no patient column, so --eyes both treats every eye as another patient's.")
	}
	if i := slices.IndexFunc(a.fellows(), func(eyes []int32) bool { return len(eyes) > 2 }); i >= 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("The patient of line %d has more than two rows. Check the patient column.", a.Data.Lines[slices.Min(a.fellows()[i])]))
	}
	c.sample = sync.OnceValue(func() canonical { return a.canonicalOrder(c) })
	return c, nil
}

func (a *Analysis) markFailing(out []Exclusion, flag, expression string, reason Exclusion) error {
	passes, err := a.passing(flag, expression)
	for row, passed := range passes {
		if !passed && out[row] == Included {
			out[row] = reason
		}
	}
	return err
}

// markUnusable marks the rows for which some formula has no error, or one beyond the limit.
func (a *Analysis) markUnusable(out []Exclusion, formulas []*Formula) error {
	limit := a.Settings.MaxError
	lists, err := parallel.Map(a.ctx, len(formulas), func(i int) []int32 {
		f := formulas[i]
		rows, _ := a.unusable.get(f.id+a.Settings.key("max-error"), func() (rows []int32, _ error) {
			if f.Errors == nil {
				return a.lackingInputs(f), nil
			}
			for row, e := range f.Errors {
				if !describe.IsWithin(e, limit) {
					rows = append(rows, int32(row))
				}
			}
			return rows, nil
		})
		return rows
	})
	for i, rows := range lists {
		for _, row := range rows {
			if errors := formulas[i].Errors; out[row] != NotEligible && (errors == nil || math.IsNaN(errors[row])) {
				out[row] = Incomplete
			} else if out[row] == Included {
				out[row] = TooLarge
			}
		}
	}
	return err
}

// chooseEyes marks all but one eye of each patient, unless both count, and returns the rows that are in.
func (a *Analysis) chooseEyes(out []Exclusion) []int32 {
	for _, eyes := range a.fellows() {
		kept := false
		for _, row := range eyes {
			if out[row] == Included && kept && !a.Settings.BothEyes {
				out[row] = SecondEye
			}
			kept = kept || out[row] == Included
		}
	}
	rows := make([]int32, 0, len(out))
	for row, reason := range out {
		if reason == Included {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// fellows lists the rows of each patient who has several, in their seeded order of preference.
func (a *Analysis) fellows() [][]int32 {
	patients, sides := a.Data.Field(loaders.Patient), a.Data.Field(loaders.Eye)
	if patients == nil || len(patients.Labels) == a.Data.Rows() {
		return nil
	}
	fellows, _ := a.fellowEyes.get(a.Settings.key("seed"), func() ([][]int32, error) {
		byPatient := partition(order.Identity(a.Data.Rows()), len(patients.Labels), patients.Code)
		byPatient = slices.DeleteFunc(byPatient, func(rows []int32) bool { return len(rows) < 2 })
		fingerprint := a.fingerprinter()
		for _, rows := range byPatient {
			hash := mixText(mix(0, a.Settings.Seed), patients.Label(rows[0]))
			slices.SortFunc(rows, func(x, y int32) int {
				if sides.Code(x) != sides.Code(y) {
					return cmp.Compare(mixText(hash, sides.Label(x)), mixText(hash, sides.Label(y)))
				}
				return cmp.Compare(mix(hash, fingerprint(x)), mix(hash, fingerprint(y)))
			})
		}
		return byPatient, nil
	})
	return fellows
}

// partition deals rows into groups. A row whose group is negative is in none.
func partition(rows []int32, groups int, groupOf func(row int32) int32) [][]int32 {
	sizes, parts, store := make([]int32, groups), make([][]int32, groups), make([]int32, len(rows))
	for _, row := range rows {
		if g := groupOf(row); g >= 0 {
			sizes[g]++
		}
	}
	for g, size := range sizes {
		parts[g], store = store[:0:size], store[size:]
	}
	for _, row := range rows {
		if g := groupOf(row); g >= 0 {
			parts[g] = append(parts[g], row)
		}
	}
	return parts
}

func (a *Analysis) canonicalOrder(c *Cohort) canonical {
	fingerprint := a.fingerprinter()
	rows := sortByHash(c.Rows, fingerprint)
	if !c.Clustered {
		return canonical{rows, order.Identity(len(rows) + 1)}
	}
	patients := a.Data.Field(loaders.Patient)
	rows = sortByHash(rows, func(row int32) uint64 { return cmp.Or(mixText(0, patients.Label(row)), fingerprint(row)) })
	var starts []int32
	for i, row := range rows {
		if i == 0 || patients.Codes[row] < 0 || patients.Codes[row] != patients.Codes[rows[i-1]] {
			starts = append(starts, int32(i))
		}
	}
	return canonical{rows, append(starts, int32(len(rows)))}
}
