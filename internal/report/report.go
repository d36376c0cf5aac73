// Package report assembles a study's views into one document. Each view says
// where it belongs, so this package knows none of them by name.
package report

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
)

// Version is that of the program. A release build sets it.
var Version = "0.1.0"

// What a report prints of a long table or a large matrix. It says where it stops.
const (
	mostRows         = 1000
	mostWorkbookRows = 50_000
	mostItems        = 80
)

// Options say how to assemble a report.
type Options struct {
	// Workbook says that the report will be one, which can hold longer tables.
	Workbook bool
	// Strict refuses a setting that no section uses. Otherwise it is passed over,
	// and the report does not mention it.
	Strict bool
}

// assembly is a report in the making.
type assembly struct {
	*study.Analysed
	options  Options
	report   *page.Report
	sections []*page.Page              // of this study alone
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
	methods, titles := a.methods(), []string{s.Kind.Profile().Title}
	for _, kind := range s.UnaskedKinds(settings) {
		other, err := a.addStudy(ctx, kind)
		if err != nil {
			return nil, err
		}
		if other != nil {
			methods.Say("%s:", kind.Profile().Title)
			methods.Append(other.methods())
			titles = append(titles, strings.ToLower(kind.Profile().Title))
		}
	}
	if err := study.Refusal(a.unused()); err != nil && o.Strict {
		return nil, err
	}
	methods.Say("Tests were two-sided at level %g.", a.Alpha())
	methods.Say("The analysis used iolbench %s with seed %d.", Version, study.Seed.In(a.Settings))
	a.report.Title = say.And(titles) + ": " + a.Name()
	a.report.Methods = methods.Paragraph()
	a.report.References = methods.References()
	a.report.Facts = append(a.facts(), a.absent...)
	return a.report, nil
}

// assemble builds the sections of one study.
func assemble(ctx context.Context, s *study.Study, settings study.Settings, o Options) (*assembly, error) {
	analysed, err := s.Analyse(ctx, settings)
	if err != nil {
		return nil, err
	}
	a := &assembly{Analysed: analysed, options: o, declined: map[*study.Setting]string{}}
	a.report = &page.Report{Synthetic: s.Data.Synthetic(), Findings: slices.Clone(a.Overview.Provisos)}
	for _, view := range inOrder(s.Views()) {
		if err := a.addSection(ctx, view); err != nil {
			return nil, err
		}
	}
	a.sections = a.report.Pages
	// A finding says which rows are left out, and the report has the other studies.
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
	built, err := a.Section(ctx, view, a.Settings)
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
	a.shorten(built.Page)
	a.report.Pages = append(a.report.Pages, built.Page)
	if view.Report.Leads {
		a.report.Findings = append(a.report.Findings, built.Page.Finding)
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

// shorten cuts a page's long tables and large matrices, and says so in their titles.
func (a *assembly) shorten(p *page.Page) {
	rows := mostRows
	if a.options.Workbook {
		rows = mostWorkbookRows
	}
	for i := range p.Parts {
		part := &p.Parts[i]
		if whole := part.Table; whole != nil && whole.Rows > rows {
			short := *whole
			short.Rows = rows
			part.Table = &short
			part.Title += fmt.Sprintf(" (the first %s of %s rows; iolbench show %s gives all)",
				say.Count(rows), say.Count(whole.Rows), p.View)
		}
		if whole := part.Matrix; whole != nil && len(whole.Names) > mostItems {
			short := *whole
			short.Names = whole.Names[:mostItems]
			part.Matrix = &short
			part.Title += fmt.Sprintf(" (the first %d of %s; iolbench show %s gives all)",
				mostItems, say.Count(len(whole.Names)), p.View)
		}
	}
}
