package study

import (
	"context"
	"slices"

	"iolbench/internal/page"
)

// View is one way to look at a study, with all that others need to know of it.
type View struct {
	Name  string // on the command line
	Title string
	Tab   string // in the workbench
	About string

	Build Builder
	// Settings are those that it uses, beside the ones that bear on every view of
	// its kind. It is built with all others at their defaults, and show refuses them.
	Settings []*Setting
	// Hints are the settings most worth knowing in it.
	Hints []Hint
	// ShowsPairs is true of the three views of the family, which share a cursor.
	ShowsPairs bool
	// ComparesFiles has the workbench stack the files that it is started with.
	ComparesFiles bool
	// WithoutFile is set if the view can also be built with no data.
	WithoutFile *Fileless

	Report Placement
}

// The tabs after those of the three main views.
const (
	DescribeTab = "Describe"
	CompareTab  = "Compare"
	DataTab     = "Data"
)

// Builder makes a view's page. Its title and the basis that all views share are added later.
type Builder func(context.Context, *Analysed) (*page.Page, error)

// Checked is an analysis that may have nothing to show.
type Checked interface {
	Analysis
	// Ready says why not, or is nil.
	Ready() error
}

// From makes a Builder of a function that takes one kind's own analysis, and needs something to show.
func From[A Checked](build func(A, context.Context) (*page.Page, error)) Builder {
	return func(ctx context.Context, a *Analysed) (*page.Page, error) {
		if err := a.Analysis.(A).Ready(); err != nil {
			return nil, err
		}
		return build(a.Analysis.(A), ctx)
	}
}

// Hint is a setting with a word for it, which the workbench shows beside the key that reaches it.
type Hint struct {
	Setting *Setting
	Word    string
}

// Fileless is how a view is built with no data.
type Fileless struct {
	Settings []*Setting
	Build    func(Settings) (*page.Page, error)
}

// Placement is a view's part in a report. The zero value is a section of the supplement.
type Placement struct {
	Order int  // the main text is in ascending order of this, and a view with 0 is in the supplement
	Leads bool // its finding is one of those that open the report

	// Heading replaces the view's title. Views in a row that have the same one share it.
	Heading string
	// Lesser names the parts that go to the supplement, though the view is in the main text.
	Lesser []string
	// Captions replace the titles of parts, by name, where those say too little away from the view.
	Captions map[string]string

	// Build replaces the view's own, if it is set.
	Build Builder
	// Ignores lists the view's settings that its section does not use.
	Ignores []*Setting
	// Optional says that settings which the view refuses cost only its section, not the report.
	Optional bool
}

// FlowPart names a part that a report prints in place of its own table of the rows left out.
const FlowPart = "flow"

// familyHeading is that of the three views of the family.
const familyHeading = "Pairwise comparisons"

// The places in a report about which a kind puts its own sections.
const (
	BeforeFamily = 10 // the description of the items
	familyOrder  = 20
	AfterFamily  = 30 // further comparisons
)

// ViewNames lists the names of views, each once.
func ViewNames(views []View) []string {
	var names []string
	for _, view := range views {
		if !slices.Contains(names, view.Name) {
			names = append(names, view.Name)
		}
	}
	return names
}

func findView(views []View, name string) (View, bool) {
	i := slices.IndexFunc(views, func(view View) bool { return view.Name == name })
	if i < 0 {
		return View{}, false
	}
	return views[i], true
}
