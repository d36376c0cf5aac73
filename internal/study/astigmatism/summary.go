package astigmatism

import (
	"context"
	"fmt"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/stats/infer"
)

// describingSettings are those of the views that show the astigmatism before surgery.
var describingSettings = []*study.Setting{Before.Setting, study.Alpha.Setting}

var summaryView = study.View{
	Name: contest.SummaryName, Title: "Summary", Tab: study.DescribeTab,
	About:    "the centroid, SD, mean length and shares within limits of each formula's error",
	Build:    study.From((*analysis).summaryPage),
	Settings: describingSettings,
	Report:   study.Placement{Order: study.BeforeFamily, Leads: true},
}

func (a *analysis) summaryPage(ctx context.Context) (*page.Page, error) {
	all, err := a.clouds(ctx)
	if err != nil {
		return nil, err
	}
	p := &page.Page{Finding: surgeryFinding(all.surgery), Notes: []string{
		"A centroid is the mean vector, as a plus cylinder: at 90 it is with the rule, and at 180 against. " +
			"Its p is Hotelling's against zero, and is not adjusted. SD is the root of var x + var y.",
	}}
	p.Methods.Say("Each centroid was tested against zero by Hotelling's T-squared.")
	if len(all.errors) > 0 {
		p.Finding = errorsFinding(all.errors, a.Alpha())
		p.Parts = append(p.Parts, page.Part{
			Name: contest.SummaryName, Title: "Vector errors in D, and % of eyes within limits",
			Table: cloudTable(formulaKey, all.errors, a.Alpha()),
		})
	}
	if all.surgery != nil {
		p.Parts = append(p.Parts, page.Part{
			Name: "astigmatism", Title: "Astigmatism in D, and % of eyes within limits",
			Table: cloudTable("astigmatism", all.surgery, a.Alpha()),
		})
	}
	return p, nil
}

// errorsFinding describes, and names no winner. It calls a formula biased only at a level divided among them all.
func errorsFinding(errors []*cloud, alpha float64) string {
	first, last := errors[0], errors[len(errors)-1]
	text := fmt.Sprintf("MAE runs from %s D (%s) to %s D (%s).",
		page.Fixed(first.mean, 3), first.name, page.Fixed(last.mean, 3), last.name)
	if first == last {
		text = fmt.Sprintf("%s has an MAE of %s D, with %s%% of eyes within 0.50 D.",
			first.name, page.Fixed(first.mean, 3), page.Fixed(first.shares()[halfDioptre], 1))
	}
	return say.Sentences(text, biasFinding(errors, alpha))
}

func biasFinding(errors []*cloud, alpha float64) string {
	level := infer.FromValue(alpha / float64(len(errors)))
	var biased []string
	isTested := false
	for _, c := range errors {
		test := c.centroid.Test()
		isTested = isTested || test.P.Tested()
		if test.P.AtMost(level) {
			biased = append(biased, fmt.Sprintf("%s (%s)", c.name, contest.Cylinder(c.centroid.Vector)))
		}
	}
	switch {
	case !isTested:
		return "No centroid can be tested."
	case biased == nil:
		return "No centroid differs clearly from zero."
	}
	return "The centroid differs from zero for " + say.And(biased) + "."
}

func surgeryFinding(surgery []*cloud) string {
	if surgery == nil {
		return ""
	}
	first, last := surgery[0], surgery[len(surgery)-1]
	describe := func(c *cloud) string { return fmt.Sprintf("%s D (%s)", page.Fixed(c.mean, 2), strings.ToLower(c.name)) }
	share := page.Fixed(last.shares()[halfDioptre], 1)
	within := fmt.Sprintf("%s%% of %s within 0.50 D", share, say.Plural(len(last.X), "eye"))
	if first == last {
		return fmt.Sprintf("Mean astigmatism is %s, with %s.", describe(last), within)
	}
	return fmt.Sprintf("Mean astigmatism went from %s to %s, which left %s.", describe(first), describe(last), within)
}
