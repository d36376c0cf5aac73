package page

import (
	"regexp"
	"strings"
)

// SyntheticWarning heads a document whose data are synthetic.
const SyntheticWarning = "Synthetic data: these are not real patients."

// Document is what is read, in order. It is the one description that HTML, Markdown and Word render.
type Document struct {
	Title     string
	Synthetic bool
	Blocks    []Block
}

// Role is what a block is to its reader.
type Role string

// The roles.
const (
	Heading    Role = "heading"
	Appendix   Role = "appendix" // a heading that begins a new page
	Subheading Role = "subheading"
	Paragraph  Role = "paragraph"
	Bullets    Role = "bullets"
	Note       Role = "note" // small print
	Reference  Role = "reference"
	Exhibited  Role = "exhibit"
)

// Block is one step of a document.
type Block struct {
	Role    Role
	Text    string
	Items   []string // of Bullets
	Exhibit *Exhibit // of Exhibited
}

// add gives each text that is not empty a block.
func (d *Document) add(role Role, texts ...string) {
	for _, text := range texts {
		if text != "" {
			d.Blocks = append(d.Blocks, Block{Role: role, Text: text})
		}
	}
}

// addUnder adds a heading and its texts, if there are any.
func (d *Document) addUnder(heading string, role Role, texts ...string) {
	if len(texts) == 0 {
		return
	}
	d.add(Heading, heading)
	if role == Bullets {
		d.Blocks = append(d.Blocks, Block{Role: Bullets, Items: texts})
		return
	}
	d.add(role, texts...)
}

func (d *Document) addExhibit(e *Exhibit) {
	d.Blocks = append(d.Blocks, Block{Role: Exhibited, Exhibit: e})
}

func (d *Document) addSections(role Role, heading string, sections []Section) {
	if len(sections) > 0 {
		d.add(role, heading)
	}
	for _, section := range sections {
		d.add(Subheading, section.Heading)
		d.add(Paragraph, section.Text)
		for _, exhibit := range section.Exhibits {
			d.addExhibit(exhibit)
		}
		d.add(Note, section.Notes...)
	}
}

// Document is the report in the order of a paper.
func (r *Report) Document() *Document {
	d := &Document{Title: r.Title, Synthetic: r.Synthetic}
	d.addUnder("Findings", Bullets, r.Findings...)
	d.addUnder("Notices", Bullets, withoutFlags(NoticeTexts(r.Notices))...)
	d.addUnder("Methods", Paragraph, strings.Split(r.Methods, "\n")...)
	d.addSections(Heading, "Results", r.Results)
	d.addUnder("References", Reference, r.References...)
	d.addSections(Appendix, "Supplement", r.Supplement)
	var facts []string
	for _, fact := range r.Facts {
		facts = append(facts, fact.Name+": "+fact.Value)
	}
	d.addUnder("Record", Reference, facts...)
	return d
}

// Document is some parts of the page on their own, without numbers.
func (p *Page) Document(parts []Part) *Document {
	d := &Document{Title: p.Title, Synthetic: p.Synthetic}
	d.add(Paragraph, p.Finding)
	d.add(Note, p.BasisLine())
	for _, part := range parts {
		d.addExhibit(&Exhibit{Part: part, Whole: part})
	}
	d.add(Note, p.Notes...)
	return d
}

// Document is the exhibit with nothing around it.
func (e *Exhibit) Document(synthetic bool) *Document {
	d := &Document{Synthetic: synthetic}
	d.addExhibit(e)
	return d
}

// closingAdvice is a last sentence or clause that begins with a flag.
var closingAdvice = regexp.MustCompile(`[.:;] --[a-z][^.]*\.$`)

// withoutFlags cuts from some notices the advice that is for the author, who has it on standard error.
func withoutFlags(notices []string) []string {
	for i, notice := range notices {
		notices[i] = closingAdvice.ReplaceAllString(notice, ".")
	}
	return notices
}
