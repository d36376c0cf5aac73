package study

import (
	"cmp"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// ItemOrder is what a matrix's items are in order of.
type ItemOrder string

// The orders.
const (
	byEstimate ItemOrder = "estimate"
	byName     ItemOrder = "name"
	ByGroup    ItemOrder = "group"
)

// reorder puts a matrix, which is built in order of the estimates, in the order asked for.
func (f *Family) reorder(r *Request, m *page.Matrix) error {
	m.Order = f.Measure
	m.HasGroups = f.Groups != nil
	items := order.Identity(len(f.Items))
	switch Order.In(r.Settings) {
	case byEstimate:
		return nil
	case byName:
		m.Order = string(byName)
		slices.SortFunc(items, func(a, b int32) int { return loaders.CompareLabels(f.names[a], f.names[b]) })
	case ByGroup:
		groups, err := f.groups()
		if err != nil {
			return err
		}
		if groups == nil {
			r.Decline(Order.Setting, fmt.Sprintf("the %ss are in no groups", f.noun))
			return nil
		}
		m.Order = string(ByGroup)
		slices.SortStableFunc(items, func(a, b int32) int { return compareGroups(groups[a], groups[b]) })
		addBands(m, order.Gather(groups, items))
	}
	m.Reorder(items)
	return nil
}

func (f *Family) groups() ([]string, error) {
	if f.Groups == nil {
		return nil, nil
	}
	return f.Groups()
}

// compareGroups puts the items with no group last.
func compareGroups(a, b string) int {
	if a == "" || b == "" {
		return cmp.Compare(b, a)
	}
	return loaders.CompareLabels(a, b)
}

// addBands takes each item's group, in the matrix's order.
func addBands(m *page.Matrix, groups []string) {
	for i, group := range groups {
		if i == 0 || group != groups[i-1] {
			m.Bands = append(m.Bands, page.Band{Name: cmp.Or(group, "no group"), First: i})
		}
	}
}

// bandsNote says where each group begins, for the outputs that draw no borders.
func bandsNote(m *page.Matrix) string {
	var starts []string
	for _, band := range m.Bands {
		starts = append(starts, fmt.Sprintf("%s from row %d", band.Name, band.First+1))
	}
	return "The groups are " + say.And(starts) + "."
}
