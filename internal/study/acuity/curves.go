package acuity

import (
	"cmp"
	"context"
	"fmt"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/psychometric"
)

var curvesView = study.View{
	Name: "curves", Title: "Curves", Tab: study.DescribeTab,
	About:    "psychometric functions, by group and by patient",
	Build:    study.From((*analysis).curvesPage),
	Settings: []*study.Setting{study.By.Setting, study.Alpha.Setting},
}

// mostCurves is how many curves one plot can show before it is a blot.
const mostCurves = 60

func (a *analysis) curvesPage(context.Context) (*page.Page, error) {
	division, err := a.divide()
	if err != nil {
		return nil, err
	}
	p := &page.Page{Finding: a.thresholdsFinding(), Notes: markNotes(a.picked)}
	occasions := a.occasionsOf(division)
	if len(division.groups) > 0 {
		label := func(g group) string { return g.label }
		withMean := func(g group) *page.Plot {
			plot := a.groupCurves(g)
			if len(occasions) == 1 { // visits are never pooled
				plot.Series = append(plot.Series, meanCurve(page.Series{Name: "mean", Mark: '#', Colour: 7}, plot.X, g.fits))
			}
			return plot
		}
		p.Parts = append(p.Parts, page.Part{
			Name: "groups", Title: "Psychometric functions by group",
			Figure: page.Gallery(division.groups, label, withMean),
		})
	}
	if len(division.groups) > 1 && occasions != nil {
		p.Parts = append(p.Parts, page.Part{
			Name: "means", Title: "Each group's mean function", Figure: byOccasion(occasions, a.meanCurves),
		})
	}
	each := page.Gallery(a.picked, a.nameOf, a.ownCurve)
	p.Parts = append(p.Parts,
		page.Part{Name: "patients", Title: "Each patient's function", Figure: each},
		page.Part{Name: "curves", Title: "Answers and fitted shares", Table: a.answersTable(a.picked), Behind: true})
	return p, nil
}

func (a *analysis) ownCurve(f *fit) *page.Plot {
	plot := a.scale.curvePlot(&f.Fit, intervalOf(&f.Fit, a.Alpha()))
	plot.Title = a.markedName(f)
	return plot
}

func (a *analysis) fitDetail(f *fit) page.Detail {
	return page.Detail{Title: a.markedName(f), Lines: []string{a.scale.outcome(&f.Fit)}}
}

// shareAxes begins a plot of the share of right answers over some levels.
func (s Scale) shareAxes(low, high float64) *page.Plot {
	margin := cmp.Or((high-low)/20, 0.1)
	return &page.Plot{
		X: page.Axis{Label: s.Title, Min: low - margin, Max: high + margin},
		Y: page.Axis{Label: "share right", Max: 1},
	}
}

func (a *analysis) groupCurves(g group) *page.Plot {
	n := len(g.fits)
	plot := a.scale.shareAxes(testedRange(a.picked))
	plot.Title = g.label + ", " + say.Plural(n, nounFor(g.fits))
	plain := page.Series{Name: "patients", Style: page.Solid, Mark: '.', Colour: 1, IsThin: true}
	penalised := page.Series{Name: "penalised", Style: page.Dashed, Mark: ':', Colour: 3}
	slips := page.Series{Name: "with slips", Style: page.Dashed, Mark: '+', Colour: 2}
	drawn := min(n, mostCurves)
	for i := range drawn {
		f, series := g.fits[i*n/drawn], &plain
		if f.Slips {
			series = &slips
		} else if f.isPenalised() {
			series = &penalised
		}
		series.Trace(plot.X.Min, plot.X.Max, f.At)
	}
	plot.Series = []page.Series{plain, penalised, slips}
	if drawn < n {
		plot.Inset = []string{fmt.Sprintf("%d curves, evenly spaced by threshold", drawn)}
	}
	plot.Cursor = &page.Cursor{
		Last:  n - 1,
		Start: n / 2,
		At:    func(i int) (x, y float64) { return g.fits[i].Threshold, g.fits[i].Midway() },
		Detail: func(i int) page.Detail {
			d := a.fitDetail(g.fits[i])
			d.Evidence = a.patientEvidence(g.fits[i])
			return d
		},
	}
	return plot
}

// curvePlot is one fit: the observed shares, the guessing floor, the curve, and
// the threshold with its interval.
func (s Scale) curvePlot(f *psychometric.Fit, i interval) *page.Plot {
	plot := s.shareAxes(f.Levels[0].X, f.Levels[len(f.Levels)-1].X)
	from, to := plot.X.Min, plot.X.Max

	floor := page.Series{Name: "guessing", Style: page.Dashed, Mark: '_'}
	floor.Segment(from, f.Guess, to, f.Guess)
	curve := page.Series{Name: "fit", Style: page.Solid, Mark: '.', Colour: 1}
	curve.Trace(from, to, f.At)
	observed := page.Series{Name: "observed", Mark: 'o', Colour: 3}
	for _, level := range f.Levels {
		observed.Add(level.X, level.Share())
	}
	bar := page.Series{Name: "CI", Style: page.Solid, Mark: '=', Colour: 2}
	threshold := page.Series{Name: "threshold", Mark: '#', Colour: 2}
	if f.HasThreshold() {
		bar.Segment(max(i.low, from), f.Midway(), min(i.high, to), f.Midway())
		threshold.Add(f.Threshold, f.Midway())
	}
	plot.Series = []page.Series{floor, curve, bar, observed, threshold}
	plot.Inset = s.describe(f, i)
	return plot
}

func (a *analysis) answersTable(fits []*fit) *page.Table {
	type row struct {
		fit *fit
		psychometric.Level
	}
	var rows []row
	levelDigits := 2
	for _, f := range fits {
		for _, level := range f.Levels {
			rows = append(rows, row{fit: f, Level: level})
			levelDigits = max(levelDigits, a.scale.levelDigits(level.X))
		}
	}
	return &page.Table{Rows: len(rows), Columns: []page.Column{
		page.Texts("patient", "Patient", func(i int) string { return a.nameOf(rows[i].fit) }),
		page.Texts("status", "Status", func(i int) string { return string(rows[i].fit.Status) }),
		page.Numbers("level", "Level", levelDigits, func(i int) float64 { return rows[i].X }),
		page.Counts("correct", "Right", func(i int) int { return rows[i].Correct }),
		page.Counts("trials", "Trials", func(i int) int { return rows[i].Trials }),
		page.Numbers("observed", "Observed", 3, func(i int) float64 { return rows[i].Share() }),
		page.Numbers("fitted", "Fitted", 3, func(i int) float64 { return rows[i].fit.At(rows[i].X) }),
		page.Numbers("lapse", "Lapse", 3, func(i int) float64 { return rows[i].fit.Lapse }),
	}}
}
