package cli

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"iolbench/stats/parallel"
)

// showProgress draws a bar on standard error, if one is wanted, once work has lasted a moment.
func (a *app) showProgress(ctx context.Context, isWanted bool) (watched context.Context, stop func()) {
	if !isWanted {
		return ctx, func() {}
	}
	var progress parallel.Progress
	var drawing sync.WaitGroup
	done := make(chan struct{})
	drawing.Go(func() { a.drawProgress(&progress, done) })
	return parallel.WithProgress(ctx, &progress), func() {
		close(done)
		drawing.Wait()
	}
}

// drawProgress wipes its bar when the work is done. A bar that cannot be drawn is no reason to stop the work.
func (a *app) drawProgress(progress *parallel.Progress, done <-chan struct{}) {
	const cells = 30
	bar := ""
	for wait := 400 * time.Millisecond; ; wait = 100 * time.Millisecond {
		select {
		case <-done:
			if bar != "" {
				fmt.Fprintf(a.Err, "\r%*s\r", len(bar), "")
			}
			return
		case <-time.After(wait):
			filled := strings.Repeat("#", int(progress.Share()*cells))
			bar = fmt.Sprintf("working [%-*s] Ctrl-C cancels", cells, filled)
			fmt.Fprint(a.Err, "\r"+bar)
		}
	}
}
