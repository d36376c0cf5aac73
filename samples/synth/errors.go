package synth

import (
	"math"
	"math/rand/v2"
	"strconv"

	"iolbench/stats/describe"
)

// Column is the shape of one formula's errors.
type Column struct {
	Name         string
	SD, Kurtosis float64
	Family       int // a formula and its Wang-Koch variant share most of their own error
}

// Spheric and Aspheric follow Tables 2A and 3A of Holladay et al. (2021).
var (
	Spheric = []Column{
		{"Barrett", 0.424, 2.778, 0}, {"Olsen", 0.443, 1.496, 1}, {"Haigis", 0.449, 1.176, 2},
		{"Holladay 1", 0.453, 1.039, 3}, {"Holladay 1 WK", 0.454, 0.947, 3}, {"Holladay 2", 0.456, 1.108, 4},
		{"SRK/T", 0.471, 1.020, 5}, {"Hoffer Q", 0.474, 0.974, 6}, {"Hoffer Q WK", 0.476, 0.830, 6},
		{"SRK/T WK", 0.479, 0.974, 5}, {"Haigis WK", 0.506, 0.612, 2},
	}
	Aspheric = []Column{
		{"Barrett", 0.404, 1.192, 0}, {"Olsen", 0.424, 1.274, 1}, {"Haigis", 0.437, 1.063, 2},
		{"Holladay 1 WK", 0.439, 0.956, 3}, {"Holladay 2", 0.450, 0.858, 4}, {"Holladay 1", 0.453, 0.926, 3},
		{"Hoffer Q WK", 0.461, 0.747, 6}, {"SRK/T", 0.463, 0.834, 5}, {"SRK/T WK", 0.467, 0.817, 5},
		{"Hoffer Q", 0.473, 0.687, 6}, {"Haigis WK", 0.490, 0.688, 2},
	}
)

// familyShare is the part of the variance that a family has to itself.
var familyShare = []float64{0.04, 0.09, 0.10, 0.05, 0.06, 0.13, 0.10}

const ownShare = 0.03

// Errors makes prediction errors with mean zero and exactly the columns' SDs.
// Each eye has a lognormal scale, which makes the tails heavy together.
func Errors(columns []Column, eyes int, seed uint64) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	errors := make([][]float64, len(columns))
	family := make([]float64, len(familyShare))
	for range eyes {
		// Capped draws keep every error under the 4 D at which an eye is left out.
		difficulty, shared := min(random.NormFloat64(), 2.6), min(max(random.NormFloat64(), -3.3), 3.3)
		for f := range family {
			family[f] = random.NormFloat64()
		}
		for j, c := range columns {
			share := familyShare[c.Family]
			own := random.NormFloat64()
			normal := math.Sqrt(1-share-ownShare)*shared + math.Sqrt(share)*family[c.Family] + math.Sqrt(ownShare)*own
			scale := math.Exp(difficulty * math.Sqrt(math.Log1p(c.Kurtosis/2.6)) / 2)
			errors[j] = append(errors[j], normal*scale)
		}
	}
	var csv []byte
	for j, c := range columns {
		mean, sd := describe.MeanSD(errors[j])
		for i, e := range errors[j] {
			errors[j][i] = (e - mean) * c.SD / sd
		}
		csv = append(append(csv, c.Name...), ',')
	}
	for i := range eyes {
		csv[len(csv)-1] = '\n'
		for j := range columns {
			csv = append(strconv.AppendFloat(csv, roundTo(errors[j][i], 0.001), 'f', 3, 64), ',')
		}
	}
	csv[len(csv)-1] = '\n'
	return csv
}

// ManyColumns are so many formulas, each like one of [Aspheric] but for its name and a little of its SD.
func ManyColumns(count int) []Column {
	columns := make([]Column, count)
	for i := range columns {
		columns[i] = Aspheric[i%len(Aspheric)]
		columns[i].Name = "PE F" + strconv.Itoa(i+1)
		columns[i].SD += 0.0002 * float64(i)
	}
	return columns
}
