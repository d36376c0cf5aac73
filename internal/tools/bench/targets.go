package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// job is a command, with the script in peers/ that does the same, if there is one.
type job struct {
	command string
	input   input
	peer    string
}

var jobs = []job{
	{"show pairs", errorColumns.of(13301), "pairs.py"},
	{"show pairs", errorColumns.of(1_000_000), "pairs.py"},
	{"show ranking", errorColumns.of(1000), "ranking.py"},
	{"show ranking", errorColumns.of(13301), "ranking.py"},
	{"show ranking", errorColumns.of(133_010), "ranking.py"},
	{"show ranking", errorColumns.of(1_000_000), ""},
	{"show ranking", wide.of(200), "ranking.py"},
	{"show power", trials.of(33), "patients.R"},
	{"show power", trials.of(2000), "patients.R"},
	{"show pairs", charts.of(1000), "chart.py"},
	{"show pairs", charts.of(100_000), "chart.py"},
	{"show pairs", toric.of(13301), "toric.py"},
	{"show matrix", workbook.of(100_000), "workbook.R"},
	{"show matrix", biometry.of(13301), ""},
	{"show matrix", biometry.of(1_000_000), ""},
	{"show groups --by surgeon", biometry.of(30_000), ""},
	{"show sensitivity", errorColumns.of(13301), ""},
	{"show thresholds", trials.of(50_000), ""},
	{"show pairs --format csv", trials.of(2000), ""},
	{"show pairs --format html", trials.of(2000), ""},
	{"show pairs --format csv", trials.of(5000), ""},
	{"show pairs --format html", trials.of(5000), ""},
}

var peerNames = map[string]string{".py": "NumPy", ".R": "R"}

func (b bench) targets() {
	heading("Beside the baselines", "work", "ms", "ms of CPU", "MB", "baseline", "ratio")
	for _, j := range jobs {
		command := slices.Concat([]string{b.binary}, strings.Fields(j.command), []string{b.path(j.input)})
		ours, err := timed(3*time.Second, command...)
		must(err)
		baseline, gain := b.beside(j, ours)
		work := fmt.Sprintf("`%s`, %s", j.command, j.input)
		row(work, ms(ours.wall), ms(ours.cpu), b.peakMemory(command...), baseline, gain)
		if j.input.shape == workbook {
			pass := excelizePass(b.path(j.input))
			row("the same", "", "", "", "a bare pass of excelize "+ms(pass)+" ms", ratio(pass, ours.wall))
		}
	}
	b.firstScreens()
}

// beside times a job's baseline. One that is not installed gives blanks.
func (b bench) beside(j job, ours timing) (baseline, gain string) {
	if j.peer == "" {
		return "", ""
	}
	peer := []string{"internal/tools/bench/peers/" + j.peer, b.path(j.input)}
	theirs, err := timed(5*time.Second, peer...)
	if err != nil {
		return "", ""
	}
	baseline = fmt.Sprintf("%s %s ms, %s MB", peerNames[filepath.Ext(j.peer)], ms(theirs.wall), b.peakMemory(peer...))
	return baseline, ratio(theirs.wall, ours.wall)
}

// excelizePass takes every row of the first sheet, and does nothing with it.
func excelizePass(path string) time.Duration {
	start := time.Now()
	book, err := excelize.OpenFile(path)
	must(err)
	rows, err := book.Rows(book.GetSheetName(0))
	must(err)
	for rows.Next() {
		_, err := rows.Columns(excelize.Options{RawCellValue: true})
		must(err)
	}
	must(rows.Close())
	must(book.Close())
	return time.Since(start)
}

func (b bench) firstScreens() {
	in := errorColumns.of(13301)
	ours, err := firstScreen("has the lowest SD", b.binary, b.path(in))
	must(err)
	var baseline, gain string
	if theirs, err := firstScreen("Barrett", "vd", b.path(in)); err == nil {
		baseline, gain = "VisiData "+ms(theirs)+" ms", ratio(theirs, ours)
	}
	row("the first screen, "+in.String(), ms(ours), "", "", baseline, gain)
}
