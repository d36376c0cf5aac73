package study

import (
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/study/filter"
	"iolbench/loaders"
	"iolbench/stats/multitest"
	"iolbench/stats/order"
)

// This file is the variants that several kinds of study have.

// mostLeftOut is how many of one column's groups are left out in turn. They are the largest, which can move a verdict most.
const mostLeftOut = 40

// Filtered is the analysis of those rows that pass one more filter.
func (r *Request) Filtered(choice, expression string) Variant {
	return Variant{Choice: choice, Setting: Where.Setting, Values: []string{filter.And(Where.In(r.Settings), expression)}}
}

// WithoutEach leaves out in turn each centre, file, lens and surgeon that some of the given rows have,
// unless that column is the one whose groups are compared.
func (r *Request) WithoutEach(rows []int32, compared string) []Variant {
	var columns []string
	for _, f := range r.Data.Fields {
		if namesSites(f) {
			columns = append(columns, f.Name)
		}
	}
	var variants []Variant
	for _, column := range append(columns, loaders.FileName.Name, loaders.Lens.Name, loaders.Surgeon.Name) {
		// A column that the data lack, or that has too many values, gives no variant.
		if g, err := groupBy(r.Data, column); err == nil && g.Column != compared {
			variants = append(variants, r.withoutEachOf(g, rows)...)
		}
	}
	return variants
}

func (r *Request) withoutEachOf(g *Grouping, rows []int32) (variants []Variant) {
	members := Partition(rows, len(g.Groups), g.Of)
	present := slices.DeleteFunc(order.Identity(len(g.Groups)), func(i int32) bool { return len(members[i]) == 0 })
	slices.SortStableFunc(present, func(x, y int32) int { return len(members[y]) - len(members[x]) })
	if len(present) < 2 {
		return nil
	}
	unlabelled := ""
	if slices.ContainsFunc(rows, func(row int32) bool { return g.Of(row) == NoGroup }) {
		unlabelled = " or " + filter.Quote(g.Column) + " is missing"
	}
	for _, i := range present[:min(len(present), mostLeftOut)] {
		name := r.GroupLabel(g, int(i))
		if !strings.Contains(strings.ToLower(name), strings.ToLower(g.Column)) {
			name = g.Column + " " + name
		}
		variants = append(variants, r.Filtered("without "+name, "not "+g.Groups[i].Filter+unlabelled))
	}
	return variants
}

// EachSide takes right eyes alone, and left ones, if the data have both.
func (r *Request) EachSide() []Variant {
	sides := r.Data.Field(loaders.Eye)
	if sides == nil || !loaders.AreSides(sides.Labels) {
		return nil
	}
	return []Variant{r.Filtered("in right eyes alone", "eye=OD"), r.Filtered("in left eyes alone", "eye=OS")}
}

// OtherAdjustments are a stricter one and a looser one, unless that is in force.
func OtherAdjustments(inForce multitest.Procedure) (variants []Variant) {
	for _, procedure := range []multitest.Procedure{multitest.Bonferroni, multitest.BH} {
		if procedure != inForce {
			choice, values := "when adjusted by "+procedure.Title(), []string{string(procedure)}
			variants = append(variants, Variant{Choice: choice, Setting: Adjust.Setting, Values: values})
		}
	}
	return variants
}

// PairAlone picks only the two items of a pair.
func PairAlone(choice string, pair page.Pair) (Variant, error) {
	names, err := joinNames([]string{pair.A, pair.B})
	return Variant{Choice: choice, Setting: Only.Setting, Values: []string{names}}, err
}
