package refraction

import (
	"context"
	"fmt"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/filter"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

const allEyes = "All eyes"

// subset is some eyes under a name.
type subset struct {
	label string
	rows  []int32
}

// division is all the eyes and then each group of --by, with the formulas, the lowest SD first.
type division struct {
	column   string // "" without --by
	subsets  []subset
	formulas []*formula
	notes    []string
}

// divide gives each group the eyes that its filter would, as the subgroups view does.
func (a *analysis) divide(ctx context.Context) (*division, error) {
	formulas, err := a.bySD(ctx)
	if err != nil {
		return nil, err
	}
	d := &division{formulas: formulas, subsets: []subset{{label: allEyes, rows: a.cohort.Rows}}}
	by := study.By.In(a.Settings)
	if by == "" {
		return d, nil
	}
	grouping, err := a.Grouping(by)
	if err != nil {
		return nil, err
	}
	d.column = grouping.Column
	d.notes = []string{"No subgroup is zeroed again. A patient with an eye in two subgroups is in both."}
	var empty []string
	for i, group := range grouping.Groups {
		within, err := a.within(ctx, filter.And(study.Where.In(a.Settings), group.Filter))
		if err != nil {
			return nil, err
		}
		if label := a.GroupLabel(grouping, i); len(within.Rows) == 0 {
			empty = append(empty, label)
		} else {
			d.subsets = append(d.subsets, subset{label: label, rows: within.Rows})
		}
	}
	if empty != nil {
		d.notes = append(d.notes, "No eye is in "+say.ShortList(empty)+".")
	}
	if n := len(a.ungrouped(grouping)); n > 0 {
		d.notes = append(d.notes, fmt.Sprintf("No subgroup has the %s with no %s.", say.Plural(n, "eye"), d.column))
	}
	return d, nil
}

// ungrouped lists the cohort's eyes that have no value in a grouping's column.
func (a *analysis) ungrouped(grouping *study.Grouping) (rows []int32) {
	for _, row := range a.cohort.Rows {
		if grouping.Of(row) == study.NoGroup {
			rows = append(rows, row)
		}
	}
	return rows
}

// A division's cells are each formula in each subset, one subset after another.
func (d *division) cells() int                  { return len(d.subsets) * len(d.formulas) }
func (d *division) subsetAt(cell int) subset    { return d.subsets[cell/len(d.formulas)] }
func (d *division) formulaAt(cell int) *formula { return d.formulas[cell%len(d.formulas)] }

// eachCell applies a statistic to the errors of each cell, which it may change.
func eachCell[T any](ctx context.Context, d *division, statistic func(errors []float64) T) ([]T, error) {
	return parallel.Map(ctx, d.cells(), func(cell int) T {
		return statistic(order.Gather(d.formulaAt(cell).Errors, d.subsetAt(cell).rows))
	})
}

// table has a row for each cell, which its first columns name.
func (d *division) table(columns ...page.Column) *page.Table {
	var first []page.Column
	if d.column != "" {
		first = append(first, page.Texts("group", "Group", func(cell int) string { return d.subsetAt(cell).label }))
	}
	first = append(first,
		page.Texts("formula", "Formula", func(cell int) string { return d.formulaAt(cell).Name }),
		page.Counts("n", "n", func(cell int) int { return len(d.subsetAt(cell).rows) }))
	return &page.Table{Rows: d.cells(), Columns: append(first, columns...)}
}

// figureOfCells has a panel for each subset, with a row for each formula.
func figureOfCells[T any](d *division, cells []T, x page.Axis, draw func(rows []T) []page.Series) *page.Figure {
	names := namesOf(d.formulas)
	figure := &page.Figure{Plot: func(panel int) *page.Plot {
		plot := &page.Plot{X: x, Y: page.Axis{Names: names}, Series: draw(cells[panel*len(names):][:len(names)])}
		if s := d.subsets[panel]; d.column != "" {
			plot.Title = fmt.Sprintf("%s (n=%s)", s.label, say.Count(len(s.rows)))
		}
		return plot
	}}
	if d.column != "" {
		for _, s := range d.subsets {
			figure.Names = append(figure.Names, s.label)
		}
	}
	return figure
}

// annotate adds what a page should say of the division.
func (d *division) annotate(p *page.Page) *page.Page {
	if d.column != "" {
		p.Basis = append(p.Basis, "by "+d.column)
	}
	p.Notes = append(p.Notes, d.notes...)
	return p
}

// extremes words the least and the greatest value of the cells, among the subgroups if there are any.
func (d *division) extremes(value func(cell int) float64, digits int, unit string) string {
	first := 0
	if len(d.subsets) > 1 {
		first = len(d.formulas)
	}
	least, greatest := first, first
	for cell := first; cell < d.cells(); cell++ {
		if value(cell) < value(least) {
			least = cell
		}
		if value(cell) > value(greatest) {
			greatest = cell
		}
	}
	if least == greatest {
		return "is " + page.Fixed(value(least), digits) + unit
	}
	text := func(cell int) string {
		name := d.formulaAt(cell).Name
		if first > 0 {
			name += " in " + d.subsetAt(cell).label
		}
		return page.Fixed(value(cell), digits) + unit + " (" + name + ")"
	}
	return "runs from " + text(least) + " to " + text(greatest)
}
