package acuity

import (
	"context"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/study"
)

// familyViews are the shared ones, with a column in the pair list for each of a fit's marks.
func familyViews() []study.View {
	views := study.FamilyViews()
	pairs := &views[slices.Index(study.ViewNames(views), "pairs")]
	build := pairs.Build
	pairs.Build = func(ctx context.Context, analysed *study.Analysed) (*page.Page, error) {
		p, err := build(ctx, analysed)
		if err != nil {
			return nil, err
		}
		addMarks := func(a *analysis, ctx context.Context) (*page.Page, error) {
			return p, a.addMarkColumns(ctx, p.Parts[0].Table)
		}
		return study.From(addMarks)(ctx, analysed)
	}
	return views
}

func (a *analysis) addMarkColumns(ctx context.Context, pairs *page.Table) error {
	tests, err := a.pairsOf(ctx, a.picked)
	if err != nil {
		return err
	}
	column := func(key string, marked func(*fit) bool) page.Column {
		return page.Texts(key, "", func(rank int) string {
			x, y := study.PairAt(int(tests.InOrder().Order[rank]))
			return whichOf("a", marked(a.picked[x]), "b", marked(a.picked[y]))
		})
	}
	pairs.Columns = append(pairs.Columns,
		column("penalised", (*fit).isPenalised),
		column("slips", (*fit).hasSlips))
	return nil
}

// whichOf names those of two things of which something holds.
func whichOf(first string, ofFirst bool, second string, ofSecond bool) string {
	switch {
	case ofFirst && ofSecond:
		return first + " and " + second
	case ofFirst:
		return first
	case ofSecond:
		return second
	}
	return ""
}
