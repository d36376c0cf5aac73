package study

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"iolbench/loaders"
	"iolbench/stats/describe"
	"iolbench/stats/order"
	"iolbench/stats/parallel"
)

// Practice is one surgeon's eyes with one lens, under one formula.
type Practice struct {
	Surgeon, Lens string
	Eyes          int
	Constant      float64 // the surgeon's own
	Mean          float64 // error under the global constant
	SD            float64 // under the surgeon's own
}

// Personalised is one formula optimised for each surgeon.
type Personalised struct {
	Formula            *Formula
	Practices          []Practice
	GlobalSD, OwnSD    float64
	OwnSDAllowingForDF float64 // with a degree of freedom taken for each constant
}

// Surgeons optimises every picked formula for each surgeon and lens.
func (a *Analysis) Surgeons() ([]Personalised, error) {
	surgeons := a.Data.Field(loaders.Surgeon)
	if surgeons == nil {
		return nil, errors.New("the file has no surgeon column; name one with --col surgeon=HEADER")
	}
	variables, err := a.ErrorVariables()
	if err != nil {
		return nil, err
	}
	c, _ := a.Cohort()
	lenses, lensOf := a.Lenses(), a.lensOf()
	var practices [][]int32
	for _, rows := range partition(c.Rows, len(surgeons.Labels), surgeons.Code) {
		practices = append(practices, partition(rows, len(lenses), lensOf)...)
	}
	practices = slices.DeleteFunc(practices, func(rows []int32) bool { return len(rows) == 0 })
	if len(practices) == 0 {
		return nil, errors.New("none of the eyes names its surgeon")
	}
	slices.SortFunc(practices, func(x, y []int32) int {
		return cmp.Or(len(y)-len(x), loaders.CompareLabels(surgeons.Label(x[0]), surgeons.Label(y[0])), cmp.Compare(lenses[lensOf(x[0])], lenses[lensOf(y[0])]))
	})
	all := slices.Concat(practices...)
	return parallel.Map(a.ctx, len(variables), func(i int) Personalised {
		f, own := variables[i].Formula, make([]float64, a.Data.Rows())
		result := Personalised{Formula: f}
		for _, rows := range practices {
			var start Calibration
			if f.Computed() {
				start.Model = f.Lenses[lensOf(rows[0])].Model
			}
			calibration := a.calibrate(f, start, rows, rows, own)
			_, sd := describe.MeanSD(order.Gather(own, rows))
			result.Practices = append(result.Practices, Practice{
				a.Shown(surgeons, surgeons.Codes[rows[0]]), lenses[lensOf(rows[0])], len(rows), calibration.Value, describe.Mean(order.Gather(f.Errors, rows)), sd})
		}
		_, result.GlobalSD = describe.MeanSD(order.Gather(f.Errors, all))
		_, result.OwnSD = describe.MeanSD(order.Gather(own, all))
		result.OwnSDAllowingForDF = result.OwnSD * math.Sqrt(float64(len(all)-1)/float64(len(all)-len(practices)))
		return result
	})
}
