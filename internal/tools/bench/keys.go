package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/study/astigmatism"
	"iolbench/internal/study/chart"
	"iolbench/internal/study/refraction"
	"iolbench/internal/testkit/terminal"
)

// onTerminal runs a program on a 120x40 pseudo-terminal.
func onTerminal(use func(*terminal.Terminal) error, command ...string) error {
	process := peerCommand(command...)
	process.Env = append(process.Env, "TERM=xterm-256color", "LC_ALL=C.UTF-8")
	screen, stop, err := terminal.Start(process, 120, 40)
	if err != nil {
		return err
	}
	return errors.Join(use(screen), stop())
}

// firstScreen is the median time from starting a program until it shows a text.
func firstScreen(text string, command ...string) (time.Duration, error) {
	times := make([]time.Duration, 9)
	for i := range times {
		var start time.Time
		if err := onTerminal(func(screen *terminal.Terminal) error {
			start = time.Now()
			err := screen.Await(text)
			times[i] = time.Since(start)
			return err
		}, command...); err != nil {
			return 0, err
		}
	}
	return quantile(times, 0.5), nil
}

// keys times a key to the first byte of its frame, in every view of the largest inputs.
func (b bench) keys() {
	heading("A key to its frame (ms)", "input", "keys", "median", "99th percentile", "slowest view")
	for _, study := range []struct {
		kind  study.Kind
		input string
		size  int
	}{{acuity.Kind{}, "acuity", 5000}, {refraction.Kind{}, "biometry", 1_000_000}, {chart.Kind{}, "chart", 100_000},
		{astigmatism.Kind{}, "toric", 13301}} {
		var all []time.Duration
		var slowest string
		var worst time.Duration
		must(onTerminal(func(screen *terminal.Terminal) error {
			for _, view := range study.kind.Views() {
				// A million eyes take minutes to resample, and a ranking is as small a table at any size.
				if view.Name == "ranking" || view.Name == "change" {
					continue
				}
				times, err := moves(screen, view.Name)
				if all = append(all, times...); err != nil {
					return err
				}
				if middle := quantile(times, 0.5); middle > worst {
					worst, slowest = middle, view.Name
				}
			}
			return nil
		}, b.binary, b.input(study.input, study.size)))
		row(
			describe(study.input, study.size),
			fmt.Sprint(len(all)),
			ms(quantile(all, 0.5)),
			ms(quantile(all, 0.99)),
			slowest+", median "+ms(worst),
		)
	}
	b.changes()
}

// movingKeys finds two keys that each change the screen. With nothing to move through, they redraw at another width.
func movingKeys(screen *terminal.Terminal) []string {
	changes := func(key string) bool {
		before := screen.Bytes()
		screen.Type(key)
		screen.Settle(100 * time.Millisecond)
		return screen.Bytes() > before
	}
	for _, keys := range [][]string{{"j", "k"}, {"k", "j"}, {"l", "h"}} {
		if changes(keys[0]) && changes(keys[1]) {
			return keys
		}
	}
	return []string{"w", "w"}
}

// moves opens a view, then presses keys that each change the screen.
func moves(screen *terminal.Terminal, view string) (times []time.Duration, err error) {
	if err := screen.Await("6 Data"); err != nil {
		return nil, err
	}
	screen.Type(":" + view + "\r")
	for busy := true; busy; busy = strings.Contains(screen.Screen(), "esc cancel") {
		screen.Settle(400 * time.Millisecond)
	}
	keys := movingKeys(screen)
	for i := range 40 {
		before, start := screen.Bytes(), time.Now()
		screen.Type(keys[i%2])
		if err := screen.Until("a frame in "+view, func() bool { return screen.Bytes() > before }); err != nil {
			return nil, err
		}
		times = append(times, time.Since(start))
		screen.Settle(time.Duration(10+i%9) * time.Millisecond) // off the beat of the frames
	}
	return times, nil
}

// changes times a change of settings until its result is on screen.
func (b bench) changes() {
	heading("A change to its result, 1,000,000 eyes x 11 (ms)", "change", "median", "slowest")
	must(onTerminal(func(screen *terminal.Terminal) error {
		if err := screen.Await("other 10."); err != nil {
			return err
		}
		measure := func(name string, count int, step func(i int) (prepare, key, expect string)) error {
			times := make([]time.Duration, count)
			for i := range times {
				prepare, key, expect := step(i)
				screen.Type(prepare)
				screen.Settle(400 * time.Millisecond)
				start := time.Now()
				screen.Type(key)
				if err := screen.Await(expect); err != nil {
					return err
				}
				times[i] = time.Since(start)
			}
			row(name, ms(quantile(times, 0.5)), ms(quantile(times, 1)))
			return nil
		}
		procedures := []string{"Hochberg", "Hommel", "Bonferroni", "BKY", "Holm"}
		if err := measure("the adjustment", len(procedures), func(i int) (string, string, string) {
			return "a" + strings.ToLower(procedures[i]), "\r", procedures[i] + " 0.05"
		}); err != nil {
			return err
		}
		screen.Type("\t")
		return measure(
			"unpicking a formula",
			7,
			func(i int) (string, string, string) { return "j", " ", fmt.Sprintf("other %d.", 9-i) },
		)
	}, b.binary, b.input("errors", 1_000_000)))
}
