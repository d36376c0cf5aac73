package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/stats/parallel"
)

// computation turns an analysis into something to write, and notices about it.
type computation func(*study.Analysis) (write func(io.Writer) error, notices []string, err error)

// emit reads the files, computes, and writes to standard output or to -o.
func (a *app) emit(ctx context.Context, files []string, compute computation) error {
	if a.output != "" {
		if err := store.Check(a.output, files, a.force); errors.Is(err, store.ErrExists) {
			return fmt.Errorf("%s exists; --force replaces it", a.output)
		} else if err != nil {
			return err
		}
	}
	sources, err := a.sources(files)
	if err != nil {
		return err
	}
	watched, stop := a.showProgress(ctx)
	var write func(io.Writer) error
	var notices []string
	loaded, err := study.Open(watched, sources, a.settings.Read)
	if err == nil {
		write, notices, err = compute(loaded.Analyse(watched, a.settings))
	}
	if stop(); err != nil {
		return err
	}
	for _, notice := range notices {
		a.notice(notice)
	}
	if a.output == "" {
		return write(a.Out)
	}
	// Until here a signal may simply end the process. Now there is a temporary file to remove.
	ctx, release := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer release()
	if err = store.Export(ctx, a.output, files, a.force, write); err == nil {
		a.notice("wrote " + a.output)
	}
	return err
}

// showProgress draws a bar on a terminal once work has lasted half a second.
func (a *app) showProgress(ctx context.Context) (watched context.Context, stop func()) {
	if !a.Progress {
		return ctx, func() {}
	}
	const cells = 30
	var progress parallel.Progress
	var drawing sync.WaitGroup
	done := make(chan struct{})
	drawing.Go(func() {
		for wait, drawn := 500*time.Millisecond, 0; ; wait = 100 * time.Millisecond {
			select {
			case <-done:
				fmt.Fprint(a.Err, strings.Repeat("\r"+strings.Repeat(" ", drawn)+"\r", min(drawn, 1)))
				return
			case <-time.After(wait):
				drawn, _ = fmt.Fprintf(a.Err, "\rworking [%-*s] Ctrl-C cancels", cells, strings.Repeat("#", int(progress.Share()*cells)))
			}
		}
	})
	return parallel.WithProgress(ctx, &progress), func() { close(done); drawing.Wait() }
}
