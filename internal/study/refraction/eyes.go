package refraction

import (
	"context"
	"fmt"
	"math"

	"iolbench/internal/page"
	"iolbench/internal/study"
	"iolbench/loaders"
)

var eyesView = study.View{
	Name: "eyes", Title: "Eyes", Tab: study.DataTab,
	About:  "each eye's prediction errors",
	Build:  study.From((*analysis).eyesPage),
	Report: study.Placement{Build: study.From((*analysis).eyesSection)},
}

func (a *analysis) eyesPage(context.Context) (*page.Page, error) {
	return a.pageOfEyes(a.eyesTable()), nil
}

// eyesSection puts the largest errors first, since a report prints only the first rows.
func (a *analysis) eyesSection(context.Context) (*page.Page, error) {
	return a.pageOfEyes(a.eyesTable().Sorted(a.largestColumn(), true)), nil
}

func (a *analysis) pageOfEyes(table *page.Table) *page.Page {
	c := a.cohort
	worst, worstRow := c.formulas[0], c.Rows[0]
	largest := 0.0
	for _, f := range c.formulas {
		for _, row := range c.Rows {
			if size := math.Abs(f.Errors[row]); size > largest {
				worst, worstRow, largest = f, row, size
			}
		}
	}
	return &page.Page{
		Finding: fmt.Sprintf("The largest surprise is %s D, by %s on line %d.",
			page.Signed(worst.Errors[worstRow], 2), worst.Name, a.Data.Lines[worstRow]),
		Parts: []page.Part{{Name: "eyes", Title: "Prediction errors in D: achieved minus predicted", Table: table}},
	}
}

func (a *analysis) eyesTable() *page.Table {
	rows := a.cohort.Rows
	columns := []page.Column{page.Counts("line", "Line", func(i int) int { return int(a.Data.Lines[rows[i]]) })}
	for _, f := range a.cohort.formulas {
		columns = append(columns, page.Numbers(f.Name, f.Name, 2, func(i int) float64 { return f.Errors[rows[i]] }))
	}
	columns = append(columns, a.largestColumn())
	for _, role := range []*loaders.Role{loaders.FileName, loaders.Patient, loaders.Eye, loaders.Visit} {
		if field := a.Data.Field(role); field != nil {
			label := func(i int) string { return a.ShownLabel(field, field.Code(rows[i])) }
			columns = append(columns, page.Texts(field.Name, field.Name, label))
		}
	}
	return &page.Table{
		Rows:    len(rows),
		Columns: columns,
		Detail:  func(i int) page.Detail { return a.eyeDetail(rows[i]) },
		Eye:     func(i int) string { return study.NameOfEye(a.Data, rows[i]) },
	}
}

func (a *analysis) largestColumn() page.Column {
	return page.Numbers("largest", "Largest", 2, func(i int) float64 {
		largest := 0.0
		for _, f := range a.cohort.formulas {
			largest = max(largest, math.Abs(f.Errors[a.cohort.Rows[i]]))
		}
		return largest
	})
}

func (a *analysis) eyeDetail(row int32) page.Detail {
	d := page.Detail{Title: fmt.Sprintf("Line %d", a.Data.Lines[row]), Evidence: a.eyeEvidence(row)}
	for _, role := range []*loaders.Role{
		loaders.Patient, loaders.Eye, loaders.Lens, loaders.Surgeon, AL, K, ACD, IOLPower, SEQ,
	} {
		switch field := a.Data.Field(role); {
		case field == nil:
		case field.IsLabel():
			d.Lines = append(d.Lines, field.Name+" "+a.ShownLabel(field, field.Code(row)))
		default:
			d.Lines = append(d.Lines, field.Name+" "+page.Fixed(field.Numbers[row], 2))
		}
	}
	return d
}
