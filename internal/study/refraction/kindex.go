package refraction

import (
	"bytes"
	"math"
	"strings"

	"iolbench/loaders"
	"iolbench/loaders/table"
)

// The keratometer indices that are in use lie between these.
const leastIndex, greatestIndex = 1.3, 1.4

// kIndexRole is that of each eye's own keratometer index, which goes before --k-index.
var kIndexRole = &loaders.Role{
	Name: "k_index", About: "keratometer index",
	Aliases: "kindex keratometerindex keratometricindex",
	Low:     leastIndex, High: greatestIndex,
}

// indexMark joins a power to its index, as in 43.5@1.332, where a file has no column for that.
const indexMark = "@"

func splitIndex(text string) (power, index float64, ok bool) {
	first, second, _ := strings.Cut(text, indexMark)
	power, isPower := table.ParseNumber(first)
	index, isIndex := table.ParseNumber(second)
	return power, index, isPower && isIndex && kIndexRole.Check(index) == nil
}

// markedPower reads a power with its index, or with its axis, as in 42.25 @ 157.
func markedPower(text string) (float64, bool) {
	power, mark, isIndex := splitIndex(strings.TrimRight(text, "\u00b0"))
	return power, !math.IsNaN(power) && (isIndex || mark == math.Trunc(mark) && mark >= 0 && mark <= 180)
}

// indicesInCells gives each row the index that is written after its keratometry, or is nil if none has one.
func indicesInCells(sheet *loaders.Sheet) []float64 {
	var indices []float64
	for _, c := range sheet.All(func(c *loaders.Column) bool { return c.Role == K || c.Role == K1 }) {
		for row := range sheet.Table.Rows() {
			if !bytes.Contains(c.Cells.Bytes(row), []byte(indexMark)) {
				continue
			}
			if indices == nil {
				indices = loaders.MissingNumbers(sheet.Table.Rows())
			}
			if _, index, ok := splitIndex(c.Cells.Text(row)); ok {
				indices[row] = index
			}
		}
	}
	return indices
}

// addIndices puts those of [indicesInCells] into the data set's field.
func addIndices(data *loaders.Dataset, indices []float64) {
	if indices != nil && !data.Has(kIndexRole) {
		data.Derive(kIndexRole, loaders.MissingNumbers(len(indices)))
	}
	for row, index := range indices {
		if !math.IsNaN(index) {
			data.Field(kIndexRole).Numbers[row] = index
		}
	}
}
