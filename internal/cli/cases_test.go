package cli_test

import (
	"strings"
	"testing"

	"iolbench/internal/testkit"
)

// The expected figures come with the files in testdata/cases, from the way they were made.

// inCases splits a command at its spaces, and finds its files.
func inCases(command string) []string {
	args := strings.Fields(command)
	for i, arg := range args {
		if strings.HasSuffix(arg, "sv") || strings.HasSuffix(arg, ".xlsx") {
			args[i] = "testdata/cases/" + arg
		}
	}
	return args
}

func TestCasesOfFormulas(t *testing.T) {
	for command, want := range map[string]struct {
		eyes float64
		sds  []float64
	}{
		"outcome-beside-bare-names.csv --values predicted": {30, []float64{0.3060, 0.4630}},
		"outcome-header.csv":                                {30, []float64{0.3536, 0.5209}},
		"blank-cylinder.csv":                                {30, []float64{0.2826, 0.4536}},
		"refraction-in-one-cell.csv":                        {30, []float64{0.3396, 0.5303}},
		"two-header-rows.xlsx":                              {30, []float64{0.3019, 0.4379}},
		"two-visits.csv":                                    {20, []float64{0.3367, 0.5461}},
		"rows-pasted-twice.csv --eyes both":                 {20, []float64{0.2683, 0.5623}},
		"filled-down.csv":                                   {20, []float64{0.3885, 0.6052}},
		"false-cells.xlsx":                                  {28, []float64{0.3210, 0.4932}},
		"hidden-sheet.xlsx":                                 {20, []float64{0.3171, 0.4793}},
		"blank-comments.csv --include Comments!=post-LASIK": {27, []float64{0.2740, 0.5437}},
		"three-centres-1.csv three-centres-2.csv three-centres-3.csv":          {45, []float64{0.2737, 0.5260}},
		"biometer-export-outcomes.csv --join biometer-export.csv --only SRK/T": {30, []float64{0.4792}},
	} {
		t.Run(command, func(t *testing.T) {
			rows := show(t, inCases("summary "+command)...)
			if len(rows) != len(want.sds) {
				t.Fatalf("got %v", rows)
			}
			for i, row := range rows {
				testkit.Near(t, "eyes", row.number(t, "n"), want.eyes, 0)
				testkit.Near(t, "SD", row.number(t, "sd"), want.sds[i], 5e-5)
			}
		})
	}
	kane := by(show(t, inCases("summary reversed-sign.csv")...), "formula")["Kane"]
	testkit.Near(t, "Kane's mean", kane.number(t, "mean"), -0.2773, 5e-5)
	testkit.Near(t, "patients", show(t, inCases("summary merged-patients.xlsx")...)[0].number(t, "n"), 15, 0)
}

// The means are those of the file's columns, by R's tapply.
func TestNearAcuitiesAreAChartStudy(t *testing.T) {
	rows := by(show(t, inCases("summary near-acuity.csv --measure UNVA")...), "group")
	testkit.Near(t, "mono", testkit.Number(t, rows["mono"]["mean"]), 0.56, 1e-9)
	testkit.Near(t, "multi", testkit.Number(t, rows["multi"]["mean"]), 0.105, 1e-9)
}

func TestCasesThatAskOrStop(t *testing.T) {
	for command, words := range map[string]string{
		"summary outcome-beside-bare-names.csv":           "--values predicted",
		"thresholds size-is-a-condition.csv --guess 1/2":  "--col level=duration",
		"change unknown-visit-order.csv":                  "--visits screening,exit",
		"thresholds counts-became-dates.xlsx --guess 1/4": "line 2, column 5 (logMAR 0.0) is the date 2020-08-20",
		"summary damaged-workbook.xlsx":                   "it is damaged",
		"summary ditto-marks.tsv":                         "line 5",
	} {
		refuse(t, 1, words, inCases("show "+command)...)
	}
}

func TestCasesOfAcuity(t *testing.T) {
	for command, want := range map[string]string{
		"postoperative-labels.csv":                        "POD1 POM1",
		"unknown-visit-order.csv --visits screening,exit": "screening exit",
		"redcap-events.csv":                               "baseline_arm_1 month_3_arm_1",
		"excel-dates.xlsx":                                "2024-02-05 2024-06-03",
	} {
		row := show(t, inCases("change "+command)...)[0]
		if got := row["from"] + " " + row["to"]; got != want || row["verdict"] != "improved" {
			t.Errorf("%s: %s, %s", command, got, row["verdict"])
		}
	}
	shares := show(t, inCases("thresholds shares-right.csv --guess 1/4")...)[0]
	plain := show(t, inCases("thresholds shares-right-plain.csv --guess 1/4")...)[0]
	testkit.Near(t, "threshold", shares.number(t, "threshold"), plain.number(t, "threshold"), 0)

	bySize := by(show(t, inCases("thresholds size-is-a-condition.csv --guess 1/2 --col level=duration")...), "patient")
	if bySize["P01 size 1"] == nil || bySize["P01 size 4"] == nil {
		t.Errorf("the sizes are not fitted apart: %v", bySize)
	}
}
