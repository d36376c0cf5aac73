package astigmatism

import (
	"slices"

	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// This file puts the rows of several files together, and tells their eyes apart.

// stack keeps the formulas that every file has, under the names that the user has given them.
func stack(parts []*loaders.Dataset) (*loaders.Dataset, error) {
	for _, part := range parts {
		for _, item := range part.Items {
			old := errorOf(item).in(part)
			item.Header = item.Name
			old.x.Name, old.y.Name = string(errorOf(item))+xPart, string(errorOf(item))+yPart
		}
	}
	all := loaders.Stack(parts)
	study.SeparateFiles(all, eyesOf(all).Likeness)
	return all, nil
}

// finish does what needs all the files' rows.
func finish(data *loaders.Dataset) {
	study.SeparateSites(data, eyesOf(data).Likeness)
	study.DropCopiedEyes(data)
}

// eyesOf tells the shared choice of rows what it needs to know. An eye is known by its astigmatism before surgery.
func eyesOf(data *loaders.Dataset) study.EyeRules {
	outcomes, earlier := outcomeOf(data).in(data), []vectors{corneaBefore.in(data), refractionBefore.in(data)}
	return study.EyeRules{
		HasOutcome: func(row int32) bool {
			return !outcomes.at(row).IsMissing() ||
				slices.ContainsFunc(data.Items, func(item *loaders.Field) bool { return !item.IsMissing(row) })
		},
		Likeness: func(a, b int32) study.Likeness {
			for _, before := range earlier {
				if gap := before.at(a).Minus(before.at(b)).Length(); gap > order.Tolerance {
					return study.OtherEye
				} else if gap >= 0 && before.at(a).Length() > 0 {
					return study.SameEye
				}
			}
			return study.Unknown
		},
		VariesAsBefore: func([]int32) bool { return false },
	}
}
