package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"iolbench/internal/page"
)

// trial is a study of lenses. Its groups are alike but for the shift of the first.
type trial struct {
	name       string
	sizes      []int
	mean, sd   float64 // of the thresholds
	shift      float64
	slips      float64
	fixed      bool // everyone has the same six lines, so some see beyond them
	shortChart bool // the first group lacks the two smallest of those lines
	eyes       eyesOfPatient
	lowVision  bool // one patient, in any group, is at logMAR 1.5
	visits     []string
}

type eyesOfPatient int

const (
	oneEye eyesOfPatient = iota
	bothEyes
	anEyeInEachGroup
)

// fellowCorrelation is that of a patient's eyes, and of an eye's visits.
const fellowCorrelation = 0.8

const lastVisit = "3 months"

var twoVisits = []string{"pre", lastVisit}

func acuityGroups() {
	alike := []*table{
		{title: "Groups that are alike: false positives (%)", columns: []string{"`p`", "`p_rank`", "finding"}},
		{
			title:   "The same groups: what else the finding says (%)",
			columns: []string{"only ranks differ", "a far eye hides a difference"}, rate: other,
		},
		{title: "The same groups: coverage of the difference of means (%)", columns: []string{"interval"}, rate: coverage},
	}
	papers, twenty := []int{21, 12}, []int{20, 20}
	for _, t := range []trial{
		{name: "21 and 12, SD 0.03", sizes: papers, mean: 0.1, sd: 0.03},
		{name: "21 and 12, SD 0.15", sizes: papers, mean: 0.1, sd: 0.15},
		{name: "6 and 6", sizes: []int{6, 6}, mean: 0.1, sd: 0.08},
		{name: "three groups of 10", sizes: []int{10, 10, 10}, mean: 0.1, sd: 0.08},
		{name: "2% slips", sizes: papers, mean: 0.1, sd: 0.08, slips: 0.02},
		{name: "one eye at logMAR 1.5", sizes: papers, mean: 0.1, sd: 0.08, lowVision: true},
		{name: "a third beyond the chart", sizes: twenty, mean: -0.035, sd: 0.15, fixed: true},
		{name: "a third near chance", sizes: twenty, mean: 0.335, sd: 0.15, fixed: true},
		{
			name: "40 and 40, one on a shorter chart", sizes: []int{40, 40},
			mean: 0.1, sd: 0.12, fixed: true, shortChart: true,
		},
		{
			name: "15 and 15, most of one off a shorter chart", sizes: []int{15, 15},
			mean: 0.05, sd: 0.08, fixed: true, shortChart: true,
		},
		{
			name: "15 and 15, all of one off a shorter chart", sizes: []int{15, 15},
			mean: 0, sd: 0.04, fixed: true, shortChart: true,
		},
		{name: "both eyes of 10 and 10", sizes: []int{10, 10}, mean: 0.1, sd: 0.08, eyes: bothEyes},
		{name: "12 with an eye in each", sizes: []int{12, 12}, mean: 0.1, sd: 0.08, eyes: anEyeInEachGroup},
		{name: "12 and 12 at two visits", sizes: []int{12, 12}, mean: 0.1, sd: 0.08, visits: twoVisits},
	} {
		measure(alike, t.name, acuityRuns, t.alike)
	}
	printTables(alike, "groups")

	unlike := []*table{
		{title: "Groups that differ by 0.20: coverage of the difference (%)", columns: []string{"interval"}, rate: coverage},
		{
			title:   "The same groups: the finding names the better one (%)",
			columns: []string{"rightly", "wrongly"}, rate: other,
		},
	}
	for _, t := range []trial{
		{name: "20 each, a third of one beyond the chart", sizes: twenty, mean: 0.165, sd: 0.15, fixed: true},
		{name: "20 each, two thirds of one beyond", sizes: twenty, mean: 0.035, sd: 0.15, fixed: true},
		{name: "8 each, a third of one beyond", sizes: []int{8, 8}, mean: 0.165, sd: 0.15, fixed: true},
		{name: "20 each, a third beyond, 2% slips", sizes: twenty, mean: 0.165, sd: 0.15, fixed: true, slips: 0.02},
		{
			name: "both eyes of 10 each, a third beyond", sizes: []int{10, 10},
			mean: 0.165, sd: 0.15, fixed: true, eyes: bothEyes,
		},
		{name: "12 each, reversed at the visit before", sizes: []int{12, 12}, mean: 0.2, sd: 0.15, visits: twoVisits},
	} {
		t.shift = -0.2
		measure(unlike, t.name, acuityRuns, t.unlike)
	}
	printTables(unlike, "groups")
}

func (t trial) alike(random *rand.Rand) outcome {
	p := t.simulate(random).show("groups")
	first := firstRow(p)
	covered := math.NaN()
	if len(t.sizes) == 2 && !t.lowVision { // with such an eye the true means are not those of the rest
		covered = first.covers(0)
	}
	return outcome{
		indicator(first.number("p") <= alpha), first.isSignificant("p_rank"), // a row with no p rejects nothing
		says(p, "groups differ"),
		says(p, "tests disagree"), max(says(p, "hides the"), says(p, "hide the")),
		covered,
	}
}

func (t trial) unlike(random *rand.Rand) outcome {
	p := t.simulate(random).show("groups")
	return outcome{firstRow(p).covers(t.shift), says(p, "differ, in favour of L1"), says(p, "differ, in favour of L2")}
}

// firstRow must be that of the last visit.
func firstRow(p *page.Page) row {
	first := rowsOf(p)[0]
	if visit := first.text("visit"); visit != lastVisit {
		log.Fatalf("the first row is that of visit %q", visit)
	}
	return first
}

func (t trial) simulate(random *rand.Rand) file {
	visits, sides := t.visits, []string{"OD"}
	if visits == nil {
		visits = []string{lastVisit}
	}
	if t.eyes == bothEyes {
		sides = []string{"OD", "OS"}
	}
	var own []float64 // what each patient's tests have in common
	for _, size := range t.sizes {
		for range size {
			own = append(own, random.NormFloat64())
		}
	}
	lowVision := random.IntN(len(own))
	a, patient := answers{random: random}, 0
	for g, size := range t.sizes {
		if t.eyes == anEyeInEachGroup {
			patient, sides = 0, []string{"OD", "OS"}[g:g+1]
		}
		for range size {
			for v, visit := range visits {
				for _, side := range sides {
					noise := random.NormFloat64()
					deviate := math.Sqrt(fellowCorrelation)*own[patient] + math.Sqrt(1-fellowCorrelation)*noise
					threshold := t.meanOf(g, v == len(visits)-1) + t.sd*deviate
					if t.lowVision && patient == lowVision {
						threshold = 1.5
					}
					s := sitting{patient: fmt.Sprint("P", patient), eye: side, lens: fmt.Sprint("L", g+1), visit: visit}
					a.add(s, observer{threshold: threshold, slope: usualSlope, slips: t.slips}, t.chartFor(g, threshold))
				}
			}
			patient++
		}
	}
	return a.open()
}

// meanOf shifts the first group at the last visit, and the other way before it.
func (t trial) meanOf(group int, isLast bool) float64 {
	switch {
	case group > 0:
		return t.mean
	case isLast:
		return t.mean + t.shift
	}
	return t.mean - t.shift
}

func (t trial) chartFor(group int, threshold float64) chart {
	if t.shortChart && group == 0 {
		return sixLines.from(0.1)
	}
	if t.fixed {
		return sixLines
	}
	return sixLines.about(threshold)
}
