package refraction

import (
	"cmp"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
)

// constantsGrid has a row for each formula's constant and a column for each lens. Standard coefficients are left out.
func constantsGrid(all []constantRow) *page.Table {
	type line struct{ formula, name string }
	var lines []line
	var lenses []string
	cells := map[line][]constantRow{}
	for _, row := range all {
		if row.how == standardCoefficient {
			continue
		}
		own := line{row.formula, row.name}
		if cells[own] == nil {
			lines = append(lines, own)
		}
		cells[own] = append(cells[own], row)
		if !slices.Contains(lenses, row.lens) {
			lenses = append(lenses, row.lens)
		}
	}
	grid := &page.Table{Rows: len(lines), Columns: []page.Column{
		page.Texts("formula", "Formula", func(i int) string { return lines[i].formula }),
		page.Texts("constant", "Constant", func(i int) string { return lines[i].name }),
	}}
	for _, lens := range lenses {
		title := cmp.Or(lens, "Value")
		grid.Columns = append(grid.Columns, page.Column{Key: title, Title: title, Digits: 3, Cell: func(i int) page.Cell {
			own := cells[lines[i]]
			if at := slices.IndexFunc(own, func(row constantRow) bool { return row.lens == lens }); at >= 0 {
				return page.Num(own[at].value)
			}
			return page.Cell{}
		}})
	}
	grid.Detail = func(i int) page.Detail {
		d := page.Detail{Title: lines[i].formula + " " + lines[i].name}
		for _, row := range cells[lines[i]] {
			d.Lines = append(d.Lines, fmt.Sprintf("%s: %s, %s", row.lensInWords, row.how, say.Plural(row.eyes, "eye")))
		}
		return d
	}
	return grid
}
