package main

import (
	"errors"
	"fmt"
	"slices"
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
	process := newProcess(command...)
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

// keys times, in every view of the largest inputs, its opening and then a key to the first byte of its frame.
func (b bench) keys() {
	heading("The workbench (ms)",
		"input", "opening a view, median", "slowest", "keys", "key to frame, median", "99th percentile")
	for _, l := range []ladder{
		{acuity.Kind{}, []input{trials.of(5000)}},
		{refraction.Kind{}, []input{biometry.of(13301), biometry.of(1_000_000), wide.of(200)}},
		{chart.Kind{}, []input{charts.of(100_000)}},
		{astigmatism.Kind{}, []input{toric.of(13301)}},
	} {
		for _, in := range l.inputs {
			b.tour(l.kind, in)
		}
	}
	b.changes()
}

func (b bench) tour(kind study.Kind, in input) {
	var openings, presses []time.Duration
	views := study.ViewNames(kind.Views())
	must(onTerminal(func(screen *terminal.Terminal) error {
		if err := screen.Await("6 Data"); err != nil {
			return err
		}
		untilAtRest(screen)
		for _, view := range views {
			screen.Type(":" + view)
			screen.Settle(50 * time.Millisecond)
			screen.Type("\r")
			openings = append(openings, untilAtRest(screen))
			times, err := moves(screen, view)
			if err != nil {
				return err
			}
			presses = append(presses, times...)
		}
		return nil
	}, b.binary, b.path(in)))
	slowest := slices.Index(openings, slices.Max(openings))
	row(in.String(), ms(quantile(openings, 0.5)), views[slowest]+" "+ms(openings[slowest]),
		fmt.Sprint(len(presses)), ms(quantile(presses, 0.5)), ms(quantile(presses, 0.99)))
}

// untilAtRest is the time to the last byte sent. While there is work, the spinner keeps sending.
func untilAtRest(screen *terminal.Terminal) time.Duration {
	start := time.Now()
	last, sent := start, screen.Bytes()
	for time.Since(last) < 500*time.Millisecond {
		time.Sleep(time.Millisecond)
		if now := screen.Bytes(); now > sent {
			last, sent = time.Now(), now
		}
	}
	return last.Sub(start)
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

// moves presses keys that each change the screen.
func moves(screen *terminal.Terminal, view string) (times []time.Duration, err error) {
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
		adjust := func(i int) (prepare, key, expect string) {
			return "a" + strings.ToLower(procedures[i]), "\r", procedures[i] + " 0.05"
		}
		if err := measure("the adjustment", len(procedures), adjust); err != nil {
			return err
		}
		screen.Type("\t")
		unpick := func(i int) (prepare, key, expect string) { return "j", " ", fmt.Sprintf("other %d.", 9-i) }
		return measure("unpicking a formula", 7, unpick)
	}, b.binary, b.path(errorColumns.of(1_000_000))))
}
