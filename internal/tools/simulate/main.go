// Command simulate measures each default test's false-positive rate and each
// interval's coverage, and prints the tables of docs/calibration.md and of the other
// pages on calibration.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"strings"

	"iolbench/stats/parallel"
)

const (
	alpha = 0.05

	// A default outside these percentages is a fault.
	mostFalsePositives = 6.5
	leastCoverage      = 92.0
)

// outcome is one run: for each column of a table, whether the event happened. NaN is no result.
type outcome []float64

func indicator(happened bool) float64 {
	if happened {
		return 1
	}
	return 0
}

// table is one experiment's rates, a row for each setting.
type table struct {
	title   string
	columns []string
	rate    rate
	rows    []string
}

// rate is what a table's percentages are, which says how they are judged.
type rate int

const (
	falsePositives rate = iota
	coverage
	other // such as power, which has no limit
)

func (r rate) fails(percent float64) bool {
	tooMany := r == falsePositives && percent > mostFalsePositives
	tooFew := r == coverage && percent < leastCoverage
	return tooMany || tooFew
}

// percentOf is how often one column's event happened, among the runs with a result.
func percentOf(outcomes []outcome, column int) float64 {
	var hits, count float64
	for _, o := range outcomes {
		if !math.IsNaN(o[column]) {
			hits += o[column]
			count++
		}
	}
	return 100 * hits / count
}

var (
	scale  = flag.Float64("scale", 1, "multiply the number of runs")
	seed   = flag.Uint64("seed", 1, "seed")
	faults []string
)

// measure runs a setting, and adds each table's row. The outcome holds their columns end to end.
func measure(tables []*table, setting string, runs int, run func(random *rand.Rand) outcome) {
	runs = max(20, int(float64(runs)**scale))
	stream := *seed
	for _, b := range []byte(setting) {
		stream = stream*131 + uint64(b)
	}
	outcomes, err := parallel.Map(context.Background(), runs, func(i int) outcome {
		return run(rand.New(rand.NewPCG(stream, uint64(i))))
	})
	must(err)
	position := 0
	for _, t := range tables {
		row := fmt.Sprintf("| %s | %d |", setting, runs)
		for _, column := range t.columns {
			percent := percentOf(outcomes, position)
			position++
			if math.IsNaN(percent) {
				row += " |"
				continue
			}
			if t.rate.fails(percent) {
				faults = append(faults, fmt.Sprintf("%s, %s, %s", t.title, setting, column))
			}
			row += fmt.Sprintf(" %.1f |", percent)
		}
		t.rows = append(t.rows, row)
	}
}

func (t *table) print(settings ...string) {
	heads := append(append(settings, "runs"), t.columns...)
	fmt.Printf("### %s\n\n", t.title)
	fmt.Printf("| %s |\n", strings.Join(heads, " | "))
	fmt.Printf("|%s\n", strings.Repeat("--:|", len(heads)))
	fmt.Printf("%s\n\n", strings.Join(t.rows, "\n"))
}

func printTables(tables []*table, settings ...string) {
	for _, t := range tables {
		t.print(settings...)
	}
}

var experiments = []struct {
	name string
	run  func()
}{
	{"audits", audits}, {"formulas", formulas}, {"groups", groups},
	{"acuity", patients}, {"chart", charts}, {"vectors", vectors},
}

func main() {
	only := flag.String("only", "", "run one of: audits, formulas, groups, acuity, chart, vectors")
	flag.Parse()
	hasRun := false
	for _, experiment := range experiments {
		if *only == "" || *only == experiment.name {
			experiment.run()
			hasRun = true
		}
	}
	if !hasRun {
		log.Fatalf("there is no experiment %q", *only)
	}
	fmt.Printf("False positives above %g%%, or coverage below %g%%: %d.\n",
		mostFalsePositives, leastCoverage, len(faults))
	for _, fault := range faults {
		fmt.Println("- " + strings.ReplaceAll(fault, " |", ","))
	}
}
