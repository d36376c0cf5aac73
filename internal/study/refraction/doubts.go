package refraction

import (
	"fmt"
	"math"
	"slices"

	"iolbench/internal/say"
	"iolbench/internal/study"
	"iolbench/internal/study/contest"
	"iolbench/loaders"
	"iolbench/stats/describe"
	"iolbench/stats/order"
)

// zeroingDoubts are the signs that a file was not zeroed as its owner would want.
type zeroingDoubts struct {
	labelsHoldPowers bool
	filesApart       float64  // in mean error, among the eyes that name no lens; 0 unless it is clear
	widened          []string // the supplied formulas whose SD it raised
}

func findZeroingDoubts(data *loaders.Dataset, c *cohort) zeroingDoubts {
	if c.zeroing.mode == zeroNone {
		return zeroingDoubts{}
	}
	d := zeroingDoubts{labelsHoldPowers: labelsFollowPowers(data), filesApart: gapBetweenFiles(data, c)}
	for _, f := range c.formulas {
		if isWidened(f, c) {
			d.widened = append(d.widened, f.Name)
		}
	}
	return d
}

// isWidened reports whether a supplied formula's bias was large, and not of the kind that a constant causes.
func isWidened(f *formula, c *cohort) bool {
	const largeShift, clearRise = 0.2, 1.05
	isLarge := func(lens calibration) bool { return lens.how == moved && math.Abs(lens.shift) > largeShift }
	if !slices.ContainsFunc(f.lenses, isLarge) {
		return false
	}
	return contest.BySD.Of(c.ErrorsOf(&f.Formula)) > clearRise*contest.BySD.Of(order.Gather(f.field.Numbers, c.Rows))
}

// gapBetweenFiles is the largest difference of mean errors that is both clear and of some size.
func gapBetweenFiles(data *loaders.Dataset, c *cohort) float64 {
	const fewestEyes, leastGap, clearZ = 10, 0.15, 3.5
	lenses, files := c.lenses, data.Field(loaders.FileName)
	if files == nil {
		return 0
	}
	unnamed := lenses.deal(c.Rows)[len(lenses.named())]
	byFile := slices.DeleteFunc(study.Partition(unnamed, len(data.Files), files.Code), func(rows []int32) bool {
		return len(rows) < fewestEyes
	})
	largest := 0.0
	for _, f := range c.formulas {
		var means, variances []float64
		for _, rows := range byFile {
			mean, sd := describe.MeanSD(order.Gather(f.Errors, rows))
			means = append(means, mean)
			variances = append(variances, sd*sd/float64(len(rows)))
		}
		for _, pair := range study.Pairs(len(means)) {
			gap := math.Abs(means[pair[0]] - means[pair[1]])
			if gap > leastGap && gap > clearZ*math.Sqrt(variances[pair[0]]+variances[pair[1]]) {
				largest = max(largest, gap)
			}
		}
	}
	return largest
}

func (d zeroingDoubts) sentences() []string {
	var sentences []string
	if d.labelsHoldPowers {
		sentences = append(sentences, "Each lens label goes with one power, so zeroing each hides a formula's bias: "+
			"take the power out of the labels, or give --col ignore=HEADER for that column.")
	}
	if d.filesApart > 0 {
		sentences = append(sentences, fmt.Sprintf("The files name no lens and are taken as one, yet their mean "+
			"errors are up to %.2f D apart: if their lenses differ, give each file a lens column.", d.filesApart))
	}
	if d.widened != nil {
		sentences = append(sentences, fmt.Sprintf("Zeroing raised the SD of %s; --zero=false shows the errors as found.",
			say.And(d.widened)))
	}
	return sentences
}
