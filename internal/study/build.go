package study

import (
	"context"
	"slices"
	"strings"

	"iolbench/internal/page"
)

// Built is a view's page, with the settings that it does and does not rest on.
type Built struct {
	Page    *page.Page
	InForce Settings
	Unused  []Unused // the others that were given
}

// Show builds a view, and refuses any setting that it cannot honour.
func (s *Study) Show(ctx context.Context, view View, settings Settings) (*page.Page, error) {
	if err := Refusal(s.unusedBy(view, settings)); err != nil {
		return nil, err
	}
	built, err := s.Build(ctx, view, settings)
	if err != nil {
		return nil, err
	}
	return built.Page, Refusal(built.Unused)
}

// Build builds a view from those of the settings that it uses. It is for the
// workbench, whose settings outlast the view on screen.
func (s *Study) Build(ctx context.Context, view View, settings Settings) (Built, error) {
	request := &Request{Study: s, Settings: settings.Only(s.SettingsOf(view)), View: view}
	built, err := request.build(ctx)
	if err != nil {
		return Built{}, err
	}
	built.Unused = append(s.unusedBy(view, settings), built.Unused...)
	built.Page.Finding = strings.Join(append([]string{built.Page.Finding}, built.Page.Provisos...), " ")
	built.Page.Notes = slices.Concat(built.Page.Notes, built.Page.Advice)
	if err := sortTables(built.Page, Sort.In(settings)); err != nil {
		return Built{}, err
	}
	return built, nil
}

// Section builds a view as a report has it. Its finding lacks the provisos, which a report gives once.
// For a document, and not a workbook, ranges of a measurement are spelled out.
func (s *Study) Section(ctx context.Context, view View, settings Settings, isDocument bool) (Built, error) {
	if view.Report.Build != nil {
		view.Build = view.Report.Build
	}
	request := &Request{Study: s, Settings: settings.Only(s.SettingsOfSection(view)), View: view, spellsOut: isDocument}
	return request.build(ctx)
}

func (r *Request) build(ctx context.Context) (Built, error) {
	p, err := r.page(ctx)
	if err != nil {
		return Built{}, err
	}
	p.View = r.View.Name
	p.Title = r.View.Title
	inForce := r.Settings
	for _, unused := range r.declined {
		inForce = inForce.Without(unused.Setting)
	}
	return Built{Page: p, InForce: inForce, Unused: r.declined}, nil
}

func (r *Request) page(ctx context.Context) (*page.Page, error) {
	if r.Data == nil {
		return r.View.WithoutFile.Build(r.Settings)
	}
	analysed, err := r.analyse(ctx)
	if err != nil {
		return nil, err
	}
	p, err := r.View.Build(ctx, analysed)
	if err != nil {
		return nil, err
	}
	p.Basis = slices.Concat(analysed.Basis(), p.Basis)
	p.Notices = analysed.Notices()
	p.Provisos = analysed.Overview.Provisos
	p.Synthetic = r.Data.Synthetic()
	return p, nil
}
