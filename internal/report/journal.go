package report

import (
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/study"
)

// InJournalStyle returns a page with the p-values of its sentences as a document has them.
// The study may be one without data.
func InJournalStyle(whole *page.Page, s *study.Study, settings study.Settings) *page.Page {
	verbatim := usersTexts(s, settings)
	p := *whole
	p.Finding = page.JournalProse(p.Finding, verbatim)
	p.Notes = slices.Clone(p.Notes)
	for i, note := range p.Notes {
		p.Notes[i] = page.JournalProse(note, verbatim)
	}
	return &p
}

// usersTexts are those of the user's own words that could be taken for a p-value.
func usersTexts(s *study.Study, settings study.Settings) (texts []string) {
	keep := func(some ...string) {
		for _, text := range some {
			if strings.Contains(text, "p = ") {
				texts = append(texts, text)
			}
		}
	}
	keep(settings.Args()...)
	if s.Data == nil {
		return texts
	}
	for _, field := range slices.Concat(s.Data.Fields, s.Data.Items) {
		keep(field.Name)
		keep(field.Labels...)
	}
	for _, file := range s.Data.Sources() {
		keep(file.Name, file.Sheet)
		for _, column := range file.Columns {
			keep(column.Header)
		}
	}
	return texts
}
