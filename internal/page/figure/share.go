package figure

import (
	"slices"

	"iolbench/internal/page"
)

// isSameScale reports whether two panels' axes measure the same thing, and so can be one.
func isSameScale(a, b page.Axis) bool {
	if a.Names != nil || b.Names != nil {
		return false
	}
	return a.Label == b.Label && a.Log == b.Log && a.Reversed == b.Reversed && slices.Equal(a.Classes, b.Classes)
}

// shareAxes widens each panel's axes to hold those of the others that have the same scale.
func shareAxes(panels []*panel) {
	for _, p := range panels {
		for _, other := range panels {
			widen(&p.x, other.x)
			widen(&p.y, other.y)
		}
	}
}

func widen(a *page.Axis, other page.Axis) {
	if isSameScale(*a, other) {
		a.Min = min(a.Min, other.Min)
		a.Max = max(a.Max, other.Max)
	}
}

// shareKey takes from the panels' keys the entries that they have in common, and returns those.
func shareKey(panels []*panel) []keyEntry {
	var legend, inset []keyEntry
	for _, p := range panels {
		for _, entry := range p.entries {
			list := &legend
			if entry.series == nil {
				list = &inset
			}
			if !slices.ContainsFunc(*list, entry.equals) && isCommon(entry, panels) {
				*list = append(*list, entry)
			}
		}
	}
	common := append(legend, inset...)
	for _, p := range panels {
		p.entries = slices.DeleteFunc(p.entries, func(entry keyEntry) bool {
			return slices.ContainsFunc(common, entry.equals)
		})
	}
	return common
}

// isCommon holds for an inset that every panel has, and for a series that several have
// unless some panel gives its sample another name, or its name another sample.
func isCommon(entry keyEntry, panels []*panel) bool {
	count := 0
	for _, p := range panels {
		if slices.ContainsFunc(p.entries, entry.equals) {
			count++
		} else if slices.ContainsFunc(p.entries, entry.resembles) {
			return false
		}
	}
	return count == len(panels) || entry.series != nil && count > 1
}
