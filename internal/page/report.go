package page

// Report is every view that applies, with what a reader needs to trust it.
type Report struct {
	Title      string
	Synthetic  bool     // the data are not real patients
	Findings   []string // the main results, which lead the report
	Methods    string   // a paragraph on each line
	References []string // the sources that Methods cites, in full
	Facts      []Fact
	Notices    []Notice

	// Pages are the views, as a workbook has them.
	Pages []*Page
	// Results and Supplement are the same, as a paper has them.
	Results, Supplement []Section
}

// Fact is one line of a report's record of its inputs.
type Fact struct{ Name, Value string }

// Section is a view, or those of its parts that belong in one place.
type Section struct {
	Heading  string
	Text     string
	Exhibits []*Exhibit
	Notes    []string
}

// Exhibit is a table or a figure with its caption, which is the part's title.
type Exhibit struct {
	Part
	Label string // such as "Table S1"; "" outside a report
	Basis string // what its numbers rest on, unless the text around it says so
	Whole Part   // before it was cut to length
}

// Exhibits lists the report's tables and figures in their order.
func (r *Report) Exhibits() []*Exhibit {
	var all []*Exhibit
	for _, block := range r.Document().Blocks {
		if block.Exhibit != nil {
			all = append(all, block.Exhibit)
		}
	}
	return all
}
