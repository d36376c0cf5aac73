package main

import (
	"fmt"
	"math"
	"math/rand/v2"
)

func singlePatients() {
	tables := []*table{
		{title: "Two patients with one threshold: false positives (%)", columns: []string{"finding", "goodness of fit"}},
		{title: "One patient: coverage of the threshold (%)", columns: []string{"profile interval"}, rate: coverage},
		{
			title:   "One patient: no threshold within 0.15 logMAR of the truth (%)",
			columns: []string{"default", "`--lapse 0`"}, rate: other,
		},
	}
	for _, s := range []struct {
		chart        chart
		slope, slips float64
	}{
		{sixLines, 10, 0}, {sixLines, 20, 0}, {sixLines, 30, 0}, {sixLines, 45, 0},
		{sixLines, 20, 0.02}, {sixLines, 45, 0.02},
		{elevenLines, 20, 0}, {elevenLines, 20, 0.02},
		{letterChart, 20, 0}, {letterChart, 20, 0.02},
	} {
		setting := fmt.Sprintf("%s | %g | %g%%", s.chart, s.slope, 100*s.slips)
		measure(tables, setting, 2*acuityRuns, func(random *rand.Rand) outcome {
			truth := observer{threshold: 0.1 + 0.1*random.Float64(), slope: s.slope, slips: s.slips}
			return twoEqualPatients(random, truth, s.chart)
		})
	}
	printTables(tables, "chart", "slope", "slips")
}

func twoEqualPatients(random *rand.Rand, truth observer, c chart) outcome {
	both := answers{random: random}
	for _, patient := range []string{"A", "B"} {
		both.add(sitting{patient: patient, eye: "OD", lens: "mono", visit: "1"}, truth, c)
	}
	f := both.open()
	pairs := f.show("pairs")
	differ := says(pairs, "1 of 1 pair")
	if says(pairs, "No pair can be tested") == 1 {
		differ = math.NaN()
	}
	first := rowsOf(f.show("thresholds", "only=A"))[0]
	poorFit := first.isSignificant("fit_p")
	if truth.slips > 0 { // then a curve with no lapses is truly a poor fit
		poorFit = math.NaN()
	}
	isOff := func(r row) float64 { return indicator(!(math.Abs(r.number("threshold")-truth.threshold) <= 0.15)) }
	papers := rowsOf(f.show("thresholds", "only=A", "lapse=0"))[0]
	return outcome{differ, poorFit, first.covers(truth.threshold), isOff(first), isOff(papers)}
}
