package contest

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
	"iolbench/stats/describe"
	"iolbench/stats/order"
)

const subgroupsName = "subgroups"

var subgroupsView = study.View{
	Name: subgroupsName, Title: "Subgroups", Tab: study.CompareTab,
	About:    "the ranking and the bias within each group of --by",
	Build:    from(Contest.subgroupsPage),
	Settings: []*study.Setting{study.By.Setting, study.Adjust.Setting, study.Alpha.Setting},
	Hints:    []study.Hint{study.By.Hint("divide by")},
	Report: study.Placement{
		Order: study.AfterFamily + 1, Leads: true,
		Lesser: []string{"bias"},
	},
}

// Subgroup is the ranking within one group of eyes.
type Subgroup struct {
	Label    string
	Rows     []int32
	where    string // the filter that gives it
	*ranking        // nil if there are too few eyes
	biases   map[int32]bias
}

// bias is a formula's mean error, or its centroid.
type bias struct {
	value float64 // of a centroid, its length
	text  string
}

func biasOf(f *Formula, rows []int32) bias {
	if f.X != nil {
		centroid := f.VectorsOn(rows).Centroid()
		return bias{value: centroid.Length(), text: Cylinder(centroid)}
	}
	mean := describe.Mean(order.Gather(f.Errors, rows))
	return bias{value: mean, text: page.Signed(mean, 2) + " D"}
}

// subgroups ranks the formulas in each group. Each is the analysis that its filter gives.
func (a Contest) subgroups(ctx context.Context, grouping *study.Grouping, d design) ([]Subgroup, error) {
	subgroups := make([]Subgroup, len(grouping.Groups))
	for i, group := range grouping.Groups {
		where := filter.And(study.Where.In(a.Settings), group.Filter)
		within, err := a.Within(ctx, where)
		if err != nil {
			return nil, err
		}
		subgroups[i] = Subgroup{Label: a.GroupLabel(grouping, i), Rows: within.Rows, where: where, biases: map[int32]bias{}}
		if len(within.Rows) < fewestEyes {
			continue
		}
		if subgroups[i].ranking, err = a.rank(ctx, within, d); err != nil {
			return nil, err
		}
		for _, f := range within.Formulas {
			subgroups[i].biases[f.ID] = biasOf(f, within.Rows)
		}
	}
	return subgroups, nil
}

func (a Contest) subgroupsPage(ctx context.Context) (*page.Page, error) {
	d := a.design()
	a.declineIdle(d)
	overall, err := a.Cohort.Ranked(ctx, a.Study, d.metric)
	if err != nil {
		return nil, err
	}
	grouping, err := a.Divide(a.Subgrouping)
	if err != nil {
		return nil, err
	}
	all, err := a.subgroups(ctx, grouping, d)
	if err != nil {
		return nil, err
	}
	p := &page.Page{}
	var groups []Subgroup
	for _, g := range all {
		if g.ranking == nil {
			p.Notes = append(p.Notes, fmt.Sprintf("%s has %s, too few to rank.", g.Label, say.Plural(len(g.Rows), "eye")))
			continue
		}
		groups = append(groups, g)
	}
	if groups == nil {
		return nil, errors.New("no subgroup has the 3 eyes that a ranking needs")
	}
	title, biasTitle := d.metric.Title(), a.measure(accuracy.Metric{Kind: accuracy.Mean}).Title()
	p.Finding = subgroupsFinding(groups, a.Alpha()) + largestBias(groups, biasTitle)
	if a.Remark != nil {
		p.Finding += a.Remark(groups)
	}
	p.Finding += a.ungroupedRemark(grouping)
	p.Basis = append([]string{"by " + grouping.Column}, groups[0].family.Basis()...)
	zeroingNote, how := "", "were analysed apart"
	if a.Cohort.Zeroing != nil {
		zeroingNote, how = "No subgroup is zeroed again.", "were not zeroed again"
	}
	p.Notes = append(p.Notes, say.Sentences(lettersNote,
		"The letters allow for the pairs within one subgroup, and the finding for the number of subgroups too.",
		zeroingNote, "A patient with an eye in two subgroups is in both."))
	p.Methods.Say("Subgroups by %s %s. In each the formulas were ranked on %s, by %s, "+
		"with p-values %s; a formula was called first only at a level divided by the number of subgroups.",
		grouping.Column, how, title, groups[0].testInFull(&p.Methods),
		study.AdjustedBy(&p.Methods, groups[0].family.Procedure))
	p.Parts = []page.Part{{
		Name: "subgroups", Title: "Each subgroup's ranking", Behind: true,
		Table: subgroupList(groups),
	}, {
		Name: "overview", Title: "Rank, " + title + " and letters in each subgroup",
		Table: subgroupOverview(overall, groups),
	}, {
		Name: "bias", Title: say.Capitalised(biasTitle) + " in each subgroup, in D",
		Table: biasTable(overall, groups),
	}}
	return p, nil
}

// subgroupsFinding divides the level among the subgroups, since each is one more chance of a false first place.
func subgroupsFinding(groups []Subgroup, alpha float64) string {
	var verdicts []string
	labels := map[string][]string{}
	for _, g := range groups {
		verdict := g.verdict(alpha / float64(len(groups)))
		if labels[verdict] == nil {
			verdicts = append(verdicts, verdict)
		}
		labels[verdict] = append(labels[verdict], fmt.Sprintf("%s (n=%s)", g.Label, say.Count(len(g.Rows))))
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
func largestBias(groups []Subgroup, title string) string {
	largest, text := 0.25, ""
	for _, g := range groups {
		for _, p := range g.places {
			if bias := g.biases[p.ID]; math.Abs(bias.value) > largest {
				largest = math.Abs(bias.value)
				text = fmt.Sprintf(" The largest %s is %s, of %s in %s.", title, bias.text, p.Name, g.Label)
			}
		}
	}
	return text
}

// ungroupedRemark is a sentence on the eyes that a grouping leaves out, if there are any.
func (a Contest) ungroupedRemark(grouping *study.Grouping) string {
	eyes := 0
	for _, row := range a.Cohort.Rows {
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
func biasTable(overall []Estimate, groups []Subgroup) *page.Table {
	columns := []page.Column{page.Texts("formula", "Formula", func(i int) string { return overall[i].Name })}
	for _, g := range groups {
		column := page.Numbers(g.Label, g.Label, 3, func(i int) float64 { return g.biases[overall[i].ID].value })
		if g.metric.OfVectors {
			column = page.Texts(g.Label, g.Label, func(i int) string { return g.biases[overall[i].ID].text })
		}
		columns = append(columns, column)
	}
	return &page.Table{Rows: len(overall), Columns: columns}
}

// subgroupList has a row for each subgroup and formula.
func subgroupList(groups []Subgroup) *page.Table {
	n, metric := len(groups[0].places), groups[0].metric
	at := func(row int) place { return groups[row/n].places[row%n] }
	value := func(row int) float64 { return at(row).Value }
	return &page.Table{Rows: len(groups) * n, Columns: []page.Column{
		page.Texts("group", "Group", func(row int) string { return groups[row/n].Label }),
		page.Counts("n", "n", func(row int) int { return len(groups[row/n].Rows) }),
		page.Counts("rank", "Rank", func(row int) int { return at(row).rank }),
		page.Texts("formula", "Formula", func(row int) string { return at(row).Name }),
		page.Numbers("estimate", metric.Title(), metric.Digits(), value),
		page.Texts("letters", "Letters", func(row int) string { return at(row).letters }),
		page.Numbers("mean", "Mean", 3, func(row int) float64 { return groups[row/n].biases[at(row).ID].value }),
	}}
}

// subgroupOverview has a row for each formula, in its overall order, and a column for each subgroup.
func subgroupOverview(overall []Estimate, groups []Subgroup) *page.Table {
	columns := []page.Column{page.Texts("formula", "Formula", func(i int) string { return overall[i].Name })}
	rankWidth := len(strconv.Itoa(len(overall))) + len(".")
	for _, g := range groups {
		columns = append(columns, page.Texts(g.Label, g.Label, func(i int) string {
			p := g.placeOf(overall[i].Formula)
			return fmt.Sprintf("%-*s %s", rankWidth, strconv.Itoa(p.rank)+".", g.standing(p))
		}))
	}
	table := &page.Table{Rows: len(overall), Columns: columns}
	table.Strong = func(i int) bool {
		return slices.ContainsFunc(groups, func(g Subgroup) bool { return g.places[0].ID == overall[i].ID })
	}
	table.Action = func(_, column int) *page.Action {
		g := groups[max(column-1, 0)]
		return &page.Action{
			Hint: "matrix of " + g.Label, View: study.MatrixName,
			Flag: study.Where.Flag, Values: []string{g.where},
			Keeps: []string{Metric.Flag},
		}
	}
	return table
}
