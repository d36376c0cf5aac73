package refraction

import (
	"context"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/study/contest"
	"iolbench/stats/describe"
)

// addSubgroups puts the summary of each group of --by before that of all the eyes.
func (a *analysis) addSubgroups(ctx context.Context, p *page.Page) (*page.Page, error) {
	d, err := a.divide(ctx)
	if err != nil {
		return nil, err
	}
	summaries, err := eachCell(ctx, d, describe.Summarise)
	if err != nil {
		return nil, err
	}
	found, err := a.summariesAsFound(ctx, d)
	if err != nil {
		return nil, err
	}
	of := func(cell int) *describe.Summary { return &summaries[cell] }
	asFound := func(cell int) *describe.Summary { return &found[cell] }
	foundColumns := errorColumns(asFound)
	for i := range foundColumns {
		foundColumns[i].Key += "_as_found"
	}
	table := d.table(slices.Concat(errorColumns(of), page.InData(foundColumns...))...)
	table.Foremost = []string{"Group", "Formula", "n", "Mean", "SD", "MAE", "<=0.50"}
	table.Redundant = []string{madTitle}
	parts := []page.Part{{Name: "subgroups", Title: "Errors in D, and % within limits, by " + d.column, Table: table}}

	isKnown := func(s describe.Summary) bool { return !math.IsNaN(s.Mean) }
	if a.cohort.zeroing.mode != zeroNone && slices.ContainsFunc(found, isKnown) {
		beside := d.table(besideColumns(of, asFound)...)
		parts = append(parts, page.Part{Name: "found", Title: "Errors as found, beside zeroed ones", Table: beside})
	}
	if !slices.ContainsFunc(found, isKnown) {
		p.Notes = append(p.Notes, "A computed formula has errors as found only with a column a_constant.")
	}
	p.Parts = append(parts, p.Parts...)
	p.Finding += " By " + d.column + ", the mean error " +
		d.extremes(func(cell int) float64 { return summaries[cell].Mean }, 3, " D") + "."
	return d.annotate(p), nil
}

// summariesAsFound describes the same cells as --zero=false would have them. A cell with a gap is all NaN.
func (a *analysis) summariesAsFound(ctx context.Context, d *division) ([]describe.Summary, error) {
	unzeroed := *d
	var err error
	unzeroed.formulas, err = zeroedStage.Get(ctx, a.Study, zeroing{tuning: a.key.tuning}, idsOf(d.formulas))
	if err != nil {
		return nil, err
	}
	return eachCell(ctx, &unzeroed, func(errors []float64) describe.Summary {
		if !slices.ContainsFunc(errors, math.IsNaN) {
			return describe.Summarise(errors)
		}
		none := math.NaN()
		return describe.Summary{
			Mean: none, SD: none, MAD: none, MAE: none, MedAE: none, RMSE: none,
			Within: [...]float64{none, none, none, none},
		}
	})
}

// besideColumns has the main statistics as found, each followed by its zeroed value.
func besideColumns(zeroed, found func(row int) *describe.Summary) (columns []page.Column) {
	after := errorColumns(zeroed)
	for i, before := range errorColumns(found) {
		if slices.Contains([]string{"mean", "sd", "mae", contest.WithinKey(0.5)}, before.Key) {
			before.Key += "_as_found"
			before.Title += " found"
			columns = append(columns, before, after[i])
		}
	}
	return columns
}
