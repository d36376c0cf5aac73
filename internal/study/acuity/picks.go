package acuity

import (
	"context"
	"fmt"
	"slices"

	"iolbench/internal/page"
	"iolbench/internal/study"
)

// unfiltered returns every sitting of the data, whatever the filter. A filter
// shortens names and takes patients away, and a pick must outlast both.
func (a *analysis) unfiltered(ctx context.Context) (*sittings, error) {
	return sittingsStage.Get(ctx, a.Study, sittingsKey{by: a.key.by})
}

// applyPicks returns the fits that --only and --except leave. Each answers to its
// name with and without the filter, and to that of its person.
func (a *analysis) applyPicks(ctx context.Context) ([]*fit, error) {
	selection := study.SelectionIn(a.Settings)
	if selection == (study.Selection{}) {
		return a.fits.inOrder, nil
	}
	whole, err := a.unfiltered(ctx)
	if err != nil {
		return nil, err
	}
	filteredNames := map[identity]string{}
	for _, s := range a.fits.all {
		filteredNames[s.id] = s.label.name
	}
	picked, err := selection.Apply(len(whole.all), func(i int) []string {
		s := whole.all[i]
		names := []string{s.label.name, whole.names.inFile(s.id, personPart)}
		if name, passes := filteredNames[s.id]; passes {
			names = append(names, name)
		}
		return names
	})
	if err != nil {
		return nil, err
	}
	isPicked := map[identity]bool{}
	for i, s := range whole.all {
		isPicked[s.id] = picked[i]
	}
	return slices.DeleteFunc(slices.Clone(a.fits.inOrder), func(f *fit) bool { return !isPicked[f.id] }), nil
}

// Picks implements [study.Analysis]. The patients are in order of threshold.
func (a *analysis) Picks(ctx context.Context) ([]study.Pick, error) {
	whole, err := a.unfiltered(ctx)
	if err != nil {
		return nil, err
	}
	fullNames := map[identity]string{}
	for _, s := range whole.all {
		fullNames[s.id] = s.label.name
	}
	digits := 2 // the list is narrow
	if a.scale == plainLevel {
		digits = a.scale.thresholdDigits(a.fits.inOrder)
	}
	marks := 1 // the room for them
	for _, f := range a.fits.inOrder {
		marks = max(marks, len(markOf(&f.Fit)))
	}
	picks := make([]study.Pick, len(a.fits.inOrder))
	for i, f := range a.fits.inOrder {
		figure := string(f.Status)
		if f.HasThreshold() {
			figure = fmt.Sprintf("%s%-*s", page.Fixed(f.Threshold, digits), marks, markOf(&f.Fit))
		}
		picks[i] = study.Pick{
			Name:     fullNames[f.id],
			Shown:    a.nameOf(f),
			Mark:     markOf(&f.Fit),
			Estimate: f.Threshold,
			Figure:   figure,
		}
	}
	for _, f := range a.picked {
		picks[f.index].Picked = true
	}
	return picks, nil
}
