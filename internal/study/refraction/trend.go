package refraction

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
	"iolbench/stats/regress"
)

var trendView = study.View{
	Name: "trend", Title: "Trend", Tab: study.DescribeTab,
	About:    "each formula's error against axial length or --x, with its slope and curvature",
	Build:    study.From((*analysis).trendPage),
	Settings: []*study.Setting{xColumn.Setting, study.Adjust.Setting, study.Alpha.Setting},
	Hints:    []study.Hint{xColumn.Hint("choose x")},
	Report:   study.Placement{Order: study.AfterFamily + 3, Heading: "Trends in the error"},
}

const (
	curvePoints = 121
	// undrawnShare of the eyes at each end lie beyond the curve, so that a stray one does not set the scale.
	undrawnShare = 0.005
)

// trends is every formula's errors against one variable.
type trends struct {
	across    variable
	eyes      int
	knots     []float64
	x         []float64 // where the curves are drawn
	curves    []curve
	alpha     float64
	procedure multitest.Procedure
}

// curve is one formula's trend.
type curve struct {
	regress.Trend
	name              string
	fitted, low, high []float64
	slopeP, bendP     infer.P // adjusted
}

// trendVariable follows --x, or else takes the first of the biometry.
func (a *analysis) trendVariable(formulas []variable) (variable, error) {
	if name := xColumn.In(a.Settings); name != "" {
		return a.findVariable(name, formulas)
	}
	if biometry := a.biometryVariables(); biometry != nil {
		return biometry[0], nil
	}
	return variable{}, errors.New("the file has no biometry; name a column of numbers with --x")
}

func (a *analysis) fitTrends(ctx context.Context) (*trends, error) {
	formulas, err := a.errorVariables(ctx)
	if err != nil {
		return nil, err
	}
	t := &trends{alpha: a.Alpha(), procedure: cmp.Or(study.Adjust.In(a.Settings), multitest.Holm)}
	if t.procedure == multitest.RomanoWolf {
		a.Decline(study.Adjust.Setting, "Romano-Wolf needs resamples, and these tests have none")
		t.procedure = multitest.Holm
	}
	if t.across, err = a.trendVariable(formulas); err != nil {
		return nil, err
	}
	rows, patients, err := a.eyesWith(ctx, t.across)
	if err != nil {
		return nil, err
	}
	x := order.Gather(t.across.column(), rows)
	predictor, err := regress.NewPredictor(x, patients)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.across.name, err)
	}
	t.eyes, t.knots = len(rows), predictor.Knots
	undrawn := int(undrawnShare * float64(len(x)))
	sorted := order.Sorted(x)
	t.x = floats.Span(make([]float64, curvePoints), sorted[undrawn], sorted[len(x)-1-undrawn])
	t.curves, err = parallel.Map(ctx, len(formulas), func(i int) curve {
		c := curve{name: formulas[i].name, Trend: predictor.Fit(order.Gather(formulas[i].column(), rows))}
		c.fitted, c.low, c.high = c.At(t.x, t.alpha)
		return c
	})
	if err != nil {
		return nil, err
	}
	t.adjust()
	return t, nil
}

// eyesWith lists the cohort's eyes that have a value, patient by patient, with the patient of each.
func (a *analysis) eyesWith(ctx context.Context, v variable) (rows, patients []int32, err error) {
	all, owners := a.cohort.Rows, order.Identity(len(a.cohort.Rows))
	if a.cohort.Key.Clustered {
		if all, owners, err = a.cohort.ByPatient(ctx, a.Study); err != nil {
			return nil, nil, err
		}
	}
	values := v.column()
	for i, row := range all {
		if !math.IsNaN(values[row]) {
			rows = append(rows, row)
			patients = append(patients, owners[i])
		}
	}
	return rows, patients, nil
}

func (t *trends) adjust() {
	var slopes, bends []infer.P
	for _, c := range t.curves {
		slopes = append(slopes, c.Slope.P)
		bends = append(bends, c.Curvature)
	}
	slopes = multitest.Adjusted(slopes, t.procedure, t.alpha)
	bends = multitest.Adjusted(bends, t.procedure, t.alpha)
	for i := range t.curves {
		t.curves[i].slopeP, t.curves[i].bendP = slopes[i], bends[i]
	}
}

func (t *trends) isSignificant(p infer.P) bool {
	return p.Tested() && p.AtMost(infer.FromValue(t.alpha))
}

func (a *analysis) trendPage(ctx context.Context) (*page.Page, error) {
	t, err := a.fitTrends(ctx)
	if err != nil {
		return nil, err
	}
	title := "Prediction error against " + t.across.noun()
	p := &page.Page{
		Finding: t.finding(),
		Basis:   []string{study.Level(t.procedure, t.alpha)},
		Notes: []string{"Each curve is the mean error, with its pointwise band, over the middle 99% of the eyes. " +
			"Slopes and curvatures are each adjusted over the formulas. A U has curvature, and may have no slope."},
		Parts: []page.Part{
			{Name: "slopes", Title: "Slope and curvature against " + t.across.noun(), Table: t.slopeTable()},
			{Name: "trend", Title: title, Figure: t.gallery(), Opens: true},
			{Name: "trend", Title: title, Table: t.curveTable(), Behind: true},
			{Name: "together", Title: title + ", all formulas", Figure: page.Single(t.together())},
		},
	}
	if lacking := len(a.cohort.Rows) - t.eyes; lacking > 0 {
		p.Finding += fmt.Sprintf(" This leaves out %s with no %s.", say.Plural(lacking, "eye"), t.across.noun())
	}
	if a.treated(moved).formulas != nil && a.Data.Has(IOLPower) {
		p.Finding += " Zeroing moved the file's errors as a change of constant would, which is most in short eyes" +
			" and can itself make a slope; --zero=false shows them as supplied."
	}
	t.describeMethods(&p.Methods, a.cohort.Key.Clustered)
	return p, nil
}

func (t *trends) describeMethods(text *page.Prose, isClustered bool) {
	text.Say("Each formula's error was regressed on %s by a straight line.", t.across.noun())
	if t.knots != nil {
		text.Say("Curvature was tested by Wald's test of the nonlinear terms of a natural cubic spline with %d knots.",
			len(t.knots))
	}
	robust := "robust (HC3)"
	if isClustered {
		robust += " and clustered by patient"
	}
	text.Say("Standard errors were %s, and over the formulas the p-values were %s.",
		robust, study.AdjustedBy(text, t.procedure))
}

// finding puts curvature first, since a slope misdescribes a curve and a U has none.
func (t *trends) finding() string {
	var curved, rising, falling, level, untested []string
	for _, c := range t.curves {
		switch {
		case t.isSignificant(c.bendP):
			curved = append(curved, c.name)
		case !c.slopeP.Tested():
			untested = append(untested, c.name)
		case !t.isSignificant(c.slopeP):
			level = append(level, c.name)
		case c.Slope.Difference > 0:
			rising = append(rising, c.name)
		default:
			falling = append(falling, c.name)
		}
	}
	neither, caveat := "shows no significant slope or curvature", ""
	if t.knots == nil {
		neither, caveat = "shows no significant slope", "The eyes or their values are too few to test for a curve."
	}
	var clauses string
	add := func(verdict string, names []string) {
		if names == nil {
			return
		}
		if clauses != "" {
			clauses += "; it "
		}
		who := say.ShortList(names)
		if len(names) == len(t.curves) && len(names) > 2 {
			who = fmt.Sprintf("all %d formulas", len(names))
		}
		clauses += verdict + " in " + who
	}
	add("follows a curve", curved)
	add("rises", rising)
	add("falls", falling)
	add(neither, level)
	add("has no scatter to test against", untested)
	return say.Sentences(fmt.Sprintf("Against %s the error %s.", t.across.noun(), clauses), t.steepest(), caveat)
}

// steepest is a sentence on the greatest of the significant slopes, or "".
func (t *trends) steepest() string {
	var steepest curve
	for _, c := range t.curves {
		if t.isSignificant(c.slopeP) && math.Abs(c.Slope.Difference) > math.Abs(steepest.Slope.Difference) {
			steepest = c
		}
	}
	if steepest.name == "" {
		return ""
	}
	return fmt.Sprintf("The steepest significant slope is %s D per %s, in %s.",
		page.Signed(steepest.Slope.Difference, 4), t.slopeUnit(), steepest.name)
}

func (t *trends) slopeUnit() string { return cmp.Or(strings.TrimSuffix(t.across.unit(), "s"), "unit") }
