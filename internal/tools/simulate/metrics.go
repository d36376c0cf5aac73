package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

var (
	metrics      = []string{"sd", "mean", "mae", "rmse", "medae", "within:0.5"}
	metricTitles = []string{"SD", "mean", "MAE", "RMSE", "MedAE", "within 0.5"}
)

const usualRuns = 2000

// withBlocks adds, where tails are heavy, the sizes at which patients are resampled in blocks.
func withBlocks[T any](w world, sizes []T, large ...T) []T {
	if w.kurtosis > 0 {
		return append(sizes, large...)
	}
	return sizes
}

// formulas measures each metric's test of two formulas, and its intervals.
func formulas() {
	tables := []*table{
		{title: "Two formulas that are alike: false positives (%)", columns: metricTitles},
		{title: "Two formulas that differ: coverage of the difference (%)", columns: metricTitles, rate: coverage},
		{title: "One formula: coverage of its own value (%)", columns: metricTitles, rate: coverage},
	}
	for _, w := range worlds {
		usual, worse := w.truth(usualSD), w.truth(worseSD)
		for _, eyes := range withBlocks(w, []int{30, 100, 500}, 2500, 6000) {
			measure(tables, fmt.Sprintf("%v | %d", w, eyes), usualRuns, func(random *rand.Rand) outcome {
				header := []byte("patient,group,Barrett,Kane,Olsen\n")
				f := open(w.appendEyes(header, random, "A", eyes, usualSD, usualSD, worseSD))
				ranking := f.show("ranking", w.flags()...)
				var null, difference, own outcome
				for _, metric := range metrics {
					pairs := f.show("pairs", w.flags("metric="+metric)...)
					alike, _ := pairOf(pairs, "Barrett", "Kane")
					unlike, sign := pairOf(pairs, "Barrett", "Olsen")
					null = append(null, alike.isSignificant("p"))
					difference = append(difference, unlike.covers(sign*(usual[metric]-worse[metric])))
					own = append(own, mustFind(ranking, "metric", metric, "formula", "Barrett").covers(usual[metric]))
				}
				return slices.Concat(null, difference, own)
			})
		}
	}
	printTables(tables, "tails", "eyes each", "eyes")
}

// groups measures each metric's test of two independent groups.
func groups() {
	tables := []*table{
		{title: "Two independent groups that are alike: false positives (%)", columns: metricTitles},
		{
			title:   "Two independent groups that differ: coverage of the difference (%)",
			columns: metricTitles[1:], rate: coverage,
		},
	}
	for _, w := range worlds {
		usual, worse := w.truth(usualSD), w.truth(worseSD)
		for _, eyes := range withBlocks(w, [][2]int{{30, 30}, {30, 120}, {200, 400}}, [2]int{300, 4000}) {
			measure(tables, fmt.Sprintf("%v | %d and %d", w, eyes[0], eyes[1]), usualRuns, func(random *rand.Rand) outcome {
				csv := w.appendEyes([]byte("patient,group,Barrett,Olsen\n"), random, "A", eyes[0], usualSD, usualSD)
				f := open(w.appendEyes(csv, random, "B", eyes[1], usualSD, worseSD))
				var null, difference outcome
				for _, metric := range metrics {
					p := f.show("groups", w.flags("metric="+metric)...)
					null = append(null, mustFind(p, "formula", "Barrett").isSignificant("p"))
					if metric != "sd" { // its test gives no interval
						difference = append(difference, mustFind(p, "formula", "Olsen").covers(usual[metric]-worse[metric]))
					}
				}
				return slices.Concat(null, difference)
			})
		}
	}
	printTables(tables, "tails", "eyes each", "eyes")
}
