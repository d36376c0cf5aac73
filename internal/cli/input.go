package cli

import (
	"context"
	"slices"

	"iolbench/internal/study"
	"iolbench/internal/study/studyfile"
	"iolbench/loaders"
)

// input is what a command's FILE arguments stand for.
type input struct {
	files []string        // of data
	saved *studyfile.File // nil unless the argument is a study file
}

var errStackedStudy = study.Usagef("a study file names its own data, so it cannot be stacked with other files")

// resolve reads a study file if there is one, and puts the flags over its settings for some view.
func (a *app) resolve(arguments []string, view string) (input, error) {
	if !slices.ContainsFunc(arguments, studyfile.Is) {
		return input{files: arguments}, nil
	}
	if len(arguments) > 1 {
		return input{}, errStackedStudy
	}
	saved, err := studyfile.Read(a.kinds, arguments[0])
	if err != nil {
		return input{}, err
	}
	a.settings, err = saved.Override(a.kinds, view, a.flags)
	return input{files: loaders.Paths(saved.Sources), saved: saved}, err
}

// paths lists the files that no export may replace.
func (in input) paths(settings study.Settings) []string {
	paths := study.InputPaths(in.files, settings)
	if in.saved != nil {
		paths = append(paths, in.saved.Path)
	}
	return paths
}

// open reads the data. A study file may then add to the settings.
func (a *app) open(ctx context.Context, in input, wanted study.Input) (*study.Study, error) {
	if in.saved != nil { // it names its kind
		wanted.Digest, wanted.View = true, ""
	}
	s, err := a.kinds.Open(ctx, wanted, a.settings)
	switch {
	case in.saved == nil:
	case err != nil:
		err = in.saved.Explain(err, a.settings)
	default:
		a.settings, err = in.saved.Settle(ctx, s, a.settings)
	}
	return s, err
}

func (a *app) sources(files []string) (sources []loaders.Source, err error) {
	for _, file := range files {
		source, err := loaders.NewSource(file, a.In)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	return sources, nil
}
