package refraction

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// eyeEvidence shows every row of an eye's patient, whether or not it is analysed.
func (a *analysis) eyeEvidence(row int32) page.Evidence {
	return a.Evidence(func() *page.Page {
		rows := a.rowsOfPatient(row)
		titles := make([]string, len(rows))
		for i, own := range rows {
			titles[i] = a.rowTitle(own)
		}
		p := &page.Page{
			Title:   say.Sentences(a.ShownLabelOf(loaders.Patient, row), a.rowTitle(row)),
			Finding: a.eyeFinding(row, len(rows)),
			Parts: []page.Part{
				{Name: "record", Title: "What the file says", Table: study.Record(titles, a.factsOf(rows))},
				{Name: "errors", Title: "Each formula's error", Figure: page.Single(a.errorsPlot(row))},
			},
		}
		if plot := a.visitsPlot(rows, titles); plot != nil {
			p.Parts = slices.Insert(p.Parts, 0, page.Part{Name: "visits", Title: "Each visit", Figure: page.Single(plot)})
		}
		return p
	})
}

func (a *analysis) rowTitle(row int32) string {
	where := "(" + a.Data.Where(row) + ")"
	return say.Sentences(a.ShownLabelOf(loaders.Eye, row), a.ShownLabelOf(loaders.Visit, row), where)
}

// rowsOfPatient lists them by eye, and then by time as far as that is known.
func (a *analysis) rowsOfPatient(row int32) []int32 {
	patients, sides := a.Data.Field(loaders.Patient), a.Data.Field(loaders.Eye)
	if patients.Code(row) == loaders.NoLabel {
		return []int32{row}
	}
	rows := patients.RowsWith(patients.Code(row))
	var visits []string
	for _, own := range rows {
		visits = append(visits, a.Data.Field(loaders.Visit).Label(own))
	}
	labels := slices.Compact(slices.Sorted(slices.Values(visits)))
	times := a.key.rows.Timeline(a.Data).Times(labels)
	timeOf := func(i int32) float64 {
		if times == nil {
			return a.Data.Field(loaders.FollowUp).Number(rows[i])
		}
		return times[slices.Index(labels, visits[i])]
	}
	places := order.Identity(len(rows))
	slices.SortStableFunc(places, func(i, j int32) int {
		return cmp.Or(cmp.Compare(sides.Label(rows[i]), sides.Label(rows[j])), cmp.Compare(timeOf(i), timeOf(j)))
	})
	return order.Gather(rows, places)
}

func (a *analysis) eyeFinding(row int32, rows int) string {
	byError := func(x, y *formula) int { return cmp.Compare(x.Errors[row], y.Errors[row]) }
	low, high := slices.MinFunc(a.cohort.formulas, byError), slices.MaxFunc(a.cohort.formulas, byError)
	finding := fmt.Sprintf("Its errors run from %s D (%s) to %s D (%s).",
		page.Signed(low.Errors[row], 2), low.Name, page.Signed(high.Errors[row], 2), high.Name)
	if low == high {
		finding = "Its error is " + page.Signed(low.Errors[row], 2) + " D."
	}
	if rows > 1 {
		finding += fmt.Sprintf(" The patient has %d rows in the file.", rows)
	}
	return finding
}

func (a *analysis) factsOf(rows []int32) []study.Fact {
	facts := []study.Fact{{Name: "analysed", Value: func(i int) string {
		if fate := a.cohort.fates[rows[i]]; fate != study.Included {
			return "no: " + a.account.Reason(fate)
		}
		return "yes"
	}}}
	facts = append(facts, a.Facts(rows, func(*loaders.Field) bool { return true })...)
	for _, f := range a.cohort.formulas {
		facts = append(facts, study.Fact{Name: "error of " + f.Name, Value: func(i int) string {
			return page.Num(f.Errors[rows[i]]).Display(2)
		}})
	}
	return facts
}

// rowsPlot has a row for each name, with its value marked beside a line at zero.
func rowsPlot(label string, names []string, value func(i int) float64) *page.Plot {
	zero := page.Series{Style: page.Dashed, Mark: '|'}
	zero.Segment(0, 0, 0, float64(len(names)-1))
	values := page.Series{Mark: '#', Colour: 1}
	reach := 1.0
	for i := range names {
		if x := value(i); !math.IsNaN(x) {
			values.Add(x, float64(i))
			reach = max(reach, 1.05*math.Abs(x))
		}
	}
	return &page.Plot{
		X:      page.Axis{Label: label, Min: -reach, Max: reach},
		Y:      page.Axis{Names: names},
		Series: []page.Series{zero, values},
	}
}

func (a *analysis) errorsPlot(row int32) *page.Plot {
	formulas := a.cohort.formulas
	return rowsPlot(errorLabel, namesOf(formulas), func(i int) float64 { return formulas[i].Errors[row] })
}

// visitsPlot is nil for a patient with one row.
func (a *analysis) visitsPlot(rows []int32, titles []string) *page.Plot {
	if len(rows) < 2 {
		return nil
	}
	if outcomes := a.Data.Field(SEQ); outcomes != nil {
		return rowsPlot(quantities[SEQ.Name].label(), titles, func(i int) float64 { return outcomes.Numbers[rows[i]] })
	}
	first := a.cohort.formulas[0]
	return rowsPlot(first.Name+" prediction error (D)", titles, func(i int) float64 { return first.Errors[rows[i]] })
}
