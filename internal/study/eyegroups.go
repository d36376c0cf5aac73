package study

import (
	"fmt"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/accuracy"
	"iolbench/stats/infer"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
	"iolbench/stats/spread"
)

// EyeGroup is one group's eyes under one formula.
type EyeGroup struct {
	Label        string
	Eyes         int
	SD, Estimate float64
}

// GroupTest compares two groups of eyes under one formula.
type GroupTest struct {
	Formula string
	A, B    EyeGroup
	infer.Comparison
	Shuffled *spread.ShuffledP // set if the p-value is a median over shuffles
	Adjusted infer.P           // over this formula's pairs of groups, as the paper has it
	Overall  infer.P           // over every formula too
}

// EyeGroups is every pair of groups under every formula.
type EyeGroups struct {
	Column, Method string
	Procedure      multitest.Procedure
	Tests          []GroupTest
	Ungrouped      int // eyes with no value in the column
}

// EyeGroups compares independent groups of eyes.
func (a *Analysis) EyeGroups() (*EyeGroups, error) {
	c, items, err := a.Ranked()
	if err != nil {
		return nil, err
	}
	grouping, err := a.Grouping("file", "lens", "group")
	if err != nil {
		return nil, err
	}
	result := &EyeGroups{Column: grouping.Column, Procedure: a.plainProcedure(), Ungrouped: len(c.Rows)}
	rows := c.Rows
	shuffled := a.Settings.Metric.Kind == accuracy.SD && !c.Clustered
	if !shuffled {
		rows = c.sample().rows
	}
	var groups []accuracy.Group
	var described [][]EyeGroup
	for g, members := range partition(rows, len(grouping.Labels), grouping.Of) {
		if result.Ungrouped -= len(members); len(members) > 0 {
			group, each := a.eyeGroup(items, members, grouping.Labels[g])
			groups, described = append(groups, group), append(described, each)
		}
	}
	if len(groups) < 2 {
		return nil, fmt.Errorf("a comparison needs two groups, and %s gives %d", grouping.Column, len(groups))
	}
	pairs := len(groups) * (len(groups) - 1) / 2
	options, err := a.resampling(result.Procedure, pairs*len(items))
	if err != nil && !shuffled && a.Settings.Metric.Kind != accuracy.Within {
		return nil, err
	}
	result.Method = a.groupMethod(c, options)
	result.Tests = make([]GroupTest, pairs*len(items))
	for pair := range pairs {
		x, y := pairAt(pair)
		tests, err := a.compareGroups(groups[x], groups[y], shuffled, options)
		if err != nil {
			return nil, err
		}
		for j, test := range tests {
			test.Formula, test.A, test.B = items[j].Name, described[x][j], described[y][j]
			test.Difference = test.A.Estimate - test.B.Estimate
			result.Tests[j*pairs+pair] = test
		}
	}
	p := make([]infer.P, len(result.Tests))
	for i, test := range result.Tests {
		p[i] = test.P
	}
	for i, adjusted := range multitest.Adjusted(p, result.Procedure, a.Settings.Alpha) {
		result.Tests[i].Overall = adjusted
	}
	for first := 0; first < len(p); first += pairs {
		for i, adjusted := range multitest.Adjusted(p[first:first+pairs], result.Procedure, a.Settings.Alpha) {
			result.Tests[first+i].Adjusted = adjusted
		}
	}
	return result, nil
}

func (a *Analysis) eyeGroup(items []Item, rows []int32, label string) (group accuracy.Group, described []EyeGroup) {
	patients := a.Data.Field(loaders.Patient)
	group.Patients = slices.Clone(rows)
	for i, row := range rows {
		if code := patients.Code(row); code >= 0 {
			group.Patients[i] = -1 - code // apart from the rows that stand for unnamed patients
		}
	}
	for _, item := range items {
		errors := order.Gather(item.Formula.Errors, rows)
		group.Errors = append(group.Errors, errors)
		described = append(described, EyeGroup{label, len(rows), accuracy.Metric{Kind: accuracy.SD}.Of(errors), a.Settings.Metric.Of(errors)})
	}
	return group, described
}

func (a *Analysis) compareGroups(x, y accuracy.Group, shuffled bool, options accuracy.Options) (tests []GroupTest, err error) {
	if shuffled {
		results, err := spread.Independent(a.ctx, x.Errors, y.Errors, a.Settings.Seed)
		for _, p := range results {
			tests = append(tests, GroupTest{Comparison: infer.Comparison{Statistic: nan, P: p.Median}, Shuffled: &p})
		}
		return tests, err
	}
	results, err := accuracy.Independent(a.ctx, x, y, a.Settings.Metric, options)
	for _, result := range results {
		tests = append(tests, GroupTest{Comparison: result.Comparison})
	}
	return tests, err
}

func (a *Analysis) groupMethod(c *Cohort, options accuracy.Options) string {
	metric := a.Settings.Metric
	method := fmt.Sprintf("bootstrap of %s, B=%d", MetricTitle(metric), options.Resamples)
	if metric.Kind == accuracy.Within {
		method = "chi-square test of " + MetricTitle(metric)
	}
	switch {
	case c.Clustered:
		return "clustered " + method
	case metric.Kind == accuracy.SD:
		return fmt.Sprintf("HC test, %d shuffles", spread.Shuffles)
	}
	return method
}
