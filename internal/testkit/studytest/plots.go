package studytest

import (
	"pgregory.net/rapid"

	"iolbench/internal/page"
)

// Plot returns one panel of the figure with a name.
func Plot(t rapid.TB, p *page.Page, name string, panel int) *page.Plot {
	t.Helper()
	for _, part := range p.Parts {
		if part.Name == name && part.Figure != nil {
			return part.Figure.Plot(panel)
		}
	}
	t.Fatalf("the page has no figure %q", name)
	return nil
}

// Series returns the one with a name in a plot's legend.
func Series(t rapid.TB, plot *page.Plot, name string) page.Series {
	t.Helper()
	var names []string
	for _, series := range plot.Series {
		if series.Name == name {
			return series
		}
		names = append(names, series.Name)
	}
	t.Fatalf("no series is %q; they are %q", name, names)
	return page.Series{}
}
