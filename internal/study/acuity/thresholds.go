package acuity

import (
	"context"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	stat "iolbench/stats/acuity"
	"iolbench/stats/infer"
	"iolbench/stats/parallel"
	"iolbench/stats/psychometric"
)

const thresholdsName = "thresholds"

var thresholdsView = study.View{
	Name: thresholdsName, Title: "Thresholds", Tab: study.DescribeTab,
	About:    "each patient's acuity in every scale, and a forest plot",
	Build:    study.From((*analysis).thresholdsPage),
	Settings: []*study.Setting{study.By.Setting, study.Alpha.Setting},
	Report: study.Placement{
		Order: study.BeforeFamily, Leads: true,
		Lesser: []string{"thresholds"},
		Captions: map[string]string{
			"forest": "Each patient's threshold, with its confidence interval",
		},
	},
}

// assessment is what a fit's threshold is worth.
type assessment struct {
	interval
	psychometric.Goodness
}

type assessmentKey struct {
	fits  fitsKey
	alpha float64
	seed  uint64
}

var assessmentStage = study.Batch[assessmentKey, int32, assessment]{
	Keep: study.Latest(4 * maxPatients),
	Compute: func(ctx context.Context, s *study.Study, key assessmentKey, indices []int32) ([]assessment, error) {
		fits, err := fitsStage.Get(ctx, s, key.fits)
		if err != nil {
			return nil, err
		}
		return parallel.Map(ctx, len(indices), func(i int) assessment {
			return assess(&fits.inOrder[indices[i]].Fit, key.alpha, key.seed)
		})
	},
}

// assess seeds its simulation from the answers, so that the other patients do not matter.
func assess(f *psychometric.Fit, alpha float64, seed uint64) assessment {
	for _, level := range f.Levels {
		seed = study.Mix(seed, uint64(level.Correct)<<32|uint64(level.Trials))
	}
	return assessment{interval: intervalOf(f, alpha), Goodness: f.GoodnessOfFit(seed)}
}

func (a *analysis) thresholdsPage(ctx context.Context) (*page.Page, error) {
	key := assessmentKey{fits: a.key, alpha: a.Alpha(), seed: study.Seed.In(a.Settings)}
	assessed, err := assessmentStage.Get(ctx, a.Study, key, indicesOf(a.picked))
	if err != nil {
		return nil, err
	}
	detail := func(i int) page.Detail {
		f, assessment := a.picked[i], assessed[i]
		lines := a.scale.describe(&f.Fit, assessment.interval)
		if assessment.P.Tested() {
			lines = append(lines, fmt.Sprintf("deviance %s, fit p %s",
				page.Fixed(assessment.Deviance, 1), page.P(assessment.P)))
		}
		return page.Detail{Title: a.markedName(f), Lines: lines, Evidence: a.patientEvidence(f)}
	}
	table := &page.Table{Rows: len(a.picked), Columns: a.thresholdColumns(assessed), Detail: detail}
	table.Eye = func(i int) string { return a.eyeOf(a.picked[i]) }
	division, err := a.divide()
	if err != nil {
		return nil, err
	}
	if division.column == loaders.Visit.Name { // the names say that already
		division = a.undivided()
	}
	forest := a.forestPlot(a.picked, division.groups, func(i int) interval { return assessed[i].interval })
	forest.Cursor.Detail = detail
	p := &page.Page{
		Finding: a.thresholdsFinding(),
		Parts: []page.Part{
			{Name: "thresholds", Title: "Each patient's threshold", Table: table},
			{Name: "forest", Title: "Forest plot", Figure: page.Single(forest)},
		},
		Notes: append(statusNotes(a.picked),
			"Intervals are from the profile likelihood. Fit p is simulated, so it holds for few trials; "+
				"a small one means a poor fit."),
	}
	if slices.ContainsFunc(a.picked, (*fit).HasThreshold) {
		p.Methods.Say("Each threshold's interval came from the profile likelihood.")
	}
	return p, nil
}

func (a *analysis) thresholdColumns(assessed []assessment) []page.Column {
	fits := a.picked
	ends := func(i int) (low, high float64) { return assessed[i].low, assessed[i].high }
	digits := a.scale.thresholdDigits(fits)
	intervals := page.Intervals(a.Alpha(), digits, ends)
	// On display a bound stands in the place of the interval.
	shown := &intervals[len(intervals)-1]
	intervalCell := shown.Cell
	shown.Cell = func(i int) page.Cell {
		if f := &fits[i].Fit; f.HasBound() {
			return page.Str(betterOrWorse(f.Better) + " than " + a.scale.level(f.Bound))
		}
		return intervalCell(i)
	}
	note := func(i int) string {
		if fits[i].HasThreshold() {
			return ""
		}
		return a.scale.outcome(&fits[i].Fit)
	}
	return slices.Concat(
		[]page.Column{
			page.Texts("patient", "", func(i int) string { return a.nameOf(fits[i]) }),
			page.Texts("", "Patient", func(i int) string { return a.markedName(fits[i]) }),
			page.Texts("status", "Status", func(i int) string { return string(fits[i].Status) }),
			page.Numbers("alpha", "", 3, func(i int) float64 { return fits[i].Alpha }),
			page.Numbers("beta", "", a.scale.slopeDigits(fits), func(i int) float64 { return fits[i].Beta }),
			page.Numbers("threshold", a.scale.Title, digits, func(i int) float64 { return fits[i].Threshold }),
			page.Numbers("variance", "", 2*a.scale.differenceDigits(fits), func(i int) float64 { return fits[i].Variance }),
		},
		intervals,
		a.scale.columns(func(i int) float64 { return fits[i].Threshold * fits[i].Direction() }),
		[]page.Column{
			page.Numbers("deviance", "Deviance", 1, func(i int) float64 { return assessed[i].Deviance }),
			page.PValues("fit_p", "Fit p", func(i int) infer.P { return assessed[i].P }),
			page.Texts("note", "", note),
			page.Numbers("lapse", "", 3, func(i int) float64 { return fits[i].Lapse }),
		})
}

func (a *analysis) thresholdsFinding() string {
	if len(a.picked) == 1 {
		return a.namedOutcome(a.picked[0])
	}
	measured := count(a.picked, (*fit).HasThreshold)
	finding := fmt.Sprintf("%s of %s %s a threshold", say.Count(measured),
		say.Plural(len(a.picked), nounFor(a.picked)), say.Agreeing(measured, "has", "have"))
	if measured < len(a.picked) {
		finding += "; " + whyNoThreshold(a.picked)
	}
	return say.Sentences(finding+".", a.median())
}

// median counts the bounds too: without the best or the worst eyes it would be biased.
func (a *analysis) median() string {
	var all []stat.Limits
	for _, f := range a.picked {
		if !f.isUnplaced() {
			all = append(all, limitsOf(&f.Fit))
		}
	}
	median := stat.Median(all)
	if all == nil || !median.IsKnown() {
		return ""
	}
	subject := "The median"
	if varies(identitiesOf(a.picked), visitPart) {
		subject += " over all visits"
	}
	if slices.ContainsFunc(a.picked, (*fit).HasBound) {
		subject += ", counting the bounds,"
	}
	digits := a.scale.thresholdDigits(a.picked)
	value := a.scale.Title + " " + page.Fixed(median.Value(), digits)
	switch {
	case math.IsInf(median.Low, 0) || math.IsInf(median.High, 0):
		value = betterOrWorse(math.IsInf(median.Low, 0) == a.picked[0].Rises) + " than " + value
	case !median.IsExact():
		value = "between " + value + " and " + page.Fixed(median.High, digits)
	}
	return subject + " is " + value + "."
}
