package acuity_test

import (
	"math"
	"slices"
	"testing"

	"iolbench/internal/testkit"
	"iolbench/internal/testkit/studytest"
)

// The made-up eyes of lens a have thresholds about 0.35, and those of lens b about 0.25.
func TestTheFiguresOfGroups(t *testing.T) {
	file := header + twoLenses("1", 0.1)

	p, _ := byDefault(t, "groups", file)
	plot := studytest.Plot(t, p, "plot", 0)
	if want := []string{"a (7)", "b (7)"}; !slices.Equal(plot.X.Classes, want) {
		t.Errorf("the classes are %q, want %q", plot.X.Classes, want)
	}
	testkit.Near(t, "thresholds drawn", float64(len(studytest.Series(t, plot, "threshold").X)), 14, 0)
	means := studytest.Series(t, plot, "mean").Y
	testkit.Near(t, "mean of a", means[0], 0.35, 0.005)
	testkit.Near(t, "mean of b", means[1], 0.25, 0.005)

	p, _ = byDefault(t, "thresholds", file)
	for lens, threshold := range map[string]float64{"a": 0.35, "b": 0.25} {
		marks := studytest.Series(t, studytest.Plot(t, p, "forest", 0), lens).X
		testkit.Near(t, "the middle mark of "+lens, slices.Sorted(slices.Values(marks))[3], threshold, 0.005)
	}

	p = kit.Show(t, kit.Open(t, file), "curves")
	curves := studytest.Plot(t, p, "means", 0)
	a, b := studytest.Series(t, curves, "a"), studytest.Series(t, curves, "b")
	between := slices.IndexFunc(a.X, func(x float64) bool { return math.Abs(x-0.3) < 0.01 })
	if !(b.Y[between] > a.Y[between]+0.2) {
		t.Errorf("at logMAR 0.3 the curve of b is at %g and that of a at %g", b.Y[between], a.Y[between])
	}
}

// The thresholds are those of R's fits.
func TestTheFigureOfChange(t *testing.T) {
	s := openVisits(t,
		visit{"Gains", "pre", "E"}, visit{"Gains", "post", "B"},
		visit{"Loses", "pre", "C"}, visit{"Loses", "post", "F"})
	plot := studytest.Plot(t, show(t, s, "change"), "plot", 0)
	testkit.Near(t, "improved", studytest.Series(t, plot, "after: improved").X[0], thresholdInR(t, "B"), 1e-6)
	testkit.Near(t, "worse", studytest.Series(t, plot, "worse").X[0], thresholdInR(t, "F"), 1e-6)
	testkit.Near(t, "best before", slices.Min(studytest.Series(t, plot, "before").X), thresholdInR(t, "C"), 1e-6)
}
