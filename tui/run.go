// Package tui is the workbench. The root [Model] routes messages to the components
// in its subpackages; all loading and computing happens in commands, off the UI loop.
package tui

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/loaders"
)

// Options say what the workbench opens with.
type Options struct {
	Kinds    study.Catalogue
	Sets     [][]loaders.Source // the files of each data set
	Settings study.Settings
	Flags    []loaders.Flag // the same as they were typed, to go over a study file's
	View     string
	ASCII    bool
	Drafts   store.Drafts // where unsaved bedside answers outlast a dropped connection; "" for nowhere
}

// framesPerSecond is Bubble Tea's greatest rate. It bounds the wait from a key to
// its frame; a frame that changes nothing sends nothing.
const framesPerSecond = 120

// Run shows the workbench until the user quits or the terminal goes away.
func Run(o Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGHUP)
	defer stop()
	options := []tea.ProgramOption{tea.WithContext(ctx), tea.WithFPS(framesPerSecond)}
	isPlain := strings.HasPrefix(os.Getenv("TERM"), "vt")
	o.ASCII = o.ASCII || isPlain
	// Any value of NO_COLOR counts, and Bubble Tea knows only those that mean true.
	if isPlain || os.Getenv("NO_COLOR") != "" {
		options = append(options, tea.WithColorProfile(colorprofile.ASCII))
	}
	m := New(o)
	_, err := tea.NewProgram(m, options...).Run()
	if ctx.Err() != nil || errors.Is(err, tea.ErrInterrupted) {
		err = nil
	}
	return errors.Join(err, m.Close())
}
