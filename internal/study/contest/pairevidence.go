package contest

import (
	"fmt"
	"math"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/stats/describe"
	"iolbench/stats/order"
)

// mostPlottedEyes keeps a plot quick to draw.
const mostPlottedEyes = 3000

// Details are what a kind adds to the evidence for a pair.
type Details struct {
	Eye  func(row int32) page.Detail
	Pair func([2]*Formula) *page.Table
}

// rivals is two formulas' errors on the same eyes.
type rivals struct {
	formulas [2]*Formula
	errors   [2][]float64
	lead     []float64 // how much nearer to zero the first is, in each eye
}

func (a Contest) pairEvidence(first, second *Formula, details Details) page.Evidence {
	return a.Evidence(func() *page.Page {
		r := rivals{formulas: [2]*Formula{first, second}}
		for i, f := range r.formulas {
			r.errors[i] = order.Gather(f.Errors, a.Cohort.Rows)
		}
		for i, e := range r.errors[0] {
			r.lead = append(r.lead, order.Decimal(math.Abs(r.errors[1][i])-math.Abs(e)))
		}
		title := "Each eye's errors in D"
		if len(r.lead) > mostPlottedEyes {
			title = fmt.Sprintf("Errors in D, of %s eyes spread evenly over the difference", say.Count(mostPlottedEyes))
		}
		return &page.Page{
			Title:   first.Name + " vs " + second.Name,
			Finding: r.finding(),
			Parts: []page.Part{
				{Name: "errors", Title: title, Figure: page.Single(a.rivalsPlot(r, details))},
				{Name: "summary", Title: "Errors in D, and % of eyes within 0.50 D", Table: details.Pair(r.formulas)},
			},
		}
	})
}

// finding only describes the pair, since its test is in the matrix.
func (r rivals) finding() string {
	var nearer [2]int
	for _, lead := range r.lead {
		if lead > 0 {
			nearer[0]++
		} else if lead < 0 {
			nearer[1]++
		}
	}
	finding := fmt.Sprintf("Of %s, %s is nearer in %s and %s in %s.", say.Plural(len(r.lead), "eye"),
		r.formulas[0].Name, say.Count(nearer[0]), r.formulas[1].Name, say.Count(nearer[1]))
	if correlation := describe.FitLine(r.errors[0], r.errors[1]).R; !math.IsNaN(correlation) {
		finding += " Their errors correlate at r = " + page.Fixed(correlation, 2) + "."
	}
	return finding
}

// rivalsPlot has a cursor that runs from the eye where the second formula does best to that where the first does.
func (a Contest) rivalsPlot(r rivals, details Details) *page.Plot {
	byLead := order.Ascending(r.lead)
	eyes := make([]int32, min(len(byLead), mostPlottedEyes))
	for i := range eyes {
		eyes[i] = byLead[i*(len(byLead)-1)/max(1, len(eyes)-1)]
	}
	at := func(i int) (x, y float64) { return r.errors[1][eyes[i]], r.errors[0][eyes[i]] }
	firstNearer := page.Series{Name: r.formulas[0].Name + " nearer", Mark: 'o', Colour: 1}
	secondNearer := page.Series{Name: r.formulas[1].Name + " nearer", Mark: 'x', Colour: 2}
	tied := page.Series{Name: "tied", Mark: '='}
	reach := 0.25
	for i, eye := range eyes {
		x, y := at(i)
		reach = max(reach, math.Abs(x), math.Abs(y))
		switch {
		case r.lead[eye] > 0:
			firstNearer.Add(x, y)
		case r.lead[eye] < 0:
			secondNearer.Add(x, y)
		default:
			tied.Add(x, y)
		}
	}
	reach *= 1.04
	least := -reach
	if r.formulas[0].X != nil { // the errors are lengths
		least = 0
	}
	equal := page.Series{Name: "equal errors", Style: page.Dashed, Mark: '.'}
	equal.Segment(least, least, reach, reach)
	return &page.Plot{
		X:      page.Axis{Label: r.formulas[1].Name, Min: least, Max: reach},
		Y:      page.Axis{Label: r.formulas[0].Name, Min: least, Max: reach},
		Series: []page.Series{equal, tied, firstNearer, secondNearer},
		Cursor: &page.Cursor{Last: len(eyes) - 1, At: at, Detail: func(i int) page.Detail {
			d := details.Eye(a.Cohort.Rows[eyes[i]])
			x, y := at(i)
			d.Lines = slices.Insert(d.Lines, 0,
				r.formulas[0].Name+" "+page.Fixed(y, 2), r.formulas[1].Name+" "+page.Fixed(x, 2))
			return d
		}},
	}
}
