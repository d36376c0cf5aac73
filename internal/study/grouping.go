package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"iolbench/internal/say"
	"iolbench/internal/study/filter"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// The limits on the number of groups.
const (
	maxGroups = 200
	maxValues = 50 // of a column of numbers
)

// NoGroup is the group of a row that has no value in the column.
const NoGroup = -1

// Grouping divides the rows.
type Grouping struct {
	Column string
	Groups []Group
	Of     func(row int32) int32 // an index into Groups, or NoGroup

	field   *loaders.Field
	isCut   bool
	numbers []float64 // the values or the cut points, in a column of numbers
}

// Group is one part of a grouping.
type Group struct {
	Label  string // as in the file; [Request.GroupLabel] is what may be printed
	Filter string // that selects its rows

	code int32 // of its label, in a column of labels
}

// ErrNoGroups says that nothing divides the rows.
var ErrNoGroups = errors.New("there are no groups: give --by COLUMN, or several files")

// Grouping follows a value of --by, or if that is "" the first of the fallbacks
// that the data has and that gives several groups.
func (s *Study) Grouping(by string, fallbacks ...string) (*Grouping, error) {
	if by != "" {
		g, err := groupBy(s.Data, by)
		if err != nil {
			return nil, Usagef("--by: %v", err)
		}
		return g, nil
	}
	for _, fallback := range fallbacks {
		if g, err := groupBy(s.Data, fallback); err == nil && len(g.Groups) > 1 {
			return g, nil
		}
	}
	return nil, ErrNoGroups
}

// Grouping is the study's, with the ranges of a known measurement spelled out for a document.
func (r *Request) Grouping(by string, fallbacks ...string) (*Grouping, error) {
	g, err := r.Study.Grouping(by, fallbacks...)
	quantityOf := r.Kind.Profile().Quantity
	if err != nil || !r.spellsOut || !g.isCut || quantityOf == nil {
		return g, err
	}
	if noun, unit := quantityOf(g.field); noun != "" {
		g.spellOut(noun, unit)
	}
	return g, nil
}

func (g *Grouping) spellOut(noun, unit string) {
	g.Column = noun
	cuts := g.numbers
	for i := range g.Groups {
		var span string
		switch i {
		case 0:
			span = fmt.Sprintf("under %g", cuts[0])
		case len(cuts):
			span = fmt.Sprintf("from %g", cuts[i-1])
		default:
			span = fmt.Sprintf("%g to under %g", cuts[i-1], cuts[i])
		}
		g.Groups[i].Label = strings.TrimSpace(noun + " " + span + " " + unit)
	}
}

// TooFewGroups is the error for a column that leaves nothing to compare.
func TooFewGroups(column string, groups int) error {
	return fmt.Errorf("a comparison needs two groups, and %s gives %d", column, groups)
}

// NoSuchGroup is the error for a setting that names none of some groups.
func NoSuchGroup(setting *Setting, name string, groups []string) error {
	return Usagef("--%s: there is no group %q; there are %s", setting.Flag, name, say.ShortList(groups))
}

func groupBy(data *loaders.Dataset, by string) (*Grouping, error) {
	field, err := data.Find(by)
	if colon := strings.LastIndexByte(by, ':'); err != nil && colon > 0 {
		field, err = data.Find(by[:colon])
		if err == nil {
			return groupByCuts(field, by[colon+1:])
		}
	}
	switch {
	case err != nil:
		return nil, err
	case field.IsLabel():
		return groupByLabel(field)
	}
	return groupByValue(field)
}

func equalTo(field *loaders.Field, value string) string {
	return filter.Quote(field.Name) + "=" + filter.Quote(value)
}

// groupByLabel puts files in the order in which they were given, and other labels in their own.
func groupByLabel(field *loaders.Field) (*Grouping, error) {
	if len(field.Labels) > maxGroups {
		return nil, fmt.Errorf("%s has %d different values, and the limit is %d groups",
			field.Name, len(field.Labels), maxGroups)
	}
	codes := order.Identity(len(field.Labels))
	if field.Name != loaders.FileName.Name {
		slices.SortFunc(codes, func(x, y int32) int {
			return loaders.CompareLabels(field.Labels[x], field.Labels[y])
		})
	}
	g := &Grouping{Column: field.Name, field: field}
	groupOf := make([]int32, len(codes))
	for i, code := range codes {
		label := field.Labels[code]
		groupOf[code] = int32(i)
		g.Groups = append(g.Groups, Group{Label: label, Filter: equalTo(field, label), code: code})
	}
	g.Of = func(row int32) int32 {
		if field.IsMissing(row) {
			return NoGroup
		}
		return groupOf[field.Codes[row]]
	}
	return g, nil
}

// groupByValue makes a group of each number. Those equal as decimals are one, as in a filter.
func groupByValue(field *loaders.Field) (*Grouping, error) {
	values := slices.Compact(slices.DeleteFunc(order.Sorted(field.Numbers), math.IsNaN))
	for i, x := range values {
		values[i] = order.Decimal(x)
	}
	values = slices.Compact(values)
	if len(values) > maxValues {
		return nil, fmt.Errorf("%s has %d different values; give cut points, as in %s:%.3g",
			field.Name, len(values), field.Name, values[len(values)/2])
	}
	g := &Grouping{Column: field.Name, field: field, numbers: values}
	for _, x := range values {
		text := strconv.FormatFloat(x, 'g', -1, 64)
		g.Groups = append(g.Groups, Group{Label: field.Name + " " + text, Filter: equalTo(field, text)})
	}
	g.Of = func(row int32) int32 { return int32(slices.Index(values, order.Decimal(field.Numbers[row]))) }
	return g, nil
}

// groupByCuts makes intervals that include their lower end.
func groupByCuts(field *loaders.Field, points string) (*Grouping, error) {
	cuts, ok := SplitNumbers(points, ",")
	if !ok || field.IsLabel() || len(cuts) >= maxGroups {
		return nil, errors.New("cut points need a column of numbers, as in al:22,26")
	}
	cuts = slices.Compact(order.Sorted(cuts))
	name, quoted := field.Name, filter.Quote(field.Name)
	g := &Grouping{Column: name, field: field, numbers: cuts, isCut: true}
	g.Groups = append(g.Groups, Group{
		Label:  fmt.Sprintf("%s<%g", name, cuts[0]),
		Filter: fmt.Sprintf("%s<%g", quoted, cuts[0]),
	})
	for i, low := range cuts {
		group := Group{
			Label:  fmt.Sprintf("%s>=%g", name, low),
			Filter: fmt.Sprintf("%s>=%g", quoted, low),
		}
		if i+1 < len(cuts) {
			group.Label = fmt.Sprintf("%g<=%s<%g", low, name, cuts[i+1])
			group.Filter += fmt.Sprintf(" and %s<%g", quoted, cuts[i+1])
		}
		g.Groups = append(g.Groups, group)
	}
	g.Of = func(row int32) int32 {
		if field.IsMissing(row) {
			return NoGroup
		}
		return int32(sort.SearchFloat64s(cuts, field.Numbers[row]+order.Tolerance))
	}
	return g, nil
}

// suggestGroupings offers the kind's cut points, and the columns that have a few labels.
func suggestGroupings(s *Study, _ []Pick) []Choice {
	var choices []Choice
	for _, cut := range s.Kind.Profile().Cuts {
		if _, err := groupBy(s.Data, cut.Value); err == nil {
			choices = append(choices, cut)
		}
	}
	for _, field := range s.Data.Fields {
		if len(field.Labels) > 1 && len(field.Labels) <= maxGroups {
			choices = append(choices, Choice{Value: field.Name})
		}
	}
	return choices
}
