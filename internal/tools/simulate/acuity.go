package main

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// acuityRuns puts a rate near 5% within a point of its true value.
const acuityRuns = 2000

// patients runs the acuity experiments. Each goes from a file, with default settings, to a view.
func patients() {
	singlePatients()
	acuityGroups()
	acuityChange()
}

// chart is a test: lines 0.1 logMAR apart, with so many targets on each.
type chart struct {
	smallest             float64
	lines, targets, ways int
}

var (
	sixLines    = chart{smallest: -0.1, lines: 6, targets: 20, ways: 4}
	elevenLines = chart{smallest: -0.1, lines: 11, targets: 5, ways: 4}
	letterChart = chart{smallest: -0.1, lines: 11, targets: 5, ways: 26}
)

func (c chart) String() string { return fmt.Sprintf("%d x %d, 1/%d", c.lines, c.targets, c.ways) }

// from moves a chart to other sizes.
func (c chart) from(smallest float64) chart {
	c.smallest = smallest
	return c
}

// about centres a chart on a threshold, to the nearest line.
func (c chart) about(threshold float64) chart {
	return c.from(math.Round(10*threshold-float64(c.lines-1)/2) / 10)
}

// observer is the truth about an eye.
type observer struct{ threshold, slope, slips float64 }

const usualSlope = 20

// sitting names one test of an eye.
type sitting struct{ patient, eye, lens, visit string }

// answers is a file in the making.
type answers struct {
	random *rand.Rand
	rows   []byte
}

func (a *answers) add(s sitting, o observer, c chart) {
	guess := 1 / float64(c.ways)
	for line := range c.lines {
		level := c.smallest + float64(line)/10
		chance := guess + (1-guess-o.slips)/(1+math.Exp(-o.slope*(level-o.threshold)))
		correct := 0
		for range c.targets {
			if a.random.Float64() < chance {
				correct++
			}
		}
		a.rows = fmt.Appendf(a.rows, "%s,%s,%s,%s,%.1f,%d,%d,%d\n",
			s.patient, s.eye, s.lens, s.visit, level, correct, c.targets, c.ways)
	}
}

func (a *answers) open() file {
	return open(append([]byte("patient,eye,lens,visit,logmar,correct,trials,alternatives\n"), a.rows...))
}
