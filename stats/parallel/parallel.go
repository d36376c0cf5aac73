// Package parallel spreads independent pieces of work over the cores, with
// cancellation and progress carried by the context.
package parallel

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
)

// Progress is how far the current stage of a computation has come. It is safe
// to read while the work runs.
type Progress struct{ share atomic.Uint64 }

// Share is the finished part of the current stage, from 0 to 1.
func (p *Progress) Share() float64 { return math.Float64frombits(p.share.Load()) }

type progressKey struct{}

// WithProgress returns a context whose work reports to p.
func WithProgress(ctx context.Context, p *Progress) context.Context {
	return context.WithValue(ctx, progressKey{}, p)
}

// WithoutProgress is for the steps of some work that reports its own progress.
func WithoutProgress(ctx context.Context) context.Context {
	return context.WithValue(ctx, progressKey{}, nil)
}

// Report records that done of total steps are finished.
func Report(ctx context.Context, done, total int64) {
	if p, ok := ctx.Value(progressKey{}).(*Progress); ok && total > 0 {
		p.share.Store(math.Float64bits(min(1, float64(done)/float64(total))))
	}
}

// For calls work(0) to work(n-1) on all cores, and stops early if ctx ends.
func For(ctx context.Context, n int, work func(i int)) error {
	return WithScratch(ctx, n, func() func(int) { return work })
}

// WithScratch is For where each core keeps buffers: newWorker runs once a core.
func WithScratch(ctx context.Context, n int, newWorker func() func(i int)) error {
	var next, done atomic.Int64
	run := func() {
		work := newWorker()
		for ctx.Err() == nil {
			i := next.Add(1) - 1
			if i >= int64(n) {
				return
			}
			work(int(i))
			Report(ctx, done.Add(1), int64(n))
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(run)
	}
	run()
	others.Wait()
	return ctx.Err()
}

// Map returns f(0) to f(n-1), computed on all cores.
func Map[T any](ctx context.Context, n int, f func(i int) T) ([]T, error) {
	results := make([]T, n)
	return results, For(ctx, n, func(i int) { results[i] = f(i) })
}

// Each is [For] for work too short to be worth cancelling.
func Each(n int, work func(i int)) {
	_ = For(context.Background(), n, work) // it fails only when cancelled
}

// Promptly returns work's result, or returns as soon as ctx ends. The work is then
// left to stop in its own time, so it must touch nothing that the caller still needs.
func Promptly(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return cmp.Or(ctx.Err(), err)
	case <-ctx.Done():
		return ctx.Err()
	}
}
