package astigmatism

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
	"iolbench/stats/vector"
)

var eyesView = study.View{
	Name: "eyes", Title: "Eyes", Tab: study.DataTab,
	About: "each eye's astigmatism and vector errors",
	Build: study.From((*analysis).eyesPage),
}

func (a *analysis) eyesPage(context.Context) (*page.Page, error) {
	rows := a.cohort.Rows
	columns := []page.Column{page.Counts("line", "Line", func(i int) int { return int(a.Data.Lines[rows[i]]) })}
	add := func(key, title string, at func(row int32) vector.Vector) {
		columns = append(columns,
			page.Texts("", title, func(i int) string { return contest.Cylinder(at(rows[i])) }),
			page.Numbers(key+".x", "", 3, func(i int) float64 { return at(rows[i]).X }),
			page.Numbers(key+".y", "", 3, func(i int) float64 { return at(rows[i]).Y }))
	}
	for _, f := range a.cohort.Formulas {
		add(f.Name, f.Name, errorReader(f))
	}
	for _, q := range quantities {
		if q.isIn(a.Data) {
			add(string(q), quantityTitles[q], a.key.reader(a.Data, q))
		}
	}
	for _, role := range []*loaders.Role{loaders.FileName, loaders.Patient, loaders.Eye, loaders.Visit} {
		if a.Data.Has(role) {
			label := func(i int) string { return a.ShownLabelOf(role, rows[i]) }
			columns = append(columns, page.Texts(role.Name, role.Name, label))
		}
	}
	table := &page.Table{
		Rows: len(rows), Columns: columns,
		Detail: func(i int) page.Detail { return a.eyeDetail(rows[i]) },
		Eye:    func(i int) string { return study.NameOfEye(a.Data, rows[i]) },
	}
	p := &page.Page{Finding: say.Plural(len(rows), "eye") + ", with each astigmatism as a plus cylinder."}
	if len(a.cohort.Formulas) > 0 {
		worst := slices.MaxFunc(rows, func(x, y int32) int { return cmp.Compare(a.largestError(x), a.largestError(y)) })
		size := page.Fixed(a.largestError(worst), 2)
		p.Finding = fmt.Sprintf("The largest error is %s D, on %s.", size, a.Data.Where(worst))
	}
	p.Parts = []page.Part{{Name: "eyes", Title: "Errors, achieved minus predicted, and astigmatism", Table: table}}
	return p, nil
}

func (a *analysis) eyeName(row int32) string {
	return say.Sentences(a.ShownLabelOf(loaders.Patient, row), a.ShownLabelOf(loaders.Eye, row), "("+a.Data.Where(row)+")")
}

func (a *analysis) eyeDetail(row int32) page.Detail {
	d := page.Detail{Title: a.eyeName(row), Evidence: a.eyeEvidence(row)}
	for _, fact := range a.astigmatisms(row) {
		d.Lines = append(d.Lines, fact.Name+" "+fact.Value(0))
	}
	return d
}

func (a *analysis) astigmatisms(row int32) (facts []study.Fact) {
	for _, q := range quantities {
		if v := a.key.reader(a.Data, q)(row); !v.IsMissing() {
			facts = append(facts, vectorFact(q.inWords(), v))
		}
	}
	return facts
}

func vectorFact(name string, v vector.Vector) study.Fact {
	return study.Fact{Name: name, Value: func(int) string { return contest.Cylinder(v) }}
}

func (a *analysis) eyeEvidence(row int32) page.Evidence {
	return a.Evidence(func() *page.Page {
		isTyped := func(f *loaders.Field) bool { return f.Header != "" || f.IsLabel() }
		facts := append(a.Facts([]int32{row}, isTyped), a.astigmatisms(row)...)
		for _, f := range a.cohort.Formulas {
			facts = append(facts, vectorFact("error of "+f.Name, errorReader(f)(row)))
		}
		return &page.Page{
			Title:   a.eyeName(row),
			Finding: "Each astigmatism and error is given as a plus cylinder.",
			Parts: []page.Part{
				{Name: "record", Title: "What the file says", Table: study.Record([]string{"Value"}, facts)},
			},
		}
	})
}
