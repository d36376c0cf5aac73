// Package filter parses and applies row filters such as
//
//	al > 26 and (lens = SN60WF or surgeon in (S01, "Dr A"))
//
// A row whose number is missing fails a comparison and its negation alike.
// A blank text is equal to nothing and contains nothing, so it passes !=.
package filter

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
	"iolbench/loaders/table"
	"iolbench/stats/order"
)

// Filter is a parsed expression: a comparison, or and, or, not of others.
type Filter struct {
	operator string
	operands []*Filter
	column   string
	values   []string
	spans    []span // of the values
}

// Line is what a filter calls a row's line in its file, unless a column has that name.
const Line = "line"

// truth is three-valued, so that and is min, or is max, and not is minus.
type truth int8

const (
	no truth = iota - 1
	unknown
	yes
)

// The operators that are words.
const (
	contains  = "contains"
	isMissing = "missing"
)

// Apply says for each row whether it passes.
func (f *Filter) Apply(data *loaders.Dataset) ([]bool, error) {
	return f.judge(binding{data: data}, yes)
}

// CouldPass says for each row whether it could pass, as far as some fields alone can tell.
func (f *Filter) CouldPass(data *loaders.Dataset, fields []*loaders.Field) ([]bool, error) {
	return f.judge(binding{data: data, only: fields}, unknown)
}

// Names reports whether the filter looks at one of some fields.
func (f *Filter) Names(data *loaders.Dataset, fields []*loaders.Field) bool {
	return slices.ContainsFunc(f.comparisons(), func(c *Filter) bool {
		field, err := data.Find(c.column)
		return err == nil && slices.Contains(fields, field)
	})
}

// binding is what a filter is applied to.
type binding struct {
	data *loaders.Dataset
	only []*loaders.Field // unless it is nil, a comparison of any other is unknown
}

func (f *Filter) judge(b binding, least truth) ([]bool, error) {
	test, err := f.bind(b)
	if err != nil {
		return nil, err
	}
	passes := make([]bool, b.data.Rows())
	for row := range passes {
		passes[row] = test(row) >= least
	}
	return passes, nil
}

func (f *Filter) bind(b binding) (func(row int) truth, error) {
	if f.operands == nil && b.only != nil && !f.Names(b.data, b.only) {
		return func(int) truth { return unknown }, nil
	}
	if f.operands == nil {
		return f.bindComparison(b.data)
	}
	tests := make([]func(int) truth, len(f.operands))
	for i, operand := range f.operands {
		var err error
		if tests[i], err = operand.bind(b); err != nil {
			return nil, err
		}
	}
	return func(row int) truth {
		result := tests[0](row)
		for _, test := range tests[1:] {
			if f.operator == "and" {
				result = min(result, test(row))
			} else {
				result = max(result, test(row))
			}
		}
		if f.operator == "not" {
			return -result
		}
		return result
	}, nil
}

func (f *Filter) bindComparison(data *loaders.Dataset) (func(row int) truth, error) {
	field, err := data.Find(f.column)
	if err != nil && strings.EqualFold(f.column, Line) {
		field, err = &loaders.Field{Numbers: make([]float64, data.Rows())}, nil
		for row, line := range data.Lines {
			field.Numbers[row] = float64(line)
		}
	}
	switch {
	case err != nil:
		return nil, err
	case f.operator == isMissing:
		return func(row int) truth { return truthOf(field.IsMissing(int32(row))) }, nil
	case f.operator == contains:
		return f.bindLabels(field.AsLabels()), nil
	case field.IsLabel() && (f.isOrdered() || f.namesADateNotIn(field)):
		return f.bindDates(field)
	case field.IsLabel():
		return f.bindLabels(field), nil
	}
	return f.bindNumbers(field)
}

func (f *Filter) bindNumbers(field *loaders.Field) (func(row int) truth, error) {
	numbers := make([]float64, len(f.values))
	for i, text := range f.values {
		var ok bool
		if numbers[i], ok = table.ParseNumber(text); !ok && field.Name == loaders.FollowUp.Name {
			numbers[i], ok = loaders.DaysSinceSurgery(text)
		}
		if !ok {
			return nil, fmt.Errorf("%s holds numbers, and %q is not one", f.column, text)
		}
	}
	return func(row int) truth {
		x := field.Numbers[row]
		if math.IsNaN(x) {
			return unknown
		}
		return f.holds(func(i int) int { return compareNumbers(x, numbers[i]) })
	}, nil
}

// isOrdered reports whether the operator asks which comes first, and not just whether two are equal.
func (f *Filter) isOrdered() bool { return strings.ContainsAny(f.operator, "<>") }

// namesADateNotIn reports whether some value is a date, and is not written as any of a field's labels is.
func (f *Filter) namesADateNotIn(field *loaders.Field) bool {
	return slices.ContainsFunc(f.values, func(value string) bool {
		return loaders.IsDate(value) && !slices.Contains(field.Labels, value)
	})
}

// bindDates compares by day, however either is written. A field that holds no dates is compared as text.
func (f *Filter) bindDates(field *loaders.Field) (func(row int) truth, error) {
	days, err := field.Days()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.column, err)
	}
	if days == nil {
		return f.bindLabels(field), nil
	}
	wanted := make([]float64, len(f.values))
	for i, value := range f.values {
		readings := loaders.DateReadings([]string{value})
		if len(readings) != 1 {
			return nil, fmt.Errorf("%s holds dates, and %q is not plainly one; write it as in 2024-03-25", f.column, value)
		}
		wanted[i] = math.Floor(readings[0][0])
	}
	return func(row int) truth {
		code := field.Codes[row]
		if code == loaders.NoLabel || math.IsNaN(days[code]) {
			return unknown
		}
		return f.holds(func(i int) int { return cmp.Compare(math.Floor(days[code]), wanted[i]) })
	}, nil
}

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

func compareNumbers(a, b float64) int {
	switch {
	case a < b-order.Tolerance:
		return -1
	case a > b+order.Tolerance:
		return 1
	}
	return 0
}

func (f *Filter) bindLabels(field *loaders.Field) func(row int) truth {
	isOrdered := f.isOrdered()
	verdicts := make([]truth, len(field.Labels)+1) // by code plus one, so that a blank's is first
	if !isOrdered {
		verdicts[0] = truthOf(f.operator == "!=")
	}
	for code, label := range field.Labels {
		if f.operator == contains {
			verdicts[code+1] = truthOf(strings.Contains(loaders.Identity(label), loaders.Identity(f.values[0])))
			continue
		}
		verdicts[code+1] = f.holds(func(i int) int { return compareLabels(field, label, f.values[i], isOrdered) })
	}
	return func(row int) truth { return verdicts[field.Codes[row]+1] }
}

// compareLabels goes by time where both are visits that name one.
func compareLabels(field *loaders.Field, label, value string, isOrdered bool) int {
	switch {
	case field.Name == loaders.Eye.Name:
		value = loaders.EyeLabel(value)
	case field.Name != loaders.Visit.Name:
	case loaders.SameVisit(label, value):
		return 0
	case isOrdered:
		if times := (loaders.Timeline{}).Times([]string{label, value}); times != nil {
			return cmp.Compare(times[0], times[1])
		}
	}
	if isOrdered {
		return loaders.CompareLabels(label, value)
	}
	return strings.Compare(loaders.Identity(label), loaders.Identity(value))
}

// holds applies the operator, given how the row compares with the i-th value.
func (f *Filter) holds(compare func(i int) int) truth {
	for i := range f.values {
		sign := compare(i)
		// Any operator but != has a character for each outcome that it accepts.
		outcome := "<=>"[cmp.Compare(sign, 0)+1]
		if f.operator == "!=" && sign != 0 || f.operator != "!=" && strings.IndexByte(f.operator, outcome) >= 0 {
			return yes
		}
	}
	return no
}
