package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
)

// mostMainRows is the longest table that the main text holds. A longer one goes to the supplement.
const mostMainRows = 40

// placed is a view's page, with where the view says that it belongs.
type placed struct {
	*page.Page
	study.Placement
}

func (v placed) heading() string {
	heading := cmp.Or(v.Placement.Heading, v.Title)
	if v.Study == "" {
		return heading
	}
	return say.Capitalised(v.Study) + " study: " + heading
}

func (v placed) isMain(part page.Part) bool {
	isLong := part.Table != nil && part.Table.Rows > mostMainRows ||
		part.Matrix != nil && len(part.Matrix.Names) > mostMainRows
	return v.Order != 0 && !isLong && !slices.Contains(v.Lesser, part.Name)
}

// numbering labels the tables and figures of the main text, or of the supplement.
type numbering struct {
	prefix          string
	tables, figures int
}

func (n *numbering) label(part page.Part) string {
	if part.Figure != nil {
		n.figures++
		return fmt.Sprintf("Figure %s%d", n.prefix, n.figures)
	}
	n.tables++
	return fmt.Sprintf("Table %s%d", n.prefix, n.tables)
}

// paper shares views between a report's main text and its supplement.
type paper struct {
	*page.Report
	options          Options
	main, supplement numbering
}

func layOut(r *page.Report, views []placed, o Options) {
	p := paper{Report: r, options: o, supplement: numbering{prefix: "S"}}
	for len(views) > 0 {
		shared := 1
		for shared < len(views) && views[shared].heading() == views[0].heading() {
			shared++
		}
		p.add(views[:shared])
		views = views[shared:]
	}
}

// add gives views that share a heading a section in the main text, in the supplement, or in both.
func (p *paper) add(views []placed) {
	main := page.Section{Heading: views[0].heading()}
	rest := main
	for _, view := range views {
		for _, part := range view.Shown() {
			if view.isMain(part) {
				main.Exhibits = append(main.Exhibits, p.exhibit(view, part, &p.main))
			} else {
				rest.Exhibits = append(rest.Exhibits, p.exhibit(view, part, &p.supplement))
			}
		}
	}
	finding := findingOf(views)
	main.Notes, rest.Notes = notesOf(views)
	isResult := func(view placed) bool { return view.Order != 0 && view.Leads }
	if len(main.Exhibits) == 0 && !slices.ContainsFunc(views, isResult) {
		rest.Text = finding
		p.Supplement = append(p.Supplement, rest)
		return
	}
	main.Text = say.Sentences(finding, pointer(main.Exhibits, rest.Exhibits))
	p.Results = append(p.Results, main)
	if len(rest.Exhibits) > 0 || len(rest.Notes) > 0 {
		p.Supplement = append(p.Supplement, rest)
	}
}

func (p *paper) exhibit(view placed, part page.Part, numbers *numbering) *page.Exhibit {
	part.Title = cmp.Or(view.Captions[part.Name], part.Title)
	return &page.Exhibit{
		Part:  p.options.shortened(part, view.View),
		Whole: part,
		Label: numbers.label(part),
		Basis: view.BasisLine(),
	}
}

// findingOf gives each finding once, since views of one analysis repeat them.
func findingOf(views []placed) (finding string) {
	for _, view := range views {
		if !strings.Contains(finding, view.Finding) {
			finding = say.Sentences(finding, view.Finding)
		}
	}
	return finding
}

// notesOf gives each note once: in the main text if its view has a part there.
func notesOf(views []placed) (main, rest []string) {
	for _, view := range views {
		notes := &rest
		if slices.ContainsFunc(view.Shown(), view.isMain) {
			notes = &main
		}
		for _, note := range view.Notes {
			if !slices.Contains(main, note) && !slices.Contains(*notes, note) {
				*notes = append(*notes, note)
			}
		}
	}
	return main, rest
}

// pointer cites a section's exhibits, as journals ask the text to.
func pointer(main, supplement []*page.Exhibit) string {
	cited := slices.Concat(cite(main, "Table"), cite(main, "Figure"), cite(supplement, "Table"), cite(supplement, "Figure"))
	if len(cited) == 0 {
		return ""
	}
	return "See " + say.And(cited) + "."
}

// cite names the tables or the figures among some exhibits, whose numbers are consecutive.
func cite(exhibits []*page.Exhibit, noun string) []string {
	var numbers []string
	for _, exhibit := range exhibits {
		if number, found := strings.CutPrefix(exhibit.Label, noun+" "); found {
			numbers = append(numbers, number)
		}
	}
	switch len(numbers) {
	case 0:
		return nil
	case 1:
		return []string{noun + " " + numbers[0]}
	}
	return []string{noun + "s " + numbers[0] + "–" + numbers[len(numbers)-1]}
}
