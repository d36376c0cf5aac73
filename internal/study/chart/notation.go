package chart

import (
	"slices"

	"iolbench/loaders"
)

// scaleNamedBy is the one that a cell such as "logMAR" or "ETDRS letters" names, or "".
func scaleNamedBy(label string) scale {
	if p, isMeasure := parseName(label); isMeasure && len(label) > 1 && p.base == plainMeasure {
		return p.scale
	}
	return ""
}

// namesScales reports whether a column says in which notation each row's acuity is. A few rows may be of other things.
func namesScales(c *loaders.Column) bool {
	if !isUnclaimed(c) || c.Numbers > 0 || len(c.Labels()) > 2*len(scales) {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(c.Labels()), func(label string) bool { return scaleNamedBy(label) != "" })
	return len(others) < len(c.Labels()) && 2*len(others) <= len(c.Labels())
}

// notationsOf gives each of a column's cells the scale that its row names. It is nil if no column does that.
// One whose header names a measure, as "UDVA unit" does, is for that measure alone.
func notationsOf(sheet *loaders.Sheet, acuities *loaders.Column) []scale {
	own := parseHeader(acuities.Header)
	naming := sheet.First(func(c *loaders.Column) bool {
		p, _ := parseName(c.Header)
		return own.scale == "" && (!p.isSure || p.base == own.base) && namesScales(c)
	})
	if naming == nil {
		return nil
	}
	naming.As = "the notation of each row"
	named := map[string]scale{}
	notations := make([]scale, sheet.Table.Rows())
	for row := range notations {
		label := naming.Cells.Text(row)
		if _, isKnown := named[label]; !isKnown {
			named[label] = scaleNamedBy(label)
		}
		notations[row] = named[label]
	}
	return notations
}
