package main

import (
	"path/filepath"
	"time"

	"iolbench/internal/page/export"
	"iolbench/internal/study"
	"iolbench/internal/study/acuity"
	"iolbench/internal/study/astigmatism"
	"iolbench/internal/study/chart"
	"iolbench/internal/study/refraction"
)

// ladder is a kind of study with a small input, a usual one, one ten times that, and any wide one.
type ladder struct {
	kind   study.Kind
	inputs []input
}

var ladders = []ladder{
	{refraction.Kind{}, []input{biometry.of(300), biometry.of(13301), biometry.of(133_010), wide.of(200)}},
	{acuity.Kind{}, []input{trials.of(33), trials.of(200), trials.of(2000)}},
	{chart.Kind{}, []input{charts.of(1000), charts.of(10_000), charts.of(100_000)}},
	{astigmatism.Kind{}, []input{toric.of(500), toric.of(13301), toric.of(133_010)}},
}

func (l ladder) heading(title, first string) {
	columns := []string{first}
	for _, in := range l.inputs {
		columns = append(columns, in.String())
	}
	heading(title, columns...)
}

// climb prints a row of times, with a dash where a command does not apply to an input.
func (b bench) climb(l ladder, name string, arguments func(path string) []string) {
	cells := []string{name}
	for _, in := range l.inputs {
		command := append([]string{b.binary}, arguments(b.path(in))...)
		if elapsed, err := timed(400*time.Millisecond, command...); err == nil {
			cells = append(cells, ms(elapsed.wall))
		} else {
			cells = append(cells, "-")
		}
	}
	row(cells...)
}

// views times every view and the report of each kind.
func (b bench) views() {
	for _, l := range ladders {
		l.heading("Every view of the "+l.kind.Profile().Name+" study (ms)", "view")
		for _, view := range l.kind.Views() {
			b.climb(l, view.Name, func(path string) []string {
				switch {
				case view.Name == "change" && l.inputs[0].shape == trials:
					return []string{"show", view.Name, path, path}
				case view.Name == "audit": // any refraction takes as long as a target
					return []string{"show", view.Name, path, "--col", "target=preop_seq"}
				}
				return []string{"show", view.Name, path}
			})
		}
		b.climbReport(l, "report.html")
	}
}

// formats times a view in each format, and the report in those other than HTML.
func (b bench) formats() {
	l := ladders[0]
	l.heading("Every format (ms)", "output")
	for _, format := range export.Formats {
		view := "eyes"
		if format.Bare && format.Name != "csv" && format.Name != "json" {
			view = "trend" // a picture
		}
		b.climb(l, "`"+view+"` as "+format.Name, func(path string) []string {
			return []string{"show", view, path, "--force", "-o", filepath.Join(b.folder, "view"+format.Extension)}
		})
	}
	for _, name := range []string{"report.md", "report.docx", "report.xlsx", "folder/"} {
		b.climbReport(l, name)
	}
}

func (b bench) climbReport(l ladder, name string) {
	b.climb(l, "`report -o "+name+"`", func(path string) []string {
		return []string{"report", path, "--force", "-o", b.folder + "/" + name}
	})
}
