package refraction

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/filter"
	"iolbench/stats/accuracy"
)

const subgroupsName = "subgroups"

var subgroupsView = study.View{
	Name: subgroupsName, Title: "Subgroups", Tab: study.CompareTab,
	About: "the ranking and the bias within each group of --by",
	Build: study.From((*analysis).subgroupsPage),
	Settings: append([]*study.Setting{study.By.Setting, study.Adjust.Setting, study.Alpha.Setting},
		comparingSettings...),
	Hints:  []study.Hint{study.By.Hint("divide by")},
	Report: study.Placement{Order: study.AfterFamily + 1, Leads: true},
}

// byLength is the usual division into short, medium and long eyes.
const byLength = "al:22,26"

// subgroup is the ranking within one group of eyes.
type subgroup struct {
	label    string
	where    string // the filter that gives it
	size     int
	*ranking // nil if there are too few eyes
	means    []estimate
}

// bias is a formula's mean error in the subgroup.
func (g subgroup) bias(f *formula) float64 {
	return g.means[slices.IndexFunc(g.means, func(mean estimate) bool { return mean.id == f.id })].value
}

// subgroups ranks the formulas in each group. Each is the analysis that its filter gives.
func (a *analysis) subgroups(ctx context.Context, grouping *study.Grouping, d design) ([]subgroup, error) {
	subgroups := make([]subgroup, len(grouping.Groups))
	for i, group := range grouping.Groups {
		key := a.key
		key.where = filter.And(key.where, group.Filter)
		within, err := cohortStage.Get(ctx, a.Study, key)
		if err != nil {
			return nil, err
		}
		subgroups[i] = subgroup{label: a.GroupLabel(grouping, i), where: key.where, size: len(within.rows)}
		if len(within.rows) < fewestEyes {
			continue
		}
		if subgroups[i].ranking, err = a.rank(ctx, within, d); err != nil {
			return nil, err
		}
		subgroups[i].means, err = within.estimates(ctx, a.Study, accuracy.Metric{Kind: accuracy.Mean})
		if err != nil {
			return nil, err
		}
	}
	return subgroups, nil
}

func (a *analysis) subgroupsPage(ctx context.Context) (*page.Page, error) {
	d := a.design()
	a.declineIdle(d)
	overall, err := a.cohort.ranked(ctx, a.Study, d.metric)
	if err != nil {
		return nil, err
	}
	grouping, err := a.grouping(byLength)
	if err != nil {
		return nil, err
	}
	all, err := a.subgroups(ctx, grouping, d)
	if err != nil {
		return nil, err
	}
	p := &page.Page{}
	var groups []subgroup
	for _, g := range all {
		if g.ranking == nil {
			p.Notes = append(p.Notes, fmt.Sprintf("%s has %s, too few to rank.", g.label, say.Plural(g.size, "eye")))
			continue
		}
		groups = append(groups, g)
	}
	if groups == nil {
		return nil, errors.New("no subgroup has the 3 eyes that a ranking needs")
	}
	title := metricTitle(d.metric)
	p.Finding = subgroupsFinding(groups, a.Alpha()) + largestBias(groups) + a.flatRemark(groups) + a.ungroupedRemark(grouping)
	p.Basis = append([]string{"by " + grouping.Column}, groups[0].family.Basis()...)
	p.Notes = append(p.Notes, lettersNote+" The letters allow for the pairs within one subgroup, "+
		"and the finding for the number of subgroups too. No subgroup is zeroed again. "+
		"A patient with an eye in two subgroups is in both.")
	p.Methods.Say("Subgroups by %s were not zeroed again. In each the formulas were ranked on %s, by %s, "+
		"with p-values %s; a formula was called first only at a level divided by the number of subgroups.",
		grouping.Column, title, groups[0].testInFull(&p.Methods),
		study.AdjustedBy(&p.Methods, groups[0].family.Procedure))
	p.Parts = []page.Part{{
		Name: "subgroups", Title: "Each subgroup's ranking", Behind: true,
		Table: subgroupList(groups),
	}, {
		Name: "overview", Title: "Rank, " + title + " and letters in each subgroup",
		Table: subgroupOverview(overall, groups),
	}, {
		Name: "bias", Title: "Mean error in each subgroup, in D",
		Table: biasTable(overall, groups),
	}}
	return p, nil
}

// subgroupsFinding divides the level among the subgroups, since each is one more chance of a false first place.
func subgroupsFinding(groups []subgroup, alpha float64) string {
	var verdicts []string
	labels := map[string][]string{}
	for _, g := range groups {
		verdict := g.verdict(alpha / float64(len(groups)))
		if labels[verdict] == nil {
			verdicts = append(verdicts, verdict)
		}
		labels[verdict] = append(labels[verdict], fmt.Sprintf("%s (n=%s)", g.label, say.Count(g.size)))
	}
	if len(verdicts) == 1 && groups[0].key.equalMeans {
		return equalMeansFinding
	}
	for i, verdict := range verdicts {
		verdicts[i] = "in " + say.And(labels[verdict]) + " " + verdict
	}
	return fmt.Sprintf("On %s, %s.", groups[0].title(), strings.Join(verdicts, "; "))
}

// largestBias is a sentence on the mean error that is furthest from zero, if it is a step of refraction or more.
func largestBias(groups []subgroup) string {
	largest, text := 0.25, ""
	for _, g := range groups {
		for _, p := range g.places {
			if bias := g.bias(p.formula); math.Abs(bias) > largest {
				largest = math.Abs(bias)
				text = fmt.Sprintf(" The largest mean error is %s D, of %s in %s.", page.Signed(bias, 2), p.name, g.label)
			}
		}
	}
	return text
}

// flatRemark is a sentence on the subgroups of which a quarter or more have a lens that was shifted flat.
// Such a lens goes into long eyes alone, so the shift takes away the very bias that the view is to show.
func (a *analysis) flatRemark(groups []subgroup) string {
	flat := a.treated(shiftedFlat).lenses
	var hidden []string
	for _, g := range groups {
		eyes := 0
		for _, lens := range flat {
			eyes += g.cohort.byLens[lens]
		}
		if 4*eyes >= g.size {
			hidden = append(hidden, fmt.Sprintf("%s (%d of %d eyes)", g.label, eyes, g.size))
		}
	}
	if hidden == nil {
		return ""
	}
	return " A weak lens's flat shift hides bias in " + say.And(hidden) + "; --constant or --zero=false shows it."
}

// ungroupedRemark is a sentence on the eyes that a grouping leaves out, if there are any.
func (a *analysis) ungroupedRemark(grouping *study.Grouping) string {
	eyes := 0
	for _, row := range a.cohort.rows {
		if grouping.Of(row) == study.NoGroup {
			eyes++
		}
	}
	if eyes == 0 {
		return ""
	}
	return fmt.Sprintf(" %s with no %s %s in no group.",
		say.Plural(eyes, "eye"), grouping.Column, say.Agreeing(eyes, "is", "are"))
}

// biasTable has a row for each formula, in its overall order, and a column for each subgroup.
func biasTable(overall []estimate, groups []subgroup) *page.Table {
	columns := []page.Column{page.Texts("formula", "Formula", func(i int) string { return overall[i].name })}
	for _, g := range groups {
		bias := func(i int) float64 { return g.bias(overall[i].formula) }
		columns = append(columns, page.Numbers(g.label, g.label, 3, bias))
	}
	return &page.Table{Rows: len(overall), Columns: columns}
}

// subgroupList has a row for each subgroup and formula.
func subgroupList(groups []subgroup) *page.Table {
	n, metric := len(groups[0].places), groups[0].metric
	at := func(row int) place { return groups[row/n].places[row%n] }
	value := func(row int) float64 { return at(row).value }
	return &page.Table{Rows: len(groups) * n, Columns: []page.Column{
		page.Texts("group", "Group", func(row int) string { return groups[row/n].label }),
		page.Counts("n", "n", func(row int) int { return groups[row/n].size }),
		page.Counts("rank", "Rank", func(row int) int { return at(row).rank }),
		page.Texts("formula", "Formula", func(row int) string { return at(row).name }),
		page.Numbers("estimate", metricTitle(metric), metricDigits(metric), value),
		page.Texts("letters", "Letters", func(row int) string { return at(row).letters }),
		page.Numbers("mean", "Mean", 3, func(row int) float64 { return groups[row/n].bias(at(row).formula) }),
	}}
}

// subgroupOverview has a row for each formula, in its overall order, and a column for each subgroup.
func subgroupOverview(overall []estimate, groups []subgroup) *page.Table {
	columns := []page.Column{page.Texts("formula", "Formula", func(i int) string { return overall[i].name })}
	rankWidth := len(strconv.Itoa(len(overall))) + len(".")
	for _, g := range groups {
		columns = append(columns, page.Texts(g.label, g.label, func(i int) string {
			p := g.placeOf(overall[i].formula)
			return fmt.Sprintf("%-*s %s", rankWidth, strconv.Itoa(p.rank)+".", g.standing(p))
		}))
	}
	table := &page.Table{Rows: len(overall), Columns: columns}
	table.Strong = func(i int) bool {
		return slices.ContainsFunc(groups, func(g subgroup) bool { return g.places[0].id == overall[i].id })
	}
	table.Action = func(_, column int) *page.Action {
		g := groups[max(column-1, 0)]
		return &page.Action{
			Hint: "matrix of " + g.label, View: study.MatrixName,
			Flag: study.Where.Flag, Values: []string{g.where},
			Keeps: []string{Metric.Flag},
		}
	}
	return table
}
