package dataset

import (
	"context"
	"errors"
	"slices"

	"iolbench/internal/study"
	"iolbench/internal/study/studyfile"
	"iolbench/loaders"
	"iolbench/tui/pane"
)

// Result is everything that the panes draw for one state.
type Result struct {
	State
	Study *study.Study // nil if the files could not be read
	Err   error        // why there is no page

	Views   []study.View   // that the study has
	Refused []study.Unused // settings that it does not have, and that were dropped
	Basis   []string
	Picks   []study.Pick

	Sheet              // of the view asked for
	Companions []Sheet // of the other views of the same pairs

	usable          []*study.Setting // those that some view of the study uses
	movedExclusions bool             // reading the files changed how the excluded eyes are named
}

// Sheet is one view, built and measured.
type Sheet struct {
	study.Built
	Current  study.View
	Measured *pane.Page
}

// IsUnused reports whether a setting was given, and has no effect on the view.
func (s Sheet) IsUnused(setting *study.Setting) bool {
	return slices.ContainsFunc(s.Unused, func(u study.Unused) bool { return u.Setting == setting })
}

// turnedTo is the result with one of its companions as the view, or nil if that view is not among them.
func (r *Result) turnedTo(view string) *Result {
	turned := *r
	turned.View, turned.Companions = view, nil
	sheets := append([]Sheet{r.Sheet}, r.Companions...)
	for _, name := range study.ViewNames(r.Views) {
		switch i := slices.IndexFunc(sheets, func(s Sheet) bool { return s.Current.Name == name }); {
		case i < 0:
		case name == view:
			turned.Sheet = sheets[i]
		default:
			turned.Companions = append(turned.Companions, sheets[i])
		}
	}
	if r.Err != nil || turned.Current.Name != view {
		return nil
	}
	return &turned
}

// work is what a job needs of its set, which it must not touch.
type work struct {
	kinds         study.Catalogue
	sources       []loaders.Source
	shelf         *loaders.Shelf
	before        *Result
	file          *studyfile.File
	isSettled     bool
	lastRead      *loaders.Dataset
	mayChooseView bool // the user has named none
}

// compute fills in as much of a result as can be had.
func (w work) compute(ctx context.Context, r *Result) error {
	if r.Study == nil {
		if err := w.read(ctx, r); err != nil {
			return err
		}
	}
	r.Views = r.Study.Views()
	r.usable = r.Study.SettingsOf(r.Views...)
	r.Refused = r.Study.Foreign(r.Settings)
	r.Settings = r.Settings.Only(r.usable)
	if r.Study.Data != nil {
		analysed, err := r.Study.Analyse(ctx, r.Settings)
		if err != nil {
			return err
		}
		r.Basis = analysed.Basis()
		if r.Picks, err = analysed.Analysis.Picks(ctx); err != nil {
			return err
		}
	}
	err := w.build(ctx, r)
	isFirstPage := w.mayChooseView || w.before != nil && w.before.Picks == nil
	if alone, is := errors.AsType[*study.OnlyOne](err); is && isFirstPage && r.View == study.MatrixName {
		r.View = alone.View
		return w.build(ctx, r)
	}
	return err
}

func (w work) read(ctx context.Context, r *Result) error {
	s, err := w.kinds.Open(ctx, study.Input{Sources: w.sources, Digest: true, Shelf: w.shelf}, r.Settings)
	settings := r.Settings
	switch {
	case err != nil && w.file != nil && !w.isSettled:
		return w.file.Explain(err, r.Settings)
	case err != nil:
		return err
	case w.file != nil && !w.isSettled:
		settings, err = w.file.Settle(ctx, s, settings)
	case w.lastRead != nil:
		settings, err = studyfile.Follow(w.lastRead, s.Data, settings)
		if w.file != nil {
			w.file.Announce(s, settings)
		}
	}
	if err != nil {
		return err
	}
	r.movedExclusions = !slices.Equal(settings.Texts(study.Exclude.Setting), r.Settings.Texts(study.Exclude.Setting))
	r.Study, r.Settings = s, settings
	return nil
}

func (w work) build(ctx context.Context, r *Result) (err error) {
	r.Current = r.Views[max(0, slices.Index(study.ViewNames(r.Views), r.View))]
	r.View = r.Current.Name
	if r.Sheet, err = w.sheet(ctx, r.Study, r.Current, r.Settings); err != nil {
		return err
	}
	r.Basis = r.Page.Basis
	for _, view := range r.Views {
		if !r.Current.ShowsPairs || !view.ShowsPairs || view.Name == r.View {
			continue
		}
		// One that cannot be built says why when it is opened.
		if sheet, err := w.sheet(ctx, r.Study, view, r.Settings.Without(study.Sort.Setting)); err == nil {
			r.Companions = append(r.Companions, sheet)
		}
	}
	return ctx.Err()
}

// sheet measures a page anew only if the last result does not have it: a large matrix takes a while.
func (w work) sheet(ctx context.Context, s *study.Study, view study.View, settings study.Settings) (Sheet, error) {
	sheet := Sheet{Current: view}
	var err error
	if sheet.Built, err = s.Build(ctx, view, settings); err != nil {
		return sheet, err
	}
	if w.before != nil && w.before.Study == s && w.before.Err == nil {
		for _, old := range append([]Sheet{w.before.Sheet}, w.before.Companions...) {
			if old.Current.Name == view.Name && slices.Equal(old.InForce.Args(), sheet.InForce.Args()) {
				sheet.Measured = old.Measured
				return sheet, nil
			}
		}
	}
	sheet.Measured, err = pane.Measure(ctx, sheet.Page)
	return sheet, err
}
