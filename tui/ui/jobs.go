package ui

import (
	"context"
	"slices"
	"sync"

	"charm.land/bubbles/v2/spinner"
	tea "charm.land/bubbletea/v2"

	"iolbench/stats/parallel"
)

// Job is work off the UI loop.
type Job struct {
	label    string // "" for work that shows no progress
	cancel   context.CancelFunc
	progress parallel.Progress
	ticks    int // of the spinner, since it began
}

// Outcome is what to do on the loop with a job's result.
type Outcome = func() tea.Cmd

// finished carries a job's result back to the loop.
type finished struct {
	job     *Job
	outcome Outcome
}

// Jobs is the work in hand. A cancelled job leaves the list at once, and only a
// listed job's result is applied, so a stale result never replaces a newer one.
type Jobs struct {
	running []*Job
	spinner spinner.Model
	ticking bool
	busy    sync.RWMutex // held for reading by each job while it works
}

func newJobs() Jobs { return Jobs{spinner: spinner.New(spinner.WithSpinner(spinner.Line))} }

// Start runs work in a command. With a label it shows its progress.
func (j *Jobs) Start(label string, work func(context.Context) Outcome) (*Job, tea.Cmd) {
	ctx, cancel := context.WithCancel(context.Background())
	started := &Job{label: label, cancel: cancel}
	j.running = append(j.running, started)
	run := func() tea.Msg {
		j.busy.RLock()
		defer j.busy.RUnlock()
		if ctx.Err() != nil {
			return nil
		}
		return finished{job: started, outcome: work(parallel.WithProgress(ctx, &started.progress))}
	}
	if j.ticking || label == "" {
		return started, run
	}
	j.ticking = true
	return started, tea.Batch(run, j.spinner.Tick)
}

// Run is Start for work that nothing cancels.
func (j *Jobs) Run(label string, work func(context.Context) Outcome) tea.Cmd {
	_, cmd := j.Start(label, work)
	return cmd
}

// IsRunning reports whether a job is still in hand.
func (j *Jobs) IsRunning(job *Job) bool { return slices.Contains(j.running, job) }

// Drop cancels a job, and reports whether it was running.
func (j *Jobs) Drop(old *Job) bool {
	i := slices.Index(j.running, old)
	if i >= 0 {
		old.cancel()
		j.running = slices.Delete(j.running, i, i+1)
	}
	return i >= 0
}

// Update applies a job's result, and turns the spinner while there is work, so that an idle screen is silent.
func (j *Jobs) Update(msg tea.Msg) (cmd tea.Cmd) {
	switch msg := msg.(type) {
	case finished:
		if j.Drop(msg.job) {
			return msg.outcome()
		}
	case spinner.TickMsg:
		for _, running := range j.running {
			running.ticks++
		}
		j.ticking = slices.ContainsFunc(j.running, hasLabel)
		if j.ticking {
			j.spinner, cmd = j.spinner.Update(msg)
		}
	}
	return cmd
}

func hasLabel(j *Job) bool { return j.label != "" }

// Lasting returns a job that has run long enough to deserve a progress display, or nil.
func (j *Jobs) Lasting() *Job {
	const patience = 2 // ticks, of which the first comes at once
	for _, running := range j.running {
		if hasLabel(running) && running.ticks > patience {
			return running
		}
	}
	return nil
}

// Stop cancels all work and waits for it, so that no half-written file is left.
func (j *Jobs) Stop() {
	for _, running := range j.running {
		running.cancel()
	}
	j.busy.Lock()
	defer j.busy.Unlock()
	j.running = nil
}
