// Package report assembles a study's views into one document. Each view says
// where it belongs, so this package knows none of them by name.
package report

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/page/export"
	"iolbench/internal/say"
	"iolbench/internal/study"
)

// Version is that of the program. A release build sets it.
var Version = "0.2.0"

// Options say how to assemble a report.
type Options struct {
	// Format names the one that it will be written in, which decides how long a table may be.
	Format string
	// Strict refuses a setting that no section uses. Otherwise it is passed over,
	// and the report does not mention it.
	Strict bool
}

// assembly is a report in the making.
type assembly struct {
	*study.Analysed
	options  Options
	report   *page.Report
	sections []placed                  // of this study alone
	inForce  []*study.Setting          // those that some section uses
	declined map[*study.Setting]string // why a section did not use one
	absent   []page.Fact               // the views that do not apply, and why
}

// Assemble builds every view that applies, of each study that the files hold.
// It anonymises, unless the settings ask to identify.
func Assemble(ctx context.Context, s *study.Study, settings study.Settings, o Options) (*page.Report, error) {
	if err := study.Refusal(foreignToAll(s, settings)); err != nil && o.Strict {
		return nil, err
	}
	settings, err := settings.ForHandingOn()
	if err != nil {
		return nil, err
	}
	a, err := assemble(ctx, s, settings, o)
	if err != nil {
		return nil, err
	}
	methods, titles := a.methods(""), []string{s.Kind.Profile().Title}
	views := a.flowFirst()
	for _, kind := range s.UnaskedKinds(settings) {
		other, err := a.addStudy(ctx, kind)
		if err != nil {
			return nil, err
		}
		if other != nil {
			views = append(views, other.asSupplement()...)
			methods = append(methods, other.methods(kind.Profile().Title+": ")...)
			titles = append(titles, strings.ToLower(kind.Profile().Title))
		}
	}
	if err := study.Refusal(a.unused()); err != nil && o.Strict {
		return nil, err
	}
	a.report.Title = say.And(titles)
	if !study.Anonymise.In(settings) || s.Data.Synthetic() { // "File 1" would say nothing
		a.report.Title += ": " + a.Name()
	}
	a.setMethods(methods)
	a.report.Facts = append(a.facts(), a.absent...)
	layOut(a.report, views, o)
	return a.report, nil
}

// assemble builds the sections of one study.
func assemble(ctx context.Context, s *study.Study, settings study.Settings, o Options) (*assembly, error) {
	analysed, err := s.Analyse(ctx, settings)
	if err != nil {
		return nil, err
	}
	a := &assembly{Analysed: analysed, options: o, declined: map[*study.Setting]string{}}
	a.report = &page.Report{Synthetic: s.Data.Synthetic()}
	a.report.Findings = append([]string{accountOf(a.Overview.Account)}, a.Overview.Provisos...)
	for _, view := range inOrder(s.Views()) {
		if err := a.addSection(ctx, view); err != nil {
			return nil, err
		}
	}
	// The first finding says which rows are left out, and the report has the other studies.
	a.report.Notices = slices.DeleteFunc(a.Notices(), func(n page.Notice) bool {
		return n.Topic == page.LeftOut || n.Topic == page.OtherStudy
	})
	return a, nil
}

func inOrder(views []study.View) []study.View {
	place := func(view study.View) int { return cmp.Or(view.Report.Order, math.MaxInt) }
	slices.SortStableFunc(views, func(x, y study.View) int { return cmp.Compare(place(x), place(y)) })
	return views
}

// addSection builds a view, or records why it does not apply. A report cannot do
// without its first section, nor go on with settings that are at fault.
func (a *assembly) addSection(ctx context.Context, view study.View) error {
	built, err := a.Section(ctx, view, a.Settings, a.options.Format != export.Workbook)
	switch {
	case err == nil:
	case ctx.Err() != nil:
		return ctx.Err()
	case len(a.report.Pages) == 0, study.IsUsageError(err) && !view.Report.Optional:
		return err
	default:
		a.absent = append(a.absent, page.Fact{Name: "No " + view.Name + " view", Value: say.Clean(err.Error())})
		return nil
	}
	a.inForce = append(a.inForce, built.InForce.Given()...)
	for _, unused := range built.Unused {
		a.declined[unused.Setting] = unused.Why
	}
	p := InJournalStyle(built.Page, a.Study, a.Settings)
	a.sections = append(a.sections, placed{Page: p, Placement: view.Report})
	a.report.Pages = append(a.report.Pages, a.options.shortenedPage(p))
	if view.Report.Leads {
		a.report.Findings = append(a.report.Findings, p.Finding)
	}
	return nil
}

// unused lists the given settings that no section rests on.
func (a *assembly) unused() []study.Unused {
	var unused []study.Unused
	for _, setting := range a.Settings.Without(a.inForce...).Given() {
		why := cmp.Or(a.declined[setting], "no section of this report uses it")
		unused = append(unused, a.Settings.Unused(setting, why))
	}
	return unused
}
