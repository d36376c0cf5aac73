package study

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"iolbench/internal/study/filter"
	"iolbench/loaders"
	"iolbench/stats/order"
)

const maxGroups = 200

// Grouping divides the rows.
type Grouping struct {
	Column  string
	Labels  []string
	Filters []string              // for each group, the filter that selects it
	Of      func(row int32) int32 // -1 for a row with no value
}

// ErrNoGroups says that nothing divides the rows.
var ErrNoGroups = errors.New("there are no groups: give --by COLUMN, or several files")

// Grouping follows --by, or else the first of the fallbacks that gives several groups.
func (a *Analysis) Grouping(fallbacks ...string) (*Grouping, error) {
	if a.Settings.By != "" {
		g, err := a.groupBy(a.Settings.By)
		if err != nil {
			return nil, Usagef("--by: %v", err)
		}
		return g, nil
	}
	for _, fallback := range fallbacks {
		if g, err := a.groupBy(fallback); err == nil && len(g.Labels) > 1 {
			return g, nil
		}
	}
	return nil, ErrNoGroups
}

func (a *Analysis) groupBy(spec string) (*Grouping, error) {
	field, err := a.Data.Find(spec)
	if at := strings.LastIndexByte(spec, ':'); err != nil && at > 0 {
		if field, err = a.Data.Find(spec[:at]); err == nil {
			return cutGroups(field, spec[at+1:])
		}
	}
	if err != nil {
		return nil, err
	}
	g := &Grouping{Column: field.Name}
	add := func(label, value string) {
		g.Labels, g.Filters = append(g.Labels, label), append(g.Filters, filter.Quote(field.Name)+"="+filter.Quote(value))
	}
	if !field.IsLabel() {
		values := slices.Compact(slices.DeleteFunc(order.Sorted(field.Numbers), func(x float64) bool { return x != x }))
		if len(values) > maxGroups/4 {
			return nil, fmt.Errorf("%s has %d different values; give cut points, as in %s:%.3g", field.Name, len(values), field.Name, values[len(values)/2])
		}
		for _, x := range values {
			text := strconv.FormatFloat(x, 'g', -1, 64)
			add(field.Name+" "+text, text)
		}
		g.Of = func(row int32) int32 { return int32(slices.Index(values, field.Numbers[row])) }
		return g, nil
	}
	if len(field.Labels) > maxGroups {
		return nil, fmt.Errorf("%s has %d different values, and the limit is %d groups", field.Name, len(field.Labels), maxGroups)
	}
	codes, place := order.Identity(len(field.Labels)), make([]int32, len(field.Labels)+1)
	if field.Name != string(loaders.FileName) {
		slices.SortFunc(codes, func(x, y int32) int { return loaders.CompareLabels(field.Labels[x], field.Labels[y]) })
	}
	place[0] = -1
	for i, code := range codes {
		place[code+1] = int32(i)
		add(a.Shown(field, code), field.Labels[code])
	}
	g.Of = func(row int32) int32 { return place[field.Codes[row]+1] }
	return g, nil
}

// cutGroups makes intervals that include their lower end.
func cutGroups(field *loaders.Field, points string) (*Grouping, error) {
	cuts, ok := parseNumbers(points, ",")
	if !ok || field.IsLabel() || len(cuts) >= maxGroups {
		return nil, errors.New("cut points need a column of numbers, as in al:22,26")
	}
	cuts = slices.Compact(order.Sorted(cuts))
	name, quoted := field.Name, filter.Quote(field.Name)
	g := &Grouping{Column: name, Labels: []string{fmt.Sprintf("%s<%g", name, cuts[0])}, Filters: []string{fmt.Sprintf("%s<%g", quoted, cuts[0])}}
	for i, low := range cuts {
		label, selects := fmt.Sprintf("%s>=%g", name, low), fmt.Sprintf("%s>=%g", quoted, low)
		if i+1 < len(cuts) {
			label, selects = fmt.Sprintf("%g<=%s<%g", low, name, cuts[i+1]), fmt.Sprintf("%s and %s<%g", selects, quoted, cuts[i+1])
		}
		g.Labels, g.Filters = append(g.Labels, label), append(g.Filters, selects)
	}
	g.Of = func(row int32) int32 {
		x := field.Numbers[row]
		if x != x {
			return -1
		}
		return int32(sort.SearchFloat64s(cuts, x+order.Tolerance))
	}
	return g, nil
}

// And joins two filters, either of which may be empty.
func And(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	if lower := strings.ToLower(first); strings.Contains(lower, "or") || strings.Contains(lower, "|") {
		first = "(" + first + ")"
	}
	return first + " and " + second
}
