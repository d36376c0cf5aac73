package pane

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"iolbench/internal/page"
)

func someBands(t *rapid.T, items int) (bands []page.Band) {
	firsts := rapid.SliceOfN(rapid.IntRange(0, items-1), 0, 6).Draw(t, "firsts")
	for _, first := range slices.Compact(slices.Sorted(slices.Values(append(firsts, 0)))) {
		bands = append(bands, page.Band{First: first})
	}
	return bands
}

func TestAnOverviewHasEveryItemOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items, room := rapid.IntRange(2, 5000).Draw(t, "items"), rapid.IntRange(1, 200).Draw(t, "room")
		next := 0
		stretches := divide(items, someBands(t, items), room)
		for _, s := range stretches {
			if s.first != next || s.end < s.first {
				t.Fatalf("%v does not follow item %d", s, next)
			}
			next = s.end
		}
		if next != items || len(stretches) > room {
			t.Fatalf("%d stretches end at item %d", len(stretches), next)
		}
	})
}

// The expected mean is summed cell by cell.
func TestABlockHasTheMeanOfItsCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.IntRange(0, 4), 2, 40).Draw(t, "values")
		m := &page.Matrix{Names: make([]string, len(values)), Bands: someBands(t, len(values))}
		m.Shade = func(row, column int) page.Shade { return page.Shade(values[row] - values[column]) }
		sums, err := sumShades(t.Context(), m)
		if err != nil {
			t.Fatal(err)
		}
		blocks := slices.DeleteFunc(divide(len(values), m.Bands, 12), stretch.isBorder)
		rows, columns := rapid.SampledFrom(blocks).Draw(t, "rows"), rapid.SampledFrom(blocks).Draw(t, "columns")
		sum, cells := 0.0, 0.0
		for row := rows.first; row < rows.end; row++ {
			for column := columns.first; column < columns.end; column++ {
				sum += float64(m.Shade(row, column))
				cells++
			}
		}
		if got := sums.mean(rows, columns); float64(got) != math.Round(sum/cells) {
			t.Fatalf("got %d, want %v", got, sum/cells)
		}
	})
}
