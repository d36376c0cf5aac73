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

// The longest table that the main text holds. A longer one goes to the supplement.
const mostMainRows = 40

// placed is a view's page, with where the view says that it belongs.
type placed struct {
	*page.Page
	study.Placement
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

// paper shares views between the main text and the supplement.
type paper struct {
	options          Options
	main, supplement half
	said             []string // by the last view, since views of one analysis repeat themselves
}

type half struct {
	numbering
	sections []page.Section
	heading  string // the last
}

func newPaper(o Options) *paper {
	return &paper{options: o, supplement: half{numbering: numbering{prefix: "S"}}}
}

func (h *half) add(section page.Section) {
	if section.Heading == h.heading {
		section.Heading = ""
	} else {
		h.heading = section.Heading
	}
	h.sections = append(h.sections, section)
}

// add gives a view a section in either half or in both. The first of them has its finding and its notes.
func (p *paper) add(view placed) {
	main := page.Section{Heading: cmp.Or(view.Placement.Heading, view.Title)}
	if view.Study != "" {
		main.Heading = say.Capitalised(view.Study) + " study: " + main.Heading
	}
	rest := main
	for _, part := range view.Shown() {
		if view.isMain(part) {
			main.Exhibits = append(main.Exhibits, p.exhibit(view, part, &p.main))
		} else {
			rest.Exhibits = append(rest.Exhibits, p.exhibit(view, part, &p.supplement))
		}
	}
	finding := strings.Join(p.unsaid(view.Finding), "")
	notes := p.unsaid(view.Notes...)
	p.said = append([]string{view.Finding}, view.Notes...)
	isCited := view.Order != 0 && (view.Leads || len(main.Exhibits) > 0)
	if isCited {
		main.Text = say.Sentences(finding, pointer(slices.Concat(main.Exhibits, rest.Exhibits)))
	} else {
		rest.Text = finding
	}
	if len(main.Exhibits) > 0 {
		main.Notes = notes
	} else {
		rest.Notes = notes
	}
	if isCited {
		p.main.add(main)
	}
	if len(rest.Exhibits) > 0 || rest.Text != "" || len(rest.Notes) > 0 {
		p.supplement.add(rest)
	}
}

func (v placed) isMain(part page.Part) bool {
	isLong := part.Table != nil && part.Table.Rows > mostMainRows ||
		part.Matrix != nil && len(part.Matrix.Names) > mostMainRows
	return v.Order != 0 && !isLong && !slices.Contains(v.Lesser, part.Name)
}

func (p *paper) exhibit(view placed, part page.Part, in *half) *page.Exhibit {
	part.Title = cmp.Or(view.Captions[part.Name], part.Title)
	return &page.Exhibit{
		Part:  p.options.shortened(part, view.View),
		Whole: part,
		Label: in.label(part),
		Basis: view.BasisLine(),
	}
}

// unsaid keeps those of some texts that the view before has not said.
func (p *paper) unsaid(texts ...string) (fresh []string) {
	for _, text := range texts {
		if !slices.ContainsFunc(p.said, func(said string) bool { return strings.HasPrefix(said, text) }) {
			fresh = append(fresh, text)
		}
	}
	return fresh
}

// pointer cites some exhibits, as a journal asks the text to.
func pointer(exhibits []*page.Exhibit) string {
	if len(exhibits) == 0 {
		return ""
	}
	var labels []string
	for _, exhibit := range exhibits {
		labels = append(labels, exhibit.Label)
	}
	return "See " + say.And(labels) + "."
}
