package tui

import (
	"context"
	"slices"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"iolbench/stats/parallel"
)

// job is work off the UI loop.
type job struct {
	label    string // "" for work that shows no progress
	cancel   context.CancelFunc
	progress parallel.Progress
	ticks    int // it has lasted so many
}

// finished carries a job's result back to the loop, as what to do with it.
type finished struct {
	job   *job
	apply func() tea.Cmd
}

type tick struct{}

const tickEvery = 120 * time.Millisecond

// jobs is the work in hand. A cancelled job leaves the list at once, and only a
// listed job's result is applied, so a stale result never replaces a newer one.
type jobs struct {
	running []*job
	ticking bool
	busy    sync.RWMutex // held for reading by each job while it works
}

// start runs work in a command. What work returns is run on the loop.
func (j *jobs) start(label string, work func(ctx context.Context) func() tea.Cmd) (*job, tea.Cmd) {
	ctx, cancel := context.WithCancel(context.Background())
	started := &job{label: label, cancel: cancel}
	j.running = append(j.running, started)
	return started, tea.Batch(j.keepTicking(), func() tea.Msg {
		j.busy.RLock()
		defer j.busy.RUnlock()
		if ctx.Err() != nil {
			return nil
		}
		return finished{started, work(parallel.WithProgress(ctx, &started.progress))}
	})
}

// drop cancels a job, and reports whether it was running.
func (j *jobs) drop(old *job) bool {
	i := slices.Index(j.running, old)
	if i >= 0 {
		old.cancel()
		j.running = slices.Delete(j.running, i, i+1)
	}
	return i >= 0
}

func (j *jobs) finish(f finished) tea.Cmd {
	if !j.drop(f.job) {
		return nil
	}
	return f.apply()
}

func (j *jobs) tick() tea.Cmd {
	for _, running := range j.running {
		running.ticks++
	}
	j.ticking = false
	return j.keepTicking()
}

// keepTicking drives the progress display while there is work, so an idle screen is silent.
func (j *jobs) keepTicking() tea.Cmd {
	if j.ticking || !slices.ContainsFunc(j.running, func(running *job) bool { return running.label != "" }) {
		return nil
	}
	j.ticking = true
	return tea.Tick(tickEvery, func(time.Time) tea.Msg { return tick{} })
}

// lasting returns a job that has run long enough to deserve a progress display, or nil.
func (j *jobs) lasting() *job {
	for _, running := range j.running {
		if running.label != "" && running.ticks > 1 {
			return running
		}
	}
	return nil
}

func (j *jobs) stop() {
	for _, running := range j.running {
		running.cancel()
	}
	j.busy.Lock()
	defer j.busy.Unlock()
	j.running = nil
}
