package chart

import (
	"math"
	"slices"

	"iolbench/loaders"
)

// separateBinocular moves the values of the rows for both eyes into measures of their own, unless all rows are such.
func separateBinocular(data *loaders.Dataset) {
	sides := data.Field(loaders.Eye)
	both := int32(slices.Index(labelsOf(sides), loaders.BothEyes))
	if both < 0 || len(sides.Labels) == 1 {
		return
	}
	for _, item := range slices.Clone(data.Items) {
		name := nameOf(item)
		if name.isBinocular {
			continue
		}
		name.isBinocular = true
		marks := marksField(data, item)
		for row, side := range sides.Codes {
			if side == both && (!math.IsNaN(item.Numbers[row]) || marks.Label(int32(row)) != "") {
				moveCell(data, item, itemNamed(data, name.String()), row)
			}
		}
		isBlank := !slices.ContainsFunc(item.Numbers, func(x float64) bool { return !math.IsNaN(x) })
		if isBlank {
			data.Items = slices.DeleteFunc(data.Items, func(other *loaders.Field) bool { return other == item })
		}
	}
}

// itemNamed finds a measure, or adds it with no values.
func itemNamed(data *loaders.Dataset, name string) *loaders.Field {
	if data.Item(name) == nil {
		blank := &loaders.Field{Name: name, Header: name, Numbers: loaders.MissingNumbers(data.Rows())}
		data.Items = append(data.Items, blank)
	}
	return data.Item(name)
}
