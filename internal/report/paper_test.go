package report_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"iolbench/internal/page"
	"iolbench/internal/report"
	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
	"iolbench/samples/synth"
)

// withViews is a kind that reads acuity files, and has views of the test's choosing.
type withViews struct {
	acuity.Kind
	views []study.View
}

func (k withViews) Views() []study.View { return slices.Clone(k.views) }

func reportOf(t *testing.T, views ...study.View) *page.Report {
	s := studytest.Kit{Kinds: study.Catalogue{withViews{views: views}}}.Open(t, string(synth.Acuity(3, 3, 1)))
	return assemble(t, s, report.Options{})
}

func viewOf(title string, place study.Placement, parts ...page.Part) study.View {
	build := func(context.Context, *study.Analysed) (*page.Page, error) {
		return &page.Page{Finding: title + " has p = 1.2e-43.", Parts: parts}, nil
	}
	return study.View{Name: strings.ToLower(title), Title: title, Build: build, Report: place}
}

func tableOf(name string, rows int) page.Part {
	column := page.Counts("n", "n", func(row int) int { return row })
	return page.Part{Name: name, Title: name, Table: &page.Table{Rows: rows, Columns: []page.Column{column}}}
}

func figureOf(name string) page.Part {
	return page.Part{Name: name, Title: name, Figure: page.Single(&page.Plot{})}
}

// outline gives the headings, and each exhibit's label and name.
func outline(r *page.Report) string {
	var lines []string
	for _, block := range r.Document().Blocks {
		switch block.Role {
		case page.Heading, page.Appendix, page.Subheading:
			lines = append(lines, block.Text)
		case page.Exhibited:
			lines = append(lines, block.Exhibit.Label+" "+block.Exhibit.Name)
		}
	}
	return strings.Join(lines, "; ")
}

// Worked by hand from the order that docs/output.md gives.
func TestAReportIsInTheOrderOfAPaper(t *testing.T) {
	r := reportOf(t,
		viewOf("Extra", study.Placement{}, tableOf("extra", 1)),
		viewOf("Last", study.Placement{Order: 90}, tableOf("last", 40), tableOf("long", 41)),
		viewOf("First", study.Placement{Order: 10, Leads: true, Lesser: []string{"minor"}},
			tableOf("one", 1), figureOf("minor"), figureOf("plot"), tableOf("two", 1)))
	want := "Findings; Methods; Results; Flow of eyes; Table 1 flow; First; Table 2 one; Figure 1 plot; Table 3 two; " +
		"Last; Table 4 last; References; " +
		"Supplement; First; Figure S1 minor; Last; Table S1 long; Extra; Table S2 extra; Record"
	if got := outline(r); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	testkit.Contains(t, r.Results[1].Text, "First has p < .001. See Tables 2–3, Figure 1 and Figure S1.")
	testkit.Contains(t, strings.Join(r.Findings, ""), "First has p < .001.")
}

func TestAViewsOwnFlowReplacesTheGenericOne(t *testing.T) {
	r := reportOf(t, viewOf("Cohort", study.Placement{Order: 9}, tableOf("cohort", 1), tableOf("flow", 7)))
	testkit.Contains(t, outline(r), "Flow of eyes; Table 1 flow; Cohort; Table 2 cohort; References")
	if rows := r.Exhibits()[0].Table.Rows; rows != 7 {
		t.Errorf("the flow has %d rows", rows)
	}
}

// By hand: 3 patients in each of 2 groups have 6 rows each, and the filter keeps one group.
func TestTheFlowAccountsForEveryRow(t *testing.T) {
	r := assemble(t, kit.Open(t, string(synth.Acuity(3, 3, 1))), strict, "where=group=monofocal")
	flow := r.Exhibits()[0].Table
	var cells []string
	for row := range flow.Rows {
		for _, column := range flow.Columns {
			cells = append(cells, column.Cell(row).Display(column.Digits))
		}
	}
	testkit.Contains(t, strings.Join(cells, " "), "Read 36 100.0 Left out: fails the filter 18 50.0 Analysed 18 50.0")
}

func TestANameThatLooksLikeAPValueIsKept(t *testing.T) {
	s := kit.Open(t, strings.ReplaceAll(string(synth.Acuity(3, 3, 1)), "monofocal", "p = 0.123"))
	styled := report.InJournalStyle(&page.Page{Finding: "p = 0.123 leads (p = 0.321)."}, s, kit.Settings(t))
	testkit.Contains(t, styled.Finding, "p = 0.123 leads (p = .32).")
}
