package study

import (
	"cmp"
	"errors"
	"math"
	"sort"
	"strconv"
	"strings"
	"time"

	"iolbench/loaders"
	"iolbench/stats/acuity"
	"iolbench/stats/infer"
	"iolbench/stats/order"
	"iolbench/stats/psychometric"
)

// Scales are those on which a level can be typed.
var Scales = []loaders.Role{loaders.LogMAR, loaders.LogVA, loaders.Decimal, loaders.Snellen}

// ParseLevel reads a level on a scale, and returns it in logMAR. A fraction is Snellen on any scale.
func ParseLevel(scale loaders.Role, text string) (float64, error) {
	if strings.Contains(text, "/") {
		scale = loaders.Snellen
	} else if scale == loaders.Snellen {
		return nan, errors.New("write a fraction, such as 20/40 or 6/12")
	}
	x, err := loaders.ParseValue(scale, text)
	switch scale {
	case loaders.LogVA:
		x = -x
	case loaders.Decimal, loaders.Snellen:
		x = -math.Log10(x)
	}
	return order.Decimal(x), err
}

// AcuityEntry is one test as typed in. Its levels are in logMAR.
type AcuityEntry struct {
	Patient, Eye, Visit string
	Levels              []psychometric.Level
}

// AcuityCheck is the result of an entry.
type AcuityCheck struct {
	Fit       psychometric.Fit
	Low, High float64
	Next      float64 // the level to test next
	Bracketed bool

	Cohort, Worse int // fits in the reference, and how many of them see worse
	HasPrevious   bool
	PreviousVisit string
	Previous      float64
	Change        infer.Comparison // now minus then
}

// CheckAcuity fits an entry, which must have a trial. The reference may be nil.
func (s Settings) CheckAcuity(entry AcuityEntry, r *Reference) AcuityCheck {
	const chartStep = 0.1
	c := AcuityCheck{Fit: s.model(s.Guess, true).Fit(entry.Levels)}
	c.Low, c.High = c.Fit.Interval(s.Alpha)
	c.Next, c.Bracketed = c.Fit.Next(chartStep)
	if r == nil || !c.Fit.HasThreshold() {
		return c
	}
	c.Cohort = len(r.thresholds)
	c.Worse = c.Cohort - sort.SearchFloat64s(r.thresholds, c.Fit.Threshold+order.Tolerance)
	for _, v := range r.visits[loaders.Identity(entry.Patient)] {
		if v.eye == "" || v.eye == loaders.EyeLabel(entry.Eye) {
			c.HasPrevious, c.PreviousVisit, c.Previous = true, v.label, v.logMAR.Value
			c.Change = acuity.Delta(acuity.Threshold{Value: c.Fit.Threshold, Variance: c.Fit.Variance}, v.logMAR)
			break
		}
	}
	return c
}

func plain(x float64) string {
	if x != x {
		return ""
	}
	return strconv.FormatFloat(order.Decimal(x), 'f', -1, 64)
}

// How many leading columns of an entry's records say whose it is.
const (
	AcuityKeyColumns = 3
	EyeKeyColumns    = 2
)

// Records is the entry as rows of a file that iolbench opens again, the header first.
// With no visit named, the time keeps it apart from the patient's other tests.
func (e AcuityEntry) Records(guess float64) ([][]string, error) {
	alternatives := order.Decimal(1 / guess)
	if e.Patient == "" {
		return nil, errors.New("an entry needs a patient to be saved")
	}
	if loaders.Alternatives.Check(alternatives) != nil {
		alternatives = nan
	}
	visit := cmp.Or(e.Visit, time.Now().Format(time.DateTime))
	records := [][]string{{"patient", "eye", "visit", "logmar", "correct", "trials", "alternatives"}}
	for _, level := range psychometric.Pool(e.Levels) {
		records = append(records, []string{e.Patient, loaders.EyeLabel(e.Eye), visit, plain(level.X), strconv.Itoa(level.Correct), strconv.Itoa(level.Trials), plain(alternatives)})
	}
	return records, nil
}
