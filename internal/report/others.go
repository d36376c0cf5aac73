package report

import (
	"context"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study"
)

// foreignToAll lists the settings that none of the files' studies has.
func foreignToAll(s *study.Study, settings study.Settings) []study.Unused {
	for _, kind := range s.UnaskedKinds(settings) {
		other := &study.Study{Kind: kind, Data: s.Data}
		settings = settings.Without(other.SettingsOf(other.Views()...)...)
	}
	return s.Foreign(settings)
}

// addStudy appends the sections of another study of the same files, and returns that study.
// If it cannot be made, the report says so, and the result is nil.
func (a *assembly) addStudy(ctx context.Context, kind study.Kind) (*assembly, error) {
	profile := kind.Profile()
	other, err := a.assembleOther(ctx, kind)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		// A question may quote cells, which a report must not.
		why := "iolbench show matrix with --" + study.Which.Flag + " " + profile.Name + " says what it needs"
		a.absent = append(a.absent, page.Fact{Name: "No " + profile.Name + " study", Value: why})
		text := "The data hold a " + profile.Name + " study too, which is not in this report: " + why + "."
		a.report.Notices = append(a.report.Notices, page.Notice{Topic: page.OtherStudy, Text: text})
		return nil, nil
	}
	for _, section := range other.report.Pages {
		section.Title = say.Capitalised(profile.Name) + ": " + section.Title
		section.Study = profile.Name
	}
	for _, fact := range other.absent {
		a.absent = append(a.absent, page.Fact{Name: fact.Name + " of the " + profile.Name + " study", Value: fact.Value})
	}
	for _, finding := range other.report.Findings {
		a.report.Findings = append(a.report.Findings, profile.Title+": "+finding)
	}
	for _, notice := range other.report.Notices {
		if !slices.Contains(a.report.Notices, notice) {
			a.report.Notices = append(a.report.Notices, notice)
		}
	}
	a.report.Pages = slices.Concat(a.report.Pages, other.report.Pages)
	a.inForce = append(a.inForce, other.inForce...)
	return other, nil
}

// asSupplement places the views of a study that the report is not chiefly about.
func (a *assembly) asSupplement() []placed {
	views := a.flowFirst()
	for i := range views {
		views[i].Order = 0
		views[i].Study = a.Kind.Profile().Name
	}
	return views
}

func (a *assembly) assembleOther(ctx context.Context, kind study.Kind) (*assembly, error) {
	settings, err := a.SettingsFor(kind, a.Settings)
	if err != nil {
		return nil, err
	}
	s, err := a.Reopen(ctx, settings)
	if err != nil {
		return nil, err
	}
	return assemble(ctx, s, settings, a.options)
}
