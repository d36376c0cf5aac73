package study

import (
	"slices"
	"strings"

	"iolbench/internal/page"
)

// Select narrows a page to the part and the panel that the settings name, and gives its pictures their width.
func Select(whole *page.Page, settings Settings) (*page.Page, error) {
	p := *whole
	p.Parts = slices.Clone(p.Parts)
	if err := selectPart(&p, Part.In(settings)); err != nil {
		return nil, err
	}
	if err := selectPanel(&p, Panel.In(settings)); err != nil {
		return nil, err
	}
	for i := range p.Parts {
		p.Parts[i].IsNarrow = Narrow.In(settings)
	}
	return &p, nil
}

func selectPart(p *page.Page, name string) error {
	if name == "" {
		return nil
	}
	var names []string
	for _, part := range p.Parts {
		names = append(names, part.Name)
	}
	if !slices.Contains(names, name) {
		listed := strings.Join(slices.Compact(names), ", ")
		return Usagef("--part: this view has no %q; it has %s", name, listed)
	}
	p.Parts = slices.DeleteFunc(p.Parts, func(part page.Part) bool { return part.Name != name })
	return nil
}

func selectPanel(p *page.Page, name string) error {
	if name == "" {
		return nil
	}
	found := false
	for i, part := range p.Parts {
		if part.Figure == nil {
			continue
		}
		panel, err := IndexOf(name, part.Figure.Names)
		if err != nil {
			return err
		}
		if panel >= 0 {
			p.Parts[i].Figure = page.Single(part.Figure.Plot(panel))
			found = true
		}
	}
	if !found {
		return Usagef("--item: no plot of this view has a panel for %q", name)
	}
	return nil
}
