package contest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/stats/accuracy"
	"iolbench/stats/describe"
	"iolbench/stats/parallel"
)

var rankingView = study.View{
	Name: "ranking", Title: "Ranking", Tab: study.CompareTab,
	About:    "the formulas in order on all six metrics",
	Build:    from(Contest.rankingPage),
	Settings: []*study.Setting{study.Adjust.Setting, study.Alpha.Setting},
	Report: study.Placement{
		Order:  study.AfterFamily,
		Lesser: []string{"intervals", "cumulative"},
		Captions: map[string]string{
			"overview": "Formulas by each metric; a shared letter means no clear difference",
		},
	},
}

// rankings has one ranking for each metric.
type rankings []*ranking

func (rs rankings) on(kind accuracy.Kind) *ranking {
	return rs[slices.IndexFunc(rs, func(r *ranking) bool { return r.metric.Kind == kind })]
}

// tested leaves out the mean, where zeroing has made it zero.
func (rs rankings) tested() rankings {
	return slices.DeleteFunc(slices.Clone(rs), func(r *ranking) bool { return r.key.equalMeans })
}

// rankOnEveryMetric applies --test to the SD alone, and Romano-Wolf only where there are resamples.
func (a Contest) rankOnEveryMetric(ctx context.Context, asked design) (rankings, error) {
	var all rankings
	for _, metric := range []accuracy.Metric{
		{Kind: accuracy.SD},
		{Kind: accuracy.Mean},
		{Kind: accuracy.MAE},
		{Kind: accuracy.RMSE},
		{Kind: accuracy.MedAE},
		{Kind: accuracy.Within, Limit: cmp.Or(asked.metric.Limit, 0.5)},
	} {
		d := design{metric: a.measure(metric), test: hc, adjust: asked.adjust}
		if d.metric.isPlainSD() {
			d.test = asked.test
		}
		if !d.metric.Resampled() {
			d.adjust = asked.plainProcedure()
		}
		r, err := a.rank(ctx, a.Cohort, d)
		if err != nil {
			return nil, err
		}
		if err := a.addIntervals(ctx, r); err != nil {
			return nil, err
		}
		all = append(all, r)
	}
	return all, nil
}

func (a Contest) rankingPage(ctx context.Context) (*page.Page, error) {
	asked := a.design()
	all, err := a.rankOnEveryMetric(ctx, asked)
	if err != nil {
		return nil, err
	}
	cumulative, err := a.cumulativeParts(ctx, all.on(accuracy.SD).ranked)
	if err != nil {
		return nil, err
	}
	lead, alpha := all.on(asked.metric.Kind), a.Alpha()
	parts := []page.Part{{
		Name: "ranking", Title: "Every metric with its interval", Behind: true,
		Table: all.list(alpha),
	}, {
		Name: "overview", Title: "A shared letter means no clear difference",
		Table: all.overview(lead, alpha),
	}, {
		Name: "intervals", Title: "Each metric with its " + page.Confidence(alpha),
		Figure: page.Gallery(all.tested(), (*ranking).title, (*ranking).plot),
	}}
	return &page.Page{
		Finding: all.finding(lead, alpha),
		Basis:   all.basis(alpha),
		Notes:   []string{all.note()},
		Methods: all.methods(),
		Parts:   append(parts, cumulative...),
	}, nil
}

func (rs rankings) basis(alpha float64) []string {
	plain, resampled := rs.on(accuracy.Within).family, rs.on(accuracy.MAE).family
	level := study.Level(plain.Procedure, alpha)
	if resampled.Procedure != plain.Procedure {
		level = resampled.Procedure.Title() + " or " + level
	}
	return []string{fmt.Sprintf("B=%d", resampled.Resamples), level}
}

func (rs rankings) note() string {
	var tests []string
	for _, r := range rs {
		adjustment := r.family.Procedure.Title()
		if r.family.Familywise {
			adjustment = "familywise"
		}
		if r.key.equalMeans {
			tests = append(tests, r.family.Name)
			continue
		}
		tests = append(tests, r.family.Name+" ("+adjustment+")")
	}
	return lettersNote + " Tests: " + strings.Join(tests, "; ") + "."
}

func (rs rankings) methods() page.Prose {
	var text page.Prose
	resampled, within := rs.on(accuracy.MAE).family, rs.on(accuracy.Within)
	sds := "SDs, and shares within %g D by McNemar's test,"
	if rs.on(accuracy.SD).family.Familywise {
		sds = "shares within %g D, by McNemar's test,"
	}
	means := "mean error, "
	if mean := rs.on(accuracy.Mean); mean.key.equalMeans || mean.metric.OfVectors {
		means = ""
	}
	if within.metric.OfVectors {
		sds = "SDs by the paired t test of squared distances, " +
			"centroids by Hotelling's T-squared and shares within %g D by McNemar's test"
	}
	text.Say("For the ranking, %sMAE and RMSE were compared by the paired bootstrap-t and "+
		"MedAE by the percentile bootstrap, with %s, %s; %s were %s.",
		means, say.Plural(resampled.Resamples, "resample"), study.AdjustedBy(&text, resampled.Procedure),
		fmt.Sprintf(sds, within.metric.Limit), study.AdjustedBy(&text, within.family.Procedure))
	study.SayBlocks(&text, len(within.cohort.Rows))
	return text
}

// overview has a row for each formula and a column for each metric.
func (rs rankings) overview(lead *ranking, alpha float64) *page.Table {
	formula := func(i int) *Formula { return lead.places[i].Formula }
	columns := []page.Column{page.Texts("formula", "Formula", func(i int) string { return formula(i).Name })}
	for _, r := range rs {
		standing := func(i int) string { return r.standing(r.placeOf(formula(i))) }
		columns = append(columns, page.Texts(r.metric.flag(), r.title(), standing))
	}
	table := &page.Table{Rows: len(lead.places), Columns: columns}
	table.Detail = func(i int) page.Detail {
		d := page.Detail{Title: formula(i).Name + ", " + page.Confidence(alpha)}
		for _, r := range rs {
			d.Lines = append(d.Lines, r.title()+" "+r.interval(r.placeOf(formula(i))))
		}
		return d
	}
	table.Action = func(_, column int) *page.Action {
		r := rs[max(column-1, 0)]
		return &page.Action{
			Hint: r.title() + " matrix", View: study.MatrixName,
			Flag: Metric.Flag, Values: []string{r.metric.flag()},
		}
	}
	return table
}

// list has a row for each metric and formula.
func (rs rankings) list(alpha float64) *page.Table {
	n := len(rs[0].places)
	at := func(row int) place { return rs[row/n].places[row%n] }
	columns := []page.Column{
		page.Texts("metric", "Metric", func(row int) string { return rs[row/n].metric.flag() }),
		page.Counts("rank", "Rank", func(row int) int { return at(row).rank }),
		page.Texts("formula", "Formula", func(row int) string { return at(row).Name }),
		page.Numbers("estimate", "Estimate", 3, func(row int) float64 { return at(row).Value }),
		page.Texts("letters", "Letters", func(row int) string { return at(row).letters }),
	}
	interval := func(row int) (low, high float64) { return at(row).low, at(row).high }
	return &page.Table{Rows: n * len(rs), Columns: append(columns, page.Intervals(alpha, 3, interval)...)}
}

func (r *ranking) plot() *page.Plot {
	plot := &page.Plot{Title: r.title(), X: page.Axis{Label: "D"}}
	if r.metric.Kind == accuracy.Within {
		plot.X.Label = "% of eyes"
	}
	intervals := page.Series{Style: page.Solid, Mark: '-'}
	points := page.Series{Mark: '#', Colour: 1}
	for i, p := range r.places {
		plot.Y.Names = append(plot.Y.Names, p.Name+" ("+p.letters+")")
		intervals.Segment(p.low, float64(i), p.high, float64(i))
		points.Add(p.Value, float64(i))
	}
	plot.Series = []page.Series{intervals, points}
	plot.Cursor = &page.Cursor{
		Last: len(r.places) - 1,
		At:   func(i int) (x, y float64) { return points.X[i], points.Y[i] },
		Detail: func(i int) page.Detail {
			p := r.places[i]
			lines := []string{fmt.Sprintf("rank %d", p.rank), r.standing(p), r.interval(p)}
			return page.Detail{Title: p.Name, Lines: lines}
		},
	}
	return plot
}

// cumulativeParts show the percentage of eyes within each of [describe.Limits].
func (a Contest) cumulativeParts(ctx context.Context, formulas []Estimate) ([]page.Part, error) {
	shares, err := parallel.Map(ctx, len(formulas), func(i int) []float64 {
		return SharesWithin(a.Cohort.ErrorsOf(formulas[i].Formula), describe.Limits[:])
	})
	if err != nil {
		return nil, err
	}
	name := page.Texts("formula", "Formula", func(i int) string { return formulas[i].Name })
	columns := append([]page.Column{name}, WithinColumns(describe.Limits[:], func(i int) []float64 { return shares[i] })...)
	const title = "Share of eyes within each limit"
	return []page.Part{
		{Name: "cumulative", Title: title, Figure: page.Single(cumulativePlot(formulas, shares))},
		{Name: "cumulative", Title: title, Table: &page.Table{Rows: len(formulas), Columns: columns}, Behind: true},
	}, nil
}

// cumulativePlot gives each formula a row, so that a dozen near-equal curves stay legible.
func cumulativePlot(formulas []Estimate, shares [][]float64) *page.Plot {
	plot := &page.Plot{X: page.Axis{Label: "% of eyes", Max: 100}}
	guides := page.Series{Style: page.Solid, Mark: '.'}
	var limits []page.Series
	for k, limit := range describe.Limits {
		limits = append(limits, page.Series{Name: fmt.Sprintf("%.2f D", limit), Mark: page.PointMarks[k], Colour: k + 1})
	}
	for i, f := range formulas {
		plot.Y.Names = append(plot.Y.Names, f.Name)
		guides.Segment(0, float64(i), slices.Max(shares[i]), float64(i))
		for k, share := range shares[i] {
			limits[k].Add(share, float64(i))
		}
	}
	plot.Series = append([]page.Series{guides}, limits...)
	plot.Cursor = &page.Cursor{
		Last: len(formulas) - 1,
		At:   func(i int) (x, y float64) { return 0, float64(i) },
		Detail: func(i int) page.Detail {
			d := page.Detail{Title: formulas[i].Name}
			for k, limit := range describe.Limits {
				d.Lines = append(d.Lines, fmt.Sprintf("%.1f%% within %.2f D", shares[i][k], limit))
			}
			return d
		},
	}
	return plot
}
