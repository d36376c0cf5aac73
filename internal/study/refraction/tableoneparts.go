package refraction

import (
	"math"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
)

// tableOne is for reading: a column for each group.
func tableOne(all []characteristic, groups []subset) *page.Table {
	type line struct {
		title string
		text  func(group int) string
	}
	var lines []line
	for _, c := range all {
		lines = append(lines, line{c.title, func(g int) string { return c.tallies[g].text(c.digits) }})
		if !c.isMeasured {
			continue
		}
		span := func(g int) string { return page.Range(c.tallies[g].least, c.tallies[g].most, c.digits) }
		lines = append(lines, line{"  range", span})
		if c.tallies[0].n < len(groups[0].rows) {
			missing := func(g int) string { return say.Count(len(groups[g].rows) - c.tallies[g].n) }
			lines = append(lines, line{"  not recorded", missing})
		}
	}
	columns := []page.Column{page.Texts("characteristic", "Characteristic", func(i int) string { return lines[i].title })}
	for g, group := range groups {
		columns = append(columns, page.Texts(group.label, group.label, func(i int) string { return lines[i].text(g) }))
	}
	return &page.Table{Rows: len(lines), Columns: columns}
}

func (t tally) text(digits int) string {
	switch {
	case !math.IsNaN(t.mean):
		return page.Fixed(t.mean, digits) + " (" + page.Fixed(t.sd, digits) + ")"
	case !math.IsNaN(t.percent):
		return say.Count(t.n) + " (" + page.Fixed(t.percent, 1) + "%)"
	case t.n == 0:
		return "-"
	}
	return say.Count(t.n)
}

// tallyTable has the numbers behind Table 1, in a row for each characteristic and group.
func tallyTable(all []characteristic, groups []subset) *page.Table {
	of := func(row int) *characteristic { return &all[row/len(groups)] }
	at := func(row int) *tally { return &of(row).tallies[row%len(groups)] }
	return &page.Table{Rows: len(all) * len(groups), Columns: []page.Column{
		page.Texts("characteristic", "Characteristic", func(row int) string { return of(row).key }),
		page.Texts("level", "Level", func(row int) string { return of(row).level }),
		page.Texts("group", "Group", func(row int) string { return groups[row%len(groups)].label }),
		page.Counts("n", "n", func(row int) int { return at(row).n }),
		page.Numbers("percent", "%", 1, func(row int) float64 { return at(row).percent }),
		page.Numbers("mean", "Mean", 2, func(row int) float64 { return at(row).mean }),
		page.Numbers("sd", "SD", 2, func(row int) float64 { return at(row).sd }),
		page.Numbers("min", "Least", 2, func(row int) float64 { return at(row).least }),
		page.Numbers("q1", "Q1", 2, func(row int) float64 { return at(row).q1 }),
		page.Numbers("median", "Median", 2, func(row int) float64 { return at(row).median }),
		page.Numbers("q3", "Q3", 2, func(row int) float64 { return at(row).q3 }),
		page.Numbers("max", "Greatest", 2, func(row int) float64 { return at(row).most }),
	}}
}

// flowPart follows the rows from the files to the analysis. Each is out for the first reason that applies.
func flowPart(account *study.Account) page.Part {
	type step struct {
		text string
		out  float64
		left int
	}
	left := account.In + account.Out
	steps := []step{{"Rows read", math.NaN(), left}}
	for _, t := range account.Tallies {
		left -= t.Rows
		steps = append(steps, step{"Out: " + t.Reason, float64(t.Rows), left})
	}
	steps = append(steps, step{"Eyes analysed", math.NaN(), left})
	table := &page.Table{Rows: len(steps), Columns: []page.Column{
		page.Texts("step", "Step", func(i int) string { return steps[i].text }),
		page.Numbers("out", "Out", 0, func(i int) float64 { return steps[i].out }),
		page.Counts("remaining", "Remaining", func(i int) int { return steps[i].left }),
	}}
	return page.Part{Name: study.FlowPart, Title: "The flow of eyes from the file to the analysis", Table: table}
}
