package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"iolbench/loaders"
	"iolbench/stats/acuity"
	"iolbench/stats/describe"
	"iolbench/stats/infer"
	"iolbench/stats/iol"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
	"iolbench/stats/psychometric"
)

// Reference is an open data set, made ready so that a check against it is instant.
type Reference struct {
	Name string // labelled if it is synthetic

	thresholds []float64            // in logMAR, sorted, bounds as infinities
	visits     map[string][]visit   // by person, latest first
	sizes      map[string][]float64 // absolute errors by formula, sorted
	formulas   []*Formula
	lenses     []string
}

type visit struct {
	eye, label string
	logMAR     acuity.Threshold
}

// Reference prepares the analysed rows for checks at the bedside.
func (a *Analysis) Reference() (*Reference, error) {
	r := &Reference{Name: a.Name()}
	if a.Kind() == loaders.Acuity {
		return r, r.takePatients(a)
	}
	c, err := a.Cohort()
	if err != nil {
		return nil, err
	}
	sorted, err := parallel.Map(a.ctx, len(c.Formulas), func(i int) []float64 { return order.Sorted(describe.Abs(c.Errors(c.Formulas[i]))) })
	r.formulas, r.lenses, r.sizes = c.Formulas, a.Lenses(), map[string][]float64{}
	for i, f := range c.Formulas {
		r.sizes[f.Name] = sorted[i]
	}
	return r, err
}

func (r *Reference) takePatients(a *Analysis) error {
	patients, err := a.Patients()
	if err != nil {
		return err
	}
	if a.Data.Scale == loaders.Level {
		return errors.New("its levels are on no acuity scale, so a check cannot be compared with it")
	}
	r.visits = map[string][]visit{}
	for _, p := range slices.Backward(slices.SortedFunc(slices.Values(patients.All), a.chronology())) {
		if p.Status != psychometric.Flat {
			r.thresholds = append(r.thresholds, p.position()*p.Direction())
		}
		logMAR := acuity.Threshold{Value: p.Threshold * p.Direction(), Variance: p.Variance}
		r.visits[loaders.Identity(p.Person)] = append(r.visits[loaders.Identity(p.Person)], visit{a.Data.Field(loaders.Eye).Label(p.Row), a.Data.Field(loaders.Visit).Label(p.Row), logMAR})
	}
	slices.Sort(r.thresholds)
	return nil
}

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

// EyeRoles are the measurements of an eye check, in the order they are asked for.
var EyeRoles = []loaders.Role{loaders.AL, loaders.K1, loaders.K2, loaders.ACD, loaders.IOLPower, loaders.SEQ}

// EyeEntry is one operated eye as typed in.
type EyeEntry struct {
	Patient, Eye, Lens string
	Values             map[loaders.Role]float64
	A                  float64 // the A-constant, or 0
}

func (e EyeEntry) value(role loaders.Role) float64 {
	if x, given := e.Values[role]; given {
		return x
	}
	return nan
}

// Complete derives the spherical equivalent from a sphere, both K from a mean
// one, and the A-constant from the settings.
func (e *EyeEntry) Complete(s Settings) {
	if sphere, given := e.Values[loaders.Sphere]; given {
		e.Values[loaders.SEQ] = sphere + e.Values[loaders.Cylinder]/2
	}
	if k, given := e.Values[loaders.K]; given {
		e.Values[loaders.K1], e.Values[loaders.K2] = k, k
	}
	if c := s.calibration(iol.Formulas()[0], e.Lens); c.Fixed {
		e.A = c.Value
	}
}

// Records is the entry as a row of a file that iolbench opens again, under its header.
func (e EyeEntry) Records() ([][]string, error) {
	if e.Patient == "" {
		return nil, errors.New("an entry needs a patient to be saved")
	}
	header, row := []string{"patient", "eye", "lens"}, []string{e.Patient, loaders.EyeLabel(e.Eye), e.Lens}
	for _, role := range EyeRoles {
		header, row = append(header, string(role)), append(row, plain(e.value(role)))
	}
	return [][]string{append(header, "a_constant"), append(row, plain(cmp.Or(e.A, nan)))}, nil
}

// Converted is the source of a constant that was derived from the A-constant.
const Converted = "from A"

// Prediction is one formula's account of an eye.
type Prediction struct {
	Formula          string
	Constant         iol.Constant
	Value            float64
	Source           string // of the constant
	Predicted, Error float64
	AsLarge          float64 // the percentage of the reference's errors that are at least as large
	Needs            string
}

// CheckEye computes every formula for an entry. The reference may be nil.
func (s Settings) CheckEye(entry EyeEntry, r *Reference) ([]Prediction, error) {
	var needs []string
	for _, role := range []loaders.Role{loaders.AL, loaders.K1, loaders.K2, loaders.IOLPower} {
		if math.IsNaN(entry.value(role)) {
			needs = append(needs, role.About())
		}
	}
	if needs != nil {
		return nil, fmt.Errorf("still needed: %s", strings.Join(needs, ", "))
	}
	eye := iol.Eye{Length: entry.value(loaders.AL), ACD: entry.value(loaders.ACD), Power: entry.value(loaders.IOLPower),
		R1: iol.Radius(entry.value(loaders.K1), s.KIndex), R2: iol.Radius(entry.value(loaders.K2), s.KIndex)}
	var predictions []Prediction
	for _, model := range iol.Formulas() {
		calibration, source := s.constantFor(model, entry, r)
		p := Prediction{Formula: model.Name, Constant: model.Constant, Value: calibration.Value, Source: source, AsLarge: nan}
		p.Predicted = calibration.Model.Optics(eye).Refraction(p.Value)
		p.Error = entry.value(loaders.SEQ) - p.Predicted
		switch {
		case math.IsNaN(p.Value):
			p.Needs = string(model.Constant)
		case math.IsNaN(p.Predicted):
			p.Needs = string(loaders.ACD)
		case r != nil && len(r.sizes[p.Formula]) > 0 && p.Error == p.Error:
			sizes := r.sizes[p.Formula]
			p.AsLarge = 100 * float64(len(sizes)-sort.SearchFloat64s(sizes, math.Abs(p.Error)-order.Tolerance)) / float64(len(sizes))
		}
		predictions = append(predictions, p)
	}
	if !slices.ContainsFunc(predictions, func(p Prediction) bool { return p.Needs == "" }) {
		return nil, errors.New("still needed: the lens's A-constant")
	}
	return predictions, nil
}

// constantFor takes the formula's own constant if it is given, else converts the
// A-constant, else takes the one optimised for this lens in the reference.
func (s Settings) constantFor(model iol.Formula, entry EyeEntry, r *Reference) (Calibration, string) {
	c := s.calibration(model, entry.Lens)
	switch {
	case c.Fixed:
		return c, "given"
	case entry.A != 0 && model.Constant == iol.A:
		c.Value = entry.A
		return c, "given"
	case entry.A != 0:
		c.Value = model.Constant.FromA(entry.A)
		return c, Converted
	case r == nil:
		return c, ""
	}
	lens := slices.IndexFunc(r.lenses, func(lens string) bool { return strings.EqualFold(lens, entry.Lens) })
	if i := slices.IndexFunc(r.formulas, func(f *Formula) bool { return f.Name == model.Name && f.Computed() }); i >= 0 && lens >= 0 {
		return r.formulas[i].Lenses[lens], "cohort"
	}
	return c, ""
}
