package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/loaders"
)

// output is something to write, with notices about it.
type output struct {
	write   store.Contents
	files   []store.File // of a folder, in place of write
	notices []string
}

// computation turns some files into output.
type computation struct {
	files   []string
	view    string // that is asked for, or ""
	digest  bool   // it needs each file's SHA-256
	compute func(context.Context, *study.Study) (output, error)
}

// emit reads the files, computes, and writes to standard output or to -o.
func (a *app) emit(ctx context.Context, c computation) error {
	in, err := a.resolve(c.files, c.view)
	if err != nil {
		return err
	}
	inputs := in.paths(a.settings)
	if a.output != "" {
		if err := store.Check(a.output, inputs, a.force); err != nil {
			return a.offerForce(err)
		}
	}
	sources, err := a.sources(in.files)
	if err != nil {
		return err
	}
	out, err := a.compute(ctx, in, sources, c)
	if err != nil {
		return err
	}
	a.noticeAll(out.notices)
	if a.output == "" {
		// A bar would run through the output on a terminal, or through a pager's screen.
		ctx, stop := a.showProgress(ctx, a.Progress && a.OutIsFile)
		defer stop()
		return out.write(ctx, a.Out)
	}
	return a.export(ctx, func(ctx context.Context) error {
		return store.Export(ctx, a.output, inputs, a.force, out.write)
	})
}

// export writes to -o.
func (a *app) export(ctx context.Context, write func(context.Context) error) error {
	// Until here a signal may simply end the process. Now there is a temporary file to remove.
	ctx, release := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer release()
	ctx, stop := a.showProgress(ctx, a.Progress)
	err := write(ctx)
	stop()
	if err != nil {
		return err
	}
	a.notice("wrote " + a.output)
	return nil
}

func (a *app) noticeAll(notices []string) {
	for _, notice := range notices {
		a.notice(notice)
	}
}

func (a *app) offerForce(err error) error {
	if errors.Is(err, store.ErrExists) {
		return fmt.Errorf("%s exists; --force replaces it", a.output)
	}
	return err
}

func (a *app) compute(ctx context.Context, in input, sources []loaders.Source, c computation) (output, error) {
	ctx, stop := a.showProgress(ctx, a.Progress)
	defer stop()
	loaded, err := a.open(ctx, in, study.Input{Sources: sources, Digest: c.digest, View: c.view})
	if err != nil {
		return output{}, err
	}
	out, err := c.compute(ctx, loaded)
	if in.saved != nil && study.IsUsageError(err) {
		err = in.saved.Explain(err, a.settings)
	}
	return out, err
}
