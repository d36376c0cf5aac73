package astigmatism

import (
	"fmt"
	"math"

	"iolbench/internal/page"
	"iolbench/internal/say"
	"iolbench/internal/study/contest"
	"iolbench/stats/vector"
)

// Entry is one eye's astigmatism as it is typed in. What is not given is NaN.
type Entry struct{ Cylinder, Axis, PredictedCylinder, PredictedAxis float64 }

// NewEntry has nothing in it.
func NewEntry() Entry {
	return Entry{Cylinder: math.NaN(), Axis: math.NaN(), PredictedCylinder: math.NaN(), PredictedAxis: math.NaN()}
}

// IsAskedFor reports whether the entry has more than a spherical equivalent needs.
func (e Entry) IsAskedFor() bool {
	return !math.IsNaN(e.Axis) || !math.IsNaN(e.PredictedCylinder) || !math.IsNaN(e.PredictedAxis)
}

func typedVector(what string, cylinder, axis float64) (vector.Vector, error) {
	switch {
	case math.IsNaN(cylinder):
		return noVector, fmt.Errorf("still needed: the %s cylinder", what)
	case cylinder != 0 && math.IsNaN(axis):
		return noVector, fmt.Errorf("still needed: the axis of the %s cylinder", what)
	}
	return vector.Of(cylinder, axis), nil
}

// AddTo adds the eye's vector error to the page of a check.
func (e Entry) AddTo(p *page.Page) error {
	outcome, err := typedVector("achieved", e.Cylinder, e.Axis)
	if err != nil {
		return err
	}
	predicted, err := typedVector("predicted", e.PredictedCylinder, e.PredictedAxis)
	if err != nil {
		return err
	}
	miss := outcome.Minus(predicted)
	names, rows := []string{"achieved", "predicted", "error"}, []vector.Vector{outcome, predicted, miss}
	table := &page.Table{Rows: len(rows), Columns: []page.Column{
		page.Texts("vector", "Vector", func(i int) string { return names[i] }),
		page.Texts("", "Plus cylinder", func(i int) string { return contest.Cylinder(rows[i]) }),
		page.Numbers("x", "x", 3, func(i int) float64 { return rows[i].X }),
		page.Numbers("y", "y", 3, func(i int) float64 { return rows[i].Y }),
		page.Numbers("cylinder", "", 3, func(i int) float64 { return rows[i].Length() }),
		page.Numbers("axis", "", 1, func(i int) float64 { return rows[i].Axis() }),
	}}
	p.Finding = say.Sentences(p.Finding, "The error of the astigmatism is "+contest.Cylinder(miss)+".")
	p.Notes = append(p.Notes, "The error is the achieved minus the predicted vector. "+
		"As a plus cylinder, it is with the rule at 90.")
	p.Parts = append(p.Parts, page.Part{Name: Name, Title: "Astigmatism in D", Table: table})
	return nil
}
