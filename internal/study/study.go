package study

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"iolbench/loaders"
)

// Study is a data set with its cached results. It is safe for concurrent use.
type Study struct {
	Kind Kind
	Data *loaders.Dataset // nil for a study with no file, which can only plan
	// Changes says how the study differs from what its study file recorded. It may be nil.
	Changes func(*Request) []string

	kinds    Catalogue // that it was opened with
	input    Input
	caches   sync.Map // each stage's cache, by the address of the stage's Keep
	harmless sync.Map // by field, which of its labels anonymising may print
}

// Input says which files to open.
type Input struct {
	Sources []loaders.Source
	Digest  bool           // compute each file's SHA-256, which a report needs
	View    string         // that is asked for, which may say which of a file's studies is meant; or ""
	Shelf   *loaders.Shelf // of workbooks that were read before; may be nil
}

// Open reads the sources as one data set, of the kind that they are recognised as.
// With none, it gives the study whose views need no file.
func (c Catalogue) Open(ctx context.Context, input Input, settings Settings) (*Study, error) {
	if err := c.checkKind(Which.In(settings)); err != nil {
		return nil, err
	}
	if len(input.Sources) == 0 {
		return c.openWithoutFile(settings)
	}
	input.Shelf = cmp.Or(input.Shelf, &loaders.Shelf{}) // for Reopen
	options := loaders.Options{
		Layouts:  c.layouts(settings),
		Kind:     Which.In(settings),
		Prefers:  func(kind string) bool { return slices.Contains(ViewNames(c.named(kind).Views()), input.View) },
		Columns:  Columns.In(settings),
		Renames:  Rename.In(settings),
		Joined:   loaders.JoinedSources(input.Sources[0], Join.In(settings)),
		Sheet:    Sheet.In(settings),
		Encoding: Encoding.In(settings),
		Digest:   input.Digest,
		Shelf:    input.Shelf,
	}
	if err := c.checkRoles(options.Columns); err != nil {
		return nil, err
	}
	data, err := loaders.Load(ctx, input.Sources, options)
	if _, isAboutRename := errors.AsType[*loaders.RenameError](err); isAboutRename {
		return nil, UsageError{err}
	}
	if err != nil {
		return nil, err
	}
	return &Study{Kind: c.named(data.Kind), Data: data, kinds: c, input: input}, nil
}

// InputPaths lists the files on disk that some arguments and settings have read, which no export may replace.
func InputPaths(arguments []string, settings Settings) []string {
	var paths []string
	for i, argument := range arguments {
		source := loaders.Source{Path: argument}
		paths = append(paths, source.OnDisk())
		if i == 0 {
			for _, joined := range loaders.JoinedSources(source, Join.In(settings)) {
				paths = append(paths, joined.OnDisk())
			}
		}
	}
	return paths
}

// openWithoutFile chooses among the kinds that have a view which needs no file: the one that
// is named, or else the first that takes all the settings, or else the first.
func (c Catalogue) openWithoutFile(settings Settings) (*Study, error) {
	named := Which.In(settings)
	var planners []*Study
	for _, kind := range c {
		s := &Study{Kind: kind}
		if len(s.Views()) > 0 && (named == "" || named == kind.Profile().Name) {
			planners = append(planners, s)
		}
	}
	if planners == nil {
		return nil, Usagef("name a file")
	}
	for _, s := range planners {
		if s.Foreign(settings) == nil {
			return s, nil
		}
	}
	return planners[0], nil
}

// Views lists the views that the study has.
func (s *Study) Views() []View {
	if s.Data != nil {
		return s.Kind.Views()
	}
	var views []View
	for _, view := range s.Kind.Views() {
		if view.WithoutFile != nil {
			view.Settings = view.WithoutFile.Settings
			views = append(views, view)
		}
	}
	return views
}

// View finds one of the study's views by name.
func (s *Study) View(name string) (View, error) {
	views := s.Views()
	view, found := findView(views, name)
	if !found {
		return View{}, Usagef("%s has no %s view; its views are %s",
			s.description(), name, strings.Join(ViewNames(views), ", "))
	}
	return view, nil
}

// description is the study as a message names it.
func (s *Study) description() string {
	if s.Data == nil {
		return "a study with no file"
	}
	return "a study of " + s.Kind.Profile().Name
}
