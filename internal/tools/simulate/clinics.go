package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"iolbench/stats/iol"
)

// clinic is how a synthetic audit file comes about. Its outcomes are SRK/T's, with noise. Its
// calculators predict as SRK/T does, but each with noise of its own and a wrong constant for each lens.
type clinic struct {
	name   string
	lenses []implant

	extremeGaps bool    // a third formula has no value for short and long eyes, whose errors are larger
	gaps        float64 // the share of predictions that are blank, or the code 99
	typos       float64 // the share of outcomes that are 6 D off
}

// implant is a lens with the number of its eyes.
type implant struct {
	eyes int
	weak bool // for eyes so long that its powers are near 0 D
}

// The SDs of what all calculators miss, and of each one's own noise in a usual and a worse one.
const sharedNoise, usualNoise, worseNoise = 0.4, 0.13, 0.23

var calculators = []string{"Barrett", "Kane", "Olsen"}

func rareLenses() []implant {
	lenses := []implant{{eyes: 80}, {eyes: 25}, {eyes: 15}}
	for eyes := 1; eyes <= 10; eyes++ {
		lenses = append(lenses, implant{eyes: eyes})
	}
	return lenses
}

var clinics = []clinic{
	{name: "two lenses", lenses: []implant{{eyes: 100}, {eyes: 60}}},
	{name: "an uncommon lens", lenses: []implant{{eyes: 150}, {eyes: 10}}},
	{name: "rare lenses", lenses: rareLenses()},
	{name: "a weak lens", lenses: []implant{{eyes: 130}, {eyes: 30, weak: true}}},
	{name: "gaps in extreme eyes", lenses: []implant{{eyes: 100}, {eyes: 60}}, extremeGaps: true},
	{name: "blanks, codes and typos", lenses: []implant{{eyes: 100}, {eyes: 60}}, gaps: 0.04, typos: 0.02},
}

// Axial lengths are normal, and so one eye in five is short or long.
const meanLength, lengthSD, extremeShare, extremeNoise = 24, 1.5606, 0.2, 1.6

func drawEye(random *rand.Rand, lens implant, a float64) iol.Eye {
	eye := iol.Eye{Length: meanLength + lengthSD*random.NormFloat64(), ACD: 3.2 + 0.3*random.NormFloat64(), Power: -10}
	if lens.weak {
		eye.Length = 30 + 3*random.Float64()
	}
	eye.Length = math.Round(100*eye.Length) / 100
	eye.R1 = iol.Radius(math.Round(100*(43.5+1.4*random.NormFloat64()))/100, iol.StandardIndex)
	eye.R2 = eye.R1
	for srkT := iol.SRKT(); srkT.Optics(eye).Refraction(a) > 0; {
		eye.Power += 0.5
	}
	return eye
}

// file writes one audit. Its calculators have the given noise.
func (c clinic) file(random *rand.Rand, noises ...float64) []byte {
	csv := []byte("lens,al,k,acd,iol_power,seq")
	for _, name := range calculators {
		csv = fmt.Appendf(csv, ",%s predicted", name)
	}
	srkT := iol.SRKT()
	for number, lens := range c.lenses {
		a := 118.3 + random.Float64()
		var wrong []float64
		for range calculators {
			wrong = append(wrong, a+0.3*random.NormFloat64())
		}
		for range lens.eyes {
			eye := drawEye(random, lens, a)
			isExtreme := c.extremeGaps && (eye.Length < 22 || eye.Length >= 26)
			csv = fmt.Appendf(csv, "\nModel%c,%.2f,%.2f,%.2f,%g,%.3f", 'A'+number, eye.Length,
				iol.Radius(eye.R1, iol.StandardIndex), eye.ACD, eye.Power,
				srkT.Optics(eye).Refraction(a)+c.surprise(random, isExtreme))
			for j, noise := range noises {
				predicted := srkT.Optics(eye).Refraction(wrong[j]) + noise*random.NormFloat64()
				csv = append(csv, c.cell(random, predicted, isExtreme && j == 2)...)
			}
		}
	}
	return append(csv, '\n')
}

func (c clinic) surprise(random *rand.Rand, isExtreme bool) float64 {
	surprise := sharedNoise * random.NormFloat64()
	if isExtreme {
		surprise *= extremeNoise
	}
	if random.Float64() < c.typos {
		surprise += 6
	}
	return surprise
}

func (c clinic) cell(random *rand.Rand, predicted float64, isBlank bool) string {
	switch chance := random.Float64(); {
	case isBlank, chance < c.gaps/2:
		return ","
	case chance < c.gaps:
		return ",99"
	}
	return fmt.Sprintf(",%.2f", predicted)
}

// trueSD is that of a calculator's errors under the true constants.
func (c clinic) trueSD(noise float64) float64 {
	variance := sharedNoise * sharedNoise
	if c.extremeGaps {
		variance *= 1 + extremeShare*(extremeNoise*extremeNoise-1)
	}
	return math.Sqrt(variance + noise*noise)
}

// claims says whether a finding holds some formula or group to differ from another.
func claims(finding string) float64 {
	phrases := []string{"has the lowest", "ranks first", " lead, and", "clearly ahead", "groups differ"}
	return indicator(slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(finding, phrase) }))
}

// audits goes from untidy files to their findings, with no flag at all.
func audits() {
	views := []string{"matrix", "ranking", "subgroups", "groups"}
	tables := []*table{
		{title: "Formulas and lenses that are alike: findings that say otherwise (%)", columns: views},
		{title: "Formulas that differ: coverage (%)", columns: []string{"difference of SDs", "one SD"}, rate: coverage},
	}
	for _, c := range clinics {
		measure(tables, c.name, usualRuns, func(random *rand.Rand) outcome {
			var o outcome
			alike := open(c.file(random, usualNoise, usualNoise, usualNoise))
			for _, view := range views {
				o = append(o, claims(alike.show(view).Finding))
			}
			unlike := open(c.file(random, usualNoise, worseNoise, usualNoise))
			ranking := unlike.show("ranking")
			own, hasFirst := find(ranking, "metric", "sd", "formula", "Barrett")
			if _, hasSecond := find(ranking, "formula", "Kane"); !hasFirst || !hasSecond {
				return append(o, math.NaN(), math.NaN()) // by chance one has too many gaps
			}
			pair, sign := pairOf(unlike.show("pairs"), "Barrett", "Kane")
			return append(o, pair.covers(sign*(c.trueSD(usualNoise)-c.trueSD(worseNoise))), own.covers(c.trueSD(usualNoise)))
		})
	}
	printTables(tables, "file")
	twins()
}
