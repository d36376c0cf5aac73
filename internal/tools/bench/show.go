package main

import (
	"fmt"
	"strings"
	"time"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/study/astigmatism"
	"iolbench/internal/study/chart"
	"iolbench/internal/study/refraction"
)

const peers = "internal/tools/bench/peers/"

func (b bench) targets() {
	heading("Beside the baselines", "work", "iolbench", "baseline", "ratio")
	for _, t := range []struct {
		view, kind     string
		size           int
		peerName, peer string
	}{
		{"pairs", "errors", 13301, "NumPy", peers + "pairs.py"},
		{"pairs", "errors", 1_000_000, "NumPy", peers + "pairs.py"},
		{"power", "acuity", 33, "R", peers + "patients.R"},
		{"power", "acuity", 2000, "R", peers + "patients.R"},
		{"pairs", "chart", 1000, "NumPy", peers + "chart.py"},
		{"pairs", "chart", 100_000, "NumPy", peers + "chart.py"},
		{"pairs", "toric", 13301, "NumPy", peers + "toric.py"},
		{"ranking", "errors", 5200, "NumPy", *rankingPeer},
		{"matrix", "biometry", 13301, "", ""},
		{"matrix", "biometry", 1_000_000, "", ""},
	} {
		input := b.input(t.kind, t.size)
		command := []string{b.binary, "show", t.view, input}
		ours, err := timed(3*time.Second, command...)
		must(err)
		cells := []string{
			fmt.Sprintf("`show %s`, %s", t.view, describe(t.kind, t.size)),
			ms(ours) + " ms, " + b.peakMemory(command...),
			"",
			"",
		}
		if peer := append(strings.Fields(t.peer), input); t.peer != "" {
			if theirs, err := timed(5*time.Second, peer...); err == nil {
				cells[2], cells[3] = fmt.Sprintf(
					"%s %s ms, %s",
					t.peerName,
					ms(theirs),
					b.peakMemory(peer...),
				), ratio(
					theirs,
					ours,
				)
			}
		}
		row(cells...)
	}
	input := b.input("errors", 13301)
	ours, err := firstScreen("has the lowest SD", b.binary, input)
	must(err)
	cells := []string{"first screen, 13,301 eyes", ms(ours) + " ms", "", ""}
	if theirs, err := firstScreen("Barrett", "vd", input); err == nil {
		cells[2], cells[3] = "VisiData "+ms(theirs)+" ms", ratio(theirs, ours)
	}
	row(cells...)
}

func ratio(theirs, ours time.Duration) string {
	return fmt.Sprintf("%.1fx", theirs.Seconds()/ours.Seconds())
}

func describe(kind string, size int) string {
	return say.Count(
		size,
	) + map[string]string{"errors": " eyes x 11", "biometry": " eyes from biometry", "acuity": " patients", "chart": " eyes on charts", "toric": " toric eyes"}[kind]
}

// views times every view, and the report, at a small size, the usual one and ten times that.
func (b bench) views() {
	for _, study := range []struct {
		kind  study.Kind
		input string
		sizes [3]int
	}{{refraction.Kind{}, "biometry", [3]int{300, 13301, 133010}}, {acuity.Kind{}, "acuity", [3]int{33, 200, 2000}},
		{chart.Kind{}, "chart", [3]int{1000, 10_000, 100_000}}, {astigmatism.Kind{}, "toric", [3]int{500, 13301, 133010}}} {
		heading(
			"Every view of "+study.input+" (ms)",
			"view",
			describe(study.input, study.sizes[0]),
			say.Count(study.sizes[1]),
			say.Count(study.sizes[2]),
		)
		line := func(name string, command func(input string) []string) {
			cells := []string{name}
			for _, size := range study.sizes {
				elapsed, err := timed(
					400*time.Millisecond,
					append([]string{b.binary}, command(b.input(study.input, size))...)...)
				must(err)
				cells = append(cells, ms(elapsed))
			}
			row(cells...)
		}
		for _, view := range study.kind.Views() {
			line(view.Name, func(input string) []string {
				if view.Name == "change" && study.input == "acuity" {
					return []string{"show", view.Name, input, input}
				}
				return []string{"show", view.Name, input}
			})
		}
		line("the HTML report", func(input string) []string {
			return []string{"report", input, "--force", "-o", b.folder + "/report.html"}
		})
	}
}
