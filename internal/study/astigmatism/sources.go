package astigmatism

import (
	"math"
	"slices"

	"iolbench/internal/say"
	"iolbench/loaders"
)

// sources divides a cylinder's rows by where they were typed: columns that stood side by side,
// or visits. Each may be in another form. Every source has NaN in the rows of the others.
func (c *cylinder) sources(sheet *loaders.Sheet) (sources []*cylinder) {
	const mostVisits, fewestOfAVisit = 12, 5
	visits := sheet.Data.Field(loaders.Visit)
	hasVisits := c.Role == Cylinder && visits != nil && len(visits.Labels) > 1 &&
		len(visits.Labels) <= min(mostVisits, len(c.sizes)/fewestOfAVisit)
	if len(c.Cells.Origins) < 2 && !hasVisits {
		return []*cylinder{c}
	}
	for row, size := range c.sizes {
		origin, _ := sheet.Table.PlaceOf(c.Cells, row)
		name, visit := origin.Header, visits.Label(int32(row))
		if len(c.Cells.Origins) < 2 {
			name = say.Sentences(name, visit)
		}
		at := slices.IndexFunc(sources, func(source *cylinder) bool { return source.name == name })
		if math.IsNaN(size) {
			continue
		}
		if at < 0 {
			at = len(sources)
			sources = append(sources, &cylinder{
				Column: c.Column, name: name, axes: c.axes, spheres: c.spheres, sizes: loaders.MissingNumbers(len(c.sizes)),
				isBefore: c.isBefore || c.Role == Cylinder && loaders.IsBeforeSurgery(visit), texts: c.texts,
			})
		}
		sources[at].sizes[row] = size
	}
	return sources
}

// gather takes back the sizes of its sources, once their signs are settled.
func (c *cylinder) gather(sources []*cylinder) {
	sizes := loaders.MissingNumbers(len(c.sizes))
	for _, source := range sources {
		for row, size := range source.sizes {
			if source.Column == c.Column && !math.IsNaN(size) {
				sizes[row] = size
			}
		}
	}
	c.sizes = sizes
}
