package refraction

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/describe"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

var cohortView = study.View{
	Name: "cohort", Title: "Cohort", Tab: study.DescribeTab,
	About:    "Table 1 of patients and biometry, and the flow of eyes",
	Build:    study.From((*analysis).cohortPage),
	Settings: []*study.Setting{study.By.Setting},
	Hints:    []study.Hint{study.By.Hint("divide by")},
	Report:   study.Placement{Order: study.BeforeFamily - 1},
}

// mostLevels is how many labels of a column Table 1 lists. It counts the rest together.
const mostLevels = 8

// characteristic is one thing that Table 1 tells of each group.
type characteristic struct {
	key, level, title string
	digits            int
	isMeasured        bool
	of                func(rows []int32) tally
	tallies           []tally // by group
}

// tally is a count, with its share or with the distribution of so many values. What does not apply is NaN.
type tally struct {
	n                                     int
	percent                               float64
	mean, sd, least, q1, median, q3, most float64
}

func countOf(n int) tally {
	none := math.NaN()
	return tally{n: n, percent: none, mean: none, sd: none, least: none, q1: none, median: none, q3: none, most: none}
}

func measurementOf(values []float64) tally {
	sorted := order.Sorted(slices.DeleteFunc(values, math.IsNaN))
	t := countOf(len(sorted))
	if t.n > 0 {
		t.mean, t.sd = describe.MeanSD(sorted)
		t.least, t.most = sorted[0], sorted[t.n-1]
		t.q1, t.median, t.q3 = order.Quantile(sorted, 0.25), order.Quantile(sorted, 0.5), order.Quantile(sorted, 0.75)
	}
	return t
}

func (a *analysis) cohortPage(ctx context.Context) (*page.Page, error) {
	groups, column, err := a.cohortGroups()
	if err != nil {
		return nil, err
	}
	all := a.characteristics()
	err = parallel.For(ctx, len(all), func(i int) {
		for _, g := range groups {
			all[i].tallies = append(all[i].tallies, all[i].of(g.rows))
		}
	})
	if err != nil {
		return nil, err
	}
	const title = "Patients and eyes"
	p := &page.Page{
		Finding: a.cohortFinding(),
		Notes:   []string{"Values are mean (SD) or count (%), of eyes."},
		Parts: []page.Part{
			{Name: "cohort", Title: title, Table: tallyTable(all, groups), Behind: true},
			{Name: "cohort", Title: title, Table: tableOne(all, groups)},
			flowPart(a.account),
		},
	}
	if a.Data.Has(SEQ) || a.Data.Has(preopSEQ) {
		p.Notes[0] += " SEQ is the spherical equivalent."
	}
	if column != "" {
		p.Basis = []string{"by " + column}
	}
	return p, nil
}

func (a *analysis) cohortFinding() string {
	eyes := say.Plural(len(a.cohort.Rows), "eye")
	if patients := a.Data.Field(loaders.Patient); patients != nil {
		eyes += " of " + say.Plural(countPatients(patients, a.cohort.Rows), "patient")
	}
	return fmt.Sprintf("The analysis has %s, from %s.", eyes, say.Plural(a.account.In+a.account.Out, "row"))
}

// cohortGroups is all the eyes, then groups that add up to them.
func (a *analysis) cohortGroups() (groups []subset, column string, err error) {
	groups = []subset{{label: allEyes, rows: a.cohort.Rows}}
	grouping, err := a.grouping()
	if errors.Is(err, study.ErrNoGroups) {
		return groups, "", nil
	}
	if err != nil {
		return nil, "", err
	}
	for i, rows := range study.Partition(a.cohort.Rows, len(grouping.Groups), grouping.Of) {
		groups = append(groups, subset{label: a.GroupLabel(grouping, i), rows: rows})
	}
	groups = append(groups, subset{label: "No " + grouping.Column, rows: a.ungrouped(grouping)})
	return slices.DeleteFunc(groups, func(g subset) bool { return len(g.rows) == 0 }), grouping.Column, nil
}

// characteristics are only those whose meaning is known, so none is an identifier.
func (a *analysis) characteristics() []characteristic {
	counted := func(key, title string, count func(rows []int32) int) characteristic {
		return characteristic{key: key, title: title, of: func(rows []int32) tally { return countOf(count(rows)) }}
	}
	all := []characteristic{counted("eyes", "Eyes", func(rows []int32) int { return len(rows) })}
	if field := a.Data.Field(loaders.Patient); field != nil {
		all = append(all, counted("patients", "Patients", func(rows []int32) int { return countPatients(field, rows) }))
	}
	if field := a.Data.Field(loaders.Surgeon); field != nil {
		all = append(all, counted("surgeons", "Surgeons", func(rows []int32) int { return countLabels(field, rows) }))
	}
	return slices.Concat(all,
		a.measured(1, loaders.Age),
		a.levels("sex", a.sexField()),
		a.levels("eye", a.Data.Field(loaders.Eye)),
		a.measured(2, AL, K, r1, r2, ACD, lensThickness, preopSEQ, IOLPower),
		a.levels("lens", a.lenses.field),
		a.measured(2, targetSEQ, SEQ, bcva),
		a.measured(0, loaders.FollowUp))
}

func (a *analysis) sexField() *loaders.Field {
	for _, field := range a.Data.Fields {
		if key := loaders.Key(field.Name); key == "sex" || key == "gender" {
			return field.AsLabels()
		}
	}
	return nil
}

func (a *analysis) measured(digits int, roles ...*loaders.Role) (all []characteristic) {
	for _, role := range roles {
		if field := a.Data.Field(role); field != nil {
			all = append(all, characteristic{
				key: role.Name, title: quantities[role.Name].label(), digits: digits, isMeasured: true,
				of: func(rows []int32) tally { return measurementOf(order.Gather(field.Numbers, rows)) },
			})
		}
	}
	return all
}

// levels has a characteristic for each of a column's commonest labels, and for the eyes that those leave over.
func (a *analysis) levels(key string, field *loaders.Field) (all []characteristic) {
	if field == nil {
		return nil
	}
	add := func(level string, has func(code int32) bool) {
		of := func(rows []int32) tally {
			t := countOf(0)
			for _, row := range rows {
				if has(field.Code(row)) {
					t.n++
				}
			}
			t.percent = 100 * float64(t.n) / float64(len(rows))
			return t
		}
		if of(a.cohort.Rows).n > 0 {
			all = append(all, characteristic{key: key, level: level, title: say.Capitalised(key) + ": " + level, of: of})
		}
	}
	counts := labelCounts(field, a.cohort.Rows)
	codes := order.Identity(len(counts))
	slices.SortFunc(codes, func(x, y int32) int {
		if counts[x] != counts[y] {
			return counts[y] - counts[x]
		}
		return loaders.CompareLabels(field.Labels[x], field.Labels[y])
	})
	listed := codes[:min(len(codes), mostLevels)]
	for _, wanted := range listed {
		add(a.ShownLabel(field, wanted), func(code int32) bool { return code == wanted })
	}
	add("all others", func(code int32) bool { return code != loaders.NoLabel && !slices.Contains(listed, code) })
	add("not recorded", func(code int32) bool { return code == loaders.NoLabel })
	return all
}

func labelCounts(field *loaders.Field, rows []int32) []int {
	counts := make([]int, len(field.Labels))
	for _, row := range rows {
		if !field.IsMissing(row) {
			counts[field.Code(row)]++
		}
	}
	return counts
}

// countLabels is how many different labels some rows have.
func countLabels(field *loaders.Field, rows []int32) int {
	return len(slices.DeleteFunc(labelCounts(field, rows), func(count int) bool { return count == 0 }))
}

// countPatients takes an eye that names no patient for one of its own, as the analysis does.
func countPatients(field *loaders.Field, rows []int32) int {
	return countLabels(field, rows) + countMissing(field, rows)
}

func countMissing(field *loaders.Field, rows []int32) (count int) {
	for _, row := range rows {
		if field.IsMissing(row) {
			count++
		}
	}
	return count
}
