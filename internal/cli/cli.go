// Package cli is the command line: flags to settings, and the commands.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"iolbench/internal/page/draw"
	"iolbench/internal/report"
	"iolbench/internal/say"
	"iolbench/internal/store"
	"iolbench/internal/study"
	"iolbench/loaders"
)

// Exit statuses.
const (
	badData     = 1
	badUsage    = 2
	interrupted = 130
)

// Environment is what a command runs in.
type Environment struct {
	In        io.Reader
	Out, Err  io.Writer
	Width     int  // of the terminal on Out, or 0 if it is not one
	Screen    bool // Out can show the workbench
	OutIsFile bool // and so neither a terminal nor a pipe
	Progress  bool // Err is a terminal
	ASCII     bool
	Drafts    store.Drafts // "" if the user has no folder for them
}

// Main runs the process's own command line, and returns its exit status.
func Main() int {
	tuneCollector()
	capable := os.Getenv("TERM") != "dumb"
	env := Environment{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Progress: capable && term.IsTerminal(os.Stderr.Fd())}
	if term.IsTerminal(os.Stdout.Fd()) {
		env.Width, _, _ = term.GetSize(os.Stdout.Fd()) // 0 if the terminal will not say
		env.Screen = capable
	}
	if out, err := os.Stdout.Stat(); err == nil {
		env.OutIsFile = out.Mode().IsRegular()
	}
	locale := strings.ToLower(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
	env.ASCII = runtime.GOOS != "windows" && !strings.Contains(locale, "utf-8") && !strings.Contains(locale, "utf8")
	if cache, err := os.UserCacheDir(); err == nil {
		env.Drafts = store.Drafts(filepath.Join(cache, "iolbench"))
	}
	return Run(Kinds, os.Args[1:], env)
}

var ballast []byte

// tuneCollector spares a short run any collection. After that the heap may grow
// by only a quarter, so that a million eyes do not double, and untouched ballast,
// which costs no memory, keeps a small heap from being collected all the time.
func tuneCollector() {
	debug.SetGCPercent(-1)
	time.AfterFunc(40*time.Millisecond, func() {
		ballast = make([]byte, 64<<20)
		runtime.KeepAlive(ballast)
		debug.SetGCPercent(25)
	})
}

// Run runs one command with some kinds of study, and returns its exit status.
func Run(kinds study.Catalogue, args []string, env Environment) int {
	app := &app{Environment: env, kinds: kinds}
	root := app.commands()
	root.SetArgs(protectLevels(args))
	root.SetOut(env.Out)
	root.SetErr(env.Err)
	command, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		app.notice("cancelled; nothing was written")
		return interrupted
	}
	app.explain(err)
	if study.IsUsageError(err) || !app.started {
		app.notice(fmt.Sprintf("see %s --help", command.CommandPath()))
		return badUsage
	}
	return badData
}

// app is one run of the program.
type app struct {
	Environment
	kinds    study.Catalogue
	settings study.Settings
	flags    []loaders.Flag // the same as they were typed, to go over a study file's
	started  bool           // the command line was understood

	format, output string
	force          bool
}

// run marks the point after which an error is no longer about the command line.
func (a *app) run(command func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(c *cobra.Command, args []string) error {
		a.started = true
		a.ASCII = a.ASCII || study.ASCII.In(a.settings)
		return command(c.Context(), args)
	}
}

func (a *app) notice(text string) { a.printError("iolbench: " + text) }

// explain prints an error. Questions take several lines, with their answers indented.
func (a *app) explain(err error) {
	unclear, isUnclear := errors.AsType[*loaders.UnclearError](err)
	if !isUnclear {
		a.notice(err.Error())
		return
	}
	for _, line := range unclear.Lines() {
		if strings.HasPrefix(line, loaders.Indent) {
			a.printError(line)
		} else {
			a.notice(line)
		}
	}
}

func (a *app) printError(line string) {
	if line = say.Clean(line); a.ASCII {
		line = draw.ASCII(line)
	}
	fmt.Fprintln(a.Err, line)
}

func (a *app) commands() *cobra.Command {
	cobra.MousetrapHelpText = ""
	root := a.workbench()
	root.Version, root.SilenceErrors, root.SilenceUsage = report.Version, true, true
	root.SetVersionTemplate("iolbench {{.Version}}\n")
	root.SetUsageFunc(usage)
	root.AddCommand(a.show(), a.report(), a.save(), a.check(), a.samples())
	return root
}

// Commands returns the command tree, for the manual and the shell completions.
func Commands() *cobra.Command { return (&app{kinds: Kinds}).commands() }
