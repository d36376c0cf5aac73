package chart

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
)

var eyesView = study.View{
	Name: "eyes", Title: "Eyes", Tab: study.DataTab,
	About: "each eye's acuities, as logMAR",
	Build: study.From((*analysis).eyesPage),
}

func (a *analysis) eyesPage(context.Context) (*page.Page, error) {
	rows := slices.Concat(a.rowsInView()...)
	slices.Sort(rows)
	table := &page.Table{
		Rows:    len(rows),
		Columns: a.eyeColumns(func(i int) int32 { return rows[i] }),
		Eye:     func(i int) string { return study.NameOfEye(a.Data, rows[i]) },
		Detail: func(i int) page.Detail {
			return page.Detail{Title: a.eyeName(rows[i]), Lines: a.marksOfRow(rows[i]), Evidence: a.eyeEvidence(rows[i])}
		},
	}
	for _, m := range a.shown {
		value := func(i int) float64 { return m.values[rows[i]] }
		table.Columns = append(table.Columns, page.Numbers(m.name, m.name, 2, value))
	}
	return &page.Page{
		Finding: fmt.Sprintf("%s, with each acuity as it is analysed.", say.Plural(len(rows), "row")),
		Parts:   []page.Part{{Name: "eyes", Title: "Acuity in logMAR", Table: table}},
	}, nil
}

// eyeColumns say whose some rows are. One that the data lack is not on display.
func (a *analysis) eyeColumns(rowAt func(i int) int32) []page.Column {
	var columns []page.Column
	for _, role := range []*loaders.Role{loaders.Patient, loaders.Eye} {
		column := page.Texts(role.Name, "", func(i int) string { return a.ShownLabelOf(role, rowAt(i)) })
		if a.Data.Has(role) {
			column.Title = say.Capitalised(role.Name)
		}
		columns = append(columns, column)
	}
	return append(columns,
		page.Counts("line", "Line", func(i int) int { return int(a.Data.Lines[rowAt(i)]) }),
		page.Texts("group", "Group", func(i int) string { return a.nameOfGroup(a.allGroups[a.groupOf[rowAt(i)]]) }))
}

func (a *analysis) eyeName(row int32) string {
	who := cmp.Or(a.ShownLabelOf(loaders.Patient, row), a.Data.Where(row))
	return strings.TrimSpace(who + " " + a.ShownLabelOf(loaders.Eye, row))
}

func (a *analysis) marksOfRow(row int32) []string {
	lines := []string{a.Data.Where(row)}
	for _, m := range a.shown {
		if mark := m.marks.Label(row); mark != "" {
			lines = append(lines, m.name+" is "+mark)
		}
	}
	return lines
}

// eyeEvidence is every row of an eye's patient, analysed or not.
func (a *analysis) eyeEvidence(row int32) page.Evidence {
	return a.Evidence(func() *page.Page {
		isAnothers := func(other int32) bool { return a.patients[other] != a.patients[row] }
		rows := slices.DeleteFunc(slices.Clone(a.rows), isAnothers)
		slices.SortStableFunc(rows, func(x, y int32) int { return int(a.schedule.Of[x] - a.schedule.Of[y]) })
		titles, taken := make([]string, len(rows)), map[string]bool{}
		for i, own := range rows {
			visit := cmp.Or(a.ShownLabelOf(loaders.Visit, own), a.Data.Where(own))
			titles[i] = study.Distinct(say.Sentences(a.ShownLabelOf(loaders.Eye, own), visit), taken)
		}
		facts := a.Facts(rows, func(f *loaders.Field) bool { return f.HasRole && f.Name != loaders.Patient.Name })
		for _, m := range a.measures {
			if m.hasValueIn(rows) {
				value := func(i int) string {
					return say.Sentences(page.Num(m.values[rows[i]]).Display(2), m.marks.Label(rows[i]))
				}
				facts = append(facts, study.Fact{Name: m.name, Value: value})
			}
		}
		return &page.Page{
			Title:   a.eyeName(row),
			Finding: fmt.Sprintf("The patient has %s. Acuities are in logMAR.", say.Plural(len(rows), "row")),
			Parts:   []page.Part{{Name: "record", Title: "All that the file says", Table: study.Record(titles, facts)}},
		}
	})
}
