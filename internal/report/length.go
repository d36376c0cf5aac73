package report

import (
	"fmt"

	"iolbench/internal/page"
	"iolbench/internal/page/export"
	"iolbench/internal/say"
)

// mostItems is what a report prints of a large matrix.
const mostItems = 80

// mostRows is what it prints of a long table.
func (o Options) mostRows() int {
	switch o.Format {
	case export.Workbook:
		return 50_000
	case export.Word: // which has pages, and cannot scroll
		return 100
	}
	return 1000
}

// shortened cuts a long table or a large matrix of some view, and says so in its title.
func (o Options) shortened(part page.Part, view string) page.Part {
	if whole := part.Table; whole != nil && whole.Rows > o.mostRows() {
		short := *whole
		short.Rows = o.mostRows()
		part.Table = &short
		part.Title += fmt.Sprintf(" (the first %s of %s rows; iolbench show %s gives all)",
			say.Count(short.Rows), say.Count(whole.Rows), view)
	}
	if whole := part.Matrix; whole != nil && len(whole.Names) > mostItems {
		short := *whole
		short.Names = whole.Names[:mostItems]
		part.Matrix = &short
		part.Title += fmt.Sprintf(" (the first %d of %s; iolbench show %s gives all)",
			mostItems, say.Count(len(whole.Names)), view)
	}
	return part
}

func (o Options) shortenedPage(whole *page.Page) *page.Page {
	p := *whole
	p.Parts = nil
	for _, part := range whole.Parts {
		p.Parts = append(p.Parts, o.shortened(part, p.View))
	}
	return &p
}
