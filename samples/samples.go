// Package samples embeds the synthetic data sets. They resemble the papers'
// tables but are not the papers' data, which are not public.
package samples

import (
	_ "embed"
)

//go:generate go run ./generate

// Prefix marks a sample where a file name is expected, as in sample:acuity.
const Prefix = "sample:"

// Sample is a synthetic data set, as the CSV file that a user might bring.
type Sample struct{ Name, About, CSV string }

var (
	//go:embed data/spheric.csv
	spheric string
	//go:embed data/aspheric.csv
	aspheric string
	//go:embed data/biometry.csv
	biometry string
	//go:embed data/acuity.csv
	acuity string
	//go:embed data/chart.csv
	chart string
	//go:embed data/toric.csv
	toric string
)

// All lists the samples.
var All = []Sample{
	{"spheric", "errors of 11 formulas in 5,200 eyes", spheric},
	{"aspheric", "errors of 11 formulas in 13,301 eyes", aspheric},
	{"biometry", "biometry of 3,000 eyes, 2 lenses, 30 surgeons", biometry},
	{"acuity", "acuity trials of 33 patients in 2 lens groups", acuity},
	{"chart", "chart acuities of 150 patients with 3 lenses", chart},
	{"toric", "astigmatism of 800 eyes, with 4 predictions", toric},
}

// Find returns the sample with the given name.
func Find(name string) (Sample, bool) {
	for _, sample := range All {
		if sample.Name == name {
			return sample, true
		}
	}
	return Sample{}, false
}
