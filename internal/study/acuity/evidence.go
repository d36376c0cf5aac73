package acuity

import (
	"cmp"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/loaders"
)

func (a *analysis) pairEvidence(first, second *fit) page.Evidence {
	return a.Evidence(func() *page.Page {
		fits := []*fit{first, second}
		return &page.Page{
			Title:   a.markedName(first) + " vs " + a.markedName(second),
			Finding: say.Sentences(a.namedOutcome(first), a.namedOutcome(second)),
			Notes:   markNotes(fits),
			Parts: []page.Part{
				{Name: "curves", Title: "The two psychometric functions", Figure: page.Single(a.twoCurves(fits))},
				{Name: "answers", Title: "Their answers", Table: a.answersTable(fits)},
			},
		}
	})
}

// twoCurves gives each fit its own marks, so that they can be told apart without colour.
func (a *analysis) twoCurves(fits []*fit) *page.Plot {
	const curveMarks, answerMarks = ".:", "ox"
	plot := a.scale.shareAxes(testedRange(fits))
	thresholds := page.Series{Name: "threshold", Mark: '#'}
	var answers []page.Series
	for i, f := range fits {
		curve := page.Series{Name: "fit of " + a.nameOf(f), Style: page.Solid, Mark: curveMarks[i], Colour: 1 + i}
		curve.Trace(plot.X.Min, plot.X.Max, f.At)
		plot.Series = append(plot.Series, curve)

		observed := page.Series{Name: a.nameOf(f), Mark: answerMarks[i], Colour: 1 + i}
		for _, level := range f.Levels {
			observed.Add(level.X, level.Share())
		}
		answers = append(answers, observed)
		if f.HasThreshold() {
			thresholds.Add(f.Threshold, f.Midway())
		}
	}
	plot.Series = slices.Concat(plot.Series, answers, []page.Series{thresholds})
	return plot
}

// patientEvidence shows all of a person's tests that pass the filter, picked or not.
func (a *analysis) patientEvidence(of *fit) page.Evidence {
	return a.Evidence(func() *page.Page {
		fits, ordered := a.fitsOfPerson(of.id[personPart])
		person := a.shown(of.id, personPart)
		p := &page.Page{
			Title:   person,
			Finding: a.namedOutcome(of),
			Notes:   markNotes(fits),
			Parts: []page.Part{
				{Name: "curves", Title: "Psychometric function", Figure: page.Gallery(fits, a.nameOf, a.ownCurve)},
				{Name: "record", Title: "What the file says", Table: a.record(fits)},
				{Name: "answers", Title: "Answers", Table: a.answersTable(fits)},
			},
		}
		if len(fits) == 1 {
			return p
		}
		p.Finding = say.Sentences(fmt.Sprintf("%s has %s.", person, say.Plural(len(fits), "test")), p.Finding)
		if !ordered {
			p.Finding = say.Sentences(p.Finding, "Nothing says in what order they came.")
		}
		visits := a.forestPlot(fits, nil, func(i int) interval { return intervalOf(&fits[i].Fit, a.Alpha()) })
		visits.Cursor.Start = slices.Index(fits, of)
		visits.Cursor.Detail = func(i int) page.Detail { return a.fitDetail(fits[i]) }
		first := page.Part{Name: "visits", Title: "Each test's threshold", Figure: page.Single(visits)}
		p.Parts = slices.Insert(p.Parts, 0, first)
		return p
	})
}

// fitsOfPerson lists them by eye, and then by time as far as that is known.
func (a *analysis) fitsOfPerson(person int32) (fits []*fit, ordered bool) {
	own := slices.DeleteFunc(slices.Clone(a.fits.inOrder), func(f *fit) bool { return f.id[personPart] != person })
	eyes := seriesOf(own, func(id identity) identity { return id.only(eyePart) })
	side := func(series []*fit) string { return a.partLabel(series[0].id, eyePart) }
	slices.SortFunc(eyes, func(x, y []*fit) int { return cmp.Compare(side(x), side(y)) })
	times := a.chronology()
	ordered = true
	for _, series := range eyes {
		ordered = times.sortFits(series) && ordered
	}
	return slices.Concat(eyes...), ordered
}

// record has the columns whose value holds for a whole test.
func (a *analysis) record(fits []*fit) *page.Table {
	var titles []string
	var rows []int32
	for _, f := range fits {
		titles = append(titles, a.nameOf(f))
		rows = append(rows, f.rows[0])
	}
	facts := a.Facts(rows, func(field *loaders.Field) bool {
		return !slices.ContainsFunc(fits, func(f *fit) bool { return variesAmong(field, f.rows) })
	})
	return study.Record(titles, append(facts,
		study.Fact{Name: "status", Value: func(i int) string { return string(fits[i].Status) }},
		study.Fact{Name: "threshold", Value: func(i int) string { return a.scale.outcome(&fits[i].Fit) }},
		study.Fact{Name: "first row", Value: func(i int) string { return a.Data.Where(rows[i]) }}))
}

func variesAmong(field *loaders.Field, rows []int32) bool {
	return slices.ContainsFunc(rows, func(row int32) bool {
		if field.IsLabel() {
			return field.Code(row) != field.Code(rows[0])
		}
		return cmp.Compare(field.Numbers[row], field.Numbers[rows[0]]) != 0
	})
}
