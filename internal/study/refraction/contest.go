package refraction

import (
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
	"iolbench/stats/describe"
)

// This file is what the shared comparison of formulas needs to know of this kind.

// byLength is the usual division into short, medium and long eyes.
const byLength = "al:22,26"

// Contest implements [contest.Analysis].
func (a *analysis) Contest() contest.Contest {
	return contest.Contest{
		Request:     a.Request,
		Cohort:      a.cohort.shared(),
		Within:      a.within,
		Divide:      a.grouping,
		Subgrouping: byLength,
		Remark:      a.flatRemark,
	}
}

// Compare implements [study.Analysis].
func (a *analysis) Compare(ctx context.Context) (*study.Comparison, error) {
	if err := a.Ready(); err != nil {
		return nil, err
	}
	return a.Contest().Compare(ctx, contest.Details{Eye: a.eyeDetail, Pair: a.pairTable})
}

func sharedDefaults(r *study.Request) map[*study.Setting]string {
	defaults := contest.Defaults(r)
	defaults[study.Difference.Setting] = fmt.Sprint(usualDifference)
	return defaults
}

func (c *cohort) shared() *contest.Cohort { return &contest.Cohort{Eyes: c.Eyes, Zeroing: c} }

// within is the cohort that another value of --where gives.
func (a *analysis) within(ctx context.Context, where string) (*contest.Cohort, error) {
	key := a.key
	key.where = where
	c, err := cohortStage.Get(ctx, a.Study, key)
	if err != nil {
		return nil, err
	}
	return c.shared(), nil
}

// own is one of the cohort's formulas, with what this kind knows of it.
func (c *cohort) own(f *contest.Formula) *formula {
	return c.formulas[slices.IndexFunc(c.formulas, func(own *formula) bool { return own.ID == f.ID })]
}

// bySD lists the cohort's formulas, the lowest SD first.
func (a *analysis) bySD(ctx context.Context) ([]*formula, error) {
	ranked, err := a.cohort.Ranked(ctx, a.Study, contest.BySD)
	formulas := make([]*formula, len(ranked))
	for i, estimate := range ranked {
		formulas[i] = a.cohort.own(estimate.Formula)
	}
	return formulas, err
}

func sharedOf(formulas []*formula) []*contest.Formula {
	shared := make([]*contest.Formula, len(formulas))
	for i, f := range formulas {
		shared[i] = &f.Formula
	}
	return shared
}

// Load implements [contest.Source].
func (z zeroing) Load(ctx context.Context, s *study.Study, ids []int32) ([]*contest.Formula, error) {
	formulas, err := zeroedStage.Get(ctx, s, z, ids)
	return sharedOf(formulas), err
}

// Measurements implements [contest.Kind].
func (Kind) Measurements(data *loaders.Dataset) []*loaders.Field {
	fields := slices.Clone(data.Items)
	for _, role := range []*loaders.Role{AL, K, r1, IOLPower, SEQ} {
		if data.Has(role, IOLPower) {
			fields = append(fields, data.Field(role))
		}
	}
	return fields
}

// HasVectors implements [contest.Kind].
func (Kind) HasVectors() bool { return false }

func (a *analysis) pairTable(pair [2]*contest.Formula) *page.Table {
	var summaries []describe.Summary
	for _, f := range pair {
		summaries = append(summaries, describe.Summarise(a.cohort.ErrorsOf(f)))
	}
	of := func(i int) *describe.Summary { return &summaries[i] }
	name := page.Texts("formula", "Formula", func(i int) string { return pair[i].Name })
	withinHalf := withinColumns(of)[halfDioptre]
	columns := slices.Concat([]page.Column{name}, spreadColumns(of), sizeColumns(of), []page.Column{withinHalf})
	return &page.Table{Rows: len(summaries), Redundant: []string{madTitle}, Columns: columns}
}

// flatRemark is a sentence on the subgroups of which a quarter or more have a lens that was shifted flat.
// Such a lens goes into long eyes alone, so the shift takes away the very bias that the view is to show.
func (a *analysis) flatRemark(groups []contest.Subgroup) string {
	flat := a.treated(shiftedFlat).lenses
	var hidden []string
	for _, g := range groups {
		eyes, byLens := 0, a.lenses.count(g.Rows)
		for _, lens := range flat {
			eyes += byLens[lens]
		}
		if 4*eyes >= len(g.Rows) {
			hidden = append(hidden, fmt.Sprintf("%s (%d of %d eyes)", g.Label, eyes, len(g.Rows)))
		}
	}
	if hidden == nil {
		return ""
	}
	return " A weak lens's flat shift hides bias in " + say.And(hidden) + "; --constant or --zero=false shows it."
}
